/** The points by which a curve is dragged, and the curve that each drag makes. */

import { type Curve, createCurve } from "turnwise";
import { clamp, type Range } from "../ui/scale.js";
import { hundredths, type Shape, shapeOf } from "./shapes.js";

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
    return [
      ...ends,
      {
        name: "Curve step",
        x: along(curve.step),
        y: ((curve.bottom ?? 0) + (curve.top ?? 1)) / 2,
        value: curve.step,
        moveTo,
      },
    ];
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
