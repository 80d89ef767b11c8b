/** Paths, movement ranges and distance fields. A step costs its length times the cost of the cell that it enters. */
import type { Board, Cells } from "./board.js";
import { checkAmount, checkCell, refuse } from "./checks.js";
import { Reach } from "./reach.js";
import { flood, floodUntil, type Path, seekGoal } from "./search.js";
import type { Query } from "./workspace.js";

export interface MoveOptions {
  /** One of the board's movement types; `walk` by default. */
  readonly movement?: string;
  /** Cells that cannot be entered, such as foes'. A query's own starts or goals are never blocked by being listed. */
  readonly blocked?: Cells;
}

export interface PathOptions extends MoveOptions {
  /** Cells that can be crossed but not stopped on, such as allies'. The start may be listed, and stays allowed. */
  readonly occupied?: Cells;
  /** Gives up on paths that cost more. */
  readonly limit?: number;
}

export interface RangeOptions extends Omit<PathOptions, "limit"> {
  /** A result to overwrite, in place of making a new one. */
  readonly into?: Reach;
  /** Cells that end a move, such as those in a foe's zone of control. A unit may still leave one that it starts on. */
  readonly stops?: Cells;
}

export interface FieldOptions extends MoveOptions {
  /** Cells that cost more are left at Infinity. */
  readonly limit?: number;
  /** An array of the board's size to overwrite, in place of making a new one. */
  readonly into?: Float64Array;
}

const NONE: readonly number[] = [];

function isIterable(cells: Cells | number): cells is Cells {
  return typeof cells === "object" && !!cells?.[Symbol.iterator];
}

function listOf(board: Board, cells: Cells | number): readonly number[] {
  const list = Array.isArray(cells) ? cells : isIterable(cells) ? [...cells] : [cells];
  for (let index = 0; index < list.length; index++) checkCell(board, list[index]);
  return list;
}

function describe(
  board: Board,
  starts: Cells | number,
  inward: boolean,
  goal: number,
  limit: number,
  { movement, blocked = NONE }: MoveOptions,
): Query {
  checkAmount("A budget or limit", limit);
  const table = board.stepTable(movement);
  return { board, table, starts: listOf(board, starts), inward, goal, limit, blocked: listOf(board, blocked) };
}

/** The cheapest path, or null if there is none. The start's own cost is never paid, so a unit can leave a blocked cell. */
export function findPath(board: Board, from: number, to: number, options: PathOptions = {}): Path | null {
  checkCell(board, from);
  const blocked = listOf(board, options.blocked ?? NONE);
  const taken = listOf(board, options.occupied ?? NONE).includes(to) || blocked.includes(to);
  const shut = board.costAt(to, options.movement) === Infinity || taken;
  if (from === to) return { cells: [from], cost: 0 };
  if (shut) return null;
  return seekGoal(describe(board, from, false, to, options.limit ?? Infinity, { movement: options.movement, blocked }));
}

/** Where a unit can stop for at most `budget`, its own cell included. From several cells, each counts from the nearest. */
export function movementRange(board: Board, from: Cells | number, budget: number, options: RangeOptions = {}): Reach {
  const occupied = listOf(board, options.occupied ?? NONE);
  const query = describe(board, from, false, -1, budget, options);
  const found = options.stops ? floodUntil(query, listOf(board, options.stops)) : flood(query);
  return (options.into ?? new Reach()).fill(found, false, occupied);
}

/** By cell, the cost of walking from it to the nearest goal. Infinity where there is no way, and on blocked cells. */
export function distanceField(board: Board, goals: Cells | number, options: FieldOptions = {}): Float64Array {
  const { into, limit = Infinity } = options;
  if (into && into.length !== board.size) refuse("The length of into", `the board's size, ${board.size}`, into.length);
  const query = describe(board, goals, true, -1, limit, options);
  const field = (into ?? new Float64Array(board.size)).fill(Infinity);
  for (const goal of query.starts) field[goal] = 0;
  flood(query, field);
  return field;
}

/** The part of a distance field that is within `limit` of a goal. Its time and memory do not grow with the board. */
export function distancesWithin(
  board: Board,
  goals: Cells | number,
  limit: number,
  options: Omit<RangeOptions, "occupied" | "stops"> = {},
): Reach {
  return (options.into ?? new Reach()).fill(flood(describe(board, goals, true, -1, limit, options)), true, NONE);
}
