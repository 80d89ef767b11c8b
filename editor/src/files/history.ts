/** The texts that Undo and Redo lead to. They differ by the user's own edits, and never by anyone else's. */
import { signal } from "@preact/signals";
import { merge } from "./merge.js";

const MOST_STEPS = 200;
/** A pause this long starts a new step, though the same control is used. */
const GESTURE_MILLISECONDS = 1000;

export class History {
  readonly past = signal<readonly string[]>([]);
  readonly future = signal<readonly string[]>([]);
  private last: { readonly gesture?: string; readonly at: number } = { at: 0 };

  /** `text` is about to be edited. Edits that follow each other with the same gesture, as in a drag, are one step. */
  record(text: string, gesture?: string): void {
    const at = Date.now();
    const goesOn = gesture !== undefined && gesture === this.last.gesture && at - this.last.at < GESTURE_MILLISECONDS;
    this.last = { gesture, at };
    if (!goesOn) this.past.value = [...this.past.value.slice(1 - MOST_STEPS), text];
    if (this.future.value.length > 0) this.future.value = [];
  }

  /** The text one step from `text`. */
  step(direction: "past" | "future", text: string): string {
    const [from, to] = direction === "past" ? [this.past, this.future] : [this.future, this.past];
    const found = from.value.at(-1);
    if (found === undefined) return text;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, text];
    this.last = { at: 0 };
    return found;
  }

  /** Someone else has changed `before` into `after`. Every step gets their change, or is dropped if it would undo that. */
  rebase(before: string, after: string): void {
    for (const steps of [this.past, this.future])
      steps.value = steps.value.flatMap((text) => merge(before, text, after) ?? []);
    this.last = { at: 0 };
  }
}
