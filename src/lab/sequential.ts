/**
 * "Is the challenger better?", answered as soon as the battles allow: Wald's sequential test on the pairs' scores.
 * How pairs fall is not known, so each hypothesis is given its likeliest way, as in Stockfish's Fishtest.
 */

import { log } from "../math/portable.js";
import { likelihood } from "./likelihood.js";

export interface SequentialOptions {
  /** The smallest gain worth finding: the test tells a score of ½ from one of ½ + margin. Default 0.03. */
  readonly margin?: number;
  /** How often it may call an equal challenger better, or miss one that is better by the margin. Default 0.05. */
  readonly error?: number;
}

export interface SequentialResult extends Required<SequentialOptions> {
  /** Of the second player. */
  readonly verdict: "better" | "not better" | "undecided";
  /** The log-likelihood ratio. The test ends when it reaches `bound` or its negative. */
  readonly evidence: number;
  readonly bound: number;
}

/** `pairs` counts the first player's pair scores. */
export function sequentialTest(
  pairs: readonly number[],
  { margin = 0.03, error = 0.05 }: SequentialOptions,
): SequentialResult {
  if (!(margin > 0 && margin < 0.5 && error > 0 && error < 0.5))
    throw new RangeError("A sequential test's margin and error must lie between 0 and 0.5.");
  const evidence = likelihood(pairs, 0.5 - margin) - likelihood(pairs, 0.5);
  const bound = log((1 - error) / error);
  const verdict = evidence >= bound ? "better" : evidence <= -bound ? "not better" : "undecided";
  return { verdict, margin, error, evidence, bound };
}
