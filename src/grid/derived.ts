/** Boards as one unit walks them. Each is only for queries, with the movement type that it was made for. */
import type { Board } from "./board.js";
import { type Grid, slotBetween } from "./grid.js";
import { NO_CELL } from "./layout.js";
import { Costs, type Steps, type StepTable } from "./steps.js";
import { DRIFT } from "./workspace.js";

function withTable(board: Board, table: StepTable): Board {
  return Object.assign(board.copy(), { stepTable: () => table });
}

/** Without the steps that cost more than `budget`, which a unit that cannot save movement can never take. */
export function withinStride(board: Board, budget: number, movement: string | undefined): Board {
  const { costs, outward, inward } = board.stepTable(movement);
  const bound = budget * DRIFT;
  if (outward.lengths.every((length) => length * costs.most <= bound)) return board;
  const trim = (steps: Steps): Steps => {
    const { masks, firsts, offsets, lengths } = steps;
    const isDear = (cell: number, slot: number): boolean =>
      lengths[slot] * costs.values[steps === inward ? cell : cell + offsets[slot]] > bound;
    const trimmed = { ...steps, masks: masks.slice(), lengths: lengths.slice() };
    for (let cell = 0; cell < board.size; cell++) {
      if (masks.length > 0) {
        for (let slot = 0; masks[cell] >> slot; slot++) if (isDear(cell, slot)) trimmed.masks[cell] &= ~(1 << slot);
      } else {
        for (let slot = firsts[cell]; slot < firsts[cell + 1]; slot++)
          if (isDear(cell, slot)) trimmed.lengths[slot] = Infinity;
      }
    }
    return trimmed;
  };
  return withTable(board, { costs, outward: trim(outward), inward: trim(inward) });
}

/** With a further cost for entering some cells. */
export function withSurcharge(board: Board, surcharge: (cell: number) => number, movement: string | undefined): Board {
  const table = board.stepTable(movement);
  const costs = Costs.from(board.size, (cell) => table.costs.values[cell] + surcharge(cell), String);
  return withTable(board, { ...table, costs });
}

/**
 * The cells filled by a unit of this size at `cell`: a square from there rightwards and down or, on hexes, a triangle.
 * Those off the board are `NO_CELL`.
 */
export function footprint(grid: Grid, cell: number, size: number): number[] {
  const cells: number[] = [];
  const [q, r] = [grid.qOf(cell), grid.rOf(cell)];
  for (let down = 0; down < size; down++) {
    const across = grid.directions === 6 ? size - down : size;
    for (let right = 0; right < across; right++) cells.push(grid.cellAtAxial(q + right, r + down));
  }
  return cells;
}

/** For a large unit: a step is open if it is open for every cell that the unit fills, and costs the most of theirs. */
export function forSize(grid: Grid, size: number, movement: string | undefined): Board {
  const { costs: own, outward } = grid.stepTable(movement);
  const bodies = Array.from({ length: grid.size }, (_, cell) => footprint(grid, cell, size));
  const costOf = (cell: number): number =>
    Math.max(...bodies[cell].map((part) => (part === NO_CELL ? Infinity : own.values[part])));
  const costs = Costs.from(grid.size, costOf, String);
  const [out, back] = [new Uint8Array(grid.size), new Uint8Array(grid.size)];
  const isOpen = (from: number, to: number): boolean =>
    ((outward.masks[from] >> slotBetween(grid, from, to)) & 1) === 1;
  for (let cell = 0; cell < grid.size; cell++) {
    if (bodies[cell].includes(NO_CELL)) continue;
    for (const next of grid.neighbours(cell)) {
      if (costs.values[next] === Infinity || !bodies[cell].every((part, at) => isOpen(part, bodies[next][at])))
        continue;
      out[cell] |= 1 << slotBetween(grid, cell, next);
      if (costs.values[cell] < Infinity) back[next] |= 1 << slotBetween(grid, next, cell);
    }
  }
  return withTable(grid, { costs, outward: { ...outward, masks: out }, inward: { ...outward, masks: back } });
}
