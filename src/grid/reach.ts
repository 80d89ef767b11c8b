import type { Workspace } from "./workspace.js";

/**
 * The cells that a flood reached, each with its cost and its path. It takes room for those cells alone. To refill one
 * in place, pass it to a query as `into`.
 */
export class Reach {
  /** In a fixed order, starts first. Look-ups rely on that order, so sort only a copy. */
  cells: number[] = [];
  /** `costs[i]` belongs to `cells[i]`. */
  costs: number[] = [];
  private previous: number[] = [];
  /** Pairs of an occupied cell, which paths may cross, and the cell before it. Stale pairs may follow. */
  private readonly crossed: number[] = [];
  private inward = false;
  /** An open-addressed hash table of indices in `cells`, built at the first look-up. */
  private readonly table: number[] = [];
  /** The table has 2 to this power of slots, and this is 0 until it is built. */
  private bits = 0;

  /** Where a cell is in `cells`, or -1. Constant time. */
  indexOf(cell: number): number {
    const { cells, table } = this;
    if (this.bits === 0) {
      this.bits = 33 - Math.clz32(cells.length);
      for (let slot = 0; slot < 1 << this.bits; slot++) table[slot] = -1;
      for (let index = 0; index < cells.length; index++) table[this.probe(cells[index])] = index;
    }
    return table[this.probe(cell)];
  }

  has(cell: number): boolean {
    return this.indexOf(cell) >= 0;
  }

  /** Infinity for a cell that is not in reach. */
  costAt(cell: number): number {
    const index = this.indexOf(cell);
    return index < 0 ? Infinity : this.costs[index];
  }

  /**
   * The cheapest path for a cell, in walking order with both ends included: from the start to it in a range, from it
   * to the nearest goal in a field. Null for a cell that is not in reach.
   */
  path(cell: number): number[] | null {
    if (!this.has(cell)) return null;
    const cells: number[] = [];
    for (let at = cell; at >= 0; at = this.before(at)) cells.push(at);
    return this.inward ? cells : cells.reverse();
  }

  /** @internal Copies a search's result, leaving out the `occupied` cells other than its starts. */
  fill(found: Workspace, inward: boolean, occupied: readonly number[]): this {
    const { count, stamps } = found;
    if (this.cells.length === 0) {
      this.cells = new Array(count);
      this.costs = new Array(count);
      this.previous = new Array(count);
    }
    const { cells, costs, previous, crossed } = this;
    found.mark(occupied);
    const anyOccupied = occupied.length > 0;
    let kept = 0;
    let passed = 0;
    for (let index = 0; index < count; index++) {
      const cell = found.cells[index];
      const before = found.previous[index];
      if (anyOccupied && stamps[cell] === found.stamp && before >= 0) {
        crossed[passed++] = cell;
        crossed[passed++] = before;
      } else {
        cells[kept] = cell;
        costs[kept] = found.costs[index];
        previous[kept++] = before;
      }
    }
    if (cells.length > kept) cells.length = costs.length = kept;
    this.inward = inward;
    this.bits = 0;
    return this;
  }

  private before(cell: number): number {
    const index = this.indexOf(cell);
    if (index >= 0) return this.previous[index];
    let pair = 0;
    while (this.crossed[pair] !== cell) pair += 2;
    return this.crossed[pair + 1];
  }

  /** The slot of the table that holds this cell, or the empty one where it would go. */
  private probe(cell: number): number {
    const { cells, table, bits } = this;
    let slot = Math.imul(cell, 0x9e3779b9) >>> (32 - bits);
    while (table[slot] >= 0 && cells[table[slot]] !== cell) slot = (slot + 1) & ((1 << bits) - 1);
    return slot;
  }
}
