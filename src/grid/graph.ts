/** A board with no grid: points in two or three dimensions, joined by links. A cell is the index of a point. */
import type { Board, Point } from "./board.js";
import { checkAmount, checkCell, checkFinite, checkIndex, MAX_CELLS, refuse } from "./checks.js";
import { Costs, Ownership, pickMovement, readMovements, type Steps, type StepTable, slotsOf, WALK } from "./steps.js";

export interface Link {
  readonly from: number;
  readonly to: number;
  /** The straight-line distance by default. A teleporter may be shorter, and `Infinity` is a shut door. */
  readonly length?: number;
  readonly oneWay?: boolean;
}

export interface GraphOptions {
  readonly points: readonly Point[];
  /** A pair of cells is a two-way link of the default length. */
  readonly links: readonly (Link | readonly [from: number, to: number])[];
  /** Multiplies the length of each link into a cell; `Infinity` blocks it. 1 by default. */
  readonly cost?: (cell: number) => number;
  /** Further movement types, by name. */
  readonly movements?: Readonly<Record<string, Pick<GraphOptions, "cost">>>;
}

type Arc = readonly [from: number, to: number, length: number];

function straightLine(a: Point, b: Point): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = (a.z ?? 0) - (b.z ?? 0);
  return Math.sqrt(x * x + y * y + z * z);
}

function stepsOf(size: number, arcs: Arc[]): Steps {
  const sorted = [...arcs].sort((a, b) => a[0] - b[0]);
  const firsts = new Int32Array(size + 1);
  for (const [from] of sorted) firsts[from + 1]++;
  for (let cell = 0; cell < size; cell++) firsts[cell + 1] += firsts[cell];
  const offsets = Int32Array.from(sorted, ([from, to]) => to - from);
  return { masks: new Uint8Array(0), firsts, offsets, lengths: Float64Array.from(sorted, (arc) => arc[2]) };
}

function shortcutOf(points: readonly Point[], steps: Steps): number {
  let least = 1;
  for (let cell = 0; cell < points.length; cell++) {
    for (const slot of slotsOf(steps.firsts, cell)) {
      const ratio = steps.lengths[slot] / straightLine(points[cell], points[cell + steps.offsets[slot]]);
      if (ratio < least) least = ratio;
    }
  }
  return least;
}

export class Graph implements Board {
  readonly size: number;
  private readonly ownership = new Ownership();

  /** @internal */
  constructor(
    private readonly points: readonly Point[],
    /** @internal */
    public costs: ReadonlyMap<string, Costs>,
    /** @internal */
    public outward: Steps,
    private inward: Steps,
    /** The least ratio of a link's length to its straight line, which keeps A*'s estimate a lower bound. */
    private shortcut: number,
  ) {
    this.size = points.length;
  }

  copy(): Graph {
    const copy = new Graph(this.points, this.costs, this.outward, this.inward, this.shortcut);
    this.ownership.share();
    copy.ownership.share();
    return copy;
  }

  centreOf(cell: number): Point {
    checkCell(this, cell);
    return this.points[cell];
  }

  /** The cell whose point is nearest; of two equals, the lower. */
  nearest(point: Point): number {
    const gaps = this.points.map((other) => straightLine(other, point));
    checkFinite("The distance to a point", gaps[0]);
    return gaps.reduce((best, gap, cell) => (gap < gaps[best] ? cell : best), 0);
  }

  distance(a: number, b: number): number {
    return straightLine(this.centreOf(a), this.centreOf(b));
  }

  area(centre: number, radius: number): number[] {
    checkAmount("A radius", radius);
    return [...this.points.keys()].filter((cell) => this.distance(centre, cell) <= radius);
  }

  /** The cells that a link leads to from this one. */
  neighbours(cell: number): number[] {
    checkCell(this, cell);
    return [...new Set(slotsOf(this.outward.firsts, cell).map((slot) => cell + this.outward.offsets[slot]))];
  }

  costAt(cell: number, movement = WALK): number {
    checkCell(this, cell);
    return pickMovement(this.costs, movement).values[cell];
  }

  setCost(cell: number, cost: number, movement = WALK): void {
    if (this.costAt(cell, movement) === cost) return;
    const costs = this.ownership.claim(pickMovement(this.costs, movement));
    costs.set(cell, cost);
    this.costs = new Map(this.costs).set(movement, costs);
  }

  /** Changes the length of the links between two cells, in whichever ways they run. `Infinity` shuts them. */
  setLength(a: number, b: number, length = this.distance(a, b)): void {
    checkAmount("The length of a link", length);
    if (!this.neighbours(a).includes(b) && !this.neighbours(b).includes(a)) {
      throw new RangeError(`No link joins cells ${a} and ${b}.`);
    }
    [this.outward, this.inward] = [this.outward, this.inward].map((steps) => {
      const lengths = this.ownership.claim(steps.lengths);
      for (const from of [a, b]) {
        for (const slot of slotsOf(steps.firsts, from))
          if (from + steps.offsets[slot] === a + b - from) lengths[slot] = length;
      }
      return { ...steps, lengths };
    });
    if (this.shortcut < 1 || length < this.distance(a, b)) this.shortcut = shortcutOf(this.points, this.outward);
  }

  /** @internal */
  stepTable(movement = WALK): StepTable {
    return { costs: pickMovement(this.costs, movement), outward: this.outward, inward: this.inward };
  }

  /** @internal */
  shortestWalk(a: number, b: number): number {
    return this.shortcut * straightLine(this.points[a], this.points[b]);
  }
}

export function createGraph(options: GraphOptions): Graph {
  const size = options.points.length;
  if (!(size >= 1 && size <= MAX_CELLS)) refuse("The number of points", `from 1 to ${MAX_CELLS}`, size);
  const points = options.points.map(({ x, y, z = 0 }, cell) => {
    for (const value of [x, y, z]) checkFinite(`Each coordinate of point ${cell}`, value);
    return Object.freeze({ x, y, z });
  });
  const arcs: Arc[] = [];
  for (const [index, given] of options.links.entries()) {
    const link: Link = "from" in given ? given : { from: given[0], to: given[1] };
    for (const end of [link.from, link.to]) checkIndex(`Each end of link ${index}`, end, size);
    const { from, to, length = straightLine(points[from], points[to]) } = link;
    checkAmount(`The length of link ${index}`, length);
    arcs.push([from, to, length]);
    if (!link.oneWay) arcs.push([to, from, length]);
  }
  const costs = readMovements<Pick<GraphOptions, "cost">, Costs>(options, ({ cost = () => 1 }) =>
    Costs.from(size, cost, (cell) => `point ${cell}`),
  );
  const reversed = arcs.map(([from, to, length]): Arc => [to, from, length]);
  const outward = stepsOf(size, arcs);
  return new Graph(points, costs, outward, stepsOf(size, reversed), shortcutOf(points, outward));
}
