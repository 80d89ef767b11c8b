/** Moves all the params at once towards wider margins: logistic regression, by Levenberg-Marquardt steps. */
import { exp, log } from "../../math/portable.js";
import type { Example } from "./example.js";
import { clamp, moved, type Point } from "./space.js";

export interface Weighted {
  readonly example: Example;
  readonly weight: number;
}

/** Past about this, the loss of a miss grows only slowly, so that a person's odd move cannot drag the fit along. */
const TAIL = 2;
/** How strongly the params are held to where they were. It decides only what the examples leave open. */
const PULL = 0.1;
const NUDGE = 1e-5;
/** A margin that changes faster than this for its sharpness has jumped, at a condition's threshold. */
const MOST_SLOPE = 1000;
/** An example with this much margin adds nothing to a step. */
const SAFE_MARGIN = 9;
const MOST_STEPS = 8;
const MOST_TRIES = 6;
const LEAST_GAIN = 0.01;

export const surprise = (margin: number): number => Math.max(-margin, 0) + log(1 + exp(-Math.abs(margin)));

/** Solves `matrix × x = vector` by elimination. The matrix is positive definite, so it needs no pivots. */
function solve(matrix: readonly (readonly number[])[], vector: readonly number[]): number[] {
  const rows = matrix.map((row, index) => [...row, vector[index]]);
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[at] / pivot[at];
      for (let column = at; column < row.length; column++) row[column] -= factor * pivot[column];
    }
  }
  return rows.map((row, at) => row[rows.length] / row[at]);
}

/** The loss's downhill slope and its curvature, from how each margin answers a nudge of each param. */
function survey(
  examples: readonly Weighted[],
  margins: readonly number[],
  point: Point,
  origin: Point,
  sharpness: number,
) {
  const downhill = point.map((position, axis) => 2 * PULL * (origin[axis] - position));
  const curvature = point.map((_, row) => point.map((_, column) => (row === column ? 2 * PULL : 0)));
  const nudges = point.map((position) => (position > 0.5 ? -NUDGE : NUDGE));
  const nudged = point.map((position, axis) => moved(point, axis, position + nudges[axis]));
  for (const [index, { example, weight }] of examples.entries()) {
    const margin = margins[index];
    if (margin > SAFE_MARGIN) continue;
    const slopes = point.map(() => 0);
    for (const axis of example.axes) {
      const slope = (example.read(nudged[axis], sharpness).margin - margin) / nudges[axis];
      if (Math.abs(slope) < MOST_SLOPE * sharpness) slopes[axis] = slope;
    }
    const miss = 1 / (1 + exp(margin));
    const force = (weight * miss) / (1 + surprise(margin) / TAIL);
    const stiffness = force * (margin < 0 ? 1 / (2 - margin) : 1 - miss);
    for (const row of example.axes) {
      downhill[row] += force * slopes[row];
      for (const column of example.axes) curvature[row][column] += stiffness * slopes[row] * slopes[column];
    }
  }
  return { downhill, curvature };
}

export function descend(examples: readonly Weighted[], start: Point, origin: Point, sharpness: number): Point {
  function measure(point: Point): { point: Point; margins: number[]; loss: number } {
    const margins = examples.map(({ example }) => example.read(point, sharpness).margin);
    const pull = point.reduce((sum, position, axis) => sum + (position - origin[axis]) * (position - origin[axis]), 0);
    const losses = margins.map((margin, index) => examples[index].weight * TAIL * log(1 + surprise(margin) / TAIL));
    return { point, margins, loss: losses.reduce((sum, loss) => sum + loss, PULL * pull) };
  }

  let now = measure(start);
  for (let step = 0, damping = 1; step < MOST_STEPS; step++) {
    const { point, margins, loss } = now;
    const { downhill, curvature } = survey(examples, margins, point, origin, sharpness);
    // A param sits this step out if it is pressed against an end of its range, or if no margin answers to it.
    const free = [...point.keys()].filter(
      (axis) => point[axis] !== (downhill[axis] < 0 ? 0 : 1) && curvature[axis][axis] > 2 * PULL,
    );
    for (let tries = 0; tries < MOST_TRIES && now.loss === loss; tries++) {
      const damped = free.map((row) => free.map((column) => curvature[row][column] + (row === column ? damping : 0)));
      const moves = solve(
        damped,
        free.map((axis) => downhill[axis]),
      );
      const next = measure(point.map((position, axis) => clamp(position + (moves[free.indexOf(axis)] ?? 0))));
      if (next.loss < loss) now = next;
      damping *= now === next ? 0.3 : 8;
    }
    if (now.loss > (1 - LEAST_GAIN) * loss) break;
  }
  return now.point;
}
