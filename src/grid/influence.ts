/**
 * An influence map gives a value to some of a board's cells and says nothing of the rest. Values sit in a flat array,
 * and a bit for each cell says which are meant, so that operations skip 32 unmentioned cells at a time.
 */
import { type Curve, createCurve } from "../math/curve.js";
import type { Board, Cells } from "./board.js";
import { checkAmount, checkCell, checkFinite, refuse, refuseName } from "./checks.js";
import { type MoveOptions, movementRange } from "./movement.js";
import { Reach } from "./reach.js";

// `t` stays under 1 at the radius: a rim of zeros would cull a ring of cells from a product.
const FALLOFFS = {
  flat: (): number => 1,
  linear: (t: number): number => 1 - t,
  quadratic: (t: number): number => (1 - t) * (1 - t),
};

export interface StampOptions {
  readonly radius: number;
  /** The value at the centre; 1 by default. */
  readonly strength?: number;
  /** The share of the strength at a distance. The named ones reach 0 one step past the radius. `linear` by default. */
  readonly falloff?: keyof typeof FALLOFFS | ((distance: number) => number);
}

export interface SpreadOptions extends StampOptions, MoveOptions {}

export interface RankedCell {
  readonly cell: number;
  readonly value: number;
}

function strengthAt({ radius, strength = 1, falloff = "linear" }: StampOptions): (distance: number) => number {
  if (typeof falloff === "function") return (distance) => strength * falloff(distance);
  if (!Object.hasOwn(FALLOFFS, falloff)) refuseName("A falloff", Object.keys(FALLOFFS), falloff);
  const shape = FALLOFFS[falloff];
  return (distance) => strength * shape(distance / (radius + 1));
}

export class InfluenceMap implements Iterable<[cell: number, value: number]> {
  /** @internal By cell, padded to whole words. In a word with any bit set, the other cells hold `outside ?? 1`. */
  readonly values: Float64Array;
  /** @internal */
  readonly words: Int32Array;
  /** @internal No word outside `firstWord ≤ word < endWord` has a bit set. */
  firstWord: number;
  /** @internal */
  endWord = 0;
  /** @internal What unmentioned cells count as: 0 for a range layer, and otherwise nothing. */
  outside: number | undefined = undefined;
  /** @internal Whether a value of 0 rules its cell out, as in a product. */
  culls = false;

  constructor(readonly board: Board) {
    this.words = new Int32Array((board.size + 31) >> 5);
    this.values = new Float64Array(this.words.length << 5);
    this.firstWord = this.words.length;
  }

  /** Whether the map mentions a cell. */
  has(cell: number): boolean {
    checkCell(this.board, cell);
    return (this.words[cell >> 5] & (1 << cell)) !== 0;
  }

  /** Undefined for a cell that the map does not mention, except that a range layer is 0 outside its range. */
  get(cell: number): number | undefined {
    return this.has(cell) ? this.values[cell] : this.outside;
  }

  set(cell: number, value: number): this {
    checkCell(this.board, cell);
    if (!Number.isFinite(value)) checkFinite(`The influence on cell ${cell}`, value);
    const word = cell >> 5;
    if (this.words[word] === 0) this.values.fill(this.outside ?? 1, word << 5, (word + 1) << 5);
    this.values[cell] = value;
    this.words[word] |= 1 << cell;
    this.firstWord = Math.min(this.firstWord, word);
    this.endWord = Math.max(this.endWord, word + 1);
    return this;
  }

  delete(cell: number): this {
    checkCell(this.board, cell);
    this.words[cell >> 5] &= ~(1 << cell);
    this.values[cell] = this.outside ?? 1;
    return this;
  }

  /** Forgets every cell. */
  clear(): this {
    this.words.fill(0, this.firstWord, this.endWord);
    this.firstWord = this.words.length;
    this.endWord = 0;
    return this;
  }

  /** The cells that it mentions, in ascending order. */
  cells(): number[] {
    const cells: number[] = [];
    for (let word = this.firstWord; word < this.endWord; word++) {
      for (let rest = this.words[word]; rest !== 0; rest &= rest - 1)
        cells.push((word << 5) + 31 - Math.clz32(rest & -rest));
    }
    return cells;
  }

  *[Symbol.iterator](): Iterator<[cell: number, value: number]> {
    for (const cell of this.cells()) yield [cell, this.values[cell]];
  }

  /** Adds influence around a cell, by plain distance, through walls. */
  stamp(centre: number, options: StampOptions): this {
    const { board } = this;
    const cells = board.area(centre, options.radius);
    const distances = cells.map((cell) => board.distance(centre, cell));
    return this.raise(cells, distances, options);
  }

  /** Adds influence by the cost of walking from the nearest source, so that it flows around walls. */
  spread(sources: Cells | number, options: SpreadOptions): this {
    checkAmount("A radius", options.radius);
    const { cells, costs } = movementRange(this.board, sources, options.radius, options);
    return this.raise(cells, costs, options);
  }

  /** A new map, with each value put through a function or a response curve. */
  map(change: Curve | ((value: number) => number)): InfluenceMap {
    const apply = typeof change === "function" ? change : createCurve(change);
    const result = new InfluenceMap(this.board);
    if (this.outside !== undefined) {
      result.outside = apply(this.outside);
      checkFinite("The influence outside a range", result.outside);
    }
    result.culls = this.culls;
    for (const cell of this.cells()) result.set(cell, apply(this.values[cell]));
    return result;
  }

  copy(): InfluenceMap {
    return this.map((value) => value);
  }

  /** A new map of 1 minus each value. Normalise first if values pass 1. */
  invert(): InfluenceMap {
    return this.map((value) => 1 - value);
  }

  /** A new map, scaled to lie from 0 to 1. Unless some value is negative, 0 stays 0, and nothing else becomes 0. */
  normalise(): InfluenceMap {
    let low = 0;
    let high = this.outside ?? -Infinity;
    for (const cell of this.cells()) {
      low = Math.min(low, this.values[cell]);
      high = Math.max(high, this.values[cell]);
    }
    return this.map((value) => (high > low ? (value - low) / (high - low) : 0));
  }

  /** The highest cells, best first; of two equals, the lower cell. Never one that is unmentioned or that a product culled. */
  best(count = 1): RankedCell[] {
    checkAmount("The number of cells", count);
    const { values, culls } = this;
    const byRank = (a: number, b: number): number => values[b] - values[a] || a - b;
    let leaders: number[] = [];
    let bar = -Infinity;
    for (const cell of this.cells()) {
      if (values[cell] <= bar || (culls && values[cell] === 0)) continue;
      // Trimming now and then raises the bar, so that most cells are never sorted.
      if (leaders.push(cell) < 2 * count + 8) continue;
      leaders = leaders.sort(byRank).slice(0, count);
      bar = values[leaders[leaders.length - 1]] ?? Infinity;
    }
    return leaders
      .sort(byRank)
      .slice(0, count)
      .map((cell) => ({ cell, value: values[cell] }));
  }

  private raise(cells: readonly number[], distances: readonly number[], options: StampOptions): this {
    const amounts = distances.map(strengthAt(options));
    for (const amount of amounts) checkFinite("The strength times the falloff", amount);
    for (const [index, cell] of cells.entries()) this.set(cell, (this.get(cell) ?? 0) + amounts[index]);
    return this;
  }
}

/**
 * An empty map, or one read from a function or an array such as a distance field. Cells whose value is undefined or
 * Infinity stay unmentioned.
 */
export function createInfluence(
  board: Board,
  source?: ArrayLike<number | undefined> | ((cell: number) => number | undefined),
): InfluenceMap {
  const map = new InfluenceMap(board);
  if (!source) return map;
  const isFunction = typeof source === "function";
  if (!isFunction && source.length !== board.size) {
    refuse("The number of values", `the board's size, ${board.size}`, source.length);
  }
  for (let cell = 0; cell < board.size; cell++) {
    const value = isFunction ? source(cell) : source[cell];
    if (value !== undefined && value !== Infinity) map.set(cell, value);
  }
  return map;
}

/** A map that is 1 (or `valueAt`) on these cells and 0 on all others, so that a product keeps to them. */
export function rangeLayer(
  board: Board,
  range: Reach | Cells,
  valueAt: (cell: number) => number = () => 1,
): InfluenceMap {
  const map = new InfluenceMap(board);
  map.outside = 0;
  for (const cell of range instanceof Reach ? range.cells : range) map.set(cell, valueAt(cell));
  return map;
}
