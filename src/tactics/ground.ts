/** Where a grid and a waypoint graph differ, as far as the kit goes: height, names and directions. */
import { footprint } from "../grid/derived.js";
import { type Graph, type Grid, NO_CELL } from "../grid/index.js";

export type Ground = Grid | Graph;

export function isGrid(ground: Ground): ground is Grid {
  return (ground as Grid).lattice !== undefined;
}

export function heightAt(ground: Ground, cell: number): number {
  return isGrid(ground)
    ? (ground.terrain.elevations[cell] ?? ground.elevationAt(cell))
    : (ground.centreOf(cell).z ?? 0);
}

export function nameOf(ground: Ground, cell: number): string {
  return isGrid(ground) ? `${ground.xOf(cell)},${ground.yOf(cell)}` : `${cell}`;
}

export function describeGround(ground: Ground): string {
  return isGrid(ground) ? `this ${ground.width} × ${ground.height} grid` : `this graph of ${ground.size} points`;
}

export function isCellOf(ground: Ground, cell: number): boolean {
  return cell >>> 0 === cell && cell < ground.size;
}

/** The cells that a unit of this size fills at `cell`. */
export function cellsFilled(ground: Ground, cell: number, size: number): number[] {
  return size === 1 ? [cell] : footprint(ground as Grid, cell, size);
}

/** The steps between the nearest cells of two units. */
export function gapBetween(ground: Ground, a: number, sizeOfA: number, b: number, sizeOfB: number): number {
  if (sizeOfA === 1 && sizeOfB === 1) return ground.distance(a, b);
  let least = Infinity;
  for (const one of cellsFilled(ground, a, sizeOfA))
    for (const other of cellsFilled(ground, b, sizeOfB))
      if (one !== NO_CELL && other !== NO_CELL) least = Math.min(least, ground.distance(one, other));
  return least;
}

/** What cover needs to know of a board. */
export type Compass = Pick<Grid, "size" | "directions" | "sides" | "neighbour" | "opposite" | "facing">;

const SLANT = Math.SQRT1_2;
const EASTWARD = [1, SLANT, 0, -SLANT, -1, -SLANT, 0, SLANT];

/** A waypoint has eight sides, numbered as the directions of `square-8` are, and nothing across them. */
export function compassOf(ground: Ground): Compass {
  if (isGrid(ground)) return ground;
  return {
    size: ground.size,
    directions: 8,
    sides: [...EASTWARD.keys()],
    neighbour: () => NO_CELL,
    opposite: (side) => (side + 4) & 7,
    facing(cell, side, other) {
      const [from, to] = [ground.centreOf(cell), ground.centreOf(other)];
      const [x, y] = [to.x - from.x, to.y - from.y];
      return (x * EASTWARD[side] + y * EASTWARD[(side + 6) & 7]) / (Math.sqrt(x * x + y * y) || 1);
    },
  };
}
