/** Runs one rule over the options: which it claims, which pass its conditions, and what they score. */
import { holds, NO_OPTION, number } from "./evaluate.js";
import type { Cause } from "./explain/explanation.js";
import { ruleError } from "./failure.js";
import type { GeneratedCode } from "./generate.js";
import { checkAmount, scoreOf } from "./operators.js";
import type { Batch } from "./options.js";
import { entryName, type Node, type Pass, type ProgramRule } from "./program.js";
import type { Turn } from "./turn.js";

/** An option that a rule dropped. `test` is the one that it failed. */
export interface Rejection {
  readonly rule: ProgramRule;
  readonly option: number;
  readonly cause: Cause;
  readonly test?: Node;
}

/** A decision is scored by generated code where there is any. One that must give its rejections is interpreted. */
export interface Scorer {
  readonly code?: GeneratedCode;
  readonly rejections?: Rejection[];
}

/** Adds the rule's rows to the turn's, and tells whether it has any. */
export function scoreRule(rule: ProgramRule, turn: Turn, scorer: Scorer): boolean {
  const { options, rows, refused } = turn;
  const batches = options.claimed[rule.index];
  const pass = rule.preferring ?? rule.scoring;
  const first = rows.count;
  for (let index = 0; index < options.claimedCounts[rule.index]; index++) {
    const batch = batches[index];
    if (rule.isLimited && isSpent(rule, batch, turn, scorer)) continue;
    options.list(batch);
    if (refused) runUnrefused(rule, pass, batch, turn, scorer);
    else run(rule, pass, batch, batch.start, batch.end, turn, scorer);
  }
  if (rule.preferring) scorePreferred(rule, first, turn, scorer);
  return rows.count > first;
}

function run(rule: ProgramRule, pass: Pass, batch: Batch, from: number, to: number, turn: Turn, scorer: Scorer): void {
  turn.rows.reserve(to - from);
  const generated = scorer.code?.of(rule, pass, turn);
  if (generated === undefined) {
    interpret(rule, pass, batch, from, to, turn, scorer.rejections);
    return;
  }
  const { count } = turn.rows;
  const { growths } = turn.clock;
  let failure: Turn["failure"];
  try {
    generated(batch, from, to);
    if (turn.clock.growths === growths) return;
  } catch (error) {
    failure = { error };
  }
  // A fact that reads `index` may list more options. If the buffers grew for them, the code went on with the old ones.
  if (turn.clock.growths !== growths) {
    turn.clock.tick();
    failure = undefined;
  }
  // After a throw, the interpreter finds the place from the facts that were read.
  turn.rows.count = count;
  turn.whileFailing(failure, () => interpret(rule, pass, batch, from, to, turn, undefined));
}

/** What `generate.ts` prints for a pass, done step by step. */
function interpret(
  rule: ProgramRule,
  pass: Pass,
  batch: Batch,
  from: number,
  to: number,
  turn: Turn,
  rejections: Rejection[] | undefined,
): void {
  const { tests, weight, value } = pass;
  let option = from;
  let step = value;
  try {
    options: for (; option < to; option++) {
      for (step of tests) {
        if (holds(step, turn, option)) continue;
        rejections?.push({ rule, option, cause: step === rule.hasTarget ? "target" : "condition", test: step });
        continue options;
      }
      step = weight ?? value;
      const scale = weight ? checkAmount(number(weight, turn, option), "weight") : 1;
      step = value;
      const result = scale === 0 ? 0 : number(value, turn, option);
      const score = weight ? scoreOf(scale * batch.claim.strategy, result) : result;
      if (score > 0 || !weight) turn.rows.add(rule.index, option, score);
      else rejections?.push({ rule, option, cause: "score" });
    }
  } catch (error) {
    throw ruleError(rule, step, option, turn, error);
  }
}

/** Runs the pass over each stretch of the batch that lies between refused options. */
function runUnrefused(rule: ProgramRule, pass: Pass, batch: Batch, turn: Turn, scorer: Scorer): void {
  for (let from = batch.start, option = from; option <= batch.end; option++) {
    if (option < batch.end && !turn.refused?.[option]) continue;
    if (option > from) run(rule, pass, batch, from, option, turn, scorer);
    if (option < batch.end) scorer.rejections?.push({ rule, option, cause: "refused" });
    from = option + 1;
  }
}

/** Whether a cooldown or a limit keeps the rule from this batch's action. */
function isSpent(rule: ProgramRule, batch: Batch, turn: Turn, { rejections }: Scorer): boolean {
  if (turn.obstacle(entryName(rule, batch.claim.id), rule.model) === undefined) return false;
  for (let option = batch.start; rejections && option < batch.end; option++) {
    const cause = turn.refused?.[option] ? "refused" : holds(rule.hasTarget, turn, option) ? "rationed" : "target";
    rejections.push({ rule, option, cause });
  }
  return true;
}

/** The rows from `first` on hold the values of `prefer`. It scores in their place those with the best of their entry. */
function scorePreferred(rule: ProgramRule, first: number, turn: Turn, scorer: Scorer): void {
  const { rows, options } = turn;
  const end = rows.count;
  const entryOf = (row: number): number => (rule.isEach ? options.batchOf(rows.options[row]).claim.key : 0);
  const highest: number[] = [];
  for (let row = first; row < end; row++)
    highest[entryOf(row)] = Math.max(highest[entryOf(row)] ?? -Infinity, rows.scores[row]);
  // Each row adds at most one, so none is written over before it is read.
  rows.count = first;
  for (let row = first; row < end; row++) {
    const option = rows.options[row];
    if (rows.scores[row] < highest[entryOf(row)]) scorer.rejections?.push({ rule, option, cause: "prefer" });
    else run(rule, rule.scoring, options.batchOf(option), option, option + 1, turn, scorer);
  }
}

/** How often a live rule, whose last row is the turn's last, is taken when the list reaches it. */
export function chanceOf(rule: ProgramRule, turn: Turn): number {
  if (rule.model.chance === undefined) return 1;
  try {
    return Math.min(checkAmount(number(rule.chance, turn, NO_OPTION), "chance"), 1);
  } catch (error) {
    throw ruleError(rule, rule.chance, turn.rows.options[turn.rows.count - 1], turn, error);
  }
}
