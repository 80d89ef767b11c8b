/** Counts a match's battles. The two battles of a seed are not independent, so the pair is the unit of evidence. */
import type { Mark } from "./job.js";

export type Interval = readonly [low: number, high: number];

/** From the first player's side. */
export interface Score {
  readonly battles: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  /** From 0 to 1, with a draw as half. */
  readonly score: number;
  /** Holds the true score 95% of the time. */
  readonly interval: Interval;
  /** The draws that the game's turn limit made. */
  readonly stalled: number;
  /** How many pairs scored 0, ¼, ½, ¾ and 1. */
  readonly pairs: readonly number[];
}

const Z_95 = 1.959964;
const HALF_POINTS: Readonly<Record<string, number>> = { W: 2, D: 1, S: 1, L: 0 } satisfies Record<Mark, number>;

/** The squared deviations of two pairs as far apart as can be. A spread is believed only once it outweighs them. */
const DOUBT = 0.5;

/**
 * Wilson's interval for the mean of `count` values from 0 to 1, with `squares` their summed squared deviations.
 * Values that vary less than coin tosses count as more tosses. Where all are 1, each counts as one toss.
 */
function meanInterval(mean: number, squares: number, count: number): Interval {
  if (count === 0) return [0, 1];
  const variance = mean * (1 - mean);
  const spread = Math.min((squares + DOUBT) / (count * variance + DOUBT), 1);
  const pull = (Z_95 * Z_95 * spread) / count;
  const centre = (mean + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * variance + (pull * pull) / 4) / (1 + pull);
  return [mean === 0 ? 0 : centre - half, mean === 1 ? 1 : centre + half];
}

export class Tally {
  battles = 0;
  readonly pairs = [0, 0, 0, 0, 0];
  private readonly counts: Record<Mark, number> = { W: 0, D: 0, S: 0, L: 0 };
  private previous = 0;

  constructor(marks = "") {
    for (const mark of marks) this.add(mark as Mark);
  }

  add(mark: Mark): void {
    this.counts[mark]++;
    if (++this.battles % 2 === 0) this.pairs[this.previous + HALF_POINTS[mark]]++;
    this.previous = HALF_POINTS[mark];
  }

  summary(): Score {
    const { battles, pairs } = this;
    const { W: wins, D, S: stalled, L: losses } = this.counts;
    const draws = D + stalled;
    const score = battles === 0 ? 0.5 : (wins + draws / 2) / battles;
    const squares = pairs.reduce((sum, count, points) => sum + count * (points / 4 - score) * (points / 4 - score), 0);
    const interval = meanInterval(score, squares, battles >> 1);
    return { battles, wins, draws, losses, score, interval, stalled, pairs: [...pairs] };
  }
}

export function scoreOf(marks: string): Score {
  return new Tally(marks).summary();
}

/** One player's score less another's. */
export interface Difference {
  readonly change: number;
  readonly interval: Interval;
}

/** Compares two players' results on the same seeds against the same opponents, which takes out the seeds' luck. */
export function difference(after: string, before: string): Difference {
  const count = Math.min(after.length, before.length) >> 1;
  const gain = (battle: number): number => HALF_POINTS[after[battle]] - HALF_POINTS[before[battle]];
  let [sum, squares] = [0, 0];
  for (let pair = 0; pair < count; pair++) {
    const change = (gain(2 * pair) + gain(2 * pair + 1)) / 4;
    sum += change;
    squares += change * change;
  }
  const change = count === 0 ? 0 : sum / count;
  const [low, high] = meanInterval((change + 1) / 2, (squares - sum * change) / 4, count);
  return { change, interval: [2 * low - 1, 2 * high - 1] };
}
