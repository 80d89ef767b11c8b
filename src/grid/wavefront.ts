/**
 * A short cut for the commonest flood: costs in wholes or quarters, on a grid whose steps are all one length. There a
 * step's cost hangs on one cell alone, so the first way found to a cell is its cheapest. Nothing is compared or queued
 * twice, and the loops have almost no branch for the processor to guess wrong.
 */
import { DRIFT, type Query, type Workspace } from "./workspace.js";

/** A power of two, above the cost of the dearest cell. */
const WAVES = 64;
/** A ring of stacks of cells, chained through `links`: those that spread in each of the coming waves. */
const tops = new Int32Array(WAVES).fill(-1);

export function suitsWavefront({ table: { costs, outward } }: Query): boolean {
  const evenSteps = outward.masks.length > 0 && outward.lengths[7] === 1;
  return evenSteps && costs.least > 0 && costs.most * costs.scale < WAVES;
}

/**
 * A cell spreads in the wave numbered by its own cost, or going inward, by the cost that it gives its neighbours.
 * Given a `field`, an inward search writes its costs there and lists nothing.
 */
export function spreadWavefront({ table, inward, limit }: Query, space: Workspace, field?: Float64Array): void {
  const { stamps, stamp, links, cells, costs, previous } = space;
  const { masks, offsets } = inward ? table.inward : table.outward;
  const { values: entryCosts, scale } = table.costs;
  const unit = 1 / scale;
  const down = offsets[1];
  const budget = Math.min(limit * scale * DRIFT, 0x3fffffff) | 0;
  const lastWave = inward ? budget : budget - 1;
  let count = space.count;
  const most = (table.costs.most * scale) | 0;
  let latest = most;
  for (let index = 0; index < count; index++) {
    const due = inward ? (entryCosts[cells[index]] * scale) | 0 : 0;
    links[cells[index]] = tops[due];
    tops[due] = cells[index];
  }
  let wave = 0;
  for (; wave <= latest && wave <= lastWave; wave++) {
    let end = count;
    for (let cell = tops[wave & (WAVES - 1)]; cell >= 0; cell = links[cell]) {
      const mask = masks[cell];
      end = touch(stamps, stamp, cells, end, cell, mask, 0, 1);
      end = touch(stamps, stamp, cells, end, cell, mask, 1, down);
      end = touch(stamps, stamp, cells, end, cell, mask, 2, -1);
      end = touch(stamps, stamp, cells, end, cell, mask, 3, -down);
      for (let rest = mask & 0xf0; rest !== 0; rest &= rest - 1) {
        const slot = 31 - Math.clz32(rest & -rest);
        end = touch(stamps, stamp, cells, end, cell, mask, slot, offsets[slot]);
      }
    }
    tops[wave & (WAVES - 1)] = -1;
    if (end > count) latest = wave + most;
    for (let index = count; index < end; index++) {
      const listed = cells[index];
      const cell = listed >> 3;
      const due = (wave + ((entryCosts[cell] * scale) | 0)) | 0;
      const cost = inward ? wave : due;
      links[cell] = tops[due & (WAVES - 1)];
      tops[due & (WAVES - 1)] = cell;
      if (field) {
        field[cell] = cost * unit;
        continue;
      }
      cells[count] = cell;
      costs[count] = cost * unit;
      previous[count] = cell - offsets[listed & 7];
      count = (count + ((cost - budget - 1) >>> 31)) | 0;
    }
  }
  for (; wave <= latest; wave++) tops[wave & (WAVES - 1)] = -1;
  space.count = count;
}

/** Lists a neighbour with the slot that led to it, and keeps it only if it is new. A closed slot leads nowhere new. */
function touch(
  stamps: Int32Array,
  stamp: number,
  cells: Int32Array,
  end: number,
  cell: number,
  mask: number,
  slot: number,
  offset: number,
): number {
  const next = (cell + (offset & ((mask << (31 - slot)) >> 31))) | 0;
  const isNew = (stamps[next] - stamp) >>> 31;
  stamps[next] = stamp;
  cells[end] = (next << 3) | slot;
  return (end + isNew) | 0;
}
