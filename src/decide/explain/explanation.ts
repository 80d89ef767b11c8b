/** A decision's explanation, as plain data, and the questions that it answers in words. */
import type { Fault } from "../../brain/fault.js";
import { showNumber, showPercent } from "../../brain/wording.js";

export type PlainValue = string | number | boolean | null | PlainValue[];

export interface OptionLabel {
  /** The option's place in the game's list. */
  readonly option: number;
  readonly action: string;
  readonly target?: string | number;
  readonly cell?: string | number;
  /** The cell's `name` fact, where it has one. */
  readonly cellName?: string;
  /** The option's own `label`, where it has one. */
  readonly label?: string;
}

export interface Line {
  /** Stays the same until the line itself is edited. */
  readonly key: string;
  readonly template: string;
  /** What goes in each blank, for `fillLine` to put in a translation. */
  readonly values: Readonly<Record<string, string>>;
  readonly text: string;
}

/** What made a rule drop an option. "rationed" is a cooldown or a limit. */
export type Cause = "refused" | "target" | "rationed" | "condition" | "prefer" | "score";

export interface RuleOption extends OptionLabel {
  /** `null` for the fallback. */
  readonly rule: string | null;
}

export interface ScoredOption extends RuleOption {
  readonly score: number;
  /** The exact chance of this row being chosen. */
  readonly probability: number;
  /** Each factor's value after its curve. Those inside a group are named `group.factor`. */
  readonly factors: Readonly<Record<string, number>>;
  /** The factor that would gain it most if it had the chosen option's value. */
  readonly lostOn?: string;
  /** Set where the pick never came to its rule. */
  readonly passedOver?: "outranked" | "not reached";
}

export interface RejectedOption extends RuleOption {
  readonly cause: Cause | "unclaimed" | "error" | "intent";
  readonly reason: string;
  /** The condition that failed, and the values of the facts in it. */
  readonly condition?: string;
  readonly values?: Readonly<Record<string, PlainValue>>;
  /** The factor that was 0. */
  readonly factor?: string;
  /** The error, with its place, in a rule that the pick did not need. */
  readonly fault?: Fault;
}

export interface Candidate extends RuleOption {
  /** The brain's own score. */
  readonly score: number;
  /** The mean value of its playouts, from 0 for a loss to 1 for a win; `null` if it had none. */
  readonly value: number | null;
  readonly playouts: number;
  /** The value is exact, from looking at every line of play that the brain proposes. */
  readonly isProven: boolean;
}

export interface SearchReport {
  /** The chosen one first. */
  readonly candidates: readonly Candidate[];
  /** The brain's own choice, where the search took another. */
  readonly overruled?: Candidate;
  readonly steps: number;
  readonly playouts: number;
}

export interface Explanation {
  readonly self: string | number;
  readonly choice: RuleOption | null;
  /** The live options, in the order in which their chances add up to the roll. */
  readonly options: readonly ScoredOption[];
  readonly rejected: readonly RejectedOption[];
  readonly runnerUp: ScoredOption | null;
  /** The factor that did most to put the choice ahead of the runner-up. */
  readonly decidedBy?: string;
  readonly roll: number;
  readonly say: string | null;
  readonly line?: Line;
  /** It is an intent that was shown earlier, and so nothing was scored. */
  readonly isIntent?: true;
  /** There if it looked ahead. The chances above are then the brain's own, before the search had its say. */
  readonly search?: SearchReport;
}

export function describeOption({ action, target, cell, cellName, label }: Omit<OptionLabel, "option">): string {
  // The cell is where the unit stands, and "at" after a target would read as the target's.
  const place = cell === undefined ? "" : ` ${target === undefined ? "at" : "from"} ${cellName ?? cell}`;
  return label ?? `${action}${target === undefined ? "" : ` → ${target}`}${place}`;
}

export function chosenRow({ choice, options }: Explanation): ScoredOption | undefined {
  return options.find(({ rule, option }) => option === choice?.option && rule === choice.rule);
}

function worth({ value, playouts, isProven }: Candidate, best?: Candidate): string {
  if (value === null) return "not played out";
  // One that was dropped early met other dice than the winner went on to, so their means cannot be compared.
  if (best && playouts < best.playouts && !isProven && value >= (best.value ?? 0))
    return `behind after the first ${playouts} playouts`;
  return `worth ${showNumber(value, 3)} ${isProven ? "for certain" : `over ${playouts} playout${playouts === 1 ? "" : "s"}`}`;
}

/** One sentence on why the choice was made. */
export function why(explanation: Explanation): string {
  const { runnerUp, decidedBy } = explanation;
  const chosen = chosenRow(explanation);
  if (!chosen) return "no rule was taken, and there is no fallback";
  if (explanation.isIntent) return `${chosen.rule ?? "the fallback"}: it keeps the intent that it showed`;
  if (chosen.rule === null) return "no rule was taken, so this is the fallback";
  const [best] = explanation.search?.candidates ?? [];
  const overruled = explanation.search?.overruled;
  if (overruled)
    return `${chosen.rule}: looking ahead, it is ${worth(best)}; the brain's own choice, ${describeOption(overruled)}, is ${worth(overruled, best)}`;
  if (explanation.search?.candidates.some(({ value }) => value === null))
    return `${chosen.rule}: the brain's own choice, since the search had too little budget to compare`;
  if (best) return `${chosen.rule}: the brain's own choice, and looking ahead agrees (${worth(best)})`;
  const odds = chosen.probability < 1 ? `, ${showPercent(chosen.probability)} chance` : "";
  const start = `${chosen.rule}: score ${showNumber(chosen.score, 3)}${odds}`;
  if (!runnerUp) return start;
  const against = `${describeOption(runnerUp)} (${showNumber(runnerUp.score, 3)})`;
  if (runnerUp.passedOver) return `${start}; the runner-up, ${against}, was ${runnerUp.passedOver}`;
  if (runnerUp.score === chosen.score) return `${start}; it tied with ${against}`;
  if (runnerUp.score > chosen.score || !decidedBy) return `${start}; the runner-up was ${against}`;
  return `${start}; ahead of ${against} on ${decidedBy}`;
}

function whyItLost(row: ScoredOption, chosen: ScoredOption | undefined, search: SearchReport | undefined): string {
  const { score, probability, lostOn, passedOver, factors } = row;
  if (row === chosen) return "it was chosen";
  if (passedOver) return passedOver === "outranked" ? "a rule of a higher rank was live" : "an earlier rule was taken";
  if (search) {
    const tried = search.candidates.find(({ option }) => option === row.option);
    if (tried)
      return `looking ahead, it is ${worth(tried, search.candidates[0])}, and the choice ${worth(search.candidates[0])}`;
    return `its score of ${showNumber(score)} is not among the ${search.candidates.length} best, which were played out`;
  }
  const scores =
    chosen && chosen.rule !== null
      ? `scored ${showNumber(score)} against ${showNumber(chosen.score)}`
      : `scored ${showNumber(score)}`;
  const factor =
    lostOn && chosen
      ? `; ${lostOn} was ${showNumber(factors[lostOn])} against ${showNumber(chosen.factors[lostOn])}`
      : "";
  if (probability > 0)
    return `it had a ${showPercent(probability)} chance, and the roll went elsewhere (${scores}${factor})`;
  return score === chosen?.score ? "it tied with the choice, which comes first" : `it ${scores}${factor}`;
}

/** Why each option that matches `query` was not chosen: a sentence for every rule that claims it, the closest first. */
export function whyNot(explanation: Explanation, query: Partial<RuleOption>): string[] {
  const wanted = Object.entries(query).filter(([, value]) => value !== undefined);
  const matches = (row: RuleOption): boolean =>
    wanted.every(([key, value]) => String(row[key as keyof RuleOption]) === String(value));
  const sentence = (row: RuleOption, reason: string): string =>
    `${describeOption(row)}${row.rule === null ? "" : ` (${row.rule})`}: ${reason}`;
  const chosen = chosenRow(explanation);
  const live = explanation.options
    .filter(matches)
    .sort((a, b) => b.probability - a.probability || +!b.passedOver - +!a.passedOver || b.score - a.score);
  const answers = [
    ...live.map((row) => sentence(row, whyItLost(row, chosen, explanation.search))),
    ...explanation.rejected.filter(matches).map((row) => sentence(row, row.reason)),
  ];
  return answers.length > 0 ? answers : ["the game did not offer it"];
}
