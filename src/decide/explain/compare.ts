/** Sets one row against another, factor by factor, to find what decided between them. */
import { combine, number } from "../evaluate.js";
import { NO_ROW } from "../pick.js";
import type { ProgramFactor, ProgramRule } from "../program.js";
import type { Turn } from "../turn.js";

export function ruleAt(row: number, { program, rows }: Turn): ProgramRule {
  return program.rules[rows.rules[row]];
}

/** Whether the row's option is `chosen`, or has its action, target, cell, label and score, as two of one card do. */
function isCopy(row: number, chosen: number, { rows, options }: Turn): boolean {
  const option = rows.options[row];
  if (option === chosen) return true;
  const isAlike =
    chosen >= 0 &&
    options.targetSlots[option] === options.targetSlots[chosen] &&
    options.cellSlots[option] === options.cellSlots[chosen] &&
    options.batchOf(option).claim.key === options.batchOf(chosen).claim.key &&
    options.at(option).label === options.at(chosen).label;
  const isTwin = (other: number, at: number): boolean =>
    other === chosen && rows.rules[at] === rows.rules[row] && rows.scores[at] === rows.scores[row];
  return isAlike && rows.options.subarray(0, rows.count).some(isTwin);
}

/** Of the rows before `end`, perhaps of one rule, the best that has another option than `chosen` and no mere copy of it. */
export function runnerUp(chosen: number, turn: Turn, end: number, rule?: ProgramRule): number {
  const { scores, rules } = turn.rows;
  let best = NO_ROW;
  for (let row = 0; row < end; row++) {
    if ((rule && rules[row] !== rule.index) || (best !== NO_ROW && scores[row] <= scores[best])) continue;
    if (!isCopy(row, chosen, turn)) best = row;
  }
  return best;
}

/** A factor's value for `option`, with the factor at the end of `path` given the value `swapped`. */
function valueWith(
  { group, factors, shape }: ProgramFactor,
  [next, ...rest]: readonly ProgramFactor[],
  swapped: number,
  turn: Turn,
  option: number,
): number {
  if (!next || !group) return swapped;
  const term = group.terms[factors.indexOf(next)];
  return shape(combine(group, turn, option, term, valueWith(next, rest, swapped, turn, option)));
}

/** The share of `row`'s score that it would lose if the factor at `path` had the value that `rival` has. */
export function swapCost(row: number, path: readonly ProgramFactor[], rival: number, turn: Turn): number | undefined {
  if (rival === NO_ROW) return undefined;
  const [own, other] = [turn.rows.options[row], turn.rows.options[rival]];
  let theirs: ProgramFactor | undefined = ruleAt(rival, turn).score;
  for (const { name } of path) theirs = theirs?.factors.find((factor) => factor.name === name);
  if (!theirs || number(theirs.weight, turn, other) === 0) return undefined;
  const swapped = number(theirs.value, turn, other);
  if (swapped === number(path[path.length - 1].value, turn, own)) return 0;
  const { score } = ruleAt(row, turn);
  return 1 - valueWith(score, path, swapped, turn, own) / number(score.value, turn, own);
}

/** Visits the path to each factor that counts for `option`, groups before their parts. */
export function eachFactor(
  group: ProgramFactor,
  turn: Turn,
  option: number,
  visit: (path: readonly ProgramFactor[], factor: ProgramFactor) => boolean,
  above: readonly ProgramFactor[] = [],
): void {
  for (const factor of group.factors) {
    const path = [...above, factor];
    if (number(factor.weight, turn, option) !== 0 && visit(path, factor)) eachFactor(factor, turn, option, visit, path);
  }
}

/** Factors that the choice never needed may fail, and explaining or speaking must change nothing. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const nameOf = (path: readonly ProgramFactor[]): string => path.map(({ name }) => name).join(".");

/** Each factor's value after its curve. */
export function factorValues({ score }: ProgramRule, turn: Turn, option: number): Record<string, number> {
  const values: Record<string, number> = {};
  attempt(() =>
    eachFactor(score, turn, option, (path, { value }) => {
      values[nameOf(path)] = Math.max(number(value, turn, option), 0);
      return true;
    }),
  );
  return values;
}
