/** Where cells lie in the drawing, in which neighbours' centres are `UNIT` apart. */
import { computed } from "@preact/signals";
import { createGrid, type Grid, type Point, type Shape } from "turnwise/grid";
import { moment } from "../scene/timeline.js";

export const UNIT = 40;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const size = computed(() => {
  const { shape = "square-4", width = 1, height = 1 } = moment.value?.board ?? {};
  return `${shape} ${width} ${height}`;
});

/** The board's layout, without its terrain. */
export const layout = computed((): Grid => {
  const [shape, width, height] = size.value.split(" ");
  return createGrid({ shape: shape as Shape, width: Number(width), height: Number(height) });
});

export const centreOf = (cell: number): Point => layout.value.centreOf(cell, UNIT);
export const pair = ({ x, y }: Point): string => `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`;

/** A cell's corners about its centre, drawn in a little to leave a seam. */
const corners = computed((): string => {
  const { shape } = layout.value;
  const [count, firstAngle] = shape.startsWith("square") ? [4, 45] : [6, shape.endsWith("-r") ? 30 : 0];
  const radius = (UNIT / 2 - 0.75) / Math.cos(Math.PI / count);
  const points = Array.from({ length: count + 1 }, (_, index) => {
    const angle = ((firstAngle + (index * 360) / count) * Math.PI) / 180;
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  const steps = points.slice(1).map(({ x, y }, index) => pair({ x: x - points[index].x, y: y - points[index].y }));
  return `m${pair(points[0])}l${steps.join(" ")}z`;
});

/** One SVG path with `figure`, by default the cell's outline, drawn from the centre of each cell. */
export function stamp(cells: readonly number[], figure = corners.value): string {
  return cells.map((cell) => `M${pair(centreOf(cell))}${figure}`).join("");
}

export function boxAround(cells: readonly number[], margin: number): Box {
  const centres = cells.map(centreOf);
  const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

export const wholeBoard = computed((): Box => {
  const { width, size: count } = layout.value;
  const atCorners = [0, 1, width - 1, width, 2 * width - 1, count - width, count - width - 1, count - 2, count - 1];
  return boxAround(
    atCorners.filter((cell) => cell >= 0 && cell < count),
    UNIT * 0.75,
  );
});
