/** The shapes that a curve can take, and how one becomes another. */
import { type Curve, createCurve } from "turnwise";
import type { Range } from "../ui/scale.js";

export const SHAPES = ["linear", "power", "logistic", "bell", "step", "points"] as const;
export type Shape = (typeof SHAPES)[number];

export const hundredths = (value: number): number => Math.round(value * 100) / 100;

export function shapeOf(curve: Curve): Shape {
  return SHAPES.find((shape) => shape in curve) ?? "linear";
}

/** The inputs between which it changes. */
export function spanOf({ from = 0, to = 1, points }: Curve): Range {
  const inputs = points?.map(([input]) => input) ?? [from, to];
  return [Math.min(...inputs), Math.max(...inputs)];
}

export function reshape(curve: Curve, shape: Shape): Curve {
  const [low, high] = spanOf(curve);
  if (shape === "points") {
    const output = createCurve(curve);
    return { points: [low, (low + high) / 2, high].map((input) => [input, hundredths(output(input))]) };
  }
  const outputs = curve.points?.map(([, output]) => output) ?? [curve.bottom ?? 0, curve.top ?? 1];
  const isFalling = curve.points && outputs[0] > outputs[outputs.length - 1];
  const { from = 0, to = 1 } = curve.points ? { from: isFalling ? high : low, to: isFalling ? low : high } : curve;
  // The range of its outputs is kept, and is written only where it is not the usual.
  const [bottom, top] = [Math.min(...outputs), Math.max(...outputs)];
  const range = { ...(bottom !== 0 && bottom < top && { bottom }), ...(top !== 1 && top > 0 && { top }) };
  const usual = {
    linear: {},
    power: { power: 2 },
    logistic: { logistic: 8 },
    bell: { bell: 0.25 },
    step: { step: 0.5 },
  };
  return { from, to: to === from ? from + 1 : to, ...usual[shape], ...range };
}

/** With a new point in the middle of the widest gap, which leaves the curve as it was. */
export function withPoint(curve: Curve): Curve {
  const points = curve.points ?? [];
  const gaps = points.slice(1).map(([input], index) => input - points[index][0]);
  const index = Math.max(gaps.indexOf(Math.max(...gaps)), 0);
  const input = Number((points[index][0] + (gaps[index] ?? 2) / 2).toPrecision(6));
  return { points: points.toSpliced(index + 1, 0, [input, hundredths(createCurve(curve)(input))]) };
}

export function isDrawable(curve: Curve): boolean {
  const { points = [[0, 0]], ...rest } = curve;
  const [low, high] = Array.isArray(points) && points.every(Array.isArray) ? spanOf(curve) : [0, 0];
  return high > low && [...points.flat(), ...Object.values(rest)].every(Number.isFinite);
}

/** An SVG path through the curve, with `place` turning an input and an output into a point. */
export function outlineOf(curve: Curve, [low, high]: Range, place: (x: number, y: number) => string): string {
  const output = createCurve(curve);
  const samples = Array.from({ length: 121 }, (_, index) => low + ((high - low) * index) / 120);
  const inputs = [...samples, ...(curve.points?.map(([input]) => input) ?? spanOf(curve))].sort((a, b) => a - b);
  return `M${inputs.map((input) => place(input, output(input))).join("L")}`;
}

export const peakOf = ({ points = [], top = 1, bottom = 0 }: Curve): number =>
  Math.max(1, top, bottom, ...points.map(([, output]) => output));
