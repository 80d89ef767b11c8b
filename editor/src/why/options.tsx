import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Explanation, ScoredOption } from "turnwise";
import { showNumber } from "turnwise/inspect";
import { Button } from "../ui/button.js";
import { Section, Tag } from "../ui/surfaces.js";
import { chosen, ranking } from "./account.js";
import { actionColor, chanceText, optionName } from "./labels.js";
import { ask, isAsked } from "./question.js";

const FIRST_SHOWN = 6;
const MORE = 30;

/** The choice comes first, however unlikely. An option is not listed again for a rule that was never reached. */
function listed(): ScoredOption[] {
  const seen = new Set<number>();
  return [...new Set([chosen.value ?? [], ranking.value].flat())].filter(({ option, passedOver }) => {
    const isRepeat = passedOver && seen.has(option);
    seen.add(option);
    return !isRepeat;
  });
}

export function Options({ explanation }: { explanation: Explanation }): VNode {
  const [count, setCount] = useState(FIRST_SHOWN);
  const rows = listed();
  const shown = rows.slice(0, count);
  return (
    <Section title={`Live options · ${rows.length}`} aside={<span class="hint option-heads">score · chance</span>}>
      <ul>
        {shown.map((row, place) => {
          const wanted = { option: row.option, rule: row.rule };
          return (
            <li key={place}>
              <button type="button" class="line option" aria-pressed={isAsked(wanted)} onClick={() => ask(wanted)}>
                <span class="row" title={row.rule ?? "the fallback"}>
                  <span class="swatch" style={{ background: actionColor(row.action) }} />
                  <span class="clip">{optionName(row)}</span>
                  {shown.some((other) => other !== row && other.option === row.option) && (
                    <span class="hint clip">{row.rule}</span>
                  )}
                  {row === chosen.value && <Tag tone="accent">chosen</Tag>}
                  {row === explanation.runnerUp && <Tag>runner-up</Tag>}
                </span>
                <span class="figure muted">{showNumber(row.score, 3)}</span>
                <span class="figure">{chanceText(row.probability)}</span>
              </button>
            </li>
          );
        })}
      </ul>
      {rows.length > count && (
        <Button look="quiet" onClick={() => setCount(count + MORE)}>
          Show more
        </Button>
      )}
    </Section>
  );
}
