import type { Board } from "./board.js";
import { checkCell, checkFinite, refuseName } from "./checks.js";
import { InfluenceMap } from "./influence.js";

const OVERLAPS = {
  add: (a: number, b: number): number => a + b,
  multiply: (a: number, b: number): number => a * b,
  max: Math.max,
  min: Math.min,
};

export interface SharedLayerOptions {
  /** What a cell gets where several sources write to it; `add` by default. */
  readonly overlap?: keyof typeof OVERLAPS;
}

/**
 * One map that many sources, such as fires and overwatch, write to and withdraw from. A cell is worked out afresh from
 * the sources that remain, since subtracting would leave rounding errors behind and cannot undo a zero.
 */
export class SharedLayer<Source = unknown> {
  /** The sources' combined influence, always up to date. Read it and combine it; change it through this layer. */
  readonly map: InfluenceMap;
  private readonly sources = new Map<Source, ReadonlyMap<number, number>>();
  readonly overlap: keyof typeof OVERLAPS;

  constructor(board: Board, { overlap = "add" }: SharedLayerOptions = {}) {
    if (!Object.hasOwn(OVERLAPS, overlap)) refuseName("overlap", Object.keys(OVERLAPS), overlap);
    this.map = new InfluenceMap(board);
    this.overlap = overlap;
  }

  /** Sets a source's influence, from a map or from pairs of cell and value. It replaces what that source wrote before. */
  write(source: Source, influence: Iterable<readonly [cell: number, value: number]>): this {
    const values = new Map(influence);
    for (const [cell, value] of values) {
      checkCell(this.map.board, cell);
      checkFinite(`The influence on cell ${cell}`, value);
    }
    this.withdraw(source);
    this.sources.set(source, values);
    for (const [cell, value] of values) this.merge(cell, value);
    return this;
  }

  /** Takes away all that a source wrote. False if it had written nothing. */
  withdraw(source: Source): boolean {
    const written = this.sources.get(source);
    if (!written) return false;
    this.sources.delete(source);
    for (const cell of written.keys()) {
      this.map.delete(cell);
      for (const values of this.sources.values()) this.merge(cell, values.get(cell));
    }
    return true;
  }

  /** Each source with what it wrote, in order. Writing these to a new layer restores this one. */
  entries(): [source: Source, influence: [cell: number, value: number][]][] {
    return Array.from(this.sources, ([source, values]) => [source, [...values]]);
  }

  copy(): SharedLayer<Source> {
    const copy = new SharedLayer<Source>(this.map.board, this);
    for (const [source, values] of this.sources) copy.write(source, values);
    return copy;
  }

  private merge(cell: number, value: number | undefined): void {
    if (value === undefined) return;
    const before = this.map.get(cell);
    this.map.set(cell, before === undefined ? value : OVERLAPS[this.overlap](before, value));
  }
}

export function createSharedLayer<Source = unknown>(board: Board, options?: SharedLayerOptions): SharedLayer<Source> {
  return new SharedLayer(board, options);
}
