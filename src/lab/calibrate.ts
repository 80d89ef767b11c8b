/** Finds, for each difficulty, the setting of one dial at which the brain wins as often as is wanted. */
import type { Overlay } from "../brain/brain.js";
import type { AnyGame } from "../decide/game.js";
import type { SettingValues } from "../decide/play.js";
import { deriveSeed } from "../math/random.js";
import { crossing, pooled, type Reading } from "./crossing.js";
import { type Dial, dialsFor } from "./dial.js";
import { brainOf, type Entrant, toEntrant } from "./entrant.js";
import type { Interval } from "./likelihood.js";
import { type Ending, Run, type RunOptions } from "./run.js";
import { requireEqualSides, SideNeeded, type SwapOptions, teamsOf } from "./sides.js";
import type { Score } from "./tally.js";

export interface CalibrateOptions extends RunOptions, SwapOptions {
  /** For each difficulty's name, the score that it should make, from 0 to 1. */
  readonly targets: Readonly<Record<string, number>>;
  readonly opponent: Entrant | string;
  /** `intelligence`, `within`, `lookahead`, a param that has a range, or one of the game's settings. By default, what the brain's difficulties already turn. */
  readonly by?: string;
  /** For each target: three quarters to search, and a quarter to check, again if it lands wide. Default 12,000. */
  readonly battles?: number;
}

export interface Calibration {
  readonly difficulty: string;
  readonly target: number;
  /** It is "reached" when the check on fresh seeds lands within 3 points of the target. */
  readonly status: "reached" | "missed" | "out of reach" | "unfinished";
  readonly dial: string;
  readonly value: number;
  /** The keys to write into the difficulty. None, if the dial is one of the game's settings. */
  readonly overlay: Overlay;
  /** Where the dial is a setting: what to give `withSettings`. */
  readonly settings?: SettingValues;
  /** The difficulty as it is written could not reach the target, so `overlay` is meant to take its place. */
  readonly replaces: boolean;
  /** Roughly the lowest and highest scores that the dials gave. */
  readonly range: Interval;
  /** On fresh seeds. */
  readonly check: Score;
  readonly readings: readonly { readonly value: number; readonly score: number; readonly battles: number }[];
}

export interface CalibrateResult extends Ending {
  readonly difficulties: readonly Calibration[];
  readonly battles: number;
}

/** Plays at a position of the dial for a share of the target's battles, on seeds that are new each time. */
type Measure = (position: number, share: number) => Promise<Score>;

/** A score this near its target is on target. */
const TOLERANCE = 0.03;
/** Shares of a target's battles: for each end and each halving, for each refinement, and for the check. */
const [ROUGH, FINE, CHECK] = [0.02, 0.05, 0.25];
const HALVINGS = 6;
const CLOSE = 0.015;
const MOST_CHECKS = 4;

async function search(
  { snap = (position) => position }: Dial,
  measure: Measure,
  target: number,
  run: Run,
): Promise<{ readings: Reading[]; position: number; check: Score }> {
  const readings: Reading[] = [];
  let left = 1 - CHECK;
  const read = async (position: number, share: number): Promise<Score> => {
    const result = await measure(position, share);
    if (result.battles > 0) readings.push({ position, score: result.score, battles: result.battles });
    left -= share;
    return result;
  };
  const best = (): number => snap(crossing(readings, target));
  const isRising = (await read(0, ROUGH)).score <= (await read(1, ROUGH)).score;
  for (let halving = 0, low = 0, high = 1; halving < HALVINGS && !run.isStopped; halving++) {
    const middle = (low + high) / 2;
    if ((await read(snap(middle), ROUGH)).score < target === isRising) low = middle;
    else high = middle;
  }
  while (left >= FINE && !run.isStopped) {
    const position = best();
    const check = await read(position, FINE);
    const [low, high] = check.interval;
    // Far from the target at the end of the dial, more battles would change nothing.
    const isHopeless = position % 1 === 0 && (target < low - TOLERANCE || target > high + TOLERANCE);
    if (isHopeless && best() === position) return { readings, position, check };
  }
  // A check that lands wide is the best reading of all: it corrects the setting, which is then checked afresh.
  for (let checks = 1; ; checks++) {
    const position = best();
    const check = await read(position, CHECK);
    const isSettled = Math.abs(check.score - target) <= CLOSE || best() === position;
    if (isSettled || checks === MOST_CHECKS || run.isStopped) return { readings, position, check };
  }
}

function statusOf(
  { score, interval: [low, high] }: Score,
  target: number,
  [least, most]: Interval,
): Calibration["status"] {
  if (Math.abs(score - target) <= TOLERANCE) return "reached";
  return target < Math.min(least, low) || target > Math.max(most, high) ? "out of reach" : "missed";
}

function spanOf(scores: readonly number[]): Interval {
  return [Math.min(...scores), Math.max(...scores)];
}

async function turn(
  dial: Dial,
  measure: Measure,
  target: number,
  run: Run,
): Promise<Omit<Calibration, "difficulty" | "replaces">> {
  const { readings, position, check } = await search(dial, measure, target, run);
  const ends = [0, 1].flatMap((end) => {
    const there = readings.filter((reading) => reading.position === end);
    return end === position || there.length === 0 ? [] : there.reduce(pooled).score;
  });
  const range = spanOf([...ends, check.score]);
  const value = dial.valueAt(position);
  return {
    target,
    status: run.isStopped ? "unfinished" : statusOf(check, target, range),
    dial: dial.name,
    value,
    overlay: dial.overlay(value),
    ...(dial.setting !== undefined && { settings: { [dial.setting]: value } }),
    range,
    check,
    readings: readings.map(({ position, ...reading }) => ({ value: dial.valueAt(position), ...reading })),
  };
}

export async function calibrate(
  game: AnyGame,
  player: Entrant | string,
  options: CalibrateOptions,
): Promise<CalibrateResult> {
  const { battles = 12_000 } = options;
  const [plain, opponent] = [player, options.opponent].map((one) => toEntrant(game, one));
  if (plain.difficulty !== undefined || plain.personality !== undefined)
    throw new Error(`The targets name the difficulties, so give the brain without one, not "${plain.name}".`);
  const plans = Object.entries(options.targets).map(([difficulty, target]) => {
    if (!(target >= 0 && target <= 1))
      throw new RangeError(`The target for "${difficulty}" must be a score from 0 to 1, not ${target}.`);
    return { difficulty, target, dials: dialsFor(game, plain, difficulty, options.by) };
  });
  if (plans.length === 0) throw new Error("Calibration needs a target, such as { easy: 0.25 }.");
  const run = new Run(game, [plain, opponent], battles * plans.length, options);
  if (run.side === undefined && !options.swap) {
    await requireEqualSides(run, plain, opponent);
    if (plans[0].dials[0].setting !== undefined && !run.isStopped) {
      const [played] = await run.play([{ players: [plain, opponent], seed: run.seed, battles: 1 }]);
      throw new SideNeeded("Swapping the sides would cancel what a setting gives one of them.", teamsOf(played));
    }
  }
  let matches = 0;
  const measurer =
    ({ name, entrant, setting, valueAt, overlay }: Dial): Measure =>
    async (position, share) => {
      const value = valueAt(position);
      const turned =
        setting === undefined
          ? {
              players: [
                { ...entrant, name: `${entrant.name} with ${name} ${value}`, overlay: overlay(value) },
                opponent,
              ] as const,
            }
          : { players: [entrant, opponent] as const, settings: { [setting]: value } };
      const seed = deriveSeed(run.seed, matches++);
      const [{ marks }] = await run.play([{ ...turned, seed, battles: 2 * Math.ceil((battles * share) / 2) }]);
      return run.score(marks);
    };

  const difficulties: Calibration[] = [];
  for (const [index, { difficulty, target, dials }] of plans.entries()) {
    const tries: Calibration[] = [];
    for (const dial of dials) {
      if (run.isStopped || tries.some(({ status }) => status !== "out of reach")) break;
      run.total = run.battles + battles * (plans.length - index);
      const replaces =
        dial.entrant === plain && dial.setting === undefined && brainOf(game, plain).difficulties.includes(difficulty);
      tries.push({ difficulty, ...(await turn(dial, measurer(dial), target, run)), replaces });
    }
    const miss = ({ status, check }: Calibration): number =>
      status === "out of reach" ? Math.abs(check.score - target) : 0;
    const [nearest] = [...tries].sort((a, b) => miss(a) - miss(b));
    if (nearest) difficulties.push({ ...nearest, range: spanOf(tries.flatMap(({ range }) => range)) });
  }
  return { difficulties, battles: run.battles, ...run.ending };
}
