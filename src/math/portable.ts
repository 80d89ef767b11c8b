/**
 * `exp`, `log` and `pow` from `+ - * /` alone. The built-in ones differ in their last bits between JavaScript
 * engines, which is enough to flip a close decision and break a replay.
 */

// ln 2 in two parts, so that a whole multiple of the first is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

const LOWEST_POWER = -1074;
const POWERS_OF_TWO = new Float64Array(1024 - LOWEST_POWER);
for (let index = 0, power = Number.MIN_VALUE; index < POWERS_OF_TWO.length; index++, power *= 2) {
  POWERS_OF_TWO[index] = power;
}

const bits = new DataView(new ArrayBuffer(8));

export function exp(x: number): number {
  if (x > 709.79) return Infinity;
  if (x < -744) return 0;
  // e^x = 2^k × e^r with |r| ≤ ln 2 / 2, where a (6, 6) Padé approximant is exact to the last bit or two.
  const k = Math.floor(x * Math.LOG2E + 0.5);
  const r = x - k * LN2_HIGH - k * LN2_LOW;
  const square = r * r;
  const even = 665280 + square * (75600 + square * (840 + square));
  const odd = r * (332640 + square * (10080 + square * 42));
  return (2 + (4 * odd) / (even - odd)) * POWERS_OF_TWO[k - 1 - LOWEST_POWER];
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : Number.NaN;
  if (x === Infinity) return x;
  if (x < 1e-300) return log(x * POWERS_OF_TWO[100 - LOWEST_POWER]) - 100 * Math.LN2;
  // x = 2^k × m with m near 1, and ln m = 2 (s + s³/3 + s⁵/5 + …) for s = (m − 1) / (m + 1).
  bits.setFloat64(0, x);
  let k = (bits.getUint16(0) >>> 4) - 1023;
  let m = x / POWERS_OF_TWO[k - LOWEST_POWER];
  if (m > Math.SQRT2) {
    m /= 2;
    k++;
  }
  const s = (m - 1) / (m + 1);
  const q = s * s;
  const tail = 1 / 11 + q * (1 / 13 + q * (1 / 15 + q * (1 / 17 + q * (1 / 19 + q / 21))));
  const series = 1 + q * (1 / 3 + q * (1 / 5 + q * (1 / 7 + q * (1 / 9 + q * tail))));
  return k * LN2_HIGH + (2 * s * series + k * LN2_LOW);
}

/** `base` to the power `exponent`, for a base of 0 or more. */
export function pow(base: number, exponent: number): number {
  if (exponent === 1) return base;
  if (exponent === 2) return base * base;
  if (exponent === 3) return base * base * base;
  if (exponent === 0.5) return Math.sqrt(base);
  if (exponent === 0 || base === 1) return 1;
  return exp(exponent * log(base));
}
