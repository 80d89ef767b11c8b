import type { VNode } from "preact";
import type { Explanation, ScoredOption } from "turnwise";
import { showNumber } from "turnwise/inspect";
import { Meter, Section, Tag } from "../ui/surfaces.js";
import { chosen, ranking } from "./account.js";
import { optionName } from "./labels.js";
import { matches, query } from "./question.js";

const COLORS = ["var(--series-0)", "var(--series-7)"];

/** As few digits as tell the values apart, and from the neutral 1. */
function digitsFor(values: readonly number[]): number {
  const all = [...new Set([...values, 1])];
  return [2, 3, 4].find((digits) => new Set(all.map((value) => showNumber(value, digits))).size === all.length) ?? 4;
}

/** The choice, factor by factor, against the runner-up or against whatever was clicked. */
export function Factors({ explanation }: { explanation: Explanation }): VNode | null {
  const asked = ranking.value.find((row) => query.value && row !== chosen.value && matches(row, query.value));
  const rows = [chosen.value, asked ?? explanation.runnerUp].filter((row): row is ScoredOption => Boolean(row));
  const names = [...new Set(rows.flatMap(({ factors }) => Object.keys(factors)))];
  if (names.length === 0) return null;
  const decisive = asked ? asked.lostOn : explanation.decidedBy;
  const top = Math.max(1, ...rows.flatMap(({ factors }) => Object.values(factors)));
  return (
    <Section title="Factors">
      <ul class="hint">
        {rows.map((row, index) => (
          <li key={index} class="row">
            <span class="swatch" style={{ background: COLORS[index] }} />
            <span class="clip">{optionName(row)}</span>
            {row === explanation.runnerUp && <Tag>runner-up</Tag>}
          </li>
        ))}
      </ul>
      <ul>
        {names.map((name) => {
          const steps = name.split(".");
          const digits = digitsFor(rows.flatMap(({ factors }) => factors[name] ?? []));
          return (
            <li key={name} class="line factor-line">
              <span class="row" style={{ paddingLeft: `${(steps.length - 1) * 10}px` }}>
                <span class="clip">{steps.at(-1)}</span>
                {name === decisive && <Tag tone="accent">decided</Tag>}
              </span>
              <span class="pair">
                {rows.map(({ factors }, index) => (
                  <Meter key={index} share={factors[name] / top} color={COLORS[index]} />
                ))}
              </span>
              {rows.map(({ factors }, index) => (
                <span key={index} class={`figure ${index ? "muted" : ""}`}>
                  {name in factors ? showNumber(factors[name], digits) : "–"}
                </span>
              ))}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
