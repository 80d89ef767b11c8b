import type { VNode } from "preact";
import type { Explanation } from "turnwise";
import { Meter, Section } from "../ui/surfaces.js";
import { chancesByAction } from "./account.js";
import { actionColor, actionName, chanceText, offeredActions } from "./labels.js";
import { ask, isAsked } from "./question.js";
import { RollPlot } from "./roll-plot.js";
import { supposedTurn } from "./what-if.js";

/** Each action's chance. They keep the game's order, so that a bar stays under the eye while it moves. */
export function Chances({ explanation }: { explanation: Explanation }): VNode {
  return (
    <Section title="Chances">
      <ul>
        {offeredActions.value.map((action) => {
          const chance = chancesByAction.value.get(action);
          return (
            <li key={action}>
              <button
                type="button"
                class="line chance"
                aria-pressed={isAsked({ action })}
                onClick={() => ask({ action })}
              >
                <span class={`clip ${chance ? "" : "muted"}`}>{actionName(action)}</span>
                <Meter share={chance ?? 0} color={actionColor(action)} />
                <span class={`figure ${chance ? "" : "hint"}`}>
                  {chance === undefined ? "ruled out" : chanceText(chance)}
                </span>
              </button>
            </li>
          );
        })}
      </ul>
      <RollPlot explanation={explanation} />
    </Section>
  );
}

/** Actions that no brain could have chosen. Without a kit, all that is known is which of the game's are missing. */
export function NotOffered(): VNode | null {
  const { withheld, situation } = supposedTurn.value ?? {};
  const offeredNames = new Set([
    ...offeredActions.value,
    ...(situation?.actions ?? []).flatMap(({ tags = [] }) => tags),
  ]);
  const missing = (situation?.vocabulary?.actions ?? []).filter((name) => !offeredNames.has(name) && name !== "*");
  if ((withheld ?? missing).length === 0) return null;
  return (
    <Section title="Not offered by the game">
      {withheld ? (
        <ul>
          {withheld.map(({ action, reason }) => (
            <li key={action} class="line withheld">
              <span class="clip">{action}</span>
              <span class="muted">{reason}</span>
            </li>
          ))}
        </ul>
      ) : (
        <p class="hint">{missing.join(", ")}</p>
      )}
    </Section>
  );
}
