/**
 * A short cut for whole distance fields on grids with diagonals or odd costs. A field needs no order and no paths, so a
 * plain list will do for a queue. Each round takes from it a band of costs one cheapest step wide, whose cells cannot
 * improve each other.
 */
import type { Query, Workspace } from "./workspace.js";

/** A cell waits in the list for about as many rounds as the dearest cell costs times the cheapest. */
export function suitsBands({ table: { costs, outward }, limit, blocked }: Query): boolean {
  return outward.masks.length > 0 && costs.most < 16 * costs.least && limit === Infinity && blocked.length === 0;
}

/** `field` must hold 0 at the starts and Infinity elsewhere. */
export function spreadBands({ table }: Query, space: Workspace, field: Float64Array): void {
  // `cells` lists those that wait, and `links` the band in hand.
  const { cells, links } = space;
  const { masks, offsets, lengths } = table.inward;
  const { values: entryCosts, least } = table.costs;
  const down = offsets[1];
  const slant = lengths[7];
  for (let edge = least, { count } = space; count > 0; edge += least) {
    let end = 0;
    let due = 0;
    for (let index = 0; index < count; index++) {
      const cell = cells[index];
      const isDue = +(field[cell] < edge);
      links[due] = cells[end] = cell;
      due += isDue;
      end += 1 - isDue;
    }
    for (let index = 0; index < due; index++) {
      const cell = links[index];
      const mask = masks[cell];
      const straight = field[cell] + entryCosts[cell];
      const diagonal = field[cell] + slant * entryCosts[cell];
      end = offer(field, cells, end, cell, mask, 0, 1, straight);
      end = offer(field, cells, end, cell, mask, 1, down, straight);
      end = offer(field, cells, end, cell, mask, 2, -1, straight);
      end = offer(field, cells, end, cell, mask, 3, -down, straight);
      end = offer(field, cells, end, cell, mask, 4, down + 1, diagonal);
      end = offer(field, cells, end, cell, mask, 5, down - 1, diagonal);
      end = offer(field, cells, end, cell, mask, 6, -down - 1, diagonal);
      end = offer(field, cells, end, cell, mask, 7, 1 - down, diagonal);
    }
    count = end;
  }
}

/** Lowers a neighbour's cost to `total`, and lists it if it is new. A closed slot reads the cell itself, which is cheaper. */
function offer(
  field: Float64Array,
  waiting: Int32Array,
  end: number,
  cell: number,
  mask: number,
  slot: number,
  offset: number,
  total: number,
): number {
  const next = (cell + (offset & ((mask << (31 - slot)) >> 31))) | 0;
  const before = field[next];
  if (!(total < before)) return end;
  field[next] = total;
  waiting[end] = next;
  return (end + +(before === Infinity)) | 0;
}
