/**
 * The flood for grids with diagonals or fractional costs. Of a cell's eight neighbours only one or two gain by a step
 * from it, and the processor cannot guess which. So all are sifted without a branch, and only those are visited.
 */
import type { Queue } from "./queues.js";
import { DRIFT, type Query, type Workspace } from "./workspace.js";

/** By cell. Infinity throughout whenever no sweep is running. */
let unreached = new Float64Array(0);

/** Returns the cost of each cell in reach, in an array that the caller must set back to Infinity. */
export function sweep({ table, inward, limit }: Query, space: Workspace, queue: Queue): Float64Array {
  if (unreached.length < space.best.length) unreached = new Float64Array(space.best.length).fill(Infinity);
  const best = unreached;
  const { stamps, stamp, links, cells } = space;
  const { masks, offsets, lengths } = inward ? table.inward : table.outward;
  const { values: entryCosts, least } = table.costs;
  const bound = limit * DRIFT;
  const down = offsets[1];
  const slant = lengths[7];
  let count = space.count;
  for (let index = 0; index < count; index++) {
    best[cells[index]] = 0;
    queue.push(cells[index], 0);
  }
  for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
    if (stamps[cell] === stamp) continue;
    stamps[cell] = stamp;
    const cost = best[cell];
    const mask = masks[cell];
    const cheapest = inward ? entryCosts[cell] : least;
    if (cost + cheapest > bound) continue;
    const straight = (cost + cheapest) * DRIFT;
    const diagonal = (cost + slant * cheapest) * DRIFT;
    let rest =
      mayGain(best, cell, mask, 0, 1, straight) |
      mayGain(best, cell, mask, 1, down, straight) |
      mayGain(best, cell, mask, 2, -1, straight) |
      mayGain(best, cell, mask, 3, -down, straight) |
      mayGain(best, cell, mask, 4, down + 1, diagonal) |
      mayGain(best, cell, mask, 5, down - 1, diagonal) |
      mayGain(best, cell, mask, 6, -down - 1, diagonal) |
      mayGain(best, cell, mask, 7, 1 - down, diagonal);
    for (; rest !== 0; rest &= rest - 1) {
      const slot = 31 - Math.clz32(rest & -rest);
      const next = cell + offsets[slot];
      const total = cost + lengths[slot] * entryCosts[inward ? cell : next];
      if (total * DRIFT >= best[next] || total > bound || stamps[next] === stamp) continue;
      cells[count] = next;
      count += +(best[next] === Infinity);
      best[next] = total;
      links[next] = cell;
      queue.push(next, total);
    }
  }
  space.count = count;
  return best;
}

/** The slot's bit, if its neighbour costs more than `total` so far. A closed slot reads the cell itself, which does not. */
function mayGain(best: Float64Array, cell: number, mask: number, slot: number, offset: number, total: number): number {
  return +(total < best[(cell + (offset & ((mask << (31 - slot)) >> 31))) | 0]) << slot;
}
