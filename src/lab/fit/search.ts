/** Looks for the params that get the most examples right, by weight. */
import type { Random } from "../../math/random.js";
import { descend, surprise, type Weighted } from "./descent.js";
import type { Point, Space } from "./space.js";
import { bestOnAxis, COSTS } from "./sweep.js";

/** The loss is sharpened in these steps: at first every near miss pulls on the params, and at last only the winner. */
const SHARPNESSES = [5, 20, 80, 320, 1280, 5120];
/** The sharpness after which the params are near enough to sweep each one's range. They are swept again at the end. */
const SWEPT_AFTER = 20;
/** Caps an example's weight in the descent, which weights thousands of times apart would make ill-conditioned. */
const MOST_PULL = 10;
const MOST_STARTS = 8;
/** No new start is made once this many options have been scored, which takes a second or two. */
const MOST_WORK = 1_000_000;
const MOST_SURPRISE = 5;

/** The weighted cost of the misses, over every option. If the brain draws its choice, an unlikely move costs more. */
export function costAt(examples: readonly Weighted[], point: Point): number {
  return examples.reduce((sum, { example, weight }) => {
    const { grade, margin } = example.review(point);
    const doubt = example.isDrawn && !example.expected.bounds ? Math.min(surprise(margin), MOST_SURPRISE) : 0;
    return sum + weight * (COSTS[grade] + doubt);
  }, 0);
}

/** Never worse than `start`. */
export function search(examples: readonly Weighted[], space: Space, start: Point, random: Random): Point {
  const workDone = (): number => examples.reduce((sum, { example }) => sum + example.work, 0);
  const limit = workDone() + MOST_WORK;
  const pulls = examples.map(({ example, weight }) => ({ example, weight: Math.min(weight, MOST_PULL) }));
  const axes = [...new Set(examples.flatMap(({ example }) => example.axes))];
  let best = { point: start, cost: costAt(examples, start) };
  const note = (point: Point): Point => {
    const cost = costAt(examples, point);
    // A tie goes to the later point, which has had more steps towards wide margins.
    if (cost <= best.cost) best = { point, cost };
    return point;
  };
  const swept = (from: Point): Point =>
    note(axes.reduce((point, axis) => bestOnAxis(examples, point, axis, space.origin[axis]), from));

  for (let starts = 0; starts < MOST_STARTS && best.cost > 0 && workDone() < limit; starts++) {
    let point =
      starts === 0 ? start : note(start.map((position, axis) => (axes.includes(axis) ? random.next() : position)));
    for (const sharpness of SHARPNESSES) {
      if (best.cost > 0) point = note(descend(pulls, point, space.origin, sharpness));
      if (best.cost > 0 && sharpness === SWEPT_AFTER) point = swept(point);
    }
    swept(best.cost > 0 && starts > 0 ? point : best.point);
  }
  return best.point;
}
