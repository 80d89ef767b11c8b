/**
 * Seeded random numbers. Each number is a hash of the seed and a count, so the whole state is two JSON numbers,
 * and the next number can be looked at without drawing it.
 */

/** Times this, a random number is its 32 bits as a whole number. */
export const TWO_TO_32 = 4294967296;
const GOLDEN_RATIO = 0x9e3779b9;
const LANE_STEP = 0x632be5ab;

/** MurmurHash3's finaliser: every input bit affects every output bit. */
function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

export interface RandomState {
  readonly seed: number;
  readonly drawn: number;
}

export class Random {
  private readonly seed: number;
  private readonly innerKey: number;
  private readonly outerKey: number;
  /** How many numbers it has given. Setting it moves to that place in the stream. */
  drawn: number;

  constructor(seed: number, drawn = 0) {
    if (!Number.isSafeInteger(seed)) throw new RangeError(`A seed must be a whole number, not ${seed}.`);
    this.seed = seed;
    this.drawn = drawn;
    this.innerKey = scramble((seed | 0) + GOLDEN_RATIO);
    this.outerKey = scramble(scramble(~this.innerKey) + Math.floor(seed / TWO_TO_32));
  }

  /** The number that `next` will return or, with a `lane`, an unrelated one for each lane. */
  peek(lane = 0): number {
    const bits = scramble(
      scramble(Math.imul(this.drawn, GOLDEN_RATIO) + this.innerKey) ^ (this.outerKey + Math.imul(lane, LANE_STEP)),
    );
    return (bits >>> 0) / TWO_TO_32;
  }

  /** A number from 0 up to, but not including, 1. */
  next(): number {
    const value = this.peek();
    this.drawn++;
    return value;
  }

  /** A whole number from 0 up to, but not including, `count`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** One of `items`, which must not be empty. */
  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  save(): RandomState {
    return { seed: this.seed, drawn: this.drawn };
  }
}

/** The seed of stream number `stream` under `seed`. Different streams give unrelated numbers. */
export function deriveSeed(seed: number, stream: number): number {
  const high = new Random(seed, stream).peek() * TWO_TO_32;
  const low = new Random(high, seed | 0).below(1 << 20);
  return high * (1 << 20) + low;
}
