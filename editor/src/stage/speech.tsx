import type { VNode } from "preact";
import { optionName } from "../why/labels.js";
import { intent } from "./intent.js";

/** What the unit says, and what it means to do. */
export function Speech(): VNode | null {
  if (!intent.value) return null;
  const { say, action, target, aim } = intent.value;
  return (
    <p class="speech" data-testid="intent">
      {say && <q>{say}</q>}
      <small>{optionName({ action, target, aim })}</small>
    </p>
  );
}
