/** Chooses and fills the spoken line. It runs after the choice is made, and cannot fail it. */
import { fillLine } from "../../brain/lines.js";
import { showNumber } from "../../brain/wording.js";
import { TWO_TO_32 } from "../../math/random.js";
import { number, value } from "../evaluate.js";
import { isObject, itemsOf } from "../identity.js";
import { NO_ROW } from "../pick.js";
import type { ProgramLine } from "../program.js";
import type { Turn } from "../turn.js";
import { attempt, eachFactor, ruleAt, runnerUp, swapCost } from "./compare.js";
import type { Line } from "./explanation.js";

/** The lines of the factor that decided, or else the rule's. */
function decidingLines(row: number, turn: Turn): readonly ProgramLine[] {
  const { rows } = turn;
  const [rule, option] = [ruleAt(row, turn), rows.options[row]];
  const rival = runnerUp(option, turn, rows.count);
  // A runner-up from another rule may lack the factor. Then the rule's own next best stands in.
  const ownRival = rival === NO_ROW || ruleAt(rival, turn) === rule ? rival : runnerUp(option, turn, rows.count, rule);
  let { lines } = rule;
  let highest = lines.length > 0 ? 0 : -Infinity;
  eachFactor(rule.score, turn, option, (path, factor) => {
    if (!factor.speaks) return false;
    const isHelping = number(factor.value, turn, option) > 0;
    if (factor.lines.length === 0 || !isHelping) return isHelping;
    const cost = swapCost(row, path, rival, turn) ?? swapCost(row, path, ownRival, turn) ?? 0;
    if (cost >= 0 && cost > highest) [highest, lines] = [cost, factor.lines];
    return true;
  });
  return lines;
}

function wordFor(found: unknown, isUnit: boolean, turn: Turn): string | undefined {
  const items = itemsOf(found);
  if (items) return items.map((item) => wordFor(item, isUnit, turn)).join(", ");
  if (!isUnit && !isObject(found)) return typeof found === "number" ? showNumber(found, 3) : found?.toString();
  const slot = turn.units.find(found);
  return slot === 0 ? undefined : turn.binding.unitName(turn.units.all[slot], turn.state, turn.self)?.toString();
}

function fill({ key, template, blanks }: ProgramLine, turn: Turn, option: number): Line | undefined {
  const values: Record<string, string> = {};
  for (const [text, node] of blanks) {
    const word = wordFor(value(node, turn, option), node.type === "unit" || node.type === "list", turn);
    if (word === undefined) return undefined;
    values[text] = word;
  }
  return { key, template, values, text: fillLine(template, values) };
}

/** `lastSpoken` is the agent's last line, whichever unit spoke it. */
export function speak(row: number, turn: Turn, roll: number, lastSpoken: string | undefined): Line | undefined {
  const rule = ruleAt(row, turn);
  const lines = (rule.score.speaks && attempt(() => decidingLines(row, turn))) || rule.lines;
  const { lastLine } = turn.memory;
  const staleness = ({ key }: ProgramLine): number => (key === lastLine ? 2 : key === lastSpoken ? 1 : 0);
  // The roll's low bits, which the choice hardly depends on, so that speaking draws no number of its own.
  const start = (roll * TWO_TO_32) & 0xffff;
  for (let allowed = 0; allowed <= 2; allowed++) {
    for (let step = 0; step < lines.length; step++) {
      const candidate = lines[(start + step) % lines.length];
      // A line whose blank cannot be worked out is passed over.
      const line = staleness(candidate) === allowed && attempt(() => fill(candidate, turn, turn.rows.options[row]));
      if (line) return line;
    }
  }
  return undefined;
}
