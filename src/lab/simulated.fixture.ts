/** Players of known strength, for checking the statistics. */
import type { Random } from "../math/random.js";
import type { Mark } from "./job.js";
import { type SequentialResult, sequentialTest } from "./sequential.js";
import { Tally } from "./tally.js";

export interface Truth {
  readonly score: number;
  /** The share of seeds on which one side wins whoever plays it. */
  readonly lopsided?: number;
  /** The share of seeds on which both battles end alike. */
  readonly alike?: number;
  readonly draws?: number;
}

function simulatedPair({ score, lopsided = 0, alike = 0, draws = 0 }: Truth, random: Random): string {
  if (random.chance(lopsided)) return "WL";
  const wins = ((score - lopsided / 2) / (1 - lopsided) - draws / 2) / (1 - draws);
  const battle = (): string => (random.chance(draws) ? "D" : random.chance(wins) ? "W" : "L");
  return random.chance(alike) ? battle().repeat(2) : battle() + battle();
}

export function simulatedMatch(truth: Truth, battles: number, random: Random): string {
  return Array.from({ length: battles / 2 }, () => simulatedPair(truth, random)).join("");
}

export function simulatedTest(truth: Truth, margin: number, random: Random): SequentialResult["verdict"] {
  for (const tally = new Tally(); ; ) {
    for (const mark of simulatedPair(truth, random)) tally.add(mark as Mark);
    const { verdict } = sequentialTest(tally.pairs, { margin });
    if (verdict !== "undecided") return verdict;
  }
}
