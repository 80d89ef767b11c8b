/** Finds how far each cell near a unit is from where it is heading. Each flood goes only as far as it must. */
import { type Board, distancesWithin, findPath, movementRange, type Path, type Reach } from "../grid/index.js";
import type { Battlefield } from "./battlefield.js";
import { overlapping } from "./ranges.js";

/** Past this many moves from its goal, a unit steers by a waypoint, so many moves along its path. */
const FAR_MOVES = 6;
const WAYPOINT_MOVES = 3;
/** In moves, how far past the straight way to the nearest goal each try at a flood from many goals goes. */
const WIDENING = [0.25, 2, FAR_MOVES, 4 * FAR_MOVES, 16 * FAR_MOVES, Infinity];
const NEARBY = [FAR_MOVES, 4 * FAR_MOVES];
/** With more goals than this, one flood is cheaper than a search for each. */
const FEW_GOALS = 16;
/** Equal walks, summed in another order, may differ by up to this. It must not pass for progress. */
const ROUNDING = 1e-9;
/** The moves that a unit would go out of its way to keep all of its HP. */
const DETOUR_MOVES = 10;

/** A way to some goals. */
export class Course {
  constructor(
    readonly toGoals: Reach,
    /** From where the unit stands. */
    readonly walk: number,
  ) {}

  /** The walk that moving to `cell` takes off the way; 0 where it leads no nearer. */
  progressAt(cell: number): number {
    const gain = this.walk - this.toGoals.costAt(cell);
    return gain > ROUNDING ? gain : 0;
  }
}

export class Wayfinder<State, Unit> {
  /** The board as this unit can walk it. */
  board: Board;
  private readonly movement: string | undefined;
  private readonly stride: number;
  private readonly obstacles: readonly number[];
  /** The cells of the latest path to a goal, where that was searched for. */
  private path: readonly number[] | undefined = undefined;

  constructor(
    private readonly field: Battlefield<State, Unit>,
    /** Where the unit can go now. */
    private readonly reach: Reach,
    /** Every flood overwrites it. */
    private readonly into: Reach,
  ) {
    const { walker, fullMovement, size } = field.me;
    this.board = walker.within(fullMovement);
    this.movement = walker.movement;
    this.stride = fullMovement;
    this.obstacles = overlapping(field.grid, field.obstacles, size);
  }

  /** Makes a plan and, if its way crosses fire or traps, makes it again on a board where those cost a detour. */
  safely(plan: () => Course | undefined): Course | undefined {
    const { field, stride } = this;
    const { me, rules } = field;
    const course = plan();
    if (!course || (!rules.hazards && !rules.traps)) return course;
    // A unit stops on only one of the cells that it walks in a move.
    const harmOn = (cell: number): number => field.hazardAt(cell, me.size) + stride * field.trapAt(cell, me.size);
    const way = this.path ?? course.toGoals.path(me.place.cell) ?? [];
    if (!way.some((cell) => harmOn(cell) > 0)) return course;
    const surcharges = new Map<number, number>();
    for (let cell = 0; cell < field.grid.size; cell++) {
      const harm = harmOn(cell);
      if (harm > 0) surcharges.set(cell, Math.ceil(DETOUR_MOVES * Math.min(harm / me.hp, stride)));
    }
    this.board = me.walker.surcharged(stride, surcharges);
    return plan();
  }

  /** Floods from many goals, farther and farther until the unit is reached. */
  flood(goals: readonly number[], blocked: readonly number[]): Course | undefined {
    this.path = undefined;
    if (goals.length === 0) return undefined;
    const { grid, me } = this.field;
    const shut = overlapping(grid, blocked, me.size);
    const straight = goals.map((goal) => grid.distance(me.place.cell, goal) / me.walker.pace);
    const nearest = straight.reduce((least, walk) => Math.min(least, walk));
    for (const moves of WIDENING) {
      const limit = nearest + moves * this.stride;
      // From any other goal, the flood would meet no cell that the unit can move to.
      const near = goals.filter((_, index) => straight[index] <= limit + me.movement);
      const course = this.floodTo(near, limit, shut);
      if (course.walk < Infinity) return course;
    }
    return undefined;
  }

  floodNearby(goals: readonly number[]): Reach | undefined {
    this.path = undefined;
    for (const moves of goals.length > 0 ? NEARBY : []) {
      const { walk, toGoals } = this.floodTo(goals, moves * this.stride, []);
      if (walk < Infinity) return toGoals;
    }
    return undefined;
  }

  /** Floods from the goals as far as the unit or, if they are far off, from a waypoint on the way to the nearest. */
  toNearest(goals: readonly number[]): Course | undefined {
    if (goals.length > FEW_GOALS) return this.flood(goals, []);
    const { board, movement, stride, obstacles: blocked } = this;
    const { cell } = this.field.me.place;
    // The likeliest goal is tried first, so that the limit cuts the other searches short.
    const byDistance = [...goals].sort((a, b) => board.distance(cell, a) - board.distance(cell, b));
    let path: Path | undefined;
    let island: Reach | undefined;
    for (const goal of byDistance) {
      if (island && !island.has(goal)) continue;
      path = findPath(board, cell, goal, { movement, blocked, limit: path?.cost }) ?? path;
      // A search that fails has been everywhere, and once is enough.
      if (!path) island ??= movementRange(board, cell, Infinity, { movement, blocked });
    }
    if (!path) return undefined;
    const { cells } = path;
    this.path = cells;
    if (path.cost <= FAR_MOVES * stride) return this.floodTo(goals, path.cost, []);
    let [step, walk] = [0, 0];
    for (; step < cells.length - 1 && (walk < WAYPOINT_MOVES * stride || this.reach.has(cells[step])); step++)
      walk += (findPath(board, cells[step], cells[step + 1], { movement, blocked }) as Path).cost;
    return this.floodTo([cells[step]], walk, []);
  }

  private floodTo(goals: readonly number[], limit: number, shut: readonly number[]): Course {
    const { board, movement, obstacles, into, reach } = this;
    const blocked = obstacles.length > 0 ? [...shut, ...obstacles] : shut;
    const toGoals = distancesWithin(board, goals, limit, { movement, blocked, into });
    const { cell } = this.field.me.place;
    if (board.costAt(cell, movement) < Infinity) return new Course(toGoals, toGoals.costAt(cell));
    // No flood enters a blocked cell, but a unit can step out of one.
    return new Course(
      toGoals,
      Math.min(...reach.cells.map((next, index) => reach.costs[index] + toGoals.costAt(next))),
    );
  }
}
