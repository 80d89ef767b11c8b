/** What the stamp of a value is, past the clock's `now`, for each type of value. */
export const STAMPS = { number: 0, boolean: 1, other: 2, count: 3 } as const;

/** What one decision's memos share. */
export class Clock {
  now = 0;
  /** Counts the times that an array was replaced by a larger one, since generated code holds on to the arrays. */
  growths = 0;

  /** Makes every memo forget its values. */
  tick(): void {
    this.now += STAMPS.count;
  }

  grow<Values extends Int32Array | Float64Array>(values: Values, length: number): Values {
    this.growths++;
    return grown(values, length);
  }
}

/**
 * The values that one decision has worked out, with `width` fields for each unit, action, cell or option. Nothing is
 * cleared between decisions: a value counts only if it is stamped with the present time.
 */
export class Memo {
  stamps = new Int32Array(0);
  /** Each value as a number: a boolean is 1 or 0, and what is no number is NaN. */
  numbers = new Float64Array(0);
  private readonly others: unknown[] = [];
  private room = 0;

  constructor(
    readonly width: number,
    private readonly clock: Clock,
  ) {}

  /** Makes room for the fields of so many subjects. */
  reserve(count: number): void {
    if (count > this.room) this.grow(2 * count);
  }

  has(at: number): boolean {
    return this.stamps[at] >= this.clock.now;
  }

  get(at: number): unknown {
    const type = this.stamps[at] - this.clock.now;
    return type === STAMPS.number
      ? this.numbers[at]
      : type === STAMPS.boolean
        ? this.numbers[at] === 1
        : this.others[at];
  }

  /** Returns the value as a number. */
  set(at: number, value: unknown): number {
    const isPlain = typeof value === "number" || typeof value === "boolean";
    const number = isPlain ? +value : Number.NaN;
    this.stamps[at] =
      this.clock.now + (typeof value === "number" ? STAMPS.number : isPlain ? STAMPS.boolean : STAMPS.other);
    this.numbers[at] = number;
    if (!isPlain) this.others[at] = value ?? undefined;
    return number;
  }

  private grow(room: number): void {
    this.room = room;
    this.stamps = this.clock.grow(this.stamps, room * this.width);
    this.numbers = this.clock.grow(this.numbers, room * this.width);
    while (this.others.length < room * this.width) this.others.push(undefined);
  }
}

export function grown<Values extends Int32Array | Float64Array>(values: Values, length: number): Values {
  const larger = new (values.constructor as new (length: number) => Values)(length);
  larger.set(values);
  return larger;
}
