/** The points by which a curve is dragged, and the curve that each drag makes. */
import { type Curve, createCurve } from "turnwise";

export type Range = readonly [low: number, high: number];

export interface Handle {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  /** The figure that a screen reader gives. */
  readonly value: number;
  /** The curve with this handle at (x, y), as nearly as it can go. */
  moveTo(x: number, y: number): Curve;
  /** Where it can be taken away. */
  readonly without?: Curve;
}

export const SHAPES = ["linear", "power", "logistic", "bell", "step", "points"] as const;
export type Shape = (typeof SHAPES)[number];

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
const hundredths = (value: number): number => Math.round(value * 100) / 100;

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
  const { from = low, to = high } = curve.points ? {} : { from: 0, to: 1, ...curve };
  const usual = {
    linear: {},
    power: { power: 2 },
    logistic: { logistic: 8 },
    bell: { bell: 0.25 },
    step: { step: 0.5 },
  };
  return { from, to: to === from ? from + 1 : to, ...usual[shape] };
}

/** With a new point in the middle of the widest gap, which leaves the curve as it was. */
export function withPoint(curve: Curve): Curve {
  const points = curve.points ?? [];
  const gaps = points.slice(1).map(([input], index) => input - points[index][0]);
  const index = Math.max(gaps.indexOf(Math.max(...gaps)), 0);
  const input = Number((points[index][0] + (gaps[index] ?? 2) / 2).toPrecision(6));
  return { points: points.toSpliced(index + 1, 0, [input, hundredths(createCurve(curve)(input))]) };
}

function pointHandles(points: NonNullable<Curve["points"]>): Handle[] {
  return points.map(([x, y], index) => ({
    name: `Point ${index + 1}`,
    x,
    y,
    value: y,
    moveTo(input, output) {
      const isBetween = input > (points[index - 1]?.[0] ?? -Infinity) && input < (points[index + 1]?.[0] ?? Infinity);
      return { points: points.with(index, [isBetween ? input : x, Math.max(hundredths(output), 0)]) };
    },
    without: points.length > 2 ? { points: points.toSpliced(index, 1) } : undefined,
  }));
}

/** The value of `key` within `range` that brings the curve at `x` nearest to `y`. The curve must move one way with it. */
function solve(curve: Curve, key: Shape, range: Range, x: number, y: number): Curve {
  const outputAt = (value: number): number => createCurve({ ...curve, [key]: value })(x);
  let [low, high] = range;
  const isRising = outputAt(high) > outputAt(low);
  for (let round = 0; round < 24; round++) {
    const middle = (low + high) / 2;
    if (outputAt(middle) < y === isRising) low = middle;
    else high = middle;
  }
  return { ...curve, [key]: hundredths(low) };
}

/** For each shape that bends: where along the curve its handle sits, and the values that it may take. */
const BENDS: Partial<Record<Shape, { at: number; range: Range }>> = {
  power: { at: 0.5, range: [0.1, 8] },
  logistic: { at: 0.65, range: [0.5, 30] },
  bell: { at: 0.7, range: [0.05, 1] },
};

export function handlesOf(curve: Curve): Handle[] {
  if (curve.points) return pointHandles(curve.points);
  const { from = 0, to = 1 } = curve;
  const output = createCurve(curve);
  const along = (share: number): number => from + (to - from) * share;
  const end = (name: string, key: "from" | "to", x: number, other: number): Handle => ({
    name,
    x,
    y: output(x),
    value: x,
    moveTo: (input) => (input === other ? curve : { ...curve, [key]: input }),
  });
  const ends = [end("Curve start", "from", from, to), end("Curve end", "to", to, from)];
  const shape = shapeOf(curve);
  if (curve.step !== undefined) {
    const moveTo = (x: number): Curve => ({ ...curve, step: hundredths(clamp((x - from) / (to - from), 0, 1)) });
    return [...ends, { name: "Curve step", x: along(curve.step), y: 0.5, value: curve.step, moveTo }];
  }
  const bend = BENDS[shape];
  if (!bend) return ends;
  const x = along(bend.at);
  const value = Number(curve[shape as keyof Curve]);
  return [
    ...ends,
    { name: "Curve bend", x, y: output(x), value, moveTo: (_, y) => solve(curve, shape, bend.range, x, y) },
  ];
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

export const peakOf = ({ points = [] }: Curve): number => Math.max(1, ...points.map(([, output]) => output));
