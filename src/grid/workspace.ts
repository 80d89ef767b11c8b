/**
 * All boards share one workspace, as large as the largest board yet searched. Each search has a new stamp, and what
 * is held for a cell counts only if the cell bears that stamp. So nothing is cleared, and a short search costs the
 * same on any board. No user code runs while the workspace is in use, and callers copy out what they return.
 */
import type { Board } from "./board.js";
import type { StepTable } from "./steps.js";

export interface Query {
  readonly board: Board;
  readonly table: StepTable;
  readonly starts: readonly number[];
  /** Follows steps backwards, to find the cost of walking to the starts. */
  readonly inward: boolean;
  /** The cell to stop at, or -1. */
  readonly goal: number;
  readonly limit: number;
  readonly blocked: readonly number[];
}

/** Sums of fractions such as 0.1 drift in their last bits, so costs within this ratio count as equal. */
export const DRIFT = 1 + 1e-12;

/** Stamps are even. This is added to the stamp of a cell that has yet to have its turn. */
export const WAITING = 1;

export class Workspace {
  stamp = 0;
  /** By cell. */
  readonly stamps: Int32Array;
  /** By cell: the least cost found so far. */
  readonly best: Float64Array;
  /** By cell: a link to another cell, or -1. */
  readonly links: Int32Array;
  /** A flood's result: `count` cells, starts first, each with its cost and the cell before it (or -1). */
  readonly cells: Int32Array;
  readonly costs: Float64Array;
  readonly previous: Int32Array;
  count = 0;

  constructor(size: number) {
    this.stamps = new Int32Array(size);
    this.best = new Float64Array(size);
    this.links = new Int32Array(size);
    // The wavefront writes one past the end before it knows whether to keep it.
    this.cells = new Int32Array(size + 1);
    this.costs = new Float64Array(size + 1);
    this.previous = new Int32Array(size + 1);
  }

  /** Moves to a new stamp, and gives it to these cells. */
  mark(cells: readonly number[]): void {
    this.stamp += 2;
    for (let index = 0; index < cells.length; index++) this.stamps[cells[index]] = this.stamp;
  }
}

/** Stamps stay small integers on every engine. */
const LAST_STAMP = 1_000_000_000;

let shared = new Workspace(0);

/** The workspace, with the starts listed, and both they and the blocked cells stamped. */
export function begin({ board, starts, blocked }: Query): Workspace {
  if (shared.stamps.length < board.size || shared.stamp > LAST_STAMP) shared = new Workspace(board.size);
  const space = shared;
  const { stamps, best, cells, costs, previous } = space;
  space.mark(blocked);
  space.count = 0;
  // Nothing improves on a cost of 0, so a search needs no test for blocked cells.
  for (let index = 0; index < blocked.length; index++) best[blocked[index]] = 0;
  for (let index = 0; index < starts.length; index++) {
    const cell = starts[index];
    if (stamps[cell] > space.stamp) continue;
    stamps[cell] = space.stamp + WAITING;
    best[cell] = costs[space.count] = 0;
    space.links[cell] = previous[space.count] = -1;
    cells[space.count++] = cell;
  }
  return space;
}
