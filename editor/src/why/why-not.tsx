import { X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Explanation, whyNot } from "turnwise";
import { nameOf } from "../scene/timeline.js";
import { TeachButton } from "../teach/teach.js";
import { IconButton } from "../ui/button.js";
import { actionName, cellName, offered, optionName, readable } from "./labels.js";
import { ask, matches, type Query, query } from "./question.js";

const MOST_ANSWERS = 4;

function subjectOf({ option, action, target, cell }: Query): string {
  if (option !== undefined) return option in offered.value ? optionName(offered.value[option]) : "that";
  if (action !== undefined) return actionName(action);
  return cell === undefined ? nameOf(target) : `cell ${cellName(cell)}`;
}

export function WhyNot({ explanation }: { explanation: Explanation }): VNode | null {
  const wanted = query.value;
  const card = useRef<HTMLElement>(null);
  useEffect(() => void (wanted && card.current?.scrollIntoView({ block: "nearest" })), [wanted]);
  if (!wanted) return null;
  const answers = whyNot(explanation, wanted);
  const rows = [...explanation.options, ...explanation.rejected].filter((row) => matches(row, wanted));
  const isChosen = explanation.choice !== null && matches(explanation.choice, wanted);
  const isSettled = isChosen && explanation.options.every((row) => row.probability === 0 || matches(row, wanted));
  return (
    <section ref={card} class="why-not" aria-label="Why not" aria-live="polite">
      <div class="row">
        <h3 class="grow clip">
          Why {isChosen ? "" : "not "}
          {subjectOf(wanted)}?
        </h3>
        <IconButton icon={X} label="Put this question away" onClick={() => ask(undefined)} />
      </div>
      <ul>
        {answers.slice(0, MOST_ANSWERS).map((answer, index) => (
          <li key={index}>{readable(answer, rows)}</li>
        ))}
      </ul>
      {answers.length > MOST_ANSWERS && <p class="hint">and {answers.length - MOST_ANSWERS} more</p>}
      {!isSettled && <TeachButton query={wanted} />}
    </section>
  );
}
