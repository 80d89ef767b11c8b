/** The geometry of a grid: coordinates, distances, directions, lines, rings and areas. It knows no terrain. */
import type { Point } from "./board.js";
import { checkAmount, checkCell, checkFinite, checkIndex, MAX_CELLS, refuse } from "./checks.js";
import { HEX_ROW, LATTICES, type Lattice, SHAPES, type Shape } from "./shapes.js";

/** Cube coordinates. The first two alone are the axial ones. */
export interface Cube {
  readonly q: number;
  readonly r: number;
  readonly s: number;
}

/** What look-ups give for a place that is off the board. */
export const NO_CELL = -1;

function checkDirection({ directions }: Layout, direction: number): void {
  checkIndex("A direction on this grid", direction, directions);
}

export class Layout {
  readonly size: number;
  /** Directions are the whole numbers below this, clockwise from east (on flat-topped hexes, from south-east). */
  readonly directions: number;
  /** The directions that cross an edge: all but the diagonals of `square-8`. */
  readonly sides: readonly number[];
  /** @internal */
  readonly lattice: Lattice;

  constructor(
    readonly shape: Shape,
    readonly width: number,
    readonly height: number,
  ) {
    this.lattice =
      LATTICES[SHAPES.indexOf(shape)] ??
      refuse("A grid's shape", `one of ${SHAPES.join(", ")} (for a staggered map, use gridFromMap)`, shape);
    if (!Number.isInteger(width) || width < 1) refuse("A grid's width", "a whole number of 1 or more", width);
    if (!Number.isInteger(height) || height < 1) refuse("A grid's height", "a whole number of 1 or more", height);
    this.size = width * height;
    if (this.size > MAX_CELLS) refuse(`The size of a ${width} × ${height} grid`, `at most ${MAX_CELLS}`, this.size);
    this.directions = this.lattice.stepQ.length;
    this.sides = this.lattice.sides;
  }

  contains(x: number, y: number): boolean {
    return x >>> 0 === x && y >>> 0 === y && x < this.width && y < this.height;
  }

  /** The cell in column `x` of row `y`. Throws if there is none. */
  cellAt(x: number, y: number): number {
    if (!this.contains(x, y)) throw new RangeError(`(${x}, ${y}) is not on this ${this.width} × ${this.height} grid.`);
    return y * this.width + x;
  }

  xOf(cell: number): number {
    checkCell(this, cell);
    return cell % this.width;
  }

  yOf(cell: number): number {
    checkCell(this, cell);
    return (cell / this.width) | 0;
  }

  cubeOf(cell: number): Cube {
    checkCell(this, cell);
    const q = this.qOf(cell);
    const r = this.rOf(cell);
    return { q, r, s: 0 - q - r };
  }

  /** The cell at these axial (or cube) coordinates, or `NO_CELL`. */
  cellAtAxial(q: number, r: number): number {
    const { rowShear, columnShear, even } = this.lattice;
    const x = q + (((r + even) >> 1) & rowShear);
    const y = r + (((q + even) >> 1) & columnShear);
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? y * this.width + x : NO_CELL;
  }

  /** A cell's centre in pixels, where cell 0 is at (0, 0) and the centres across an edge are `spacing` apart. */
  centreOf(cell: number, spacing = 1): Point {
    const { q, r } = this.cubeOf(cell);
    if (this.lattice.rowShear) return { x: (q + r / 2) * spacing, y: r * HEX_ROW * spacing };
    if (this.lattice.columnShear) return { x: q * HEX_ROW * spacing, y: (r + q / 2) * spacing };
    return { x: q * spacing, y: r * spacing };
  }

  /** The cell under a pixel, or `NO_CELL`: the inverse of `centreOf`. */
  cellAtPixel({ x, y }: Point, spacing = 1): number {
    const { rowShear, columnShear } = this.lattice;
    let q = x / spacing / (columnShear ? HEX_ROW : 1);
    let r = y / spacing / (rowShear ? HEX_ROW : 1);
    checkFinite("A pixel's position over the spacing", q + r);
    if (rowShear) q -= r / 2;
    if (columnShear) r -= q / 2;
    const [nearQ, nearR, nearSum] = [q, r, q + r].map(Math.round);
    const [offQ, offR, offSum] = [q - nearQ, r - nearR, q + r - nearSum].map(Math.abs);
    // Of a hex's three coordinates, the one that rounding moved most follows from the other two.
    if (this.directions !== 6 || offSum >= Math.max(offQ, offR)) return this.cellAtAxial(nearQ, nearR);
    return offQ > offR ? this.cellAtAxial(nearSum - nearR, nearR) : this.cellAtAxial(nearQ, nearSum - nearQ);
  }

  /** The number of steps between two cells on an empty board. */
  distance(a: number, b: number): number {
    checkCell(this, a);
    checkCell(this, b);
    return this.stepsOver(this.qOf(b) - this.qOf(a), this.rOf(b) - this.rOf(a));
  }

  /** The next cell in a direction, or `NO_CELL`. */
  neighbour(cell: number, direction: number): number {
    checkCell(this, cell);
    checkDirection(this, direction);
    const { stepQ, stepR } = this.lattice;
    return this.cellAtAxial(this.qOf(cell) + stepQ[direction], this.rOf(cell) + stepR[direction]);
  }

  neighbours(cell: number): number[] {
    return this.lattice.stepQ.map((_, direction) => this.neighbour(cell, direction)).filter((next) => next >= 0);
  }

  opposite(direction: number): number {
    checkDirection(this, direction);
    return (direction + (this.directions >> 1)) % this.directions;
  }

  /**
   * How squarely one side of `cell` faces `other`, as a cosine: 1 straight on, exactly 0 from the flank (or from the
   * cell itself), and negative from behind. Cover on that side helps where this is positive.
   */
  facing(cell: number, direction: number, other: number): number {
    checkCell(this, cell);
    checkCell(this, other);
    checkDirection(this, direction);
    if (cell === other) return 0;
    const q = this.qOf(other) - this.qOf(cell);
    const r = this.rOf(other) - this.rOf(cell);
    const stepQ = this.lattice.stepQ[direction];
    const stepR = this.lattice.stepR[direction];
    return this.dot(q, r, stepQ, stepR) / Math.sqrt(this.dot(q, r, q, r) * this.dot(stepQ, stepR, stepQ, stepR)) + 0;
  }

  /** The straightest run of neighbours from `a` to `b`, both included. The way back has the same cells. */
  line(a: number, b: number): number[] {
    const steps = this.distance(a, b);
    if (a > b) return this.line(b, a).reverse();
    const cells = [a];
    const end = this.centreOf(b);
    const start = this.centreOf(a);
    const strayOf = (cell: number): number => {
      const { x, y } = this.centreOf(cell);
      return Math.abs((x - start.x) * (end.y - start.y) - (y - start.y) * (end.x - start.x));
    };
    for (let left = steps - 1; left >= 0; left--) {
      const nearer = this.neighbours(cells[cells.length - 1]).filter((next) => this.distance(next, b) === left);
      cells.push(nearer.reduce((best, next) => (strayOf(next) < strayOf(best) - 1e-6 ? next : best)));
    }
    return cells;
  }

  /** The cells at most `radius` steps from `centre`, in ascending order. */
  area(centre: number, radius: number): number[] {
    return this.band(centre, 0, radius);
  }

  /** The cells exactly `radius` steps from `centre`, in ascending order. */
  ring(centre: number, radius: number): number[] {
    return this.band(centre, radius, radius);
  }

  /** @internal */
  shortestWalk(a: number, b: number): number {
    const q = this.qOf(b) - this.qOf(a);
    const r = this.rOf(b) - this.rOf(a);
    const diagonals = this.directions === 8 ? Math.min(Math.abs(q), Math.abs(r)) : 0;
    return this.stepsOver(q, r) + diagonals * (Math.SQRT2 - 1);
  }

  /** @internal */
  qOf(cell: number): number {
    const y = (cell / this.width) | 0;
    return cell - y * this.width - (((y + this.lattice.even) >> 1) & this.lattice.rowShear);
  }

  /** @internal */
  rOf(cell: number): number {
    const y = (cell / this.width) | 0;
    return y - (((cell - y * this.width + this.lattice.even) >> 1) & this.lattice.columnShear);
  }

  /** @internal The number of steps in an axial offset. */
  stepsOver(q: number, r: number): number {
    const sum = Math.abs(q) + Math.abs(r);
    if (this.directions === 4) return sum;
    return this.directions === 6 ? (sum + Math.abs(q + r)) >> 1 : Math.max(Math.abs(q), Math.abs(r));
  }

  /** The dot product of two axial offsets, exactly: a hex's axes are 60° apart. */
  private dot(q1: number, r1: number, q2: number, r2: number): number {
    return q1 * q2 + r1 * r2 + (this.directions === 6 ? (q1 * r2 + r1 * q2) / 2 : 0);
  }

  private band(centre: number, inner: number, outer: number): number[] {
    checkAmount("A radius", outer);
    const { width, height } = this;
    const centreX = this.xOf(centre);
    const centreY = this.yOf(centre);
    const q = this.qOf(centre);
    const r = this.rOf(centre);
    const reach = Math.floor(outer);
    const cells: number[] = [];
    for (let y = Math.max(0, centreY - reach); y < height && y <= centreY + reach; y++) {
      for (let x = Math.max(0, centreX - reach); x < width && x <= centreX + reach; x++) {
        const cell = y * width + x;
        const steps = this.stepsOver(this.qOf(cell) - q, this.rOf(cell) - r);
        if (steps >= inner && steps <= outer) cells.push(cell);
      }
    }
    return cells;
  }
}
