/** From params that meet some expectations, to the smallest change that still meets them all. */
import type { Random } from "../../math/random.js";
import { type Example, MET } from "./example.js";
import { clamp, moved, type Point, type Space } from "./space.js";
import { sweep } from "./sweep.js";

const HALVINGS = 12;
const TRADES_PER_PARAM = 150;
/** A value is written to about a thousandth of its range, so a tighter fit could not be kept. */
const STEP = 0.001;
/** A change to one param is easier to read, and wins unless it is this many times larger. */
const SINGLE_ALLOWANCE = 1.25;

export function shrink(examples: readonly Example[], space: Space, start: Point, random: Random): Point {
  const { origin } = space;
  const order = [...examples];
  /** The example that failed last is asked first, since most tries fail for the same one. */
  function meetsAll(point: Point): boolean {
    const failed = order.findIndex((example) => example.read(point).grade !== MET);
    if (failed > 0) order.unshift(...order.splice(failed, 1));
    return failed < 0;
  }
  const isExact = (point: Point): boolean =>
    examples.filter((example) => example.review(point).grade !== MET).length === 0;

  /** The last point on the way from `from` to `to` that meets them all. */
  function towards(from: Point, to: Point): Point {
    if (meetsAll(to)) return to;
    let [inside, outside] = [from, to];
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = inside.map((position, axis) => (position + outside[axis]) / 2);
      if (meetsAll(middle)) inside = middle;
      else outside = middle;
    }
    return inside;
  }
  const pulledBack = (point: Point): Point =>
    origin.reduce((now: Point, home, axis) => (now[axis] === home ? now : towards(now, moved(now, axis, home))), point);

  /** Takes one param back some way, and makes up for it by moving another less far. */
  function traded(from: Point): Point {
    let point = from;
    for (let trade = 0; trade < TRADES_PER_PARAM * origin.length; trade++) {
      const away = [...origin.keys()].filter((axis) => point[axis] !== origin[axis]);
      if (away.length === 0) break;
      const [axis, other] = [random.pick(away), random.below(origin.length)];
      const share = random.pick([1, 0.3, 0.1, 0.03]);
      const back = moved(point, axis, share === 1 ? origin[axis] : point[axis] + share * (origin[axis] - point[axis]));
      const swing = (2 * random.next() - 1) * (point[axis] - back[axis]);
      const next = moved(back, other, clamp(back[other] + swing));
      if (other !== axis && space.distance(next) < space.distance(point) && meetsAll(next)) point = next;
    }
    return point;
  }

  function singles(): Point[] {
    const weighted = examples.map((example) => ({ example, weight: 1 }));
    return [...origin.keys()].flatMap((axis) =>
      sweep(weighted, origin, axis).flatMap(({ from, to, cost }) =>
        cost === 0 ? [moved(origin, axis, (from + to) / 2)] : [],
      ),
    );
  }

  /** Each param as it will be written: the nearest such value, or one just beyond, that still meets them all. */
  const rounded = (point: Point): Point =>
    origin.reduce((now: Point, home, axis) => {
      const beyond = [0, 1, 2].map((steps) => clamp(now[axis] + Math.sign(now[axis] - home) * steps * STEP));
      return beyond.map((position) => space.rounded(moved(now, axis, position), axis)).find(meetsAll) ?? now;
    }, point);

  const size = (point: Point): number =>
    space.distance(point) *
    (point.filter((position, axis) => position !== origin[axis]).length > 1 ? SINGLE_ALLOWANCE : 1);
  // Shrinking reads only each example's shortlist of options. If a full review finds a rival that it lacked, try again.
  for (let tries = 0; tries < 4; tries++) {
    const found = [traded(pulledBack(towards(start, origin))), ...singles().filter(meetsAll)];
    const [smallest] = found.map((point) => rounded(pulledBack(point))).sort((a, b) => size(a) - size(b));
    if (isExact(smallest)) return smallest;
  }
  return start;
}
