/**
 * The one search behind paths, ranges and fields: Dijkstra's, which becomes A* when it has a goal.
 *
 * All boards share one workspace, as large as the largest board yet searched. A search lists the cells that it
 * touches and the next one wipes only those, so a short search costs the same on any board. No user code runs while
 * the workspace is in use, and callers copy out what they return.
 */
import type { Board } from "./board.js";
import { BUCKETS, BucketQueue, HeapQueue, type Queue } from "./queues.js";
import type { Ways } from "./ways.js";

export interface Search {
  readonly board: Board;
  readonly ways: Ways;
  readonly starts: readonly number[];
  /** Follows steps backwards, to find the cost of walking to the starts. */
  readonly inward: boolean;
  /** The cell to stop at, or -1. */
  readonly goal: number;
  readonly limit: number;
  readonly blocked: readonly number[];
}

/** What a search found. It holds until the next search. */
export class Workspace {
  /** By cell. Infinity where the search did not get to. */
  readonly costs: Float64Array;
  /** By cell: the one before it on the way from a start, or -1. */
  readonly previous: Int32Array;
  /** By cell: 1 while it waits in the queue. */
  readonly waiting: Uint8Array;
  /** The first `count` are the cells reached, starts first. */
  readonly reached: Int32Array;
  count = 0;

  constructor(size: number) {
    this.costs = new Float64Array(size).fill(Infinity);
    this.previous = new Int32Array(size);
    this.waiting = new Uint8Array(size);
    this.reached = new Int32Array(size);
  }

  wipe(): void {
    const { costs, reached, count } = this;
    if (count * 8 > costs.length) costs.fill(Infinity);
    else for (let index = 0; index < count; index++) costs[reached[index]] = Infinity;
    this.count = 0;
  }
}

/** Sums of fractions such as 0.1 drift in their last bits, so costs within this ratio count as equal. */
const DRIFT = 1 + 1e-12;
/** Bands to a unit of cost for A* with diagonals: fine enough that few unequal sums of 1 and √2 share one. */
const DIAGONAL_BANDS = 32;

let workspace = new Workspace(0);
const buckets = new BucketQueue();
const heap = new HeapQueue();

function chooseQueue({ board, ways: { costs, outward }, goal }: Search): Queue {
  const { least, most, fractions } = costs;
  if (outward.masks.length === 0 || (goal >= 0 && fractions > 0)) return heap.reset();
  // With no goal, cells that differ by less than the cheapest step cannot improve each other, so need no order.
  const scale = goal < 0 ? 1 / least : outward.lengths[7] > 1 ? DIAGONAL_BANDS : 1;
  const widestStep = (most + least) * outward.lengths[7] * scale;
  return widestStep < BUCKETS - 2 && widestStep * board.size < 0x7fffffff ? buckets.reset(scale) : heap.reset();
}

export function search(request: Search): Workspace {
  const { board, starts, blocked } = request;
  if (workspace.costs.length < board.size) workspace = new Workspace(board.size);
  workspace.wipe();
  const { costs, previous, waiting, reached } = workspace;
  const queue = chooseQueue(request);
  // No cost improves on a negative one, so the loop needs no test for blocked cells.
  for (const cell of blocked) costs[cell] = -1;
  for (const cell of starts) {
    if (costs[cell] === 0) continue;
    costs[cell] = 0;
    previous[cell] = -1;
    waiting[cell] = 1;
    reached[workspace.count++] = cell;
    queue.push(cell, 0);
  }
  spread(request, queue, workspace);
  for (const cell of blocked) if (costs[cell] < 0) costs[cell] = Infinity;
  return workspace;
}

/** The hot loop. A cell whose cost improves after its turn gets another, so the order inside a band is harmless. */
function spread({ board, ways, starts, inward, goal, limit }: Search, queue: Queue, space: Workspace): void {
  const { costs, previous, waiting, reached } = space;
  const { masks, firsts, offsets, lengths } = inward ? ways.inward : ways.outward;
  const { values: entryCosts, least } = ways.costs;
  const onGrid = masks.length > 0;
  // Priorities are counted from the start's estimate, so that they begin in band 0.
  const firstEstimate = goal < 0 ? 0 : least * board.shortestWalk(starts[0], goal);
  let bound = limit * DRIFT;
  let count = space.count;
  for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
    if (waiting[cell] === 0) continue;
    waiting[cell] = 0;
    const cost = costs[cell];
    if (cell === goal) {
      if (queue === heap || lengths[7] === 1) break;
      bound = cost / DRIFT;
    }
    if (goal >= 0 && bound < Infinity && cost + least * board.shortestWalk(cell, goal) > bound) continue;
    for (let rest = onGrid ? masks[cell] : firsts[cell + 1] - firsts[cell]; rest !== 0; ) {
      const slot = onGrid ? 31 - Math.clz32(rest & -rest) : firsts[cell + 1] - rest;
      rest = onGrid ? rest & (rest - 1) : rest - 1;
      const next = cell + offsets[slot];
      const total = cost + lengths[slot] * entryCosts[inward ? cell : next];
      const known = costs[next];
      if (!(total * DRIFT < known) || total > bound) continue;
      // A grid's masks already leave out the cells that nothing can stand on.
      if (!onGrid && entryCosts[next] === Infinity) continue;
      if (known === Infinity) reached[count++] = next;
      costs[next] = total;
      previous[next] = cell;
      waiting[next] = 1;
      queue.push(next, goal < 0 ? total : total + least * board.shortestWalk(next, goal) - firstEstimate);
    }
  }
  space.count = count;
}
