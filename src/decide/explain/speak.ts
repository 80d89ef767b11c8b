/** Chooses and fills the spoken line. It runs after the choice is made, and cannot fail it. */
import { fillLine } from "../../brain/lines.js";
import { showNumber } from "../../brain/wording.js";
import { TWO_TO_32 } from "../../math/random.js";
import type { CompiledLine } from "../compile/factors.js";
import type { Frame } from "../frame.js";
import { isObject, itemsOf } from "../likeness.js";
import type { Scoring } from "../scoring.js";
import { eachFactor, type Row, runnerUp, swapCost } from "./compare.js";

export interface Line {
  /** Stays the same until the line itself is edited. */
  readonly key: string;
  readonly template: string;
  /** What goes in each blank, for `fillLine` to put in a translation. */
  readonly values: Readonly<Record<string, string>>;
  readonly text: string;
}

/** The lines of the factor that decided, or else the rule's. */
function decidingLines(row: Row, frame: Frame, scoring: Scoring, ruleCount: number): readonly CompiledLine[] {
  const { rule, option } = row;
  const rival = runnerUp(scoring, scoring.live, ruleCount, option);
  // A runner-up from another rule may lack the factor. Then the rule's own next best stands in.
  const ownRival = rival?.rule === rule ? rival : runnerUp(scoring, [rule], 1, option);
  let lines = rule.lines;
  let highest = lines.length > 0 ? 0 : -Infinity;
  eachFactor(rule.score, frame, option, (path, factor) => {
    if (!factor.speaks) return false;
    const isHelping = factor.value.numberFor(frame, option) > 0;
    if (factor.lines.length === 0 || !isHelping) return isHelping;
    const cost =
      (rival && swapCost(row, path, rival, frame)) ?? (ownRival && swapCost(row, path, ownRival, frame)) ?? 0;
    if (cost >= 0 && cost > highest) {
      highest = cost;
      lines = factor.lines;
    }
    return true;
  });
  return lines;
}

function wordFor(value: unknown, isUnit: boolean, frame: Frame): string | undefined {
  const items = itemsOf(value);
  if (items) return items.map((item) => wordFor(item, isUnit, frame)).join(", ");
  if (!isUnit && !isObject(value)) return typeof value === "number" ? showNumber(value, 3) : value?.toString();
  const slot = frame.table.findUnit(value);
  return slot === 0 ? undefined : frame.binding.unitName(frame.table.units[slot], frame.state, frame.self)?.toString();
}

function fill({ key, template, blanks }: CompiledLine, frame: Frame, option: number): Line | undefined {
  const values: Record<string, string> = {};
  for (const [text, column] of blanks) {
    const isUnit = column.type === "unit" || column.type === "list";
    const word = wordFor(column.valueFor(frame, option), isUnit, frame);
    if (word === undefined) return undefined;
    values[text] = word;
  }
  return { key, template, values, text: fillLine(template, values) };
}

/** `lastSpoken` is the agent's last line, whichever unit spoke it. */
export function speak(
  row: Row,
  frame: Frame,
  scoring: Scoring,
  ruleCount: number,
  roll: number,
  lastSpoken?: string,
): Line | undefined {
  let { lines } = row.rule;
  try {
    if (row.rule.score.speaks) lines = decidingLines(row, frame, scoring, ruleCount);
  } catch {
    // A factor that the choice never needed has failed. The rule's own lines still hold.
  }
  const { lastLine } = frame.mind;
  const staleness = ({ key }: CompiledLine): number => (key === lastLine ? 2 : key === lastSpoken ? 1 : 0);
  // The roll's low bits, which the choice hardly depends on, so that speaking draws no number of its own.
  const start = (roll * TWO_TO_32) & 0xffff;
  for (let allowed = 0; allowed <= 2; allowed++) {
    for (let step = 0; step < lines.length; step++) {
      const candidate = lines[(start + step) % lines.length];
      if (staleness(candidate) !== allowed) continue;
      try {
        const line = fill(candidate, frame, row.option);
        if (line) return line;
      } catch {
        // A line whose blank cannot be worked out is passed over.
      }
    }
  }
  return undefined;
}
