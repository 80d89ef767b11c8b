/** One encounter at one value, from the players' side, and what in it a designer should look at. */

import { emptyAttrition } from "./attrition.js";
import { battleSeed, type Played, type Setup } from "./job.js";
import { type Interval, meanInterval } from "./likelihood.js";
import { scoreOf } from "./tally.js";

export interface Measurement {
  /** The setting's value, or the difficulty. */
  readonly value?: number | string;
  readonly battles: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  /** The draws that a turn limit made, and the seed of the first. */
  readonly stalled: number;
  readonly stalledSeed?: number;
  /** Unlike a score, it gives nothing for a draw. */
  readonly winRate: number;
  /** Holds the true win rate 95% of the time. */
  readonly interval: Interval;
  /** A battle's mean length. */
  readonly steps: number;
  /** In a game with the world fact `round` or `turn`. */
  readonly rounds?: number;
  /** The mean share of its `hp` and `mp` that the side had left after a win. */
  readonly left: Readonly<Record<string, number>>;
  /** For each unit that ever ended a battle fallen, in what share of them. The likeliest comes first. */
  readonly fell: readonly { readonly unit: string; readonly share: number }[];
}

export type Flag = "spike" | "walkover" | "stall";

/** A spike is won this much less often than the encounters on both sides of it. */
const SPIKE_DROP = 0.25;
const WALKOVER = { winRate: 0.99, hpLeft: 0.9 };
const STALL_SHARE = 0.05;

export function measurementOf(
  { marks, attrition = emptyAttrition() }: Played,
  match: Setup & Pick<Measurement, "value">,
): Measurement {
  const { battles, wins, draws, losses, stalled } = scoreOf(marks);
  return {
    value: match.value,
    ...{ battles, wins, draws, losses, stalled },
    ...(stalled > 0 && { stalledSeed: battleSeed(match, marks.indexOf("S")) }),
    winRate: wins / battles,
    interval: meanInterval([battles - wins, wins]),
    steps: attrition.steps / battles,
    ...(attrition.rounds > 0 && { rounds: attrition.rounds / battles }),
    left: Object.fromEntries(attrition.left.map(([resource, thousandths]) => [resource, thousandths / (1000 * wins)])),
    fell: attrition.falls.map(([unit, count]) => ({ unit, share: count / battles })).sort((a, b) => b.share - a.share),
  };
}

/** `neighbours` are the encounters before and after this one, at the same value. */
export function flagsOf(measurement: Measurement, neighbours: readonly Measurement[]): Flag[] {
  const { winRate, interval, left, stalled, battles } = measurement;
  const isFarEasier = (other: Measurement): boolean =>
    other.winRate - winRate >= SPIKE_DROP && other.interval[0] > interval[1];
  const holds: Record<Flag, boolean> = {
    spike: neighbours.length > 0 && neighbours.every(isFarEasier),
    walkover: winRate >= WALKOVER.winRate && (left.hp ?? 1) >= WALKOVER.hpLeft,
    stall: stalled >= STALL_SHARE * battles,
  };
  return (Object.keys(holds) as Flag[]).filter((flag) => holds[flag]);
}
