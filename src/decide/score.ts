/** Runs rules over the options: which each claims, which pass its conditions, and what they score. */
import { holds, NO_OPTION, number, weightOf } from "./evaluate.js";
import type { Cause } from "./explain/explanation.js";
import { ruleError } from "./failure.js";
import { checkAmount, scoreOf } from "./operators.js";
import type { Batch } from "./options.js";
import { entryName, type Node, type Pass, type ProgramRule, type Step } from "./program.js";
import type { Turn } from "./turn.js";

/** An option that a rule dropped. `test` is the one that it failed. */
export interface Rejection {
  readonly rule: ProgramRule;
  readonly option: number;
  readonly cause: Cause;
  readonly test?: Node;
}

type StepScorer = (step: Step, turn: Turn) => void;

/** Runs as many rules as the pick needs: those of the highest rank that has a live option, or else down the list. */
export function scoreAll(turn: Turn, score: StepScorer): void {
  const { program, rows } = turn;
  if (program.hasChances) scoreInOrder(turn, score);
  else {
    for (let rank = 0; rank < program.ranks.length && rows.count === 0; rank++) {
      const steps = program.ranks[rank];
      for (let index = 0; index < steps.length; index++) score(steps[index], turn);
    }
  }
}

/** Each live rule takes its `chance` of what those before it have left. */
function scoreInOrder(turn: Turn, score: StepScorer): void {
  const { program, rows } = turn;
  let left = 1;
  for (let rank = 0; rank < program.ranks.length && left > 0; rank++) {
    const steps = program.ranks[rank];
    const start = program.pick === "cycle" ? resumeAt(steps, turn) : 0;
    for (let index = start; index < start + steps.length && left > 0; index++) {
      const { count } = rows;
      score(steps[index < steps.length ? index : index - steps.length], turn);
      if (rows.count === count) continue;
      const rule = program.rules[rows.rules[count]];
      const chance = rule.model.chance ? chanceOf(rule, turn) : 1;
      rows.shares[rule.index] = left * chance;
      left *= 1 - chance;
    }
  }
  rows.leftOver = left;
}

function resumeAt(steps: readonly Step[], { memory }: Turn): number {
  const last = memory.cycle.get(String(steps[0].rules[0].rank));
  return (steps.findIndex(({ rules }) => rules[0].name === last) + 1) % steps.length;
}

/** Adds a step's rows to the turn's. This is what `generate/steps.ts` prints. */
export function scoreStep({ rules }: Step, turn: Turn, rejections?: Rejection[]): void {
  const { rows, program } = turn;
  const before = rows.count;
  for (const rule of rules) {
    scoreRule(rule, turn, rejections);
    if (program.isOrdered && rows.count > before) return;
  }
}

export function scoreRule(rule: ProgramRule, turn: Turn, rejections?: Rejection[]): void {
  const { options, rows } = turn;
  const first = rows.count;
  for (let index = 0; index < options.claimedCounts[rule.index]; index++) {
    const batch = options.claimed[rule.index][index];
    if (rule.isLimited && isSpent(rule, batch, turn, rejections)) continue;
    options.list(batch);
    rows.reserve(batch.end - batch.start);
    for (let option = batch.start; option < batch.end; option++) {
      if (turn.refused?.[option]) rejections?.push({ rule, option, cause: "refused" });
      else if (!runPass(rule.preferring ?? rule.scoring, rule, option, turn, rejections)) break;
    }
  }
  if (rule.preferring) scorePreferred(rule, first, turn, rejections);
}

/** Returns false if the action's other options need not be tried. */
function runPass(pass: Pass, rule: ProgramRule, option: number, turn: Turn, rejections?: Rejection[]): boolean {
  const { tests, weight, value } = pass;
  let step = value;
  try {
    for (let index = 0; index < tests.length; index++) {
      step = tests[index];
      if (holds(step, turn, option)) continue;
      rejections?.push({ rule, option, cause: index === 0 ? "target" : "condition", test: step });
      return index === 0 || index > pass.batchTests || rejections !== undefined;
    }
    step = weight ?? value;
    const scale = weight ? weightOf(weight, turn, option) : 1;
    step = value;
    const result = scale === 0 ? 0 : number(value, turn, option);
    const score = weight ? scoreOf(scale * turn.options.batchOf(option).claim.strategy, result) : result;
    if (score > 0 || !weight) turn.rows.add(rule.index, option, score);
    else rejections?.push({ rule, option, cause: "score" });
    return true;
  } catch (error) {
    throw ruleError(rule, step, option, turn, error);
  }
}

/** Whether a cooldown or a limit keeps the rule from this batch's action. */
export function isSpent(rule: ProgramRule, batch: Batch, turn: Turn, rejections?: Rejection[]): boolean {
  if (turn.obstacle(entryName(rule, batch.claim.id), rule.model) === undefined) return false;
  for (let option = batch.start; rejections && option < batch.end; option++) {
    const cause = turn.refused?.[option] ? "refused" : holds(rule.hasTarget, turn, option) ? "rationed" : "target";
    rejections.push({ rule, option, cause });
  }
  return true;
}

/** The rows from `first` on hold the values of `prefer`. It scores in their place those with the best of their entry. */
export function scorePreferred(rule: ProgramRule, first: number, turn: Turn, rejections?: Rejection[]): void {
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
    if (rows.scores[row] < highest[entryOf(row)]) rejections?.push({ rule, option, cause: "prefer" });
    else runPass(rule.scoring, rule, option, turn, rejections);
  }
}

/** How often a live rule, whose last row is the turn's last, is taken when the list reaches it. */
function chanceOf(rule: ProgramRule, turn: Turn): number {
  try {
    return Math.min(checkAmount(number(rule.chance, turn, NO_OPTION), "chance"), 1);
  } catch (error) {
    throw ruleError(rule, rule.chance, turn.rows.options[turn.rows.count - 1], turn, error);
  }
}
