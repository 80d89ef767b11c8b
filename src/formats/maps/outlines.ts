/** The outlines of shapes, as lists of corners. */
import type { Point } from "../../grid/index.js";

export interface Outline {
  readonly points: readonly Point[];
  /** A polygon, and not a line. */
  readonly isClosed: boolean;
}

export function moveOutline({ points, isClosed }: Outline, move: (point: Point) => Point): Outline {
  return { points: points.map(move), isClosed };
}

export function add(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

/** Clockwise. Quarter turns are exact, and the rest is the exponential series, which is the same on every engine. */
export function rotate(point: Point, degrees: number): Point {
  const turn = ((degrees % 360) + 360) % 360;
  const angle = ((turn % 90) * Math.PI) / 180;
  let sum = point;
  for (let quarter = 90; quarter <= turn; quarter += 90) sum = { x: -sum.y, y: sum.x };
  for (let power = 1, term = sum; angle > 0 && power < 20; power++) {
    term = { x: (-term.y * angle) / power, y: (term.x * angle) / power };
    sum = add(sum, term);
  }
  return sum;
}

/** With its top left corner at 0, 0. */
export function rectangle(width: number, height: number): Outline {
  const points = [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
  return { points, isClosed: true };
}

/** A quarter of the unit circle, every 6°. Its chords stray from the circle by less than 0.2%. */
const ARC = Array.from({ length: 16 }, (_, step) => rotate({ x: 1, y: 0 }, step * 6));

/** A rectangle whose corners are quarters of an ellipse with these radii. */
export function roundedRectangle(width: number, height: number, radii: Point): Outline {
  const points = [0, 90, 180, 270].flatMap((quarter) => {
    const corner = rotate({ x: 1, y: 1 }, quarter);
    return ARC.map((point) => rotate(point, quarter)).map(({ x, y }) => ({
      x: (corner.x > 0 ? width - radii.x : radii.x) + x * radii.x,
      y: (corner.y > 0 ? height - radii.y : radii.y) + y * radii.y,
    }));
  });
  return { points, isClosed: true };
}
