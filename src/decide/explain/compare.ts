/** Sets one option against another, factor by factor, to find what decided between them. */
import { finish, include, startOf } from "../columns/combine.js";
import type { CompiledFactor } from "../compile/factors.js";
import type { CompiledRule } from "../compile/program.js";
import type { Frame } from "../frame.js";
import type { Scoring } from "../scoring.js";

/** One live option of one rule. */
export interface Row {
  readonly rule: CompiledRule;
  readonly option: number;
}

/** Whether the row's option is `chosen`, or has its action, target, cell and score, as two of one card do. */
function isCopy({ frame, options, scores }: Scoring, rule: CompiledRule, row: number, chosen: number): boolean {
  const option = options[row];
  if (option === chosen) return true;
  if (chosen < 0 || !frame.table.areAlike(option, chosen)) return false;
  const chosenRow = options.subarray(0, rule.endRow).indexOf(chosen, rule.firstRow);
  return scores[chosenRow] === scores[row];
}

/** The highest-scoring row of these rules that has another option than `chosen`, and not a mere second copy of it. */
export function runnerUp(
  scoring: Scoring,
  rules: readonly CompiledRule[],
  count: number,
  chosen: number,
): Row | undefined {
  const { scores, options } = scoring;
  let best = -1;
  let owner = 0;
  for (let index = 0; index < count; index++) {
    const { firstRow, endRow } = rules[index];
    for (let row = firstRow; row < endRow; row++) {
      if ((best >= 0 && scores[row] <= scores[best]) || isCopy(scoring, rules[index], row, chosen)) continue;
      best = row;
      owner = index;
    }
  }
  return best < 0 ? undefined : { rule: rules[owner], option: options[best] };
}

/** A factor's value for `option`, with the factor at the end of `path` given the value `swapped`. */
function valueWith(
  factor: CompiledFactor,
  path: readonly CompiledFactor[],
  swapped: number,
  frame: Frame,
  option: number,
): number {
  const { group, factors } = factor;
  if (path.length === 0 || !group) return swapped;
  let soFar = startOf(group);
  group.parts.forEach(({ value, weight, low, high }, index) => {
    const counts = weight.numberFor(frame, option);
    if (counts === 0) return;
    const own =
      factors[index] === path[0]
        ? valueWith(path[0], path.slice(1), swapped, frame, option)
        : value.numberFor(frame, option);
    soFar = include(group.method, soFar, own, counts, low.numberFor(frame, option), high.numberFor(frame, option));
  });
  return factor.shape(finish(group, soFar, group.totalWeight.numberFor(frame, option)));
}

/** The share of `row`'s score that it would lose if the factor at `path` had the value that `rival` has. */
export function swapCost(row: Row, path: readonly CompiledFactor[], rival: Row, frame: Frame): number | undefined {
  let theirs: CompiledFactor | undefined = rival.rule.score;
  for (const { name } of path) theirs = theirs?.factors.find((factor) => factor.name === name);
  if (!theirs || theirs.weight.numberFor(frame, rival.option) === 0) return undefined;
  const swapped = theirs.value.numberFor(frame, rival.option);
  if (swapped === path[path.length - 1].value.numberFor(frame, row.option)) return 0;
  const { score } = row.rule;
  return 1 - valueWith(score, path, swapped, frame, row.option) / score.value.numberFor(frame, row.option);
}

/** Visits the path to each factor that counts for `option`, groups before their parts. */
export function eachFactor(
  group: CompiledFactor,
  frame: Frame,
  option: number,
  visit: (path: readonly CompiledFactor[], factor: CompiledFactor) => boolean,
  above: readonly CompiledFactor[] = [],
): void {
  for (const factor of group.factors) {
    const path = [...above, factor];
    if (factor.weight.numberFor(frame, option) !== 0 && visit(path, factor))
      eachFactor(factor, frame, option, visit, path);
  }
}
