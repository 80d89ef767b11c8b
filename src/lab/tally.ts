/** Counts a match's battles. Where two share a seed they are not independent, so the pair is the unit of evidence. */

import type { Mark } from "./job.js";
import { type Interval, meanInterval } from "./likelihood.js";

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
  /** How many pairs scored 0, ¼, ½, ¾ and 1. With the sides fixed, a pair is any two battles in a row. */
  readonly pairs: readonly number[];
}

const HALF_POINTS: Readonly<Record<string, number>> = { W: 2, D: 1, S: 1, L: 0 } satisfies Record<Mark, number>;

export class Tally {
  battles = 0;
  readonly pairs = [0, 0, 0, 0, 0];
  private readonly counts: Record<Mark, number> = { W: 0, D: 0, S: 0, L: 0 };
  private previous = 0;

  constructor(
    marks = "",
    private readonly isPaired = true,
  ) {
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
    const interval = meanInterval(this.isPaired ? pairs : [losses, draws, wins]);
    return { battles, wins, draws, losses, score, interval, stalled, pairs: [...pairs] };
  }
}

export function scoreOf(marks: string, isPaired = true): Score {
  return new Tally(marks, isPaired).summary();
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
  // How many pairs changed by each number of half points, from -4 to 4.
  const counts = new Array<number>(9).fill(0);
  let sum = 0;
  for (let pair = 0; pair < count; pair++) {
    const halfPoints = gain(2 * pair) + gain(2 * pair + 1);
    counts[halfPoints + 4]++;
    sum += halfPoints / 4;
  }
  const change = count === 0 ? 0 : sum / count;
  const [low, high] = meanInterval(counts);
  return { change, interval: [2 * low - 1, 2 * high - 1] };
}
