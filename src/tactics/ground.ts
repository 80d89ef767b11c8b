/** Where a grid and a waypoint graph differ, as far as the kit goes: sight, height, names and directions. */
import { canSee, fieldOfView, type Graph, type Grid, NO_CELL } from "../grid/index.js";
import type { TacticsRules } from "./rules.js";

export type Ground = Grid | Graph;

export function isGrid(ground: Ground): ground is Grid {
  return (ground as Grid).lattice !== undefined;
}

export function groundOf<State, Unit>(rules: TacticsRules<State, Unit>, state: State): Ground {
  const ground = rules.grid(state);
  if (!ground?.waysOf) throw new TypeError('A tactics game\'s "grid" must come from createGrid or createGraph.');
  if (!isGrid(ground) && !rules.canSee)
    throw new TypeError('A graph has no sight of its own, so a tactics game on one needs "canSee": a function.');
  return ground;
}

export function hasLine<State, Unit>(rules: TacticsRules<State, Unit>, state: State, a: number, b: number): boolean {
  return rules.canSee ? a === b || rules.canSee(a, b, state) : canSee(groundOf(rules, state) as Grid, a, b);
}

export function viewFrom<State, Unit>(
  rules: TacticsRules<State, Unit>,
  state: State,
  from: number,
  radius: number,
): number[] {
  const ground = groundOf(rules, state);
  if (!rules.canSee) return fieldOfView(ground as Grid, from, radius);
  return ground.area(from, radius).filter((cell) => hasLine(rules, state, from, cell));
}

export function heightAt(ground: Ground, cell: number): number {
  return isGrid(ground) ? ground.elevationAt(cell) : (ground.centreOf(cell).z ?? 0);
}

export function nameOf(ground: Ground, cell: number): string {
  return isGrid(ground) ? `${ground.xOf(cell)},${ground.yOf(cell)}` : `${cell}`;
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
