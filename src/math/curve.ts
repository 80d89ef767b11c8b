import { exp, pow } from "./portable.js";

/**
 * A response curve. The input is first mapped to t, from 0 at `from` to 1 at `to`, then shaped by at most one of
 * `power`, `step`, `logistic` and `bell`, and stretched from 0–1 to `bottom`–`top`. `points` stands in place of all the others.
 */
export interface Curve {
  readonly from?: number;
  readonly to?: number;
  readonly power?: number;
  readonly step?: number;
  readonly logistic?: number;
  readonly bell?: number;
  readonly bottom?: number;
  readonly top?: number;
  readonly points?: readonly (readonly [input: number, output: number])[];
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** From `a` at t = 0 to `b` at t = 1, with t held to that range. */
export function lerp(a: number, b: number, t: number): number {
  return t >= 1 ? b : t <= 0 ? a : a + (b - a) * t;
}

export function createCurve(curve: Curve): (input: number) => number {
  const { bottom = 0, top = 1, points } = curve;
  if (points) return (input) => alongPoints(points, input);
  const shape = shapeOf(curve);
  return bottom === 0 && top === 1 ? shape : (input) => lerp(bottom, top, shape(input));
}

function shapeOf({ from = 0, to = 1, power, step, logistic, bell }: Curve): (input: number) => number {
  const position = (input: number): number => clamp((input - from) / (to - from), 0, 1);
  if (power !== undefined) return (input) => pow(position(input), power);
  if (step !== undefined) return (input) => (position(input) >= step ? 1 : 0);
  if (bell !== undefined) {
    return (input) => {
      const offset = (position(input) - 0.5) / bell;
      return exp(-offset * offset);
    };
  }
  if (logistic) {
    const sigmoid = (t: number): number => 1 / (1 + exp(logistic * (0.5 - t)));
    const start = sigmoid(0);
    const span = sigmoid(1) - start;
    return (input) => (sigmoid(position(input)) - start) / span;
  }
  return position;
}

function alongPoints(points: NonNullable<Curve["points"]>, input: number): number {
  let next = 0;
  while (next < points.length && points[next][0] <= input) next++;
  if (next === 0) return points[0][1];
  const before = points[next - 1];
  if (next === points.length) return before[1];
  const after = points[next];
  return lerp(before[1], after[1], (input - before[0]) / (after[0] - before[0]));
}
