/** Where one type of movement can step and what that costs, laid out for the search loop. */
import { checkAmount, checkCallback, isAmount, refuse, refuseName } from "./checks.js";

/** The movement type that queries use unless they name another. */
export const WALK = "walk";

/**
 * A step has a slot, which gives the offset to the next cell and the step's length. On a grid, `masks` has a bit for
 * each open slot of a cell. On a graph it is empty, and a cell's slots run from `firsts[cell]` to `firsts[cell + 1]`.
 */
export interface Steps {
  readonly masks: Uint8Array;
  readonly firsts: Int32Array;
  readonly offsets: Int32Array;
  readonly lengths: Float64Array;
}

export interface StepTable {
  readonly costs: Costs;
  readonly outward: Steps;
  readonly inward: Steps;
}

/** The slots of a cell of a graph. */
export function slotsOf(firsts: Int32Array, cell: number): number[] {
  return Array.from({ length: firsts[cell + 1] - firsts[cell] }, (_, index) => firsts[cell] + index);
}

/** Each step out of a cell or, if `inward`, into it. It is for searches that are too rare to need a loop of their own. */
export function stepsFrom(table: StepTable, cell: number, inward = false): { next: number; cost: number }[] {
  const { masks, firsts, offsets, lengths } = inward ? table.inward : table.outward;
  const onGrid = masks.length > 0;
  const steps: { next: number; cost: number }[] = [];
  for (let slot = onGrid ? 0 : firsts[cell]; slot < (onGrid ? 8 : firsts[cell + 1]); slot++) {
    if (onGrid && ((masks[cell] >> slot) & 1) === 0) continue;
    const next = cell + offsets[slot];
    const cost = lengths[slot] * table.costs.values[inward ? cell : next];
    if (cost < Infinity) steps.push({ next, cost });
  }
  return steps;
}

/**
 * The cost of entering each cell, with the bounds that choose a search's queue and estimate. The bounds are kept
 * exact, so that equal boards break ties alike whatever changes led to them.
 */
export class Costs {
  least = Infinity;
  most = 0;
  /** How many costs are not whole numbers, and how many are not even whole quarters. */
  private fractions = 0;
  private finer = 0;
  /** How many cells have each cost. Counted at the first change, so that a bound can be renewed without a scan. */
  private counts: Map<number, number> | undefined;

  constructor(readonly values: Float64Array) {}

  static from(size: number, costOf: (cell: number) => number, nameOf: (cell: number) => string): Costs {
    const costs = new Costs(new Float64Array(size));
    for (let cell = 0; cell < size; cell++) {
      const cost = costOf(cell);
      if (!isAmount(cost)) checkAmount(`The cost of ${nameOf(cell)}`, cost);
      costs.values[cell] = cost;
      costs.tally(cost, 1);
    }
    return costs;
  }

  /** What makes every cost a whole number when multiplied by it: 1, 4, or failing those, Infinity. */
  get scale(): number {
    return this.finer > 0 ? Infinity : this.fractions > 0 ? 4 : 1;
  }

  set(cell: number, cost: number): void {
    checkAmount(`The cost of cell ${cell}`, cost);
    const counts = this.count();
    const before = this.values[cell];
    this.values[cell] = cost;
    this.tally(cost, 1);
    this.tally(before, -1);
    countIn(counts, cost, 1);
    if (countIn(counts, before, -1) > 0) return;
    counts.delete(before);
    if (before !== this.least && before !== this.most) return;
    this.least = Infinity;
    this.most = 0;
    for (const value of counts.keys()) this.tally(value, 0);
  }

  slice(): Costs {
    return Object.assign(new Costs(this.values), this, { values: this.values.slice(), counts: new Map(this.count()) });
  }

  private count(): Map<number, number> {
    if (this.counts) return this.counts;
    this.counts = new Map();
    for (const cost of this.values) countIn(this.counts, cost, 1);
    return this.counts;
  }

  private tally(cost: number, change: number): void {
    if (cost === Infinity) return;
    if (cost < this.least) this.least = cost;
    if (cost > this.most) this.most = cost;
    if (!Number.isInteger(cost)) this.fractions += change;
    if (!Number.isInteger(cost * 4)) this.finer += change;
  }
}

function countIn(counts: Map<number, number>, cost: number, change: number): number {
  const count = (counts.get(cost) ?? 0) + change;
  counts.set(cost, count);
  return count;
}

/** A board's movement types by name, each made from its options. The board's own options describe `walk`. */
export function readMovements<Options extends { readonly cost?: unknown }, Value>(
  board: Options & { readonly movements?: Readonly<Record<string, Options>> },
  create: (options: Options) => Value,
): Map<string, Value> {
  const entries = Object.entries<Options>({ [WALK]: board, ...board.movements }).map(([name, options]) => {
    if (typeof options !== "object") refuse(`The movement type "${name}"`, "an object such as { cost }", options);
    checkCallback("cost", options.cost);
    return [name, create(options)] as const;
  });
  return new Map(entries);
}

export function pickMovement<Value>(movements: ReadonlyMap<string, Value>, name: string): Value {
  return movements.get(name) ?? refuseName("A movement type", movements.keys(), name);
}

/** Copy on write: tracks which arrays a board has to itself, and so may change in place. */
export class Ownership {
  /** Undefined until the board is first copied, as it owns everything till then. */
  private owned: WeakSet<object> | undefined;

  share(): void {
    this.owned = new WeakSet();
  }

  /** `data` if no other board reads it, or else a copy to use in its place. */
  claim<Data extends { slice(): Data }>(data: Data): Data {
    if (!this.owned || this.owned.has(data)) return data;
    const copy = data.slice();
    this.owned.add(copy);
    return copy;
  }
}
