/** Finds, for each difficulty, the setting of one dial at which the brain wins as often as is wanted. */
import type { Overlay } from "../brain/brain.js";
import type { AnyGame } from "../decide/game.js";
import { pow } from "../math/portable.js";
import { deriveSeed } from "../math/random.js";
import { crossing, type Reading } from "./crossing.js";
import { brainOf, type Entrant, toEntrant } from "./entrant.js";
import { type Ending, Run, type RunOptions } from "./run.js";
import { type Interval, type Score, scoreOf } from "./tally.js";
import { along, rangesOf } from "./tune.js";

export interface CalibrateOptions extends RunOptions {
  /** For each difficulty's name, the score that it should make, from 0 to 1. */
  readonly targets: Readonly<Record<string, number>>;
  readonly opponent: Entrant | string;
  /** `intelligence`, `within`, or a param that has a range. By default, what the brain's difficulties already turn. */
  readonly by?: string;
  /** For each target: three quarters to search, and a quarter to check. Default 8,000. */
  readonly battles?: number;
}

export interface Calibration {
  readonly difficulty: string;
  readonly target: number;
  /** It is "reached" when the check on fresh seeds bears the setting out, and "missed" when not. */
  readonly status: "reached" | "missed" | "out of reach" | "unfinished";
  readonly dial: string;
  readonly value: number;
  /** The keys to write into the difficulty. */
  readonly overlay: Overlay;
  /** The lowest and highest scores that the dial gave. Its ends are measured closely only when the target is near one. */
  readonly range: Interval;
  /** On fresh seeds. */
  readonly check?: Score;
  readonly readings: readonly { readonly value: number; readonly score: number; readonly battles: number }[];
}

export interface CalibrateResult extends Ending {
  readonly difficulties: readonly Calibration[];
  readonly battles: number;
}

interface Dial {
  readonly name: string;
  /** From a position between 0 and 1. */
  valueAt(position: number): number;
  overlay(value: number): Overlay;
}

/** Scores come on any scale, so the dial spans this many powers of ten, from 0.001 up. */
const INTELLIGENCE_DECADES = 9;
/** A score this near its target is on target, whatever its interval. */
const TOLERANCE = 0.03;
/** Shares of a target's battles: for each end and each halving, for each refinement, and for the check. */
const [ROUGH, FINE, CHECK] = [0.02, 0.05, 0.25];
const HALVINGS = 6;

/** A dial that a difficulty already turns is the one that its designer meant. */
function usualDial(game: AnyGame, entrant: Entrant): string {
  const brain = brainOf(game, entrant);
  const { pick = "best", params, difficulty } = brain.pool(entrant.difficulty, undefined).program.brain;
  const overlays = [difficulty?.get(entrant.difficulty as string), ...(difficulty?.values() ?? [])];
  for (const overlay of overlays) {
    if (overlay?.intelligence) break;
    if (overlay?.within && pick === "best") return "within";
    const turned = [...(overlay?.params?.keys() ?? [])];
    if (turned.length === 1 && params?.get(turned[0])?.max !== undefined) return `params.${turned[0]}`;
  }
  return "intelligence";
}

function dialFor(game: AnyGame, entrant: Entrant, by = usualDial(game, entrant)): Dial {
  if (by !== "intelligence" && by !== "within") {
    const [range] = rangesOf(game, entrant, [by.replace(/^params\./, "")]);
    return {
      name: `params.${range.name}`,
      valueAt: (position) => along(range, position),
      overlay: (value) => ({ params: { [range.name]: value } }),
    };
  }
  const { isOrdered, pick, within } = brainOf(game, entrant).pool(entrant.difficulty, undefined).program;
  if (isOrdered) {
    throw new Error(
      `With pick: ${pick}, ${by} does not change which rule is taken. Calibrate by a param that has a range, such as one that the rules' "chance" reads.`,
    );
  }
  if (by === "within")
    return {
      name: by,
      valueAt: (position) => along({ min: 0, max: 1 }, position),
      overlay: (value) => ({ within: value }),
    };
  return {
    name: by,
    valueAt: (position) =>
      position === 0 ? 0 : Number((pow(10, INTELLIGENCE_DECADES * position) / 1000).toPrecision(3)),
    overlay: (intelligence) => ({
      ...(pick !== "softmax" && { pick: "softmax" }),
      intelligence,
      ...(within > 0 && { within: 0 }),
    }),
  };
}

/** Plays at a position of the dial for a share of the target's battles, on seeds that are new each time. */
type Measure = (position: number, share: number) => Promise<Score>;

async function search(
  measure: Measure,
  target: number,
  isStopped: () => boolean,
): Promise<{ readings: Reading[]; position: number }> {
  const readings: Reading[] = [];
  let left = 1 - CHECK;
  const read = async (position: number, share: number): Promise<number> => {
    const { score, battles } = await measure(position, share);
    if (battles > 0) readings.push({ position, score, battles });
    left -= share;
    return score;
  };
  const isRising = (await read(0, ROUGH)) <= (await read(1, ROUGH));
  for (let halving = 0, low = 0, high = 1; halving < HALVINGS && !isStopped(); halving++) {
    const middle = (low + high) / 2;
    if ((await read(middle, ROUGH)) < target === isRising) low = middle;
    else high = middle;
  }
  while (left >= FINE && !isStopped()) await read(crossing(readings, target), FINE);
  return { readings, position: crossing(readings, target) };
}

/** Each difficulty keeps what its overlay has already, and only the dial is turned. */
export async function calibrate(
  game: AnyGame,
  player: Entrant | string,
  options: CalibrateOptions,
): Promise<CalibrateResult> {
  const { battles = 8000 } = options;
  const [entrant, opponent] = [player, options.opponent].map((one) => toEntrant(game, one));
  if (entrant.difficulty !== undefined || entrant.personality !== undefined)
    throw new Error(`The targets name the difficulties, so give the brain without one, not "${entrant.name}".`);
  const { difficulties: known } = brainOf(game, entrant);
  const plans = Object.entries(options.targets).map(([difficulty, target]) => {
    if (!(target >= 0 && target <= 1))
      throw new RangeError(`The target for "${difficulty}" must be a score from 0 to 1, not ${target}.`);
    return {
      difficulty,
      target,
      dial: dialFor(game, known.includes(difficulty) ? { ...entrant, difficulty } : entrant, options.by),
    };
  });
  if (plans.length === 0) throw new Error("Calibration needs a target, such as { easy: 0.25 }.");
  const run = new Run(game, [entrant, opponent], battles * plans.length, options);
  const difficulties: Calibration[] = [];
  let matches = 0;
  for (const { difficulty, target, dial } of plans) {
    if (run.isStopped) break;
    const measure: Measure = async (position, share) => {
      const value = dial.valueAt(position);
      const variant = {
        ...entrant,
        name: `${entrant.name}:${difficulty} with ${dial.name} ${value}`,
        difficulty,
        overlay: dial.overlay(value),
      };
      const [{ marks }] = await run.play([
        {
          players: [variant, opponent],
          seed: deriveSeed(run.seed, matches++),
          battles: 2 * Math.ceil((battles * share) / 2),
        },
      ]);
      return scoreOf(marks);
    };
    const { readings, position } = await search(measure, target, () => run.isStopped);
    const check = run.isStopped ? undefined : await measure(position, CHECK);
    const ends = [0, 1].map((end) => {
      const there = readings.filter((reading) => reading.position === end);
      return end === position && check
        ? check.score
        : there.reduce((sum, { score, battles }) => sum + score * battles, 0) /
            (there.reduce((sum, { battles }) => sum + battles, 0) || 1);
    });
    const scores = [...ends, ...(check ? [check.score] : [])];
    const range = [Math.min(...scores), Math.max(...scores)] as const;
    const value = dial.valueAt(position);
    difficulties.push({
      difficulty,
      target,
      status: check && !run.isStopped ? statusOf(check, target, range) : "unfinished",
      dial: dial.name,
      value,
      overlay: dial.overlay(value),
      range,
      check,
      readings: readings.map(({ position, ...reading }) => ({ value: dial.valueAt(position), ...reading })),
    });
  }
  return { difficulties, battles: run.battles, ...run.ending };
}

function statusOf(
  { score, interval: [low, high] }: Score,
  target: number,
  [least, most]: Interval,
): Calibration["status"] {
  if (Math.abs(score - target) <= TOLERANCE) return "reached";
  if (target < least || target > most) return "out of reach";
  return low <= target && target <= high ? "reached" : "missed";
}
