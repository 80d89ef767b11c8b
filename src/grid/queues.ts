/** The two priority queues that searches use. Each is made once and reused. */

export interface Queue {
  push(cell: number, priority: number): void;
  /** The next cell, or -1 if there is none. */
  pop(): number;
}

/** A power of two. */
export const BUCKETS = 1024;

/**
 * A ring of stacks, one for each band of priorities: constant time, but with no order inside a band. Priorities in
 * the queue at one time must span fewer bands than the ring has.
 */
export class BucketQueue implements Queue {
  /** The band that the last cell came from. */
  band = 0;
  /** Bands to one unit of priority. */
  scale = 1;
  private readonly tops = new Int32Array(BUCKETS);
  /** Pairs of a cell and the index of the pair under it. Index 0 ends a stack. */
  private readonly pairs = [0, 0];
  private used = 0;
  private spare = 0;
  private count = 0;

  reset(scale: number): this {
    if (this.count > 0) this.tops.fill(0);
    this.scale = scale;
    this.band = this.count = this.used = this.spare = 0;
    return this;
  }

  push(cell: number, priority: number): void {
    // Rounding may put a priority a hair under the current band.
    const bucket = Math.max((priority * this.scale) | 0, this.band) & (BUCKETS - 1);
    let pair = this.spare;
    if (pair !== 0) this.spare = this.pairs[pair + 1];
    else pair = this.used += 2;
    this.pairs[pair] = cell;
    this.pairs[pair + 1] = this.tops[bucket];
    this.tops[bucket] = pair;
    this.count++;
  }

  pop(): number {
    if (this.count === 0) return -1;
    const { tops, pairs } = this;
    let band = this.band;
    while (tops[band & (BUCKETS - 1)] === 0) band++;
    const pair = tops[band & (BUCKETS - 1)];
    tops[band & (BUCKETS - 1)] = pairs[pair + 1];
    pairs[pair + 1] = this.spare;
    this.spare = pair;
    this.band = band;
    this.count--;
    return pairs[pair];
  }
}

/** A binary heap, for costs that buckets do not suit. */
export class HeapQueue implements Queue {
  private readonly cells: number[] = [];
  private readonly priorities: number[] = [];
  private count = 0;

  reset(): this {
    this.count = 0;
    return this;
  }

  push(cell: number, priority: number): void {
    const { cells, priorities } = this;
    let hole = this.count++;
    // Rising past equals puts the newest first, which on open ground heads straight for the goal.
    while (hole > 0 && priorities[(hole - 1) >> 1] >= priority) {
      const parent = (hole - 1) >> 1;
      cells[hole] = cells[parent];
      priorities[hole] = priorities[parent];
      hole = parent;
    }
    cells[hole] = cell;
    priorities[hole] = priority;
  }

  pop(): number {
    if (this.count === 0) return -1;
    const { cells, priorities } = this;
    const first = cells[0];
    const last = --this.count;
    const priority = priorities[last];
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += +(priorities[child + 1] < priorities[child]);
      if (priorities[child] >= priority) break;
      cells[hole] = cells[child];
      priorities[hole] = priorities[child];
      hole = child;
    }
    cells[hole] = cells[last];
    priorities[hole] = priority;
    return first;
  }
}
