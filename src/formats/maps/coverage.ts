/**
 * Which cells a shape covers, and which steps between cells it cuts. In axial coordinates the centres of any map's cells
 * are whole numbers, and every step runs along one of three families of lines, so one scan-line pass serves all maps.
 */
import { NO_CELL, type Point } from "../../grid/index.js";
import { refuseIn } from "./files.js";
import { MAP_LIMITS, type MapShape, type TileMap } from "./map.js";
import type { Outline } from "./outlines.js";

/** Two neighbouring cells, each as `y * width + x`, the lower first. */
export type Step = readonly [number, number];

export interface Coverage {
  readonly cells: number[];
  /** The steps that the shape cuts while it covers neither end. */
  readonly steps: Step[];
}

/** Where a shape lies along one line of centres. A line's crossing has no length. */
type Span = readonly [from: number, to: number];

/** Parallel lines through the centres of neighbouring cells. In a point, `y` counts the lines and `x` runs along one. */
interface Lines {
  fromAxial(point: Point): Point;
  toAxial(point: Point): Point;
}

const same = (point: Point): Point => point;
const swap = ({ x, y }: Point): Point => ({ x: y, y: x });
const ROWS: Lines = { fromAxial: same, toAxial: same };
const COLUMNS: Lines = { fromAxial: swap, toAxial: swap };
const SLANTS: Lines = { fromAxial: ({ x, y }) => ({ x: y, y: x + y }), toAxial: ({ x, y }) => ({ x: y - x, y: x }) };

/** A thin shape that is this near to the border of two cells, as a share of a step, lies between them. */
const ON_BORDER = 1 / 8;
/** Counted in cells, as the limit on work is. */
const CROSSING_COST = 16;

function linesOf(shape: MapShape): Lines[] {
  if (shape.startsWith("square")) return [ROWS, COLUMNS];
  return shape.startsWith("hex") ? [ROWS, COLUMNS, SLANTS] : [COLUMNS, SLANTS];
}

/** Measures one map's shapes, and refuses the map if together they would take too long. */
export class ShapeScanner {
  readonly #map: TileMap;
  /** Turns shifted columns into shifted rows, and back. */
  readonly #orient: (point: Point) => Point;
  /** How far each row is moved against the one before: half a cell, or not at all. */
  readonly #slope: number;
  /** 1 if the first row is a shifted one. */
  readonly #even: number;
  #budget: number = MAP_LIMITS.tiles;

  constructor(map: TileMap) {
    this.#map = map;
    this.#orient = map.shape.endsWith("-q") ? swap : same;
    this.#slope = map.shape.startsWith("square") ? 0 : 0.5;
    this.#even = map.shape.includes("even") ? 1 : 0;
  }

  /** A shape covers the cells whose centres it holds. If it holds none, it takes those that it runs through. */
  cover({ points, isClosed }: Outline): Coverage {
    const axial = { points: points.map((point) => this.#toAxial(point)), isClosed };
    const cells: number[] = [];
    const cuts: { step: Step; nearer?: number }[] = [];
    let isThin = true;
    linesOf(this.#map.shape).forEach((lines, family) => {
      const [least, most] = this.#boundsOf(lines);
      for (const [y, spans] of this.#scan(axial, lines, least.y, most.y)) {
        const cellAt = (x: number): number => this.#cellAt(lines.toAxial({ x, y }));
        const wide = spans.filter(([from, to]) => Math.ceil(from) < to);
        isThin &&= wide.length === 0;
        for (const [from, to] of family === 0 ? wide : []) {
          const [first, end] = [Math.max(least.x, Math.ceil(from)), Math.min(most.x + 1, to)];
          this.#spend(end - first);
          for (let x = first; x < end; x++) cells.push(cellAt(x));
        }
        const covered = new Set(wide.flatMap(([from, to]) => [Math.ceil(from), Math.ceil(to) - 1]));
        for (const [from, to] of spans) {
          const after = Math.ceil(from);
          if (after < to || covered.has(after - 1) || covered.has(after)) continue;
          const [a, b] = [cellAt(after - 1), cellAt(after)];
          const pastBorder = (from + to) / 2 - (after - 0.5);
          const nearer = Math.abs(pastBorder) < ON_BORDER ? undefined : pastBorder < 0 ? a : b;
          cuts.push({ step: a < b ? [a, b] : [b, a], nearer });
        }
      }
    });
    const steps: Step[] = [];
    for (const { step, nearer } of cuts) {
      if (isThin && nearer !== undefined) cells.push(nearer);
      else if (!step.includes(NO_CELL)) steps.push(step);
    }
    // A shape that no step meets, such as a pebble, takes the cell that it lies in.
    if (isThin && cuts.length === 0) cells.push(this.#nearestCell(axial.points));
    return { cells: cells.filter((cell) => cell !== NO_CELL), steps };
  }

  /** The spans on each line from `first` to `last` that the outline meets. */
  #scan({ points, isClosed }: Outline, lines: Lines, first: number, last: number): Map<number, Span[]> {
    const corners = points.map(lines.fromAxial).map(({ x, y }) => ({ x: tidy(x), y: tidy(y) }));
    const crossings = new Map<number, number[]>();
    for (let index = isClosed ? 0 : 1; index < corners.length; index++) {
      const [a, b] = [corners.at(index - 1) as Point, corners[index]];
      if (a.y === b.y) continue;
      const start = Math.max(first, Math.ceil(Math.min(a.y, b.y)));
      // A polygon's corner counts for one of its two sides, but a line includes both of its ends.
      const end = Math.min(last, isClosed ? Math.ceil(Math.max(a.y, b.y)) - 1 : Math.max(a.y, b.y));
      this.#spend((end - start + 1) * CROSSING_COST);
      for (let y = start; y <= end; y++) {
        if (!crossings.has(y)) crossings.set(y, []);
        crossings.get(y)?.push(tidy(a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)));
      }
    }
    const toSpans = (places: number[]): Span[] =>
      places
        .sort((a, b) => a - b)
        .flatMap((place, index): Span[] =>
          !isClosed ? [[place, place]] : index % 2 ? [[places[index - 1], place]] : [],
        );
    return new Map([...crossings].map(([y, places]) => [y, toSpans(places)]));
  }

  /** The corners of a box that holds the whole map. */
  #boundsOf(lines: Lines): [Point, Point] {
    const { width, height } = this.#map;
    const corners = [-1, width + 1].flatMap((x) => [-1, height + 1].map((y) => this.#toAxial({ x, y })));
    const [xs, ys] = (["x", "y"] as const).map((axis) => corners.map((corner) => lines.fromAxial(corner)[axis]));
    return [
      { x: Math.floor(Math.min(...xs)), y: Math.floor(Math.min(...ys)) },
      { x: Math.ceil(Math.max(...xs)), y: Math.ceil(Math.max(...ys)) },
    ];
  }

  #toAxial(point: Point): Point {
    const { x, y } = this.#orient(point);
    return { x: x - 0.5 - (y - 0.5 + this.#even) * this.#slope, y: y - 0.5 };
  }

  #cellAt(axial: Point): number {
    const { width, height } = this.#map;
    const { x, y } = this.#orient({ x: axial.x + Math.floor((axial.y + this.#even) * this.#slope), y: axial.y });
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : NO_CELL;
  }

  #nearestCell(points: readonly Point[]): number {
    const mean = (axis: "x" | "y"): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    const middle = { x: mean("x"), y: mean("y") };
    // A staggered map's cells are squares along its columns and slants.
    if (this.#map.shape.startsWith("staggered")) {
      const x = Math.round(middle.x);
      return this.#cellAt({ x, y: Math.round(middle.x + middle.y) - x });
    }
    const y = Math.round(middle.y);
    return this.#cellAt({ x: Math.round(middle.x + (middle.y - y) * this.#slope), y });
  }

  #spend(work: number): void {
    if (work > 0) this.#budget -= work;
    if (this.#budget >= 0) return;
    throw refuseIn(this.#map.file)(`the map is too large: its objects cover more than ${MAP_LIMITS.tiles} cells`);
  }
}

/** Keeps a point that lies on a centre from slipping off it by rounding. */
function tidy(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}
