/** Writes a decision's explanation, after the choice is made. None of this runs unless one is asked for. */
import type { InputError } from "../../brain/fault.js";
import { NO_ROW, type Stretch } from "../pick.js";
import { type Rejection, scoreRule } from "../score.js";
import type { Turn } from "../turn.js";
import { attempt, eachFactor, factorValues, nameOf, ruleAt, runnerUp, swapCost } from "./compare.js";
import type { Explanation, Line, OptionLabel, RejectedOption, ScoredOption } from "./explanation.js";
import { labelOption, labelUnit } from "./labels.js";
import { REFUSED, reasonsFor } from "./rejection.js";

/** How the decision went. */
export interface Trace {
  readonly row: number;
  readonly roll: number;
  readonly stretches: ReadonlyMap<number, Stretch>;
  readonly rejections: readonly Rejection[];
  /** The option that the fallback would take, or −1. */
  readonly fallback: number;
  readonly line: Line | undefined;
}

export function explain(turn: Turn, trace: Trace): Explanation {
  const { rows } = turn;
  const { row, roll, fallback, line } = trace;
  const labels = Array.from({ length: turn.options.count }, (_, option) => labelOption(turn, option));
  const reached = rows.count;
  const rejected = runTheRest(turn, trace, labels);
  const chosen = row === NO_ROW ? fallback : rows.options[row];
  const contender = runnerUp(chosen, turn, reached);
  const rival = contender === NO_ROW ? runnerUp(chosen, turn, rows.count) : contender;
  const scored = Array.from({ length: rows.count }, (_, at) => scoredOption(at, reached, turn, trace, labels));
  const options = inOrderOfDraw(scored, turn, trace);
  const fallbackChance = trace.stretches.get(NO_ROW)?.chance;
  if (fallbackChance && fallback >= 0)
    options.push({ rule: null, ...labels[fallback], score: 0, probability: fallbackChance, factors: {} });
  const explanation = {
    self: labelUnit(turn, turn.units.self),
    choice: chosen < 0 ? null : { rule: row === NO_ROW ? null : ruleAt(row, turn).name, ...labels[chosen] },
    options,
    rejected: [...rejected, ...unclaimed([...options, ...rejected], turn, fallback, labels)],
    runnerUp: scored[rival] ?? null,
    decidedBy:
      row === NO_ROW || rows.scores[row] === rows.scores[contender] ? undefined : costliest(row, contender, 1, turn),
    roll,
    say: line?.text ?? null,
    line,
  };
  // A search goes on from the rows that vied for the turn.
  rows.count = reached;
  return explanation;
}

export function explainIntent(turn: Turn, option: number, rule: string | null, roll: number): Explanation {
  const labels = Array.from({ length: turn.options.count }, (_, at) => labelOption(turn, at));
  const choice = { rule, ...labels[option] };
  const reason = "it has shown another intent";
  return {
    self: labelUnit(turn, turn.units.self),
    choice,
    options: [{ ...choice, score: 0, probability: 1, factors: {} }],
    rejected: labels.flatMap((label, at) => (at === option ? [] : { rule: null, ...label, cause: "intent", reason })),
    runnerUp: null,
    roll,
    say: null,
    isIntent: true,
  };
}

/** Scores the rules that the pick did not need, and words every rejection. An error is reported, not thrown. */
function runTheRest(turn: Turn, trace: Trace, labels: readonly OptionLabel[]): RejectedOption[] {
  const { rows, options, program } = turn;
  const rejectionsOf = program.rules.map((): Rejection[] => []);
  for (const rejection of trace.rejections) rejectionsOf[rejection.rule.index].push(rejection);
  const live = new Set(rows.rules.subarray(0, rows.count));
  return program.rules.flatMap((rule): RejectedOption[] => {
    const rejections = rejectionsOf[rule.index];
    const { count } = rows;
    try {
      if (rejections.length === 0 && !live.has(rule.index)) scoreRule(rule, turn, rejections);
    } catch (error) {
      const { message: reason, faults } = error as InputError;
      rows.count = count;
      return labels
        .filter(({ option }) => options.batchOf(option).claim.rules.includes(rule.index))
        .map((label) => ({ rule: rule.name, ...label, cause: "error", reason, fault: faults?.[0] }));
    }
    rejections.sort((a, b) => a.option - b.option);
    const reasons = reasonsFor(rejections, turn);
    return rejections.map(({ option, cause }, at) => ({ rule: rule.name, ...labels[option], cause, ...reasons[at] }));
  });
}

/** The rows before `reached` are those that the pick came to. */
function scoredOption(
  row: number,
  reached: number,
  turn: Turn,
  trace: Trace,
  labels: readonly OptionLabel[],
): ScoredOption {
  const rule = ruleAt(row, turn);
  const option = turn.rows.options[row];
  return {
    rule: rule.name,
    ...labels[option],
    score: turn.rows.scores[row],
    probability: trace.stretches.get(row)?.chance ?? 0,
    factors: factorValues(rule, turn, option),
    lostOn: costliest(row, trace.row, -1, turn),
    passedOver: row < reached ? undefined : rule.rank < ruleAt(reached - 1, turn).rank ? "outranked" : "not reached",
  };
}

/** By rule and then in the game's order, except where the draw has gathered options that the game listed apart. */
function inOrderOfDraw(scored: readonly ScoredOption[], { rows }: Turn, { stretches }: Trace): ScoredOption[] {
  const order = scored.map((_, row) => row).sort((a, b) => rows.rules[a] - rows.rules[b]);
  const from = (row: number): number => stretches.get(row)?.from ?? 0;
  const drawn = order.filter((row) => scored[row].probability > 0).sort((a, b) => from(b) - from(a));
  return order.map((row) => scored[scored[row].probability > 0 ? (drawn.pop() as number) : row]);
}

/** The single factor whose swap for `rival`'s would cost `row` most or, with a sign of −1, gain it most. */
function costliest(row: number, rival: number, sign: 1 | -1, turn: Turn): string | undefined {
  let name: string | undefined;
  let highest = 0;
  attempt(() =>
    eachFactor(ruleAt(row, turn).score, turn, turn.rows.options[row], (path, { factors }) => {
      const cost = factors.length > 0 ? 0 : sign * (swapCost(row, path, rival, turn) ?? 0);
      if (cost > highest) name = nameOf(path);
      highest = Math.max(highest, cost);
      return true;
    }),
  );
  return name;
}

function unclaimed(
  listed: readonly OptionLabel[],
  { refused }: Turn,
  fallback: number,
  labels: readonly OptionLabel[],
): RejectedOption[] {
  const seen = new Set(listed.map(({ option }) => option));
  return labels.flatMap((label): RejectedOption | [] => {
    if (seen.has(label.option)) return [];
    if (refused?.[label.option]) return { rule: null, ...label, cause: "refused", reason: REFUSED };
    const reason = label.option === fallback ? "it is the fallback, and a rule was taken" : "no rule names this action";
    return { rule: null, ...label, cause: "unclaimed", reason };
  });
}
