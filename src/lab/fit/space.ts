/** The params that a fit may move, as a unit cube: each coordinate is how far along its range a param lies. */
import { along, type Range } from "../ranges.js";

export type Point = readonly number[];

/** Values are rounded to one part in this, so that the 0.3 that is written was not tried as 0.30000000000000004. */
const FINEST = 1e12;

export const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);

export function moved(point: Point, axis: number, to: number): Point {
  return point.map((value, index) => (index === axis ? to : value));
}

export class Space {
  /** The brain as it is written. */
  readonly origin: Point;

  constructor(readonly ranges: readonly Range[]) {
    this.origin = ranges.map(({ value, min, max }) => clamp((value - min) / (max - min)));
  }

  /** A param that has not moved keeps its very value. */
  valueOn(axis: number, position: number): number {
    const { value, min, max } = this.ranges[axis];
    return position === this.origin[axis] ? value : Math.round(FINEST * (min + position * (max - min))) / FINEST;
  }

  /** With one param at the nearest value that is short enough to write. */
  rounded(point: Point, axis: number): Point {
    const range = this.ranges[axis];
    const value = along(range, point[axis]);
    const isHome = point[axis] === this.origin[axis] || value === range.value;
    return moved(point, axis, isHome ? this.origin[axis] : (value - range.min) / (range.max - range.min));
  }

  /** The size of a change: the shares of their ranges that the params move, added up. That favours moving few. */
  distance(point: Point): number {
    return point.reduce((sum, position, axis) => sum + Math.abs(position - this.origin[axis]), 0);
  }
}
