/**
 * Goes through the whole range of one param, and finds where each example's grade changes. Unlike a descent, this sees
 * past a threshold in a condition, and finds a narrow window between two.
 */
import type { Weighted } from "./descent.js";
import { moved, type Point } from "./space.js";

/** A stretch of a param's range over which no grade changes. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
}

/** The cost of each grade. Outscored costs less than ruled out, so that the search is drawn to let an option in. */
export const COSTS = [0, 1, 1.25];

const STRIDES = 4;
const HALVINGS = 10;

export function sweep(examples: readonly Weighted[], point: Point, axis: number): Span[] {
  const grid = Array.from({ length: STRIDES + 1 }, (_, index) => index / STRIDES);
  const stops = [...new Set([...grid, point[axis]])].sort((a, b) => a - b);
  const changes: [position: number, change: number][] = [];
  let cost = 0;
  for (const { example, weight } of examples) {
    const costAt = (position: number): number => weight * COSTS[example.read(moved(point, axis, position)).grade];
    const split = (from: number, to: number, before: number, after: number, halvings: number): void => {
      if (before === after) return;
      // An end of the range may stand alone, as a weight of exactly 0 does.
      if (halvings === 0) changes.push([from === 0 ? 0 : to === 1 ? 1 : (from + to) / 2, after - before]);
      else {
        const between = costAt((from + to) / 2);
        split(from, (from + to) / 2, before, between, halvings - 1);
        split((from + to) / 2, to, between, after, halvings - 1);
      }
    };
    const costs = (example.axes.includes(axis) ? stops : [0]).map(costAt);
    for (let at = 1; at < costs.length; at++) split(stops[at - 1], stops[at], costs[at - 1], costs[at], HALVINGS);
    cost += costs[0];
  }
  const spans: Span[] = [];
  let from = 0;
  for (const [to, change] of changes.sort(([a], [b]) => a - b)) {
    if (to > from || spans.length === 0) spans.push({ from, to, cost });
    [from, cost] = [to, cost + change];
  }
  return [...spans, { from, to: 1, cost }];
}

/**
 * The middle of the cheapest span, and of several the nearest: the best guess for decisions not yet seen. Where the
 * examples bound the param on one side at most, and its `home` is within that bound, it goes back there.
 */
export function bestOnAxis(examples: readonly Weighted[], point: Point, axis: number, home: number): Point {
  const gap = ({ from, to }: Span): number => Math.max(from - point[axis], point[axis] - to, 0);
  const [{ from, to }] = sweep(examples, point, axis).sort((a, b) => a.cost - b.cost || gap(a) - gap(b));
  const isOpen = (from === 0 || to === 1) && from <= home && home <= to;
  return moved(point, axis, isOpen ? home : (from + to) / 2);
}
