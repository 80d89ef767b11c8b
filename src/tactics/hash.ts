/** Keys for the caches that outlast a decision. They are made from what a result depends on, so a copied state finds it too. */

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

/** 53 bits, so that two keys are never equal by chance in practice. */
export class Hash {
  private low = 0;
  private high = 0;

  begin(): this {
    this.low = 0x243f6a88;
    this.high = 0x13198a2e;
    return this;
  }

  /** For whole numbers of up to 32 bits. */
  addWhole(value: number): this {
    const low = Math.imul(this.low ^ value, 0x9e3779b1);
    const high = Math.imul(this.high + value, 0x85ebca6b);
    this.low = low ^ (low >>> 15);
    this.high = high ^ (high >>> 13);
    return this;
  }

  add(value: number): this {
    number[0] = value;
    return this.addWhole(halves[0]).addWhole(halves[1]);
  }

  get key(): number {
    return (this.high >>> 11) * 0x100000000 + (this.low >>> 0);
  }
}

/** A table of whole numbers by a key and a cell. Each new entry replaces whatever had its place. */
export class CellCache {
  /** Three numbers an entry: the key, the cell and the value. */
  private entries: Float64Array | undefined = undefined;
  private at = 0;

  constructor(private readonly capacity: number) {}

  get(key: number, cell: number): number | undefined {
    this.entries ??= new Float64Array(3 * this.capacity).fill(-1);
    const { entries } = this;
    // Neighbouring cells share a cache line.
    const at = 3 * (((key | 0) + cell + (cell >> 8) * 41) & (this.capacity - 1));
    this.at = at;
    return entries[at] === key && entries[at + 1] === cell ? entries[at + 2] : undefined;
  }

  /** Call it next after the `get` that found nothing. */
  set(key: number, cell: number, value: number): number {
    const entries = this.entries as Float64Array;
    entries[this.at] = key;
    entries[this.at + 1] = cell;
    entries[this.at + 2] = value;
    return value;
  }
}

/** A map that starts again when it is full. */
export class BoundedMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly capacity: number) {
    super();
  }

  keep(key: Key, value: Value): Value {
    if (this.size >= this.capacity) this.clear();
    this.set(key, value);
    return value;
  }
}
