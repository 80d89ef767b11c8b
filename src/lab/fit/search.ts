/** Looks for the params that get the most examples right, by weight. */
import type { Random } from "../../math/random.js";
import { descend, surprise, type Weighted } from "./descent.js";
import type { Point, Space } from "./space.js";
import { bestOnAxis, COSTS, centredOnAxis } from "./sweep.js";

/** At first every near miss pulls on the params, and in the end only the winner counts. */
const SHARPNESSES = [5, 20, 80, 320, 1280, 5120];
/** After these, each param is swept. */
const SWEPT_AFTER = [20, 5120];
/** The smooth loss goes by the order of the weights, and would be ill-conditioned by their size. */
const MOST_PULL = 10;
const MOST_STARTS = 8;
/** No new start is made once this many options have been scored, which takes a second or two. */
const MOST_WORK = 1_000_000;
const MOST_SURPRISE = 5;

/** Exact, since it looks at every option. A person's move costs a brain that draws by how unlikely it finds it. */
export function costAt(examples: readonly Weighted[], point: Point): number {
  return examples.reduce((sum, { example, weight }) => {
    const { grade, margin } = example.review(point);
    const doubt = example.isDrawn && !example.wish.bounds ? Math.min(surprise(margin), MOST_SURPRISE) : 0;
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
    if (cost < best.cost) best = { point, cost };
    return point;
  };
  for (let starts = 0; starts < MOST_STARTS && best.cost > 0 && workDone() < limit; starts++) {
    let point =
      starts === 0 ? start : note(start.map((position, axis) => (axes.includes(axis) ? random.next() : position)));
    for (const sharpness of SHARPNESSES) {
      if (best.cost > 0) point = note(descend(pulls, point, space.origin, sharpness));
      if (best.cost > 0 && SWEPT_AFTER.includes(sharpness))
        point = note(axes.reduce((swept, axis) => bestOnAxis(examples, swept, axis), point));
    }
  }
  return best.point;
}

/** Centres each param in the room that the examples leave it, as far as that costs nothing. */
export function centre(examples: readonly Weighted[], space: Space, start: Point): Point {
  let [point, cost] = [start, costAt(examples, start)];
  for (const [axis, home] of space.origin.entries()) {
    const next = centredOnAxis(examples, point, axis, home);
    const nextCost = next[axis] === point[axis] ? cost : costAt(examples, next);
    if (nextCost <= cost) [point, cost] = [next, nextCost];
  }
  return point;
}
