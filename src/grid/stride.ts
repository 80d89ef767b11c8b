/** A unit that cannot save movement from one turn to the next can never take a step that costs more than a whole move. */
import type { Board } from "./board.js";
import type { Steps } from "./ways.js";
import { DRIFT } from "./workspace.js";

/** The board without the steps that cost more than `budget`. It is only for queries, with that movement type. */
export function withinStride(board: Board, budget: number, movement: string | undefined): Board {
  const { costs, outward, inward } = board.waysOf(movement);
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
  const ways = { costs, outward: trim(outward), inward: trim(inward) };
  return Object.assign(board.copy(), { waysOf: () => ways });
}
