/** What can be said of a mean from `counts`: how often each of a few values, evenly spaced from 0 to 1, was seen. */
import { log } from "../math/portable.js";

export type Interval = readonly [low: number, high: number];

const Z_95 = 1.959964;
/** Keeps every value possible while none has been seen. */
const TRACE = 1e-3;
const HALVINGS = 50;

/**
 * Of all the ways that values could fall and have this `mean`, the likeliest gives each its share of `counts` divided by
 * 1 + tilt × (value - mean). This is 0 at that tilt, and above 0 below it.
 */
function imbalance(counts: readonly number[], mean: number, tilt: number): number {
  return counts.reduce((sum, count, index) => {
    const offset = index / (counts.length - 1) - mean;
    return sum + (count * offset) / (1 + tilt * offset);
  }, 0);
}

/** The point between `from` and `to` up to which `holds` is true. */
function boundary(from: number, to: number, holds: (point: number) => boolean): number {
  let [inside, outside] = [from, to];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

/**
 * The score interval for the mean, at 95%, which for coin tosses is Wilson's. Each
 * candidate is judged by the spread that it would most likely have, so values that happen to be all alike prove little.
 */
export function meanInterval(counts: readonly number[]): Interval {
  const total = counts.reduce((sum, count) => sum + count);
  if (total === 0) return [0, 1];
  const seen = imbalance(counts, 0, 0) / total;
  const reach = (end: number): number =>
    boundary(seen, end, (mean) => {
      // The variance is (seen - mean) / tilt, so a mean that needs more tilt than this is too far off.
      const tilt = (Z_95 * Z_95) / (total * (seen - mean));
      return mean === seen || 1 + tilt * (end - mean) <= 0 || tilt * imbalance(counts, mean, tilt) <= 0;
    });
  return [reach(0), reach(1)];
}

/** The log-likelihood of the likeliest distribution that has this mean, up to a constant. */
export function likelihood(seen: readonly number[], mean: number): number {
  const counts = seen.map((count) => count + TRACE);
  const tilt = boundary(-1 / (1 - mean), 1 / mean, (tilt) => imbalance(counts, mean, tilt) > 0);
  return -counts.reduce((sum, count, index) => sum + count * log(1 + tilt * (index / (counts.length - 1) - mean)), 0);
}
