/** The search behind paths, ranges and fields: Dijkstra's, which becomes A* when it has a goal. */
import { spreadBands, suitsBands } from "./bands.js";
import { BUCKETS, BucketQueue, HeapQueue, type Queue } from "./queues.js";
import { slotsOf } from "./steps.js";
import { sweep } from "./sweep.js";
import { spreadWavefront, suitsWavefront } from "./wavefront.js";
import { begin, DRIFT, type Query, WAITING, type Workspace } from "./workspace.js";

/** Bands to a unit of cost for A* with diagonals: fine enough that few unequal sums of 1 and √2 share one. */
const DIAGONAL_BANDS = 32;

const buckets = new BucketQueue();
const heap = new HeapQueue();

export interface Path {
  /** From the start to the goal, both included. */
  readonly cells: number[];
  readonly cost: number;
}

/**
 * Finds every cell within the limit. The result holds until the next search. Given a `field` that is 0 at the starts
 * and Infinity elsewhere, an inward search writes the costs there instead.
 */
export function flood(query: Query, field?: Float64Array): Workspace {
  const space = begin(query);
  if (suitsWavefront(query)) spreadWavefront(query, space, field);
  else if (field && suitsBands(query)) spreadBands(query, space, field);
  else {
    const { cells, costs, previous, links } = space;
    const queue = chooseQueue(query);
    const best = (queue === buckets ? sweep : spread)(query, space, queue);
    for (let index = 0; index < space.count; index++) {
      const cell = cells[index];
      costs[index] = best[cell];
      previous[index] = links[cell];
      if (field) field[cell] = best[cell];
      best[cell] = Infinity;
    }
  }
  return space;
}

/**
 * An outward flood that goes no further than `stops`. The steps out of those cells are closed while it runs, so that
 * no loop needs a test for them. No other code runs meanwhile.
 */
export function floodUntil(query: Query, stops: readonly number[]): Workspace {
  const { masks, firsts, lengths } = query.table.outward;
  const cells = stops.filter((cell) => !query.starts.includes(cell));
  const onGrid = masks.length > 0;
  const entries = onGrid ? masks : lengths;
  const places = onGrid ? cells : cells.flatMap((cell) => slotsOf(firsts, cell));
  const saved = places.map((place) => entries[place]);
  for (const place of places) entries[place] = onGrid ? 0 : Infinity;
  try {
    return flood(query);
  } finally {
    for (let index = 0; index < places.length; index++) entries[places[index]] = saved[index];
  }
}

/** The goal must not be among the blocked cells. */
export function seekGoal(query: Query): Path | null {
  const { goal } = query;
  const space = begin(query);
  const cost = spread(query, space, chooseQueue(query))[goal];
  if (space.stamps[goal] < space.stamp) return null;
  const cells: number[] = [];
  for (let cell = goal; cell >= 0; cell = space.links[cell]) cells.push(cell);
  return { cells: cells.reverse(), cost };
}

function chooseQueue({ board, table: { costs, outward }, goal }: Query): Queue {
  const { least, most } = costs;
  if (outward.masks.length === 0) return heap.reset();
  // With no goal, cells that differ by less than the cheapest step cannot improve each other, so need no order.
  const scale = goal < 0 ? 1 / least : costs.scale * (outward.lengths[7] > 1 ? DIAGONAL_BANDS : 1);
  const widestStep = (most + least) * outward.lengths[7] * scale;
  return widestStep < BUCKETS - 2 && widestStep * board.size < 0x7fffffff ? buckets.reset(scale) : heap.reset();
}

/** The general loop, which returns costs by cell. A cell whose cost improves after its turn gets another, so the order inside a band is harmless. */
function spread(query: Query, space: Workspace, queue: Queue): Float64Array {
  const { board, table, inward, goal, limit } = query;
  const { stamps, stamp, best, links, cells } = space;
  const { masks, firsts, offsets, lengths } = inward ? table.inward : table.outward;
  const { values: entryCosts, least } = table.costs;
  const onGrid = masks.length > 0;
  // Priorities are counted from the start's estimate, so that they begin in band 0.
  const firstEstimate = goal < 0 ? 0 : least * board.shortestWalk(cells[0], goal);
  let bound = limit * DRIFT;
  let lastBand = Infinity;
  let count = space.count;
  for (let index = 0; index < count; index++) queue.push(cells[index], 0);
  for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
    if (stamps[cell] === stamp) continue;
    stamps[cell] = stamp;
    const cost = best[cell];
    if (cell === goal) {
      // Only with diagonals can the rest of the band hold something cheaper.
      if (queue === heap || lengths[7] === 1) break;
      bound = cost / DRIFT;
      lastBand = buckets.band;
    }
    if (buckets.band > lastBand) break;
    if (goal >= 0 && bound < Infinity && cost + least * board.shortestWalk(cell, goal) > bound) continue;
    for (let rest = onGrid ? masks[cell] : firsts[cell + 1] - firsts[cell]; rest !== 0; ) {
      const slot = onGrid ? 31 - Math.clz32(rest & -rest) : firsts[cell + 1] - rest;
      rest = onGrid ? rest & (rest - 1) : rest - 1;
      const next = cell + offsets[slot];
      const total = cost + lengths[slot] * entryCosts[inward ? cell : next];
      const isNew = stamps[next] < stamp;
      if (!(total * DRIFT < (isNew ? Infinity : best[next])) || total > bound) continue;
      // A grid's masks already leave out the cells that nothing can stand on.
      if (!onGrid && entryCosts[next] === Infinity) continue;
      if (isNew) cells[count++] = next;
      stamps[next] = stamp + WAITING;
      best[next] = total;
      links[next] = cell;
      queue.push(next, goal < 0 ? total : total + least * board.shortestWalk(next, goal) - firstEstimate);
    }
  }
  space.count = count;
  return best;
}
