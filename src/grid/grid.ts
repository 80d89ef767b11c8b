/**
 * A layout with terrain. For each movement type, every cell holds one bit for each step out of it and one for each
 * step into it, so that searches never look at walls, corners or elevation. A change redoes the bits around it.
 */
import type { Board } from "./board.js";
import { checkAmount, checkCallback, checkCell, checkFinite, refuseName } from "./checks.js";
import { Layout, NO_CELL } from "./layout.js";
import type { Shape } from "./shapes.js";
import { Costs, Ownership, pickMovement, readMovements, type Steps, type StepTable, WALK } from "./steps.js";

export interface Movement {
  /** The cost of entering a cell; `Infinity` blocks it. 1 by default. */
  readonly cost?: (x: number, y: number) => number;
  /** The most that one step may rise. No limit by default. */
  readonly climb?: number;
  /** The most that one step may fall. No limit by default. */
  readonly drop?: number;
  /** Passes over walls, fences and one-way edges, as a flyer does. */
  readonly crossesEdges?: boolean;
}

/** Its own `cost`, `climb` and `drop` describe the default movement type, `walk`. */
export interface GridOptions extends Movement {
  readonly shape: Shape;
  readonly width: number;
  readonly height: number;
  /** Whether a cell blocks sight. None does by default. */
  readonly opaque?: (x: number, y: number) => boolean;
  readonly elevation?: (x: number, y: number) => number;
  /** Further movement types, by name. */
  readonly movements?: Readonly<Record<string, Movement>>;
}

/**
 * What can stand between two cells. A `wall` stops movement and sight, a `fence` only movement and a `curtain` only
 * sight. A `one-way` edge can be crossed in its direction alone; from the far side it is `no-entry`.
 */
export const EDGES = ["open", "no-entry", "one-way", "fence", "curtain", "wall"] as const;
export type Edge = (typeof EDGES)[number];

// For each of EDGES, 1 stops the way out, 2 the way back and 4 sight.
const EDGE_BITS = [0, 1, 2, 3, 4, 7];

// On every shape a cell's neighbours are among the eight that surround it in x and y. These are their slots, by row.
const SLOT_AT = [6, 3, 7, 2, -1, 0, 5, 1, 4];

/** The slot of the step from a cell to its neighbour. */
export function slotBetween({ width }: Layout, cell: number, next: number): number {
  const down = ((next / width) | 0) - ((cell / width) | 0);
  return SLOT_AT[4 + 3 * down + next - cell - down * width];
}

interface Mover extends StepTable, Required<Omit<Movement, "cost">> {}

interface Terrain {
  opaque: Uint8Array;
  elevations: Float64Array;
  /** For each cell, a bit for each direction that cannot be left by, then 8 bits up, one for each not entered by. */
  barred: Uint16Array;
  /** For each cell, a bit for each direction that cannot be seen across. */
  screened: Uint8Array;
  screens: number;
  movers: ReadonlyMap<string, Mover>;
}

export class Grid extends Layout implements Board {
  private readonly ownership = new Ownership();

  /** @internal */
  constructor(
    { shape, width, height }: Layout,
    /** @internal */
    readonly terrain: Terrain,
  ) {
    super(shape, width, height);
  }

  copy(): Grid {
    const copy = new Grid(this, { ...this.terrain });
    this.ownership.share();
    copy.ownership.share();
    return copy;
  }

  costAt(cell: number, movement?: string): number {
    checkCell(this, cell);
    return this.stepTable(movement).costs.values[cell];
  }

  /** Sets the cost for one movement type: `walk`, unless another is named. */
  setCost(cell: number, cost: number, movement = WALK): void {
    const before = this.costAt(cell, movement);
    if (cost === before) return;
    const mover = pickMovement(this.terrain.movers, movement);
    const costs = this.ownership.claim(mover.costs);
    costs.set(cell, cost);
    this.terrain.movers = new Map(this.terrain.movers).set(movement, { ...mover, costs });
    if (before === Infinity || cost === Infinity) this.relinkAround(cell);
  }

  isOpaque(cell: number): boolean {
    checkCell(this, cell);
    return this.terrain.opaque[cell] === 1;
  }

  setOpaque(cell: number, opaque: boolean): void {
    if (this.isOpaque(cell) === opaque) return;
    this.terrain.opaque = this.ownership.claim(this.terrain.opaque);
    this.terrain.opaque[cell] = opaque ? 1 : 0;
  }

  elevationAt(cell: number): number {
    checkCell(this, cell);
    return this.terrain.elevations[cell];
  }

  setElevation(cell: number, elevation: number): void {
    if (this.elevationAt(cell) === elevation) return;
    checkFinite(`The elevation of cell ${cell}`, elevation);
    this.terrain.elevations = this.ownership.claim(this.terrain.elevations);
    this.terrain.elevations[cell] = elevation;
    this.relinkAround(cell);
  }

  edgeAt(cell: number, side: number): Edge {
    checkCell(this, cell);
    checkSide(this, side);
    const { barred, screened } = this.terrain;
    const out = (barred[cell] >> side) & 1;
    const back = (barred[cell] >> (side + 8)) & 1;
    return EDGES[EDGE_BITS.indexOf(out | (back << 1) | (((screened[cell] >> side) & 1) << 2))];
  }

  /** Sets what stands between a cell and its neighbour on one side. It holds for both of them. */
  setEdge(cell: number, side: number, edge: Edge): void {
    checkSide(this, side);
    const other = this.neighbour(cell, side);
    const bits = EDGE_BITS[EDGES.indexOf(edge)] ?? refuseName("An edge", EDGES, edge);
    const { terrain, ownership } = this;
    terrain.barred = ownership.claim(terrain.barred);
    terrain.screened = ownership.claim(terrain.screened);
    terrain.screens += (bits >> 2) - ((terrain.screened[cell] >> side) & 1);
    setBit(terrain.barred, cell, side, bits & 1);
    setBit(terrain.barred, cell, side + 8, bits & 2);
    setBit(terrain.screened, cell, side, bits & 4);
    if (other === NO_CELL) return;
    setBit(terrain.barred, other, this.opposite(side), bits & 2);
    setBit(terrain.barred, other, this.opposite(side) + 8, bits & 1);
    setBit(terrain.screened, other, this.opposite(side), bits & 4);
    this.relinkAround(cell);
  }

  /** @internal */
  stepTable(movement = WALK): StepTable {
    return pickMovement(this.terrain.movers, movement);
  }

  private relinkAround(cell: number): void {
    const movers = new Map<string, Mover>();
    const nearby = this.area(cell, 1);
    for (const [name, { outward, inward, ...rest }] of this.terrain.movers) {
      const mover = {
        ...rest,
        outward: { ...outward, masks: this.ownership.claim(outward.masks) },
        inward: { ...inward, masks: this.ownership.claim(inward.masks) },
      };
      for (const near of nearby) link(this, mover, near);
      movers.set(name, mover);
    }
    this.terrain.movers = movers;
  }
}

/**
 * Links a new board. If it is level, a cell's steps run both ways, and hang only on which of the nine cells around
 * it are open and on whether its row and column are odd. So away from the sides, each pattern is worked out once.
 */
function linkAll(grid: Grid, mover: Mover, level: boolean): void {
  const { width, size } = grid;
  const { values } = mover.costs;
  const { masks } = mover.outward;
  // Above the top and below the bottom there is no value, which counts as shut.
  const open = (cell: number): number => +(values[cell] < Infinity);
  const lastWith = new Int32Array(2048);
  for (let cell = 0, nine = 0, y = 0; cell < size; y++)
    for (let x = 0; x < width; x++, cell++) {
      nine = (nine << 3) | (open(cell + 1 - width) << 2) | (open(cell + 1) << 1) | open(cell + 1 + width);
      const pattern = ((nine << 2) | ((x & 1) << 1) | (y & 1)) & 2047;
      const repeats = level && x > 1 && x < width - 1;
      if (repeats && lastWith[pattern]) masks[cell] = masks[lastWith[pattern]];
      else link(grid, mover, cell);
      if (repeats) lastWith[pattern] = cell;
      if (level) mover.inward.masks[cell] = masks[cell] * open(cell);
    }
}

/** Works out each step from `cell`, and records it at both of its ends. */
function link(grid: Grid, mover: Mover, cell: number): void {
  const { stepQ, stepR } = grid.lattice;
  const { width, directions, terrain } = grid;
  const q = grid.qOf(cell);
  const r = grid.rOf(cell);
  const y = (cell / width) | 0;
  // A unit may walk out of a blocked cell, but fields give such a cell no distance.
  const standable = mover.costs.values[cell] < Infinity;
  for (let direction = 0; direction < directions; direction++) {
    const next = grid.cellAtAxial(q + stepQ[direction], r + stepR[direction]);
    if (next === NO_CELL) continue;
    const down = ((next / width) | 0) - y;
    const right = next - cell - down * width;
    let open = allows(terrain, mover, cell, direction, next);
    if (open && directions === 8 && direction & 1) {
      // A diagonal cuts no corner: both ways round must be open.
      const across = right > 0 ? 0 : 4;
      const along = down > 0 ? 2 : 6;
      open =
        allows(terrain, mover, cell, across, cell + right) &&
        allows(terrain, mover, cell + right, along, next) &&
        allows(terrain, mover, cell, along, next - right) &&
        allows(terrain, mover, next - right, across, next);
    }
    setBit(mover.outward.masks, cell, SLOT_AT[4 + 3 * down + right], open);
    setBit(mover.inward.masks, next, SLOT_AT[4 - 3 * down - right], open && standable);
  }
}

function allows({ elevations, barred }: Terrain, mover: Mover, cell: number, direction: number, next: number): boolean {
  const rise = elevations[next] - elevations[cell];
  if (mover.costs.values[next] === Infinity || rise > mover.climb || -rise > mover.drop) return false;
  return mover.crossesEdges || ((barred[cell] >> direction) & 1) === 0;
}

function checkSide({ sides }: Layout, side: number): void {
  if (!sides.includes(side)) refuseName("The side of a cell", sides, side);
}

function setBit(masks: Uint8Array | Uint16Array, cell: number, bit: number, on: number | boolean): void {
  masks[cell] = on ? masks[cell] | (1 << bit) : masks[cell] & ~(1 << bit);
}

function createMover({ size, width, directions }: Layout, movement: Movement): Mover {
  const { cost = () => 1, climb = Infinity, drop = Infinity, crossesEdges = false } = movement;
  checkAmount("climb", climb);
  checkAmount("drop", drop);
  const costs = Costs.from(
    size,
    (cell) => cost(cell % width, (cell / width) | 0),
    (cell) => `(${cell % width}, ${(cell / width) | 0})`,
  );
  const offsets = Int32Array.of(1, width, -1, -width, width + 1, width - 1, -width - 1, 1 - width);
  const lengths = new Float64Array(8).fill(1).fill(directions === 8 ? Math.SQRT2 : 1, 4);
  const steps = (): Steps => ({ masks: new Uint8Array(size), firsts: new Int32Array(0), offsets, lengths });
  return { costs, outward: steps(), inward: steps(), climb, drop, crossesEdges };
}

/** A square or hex board. The callbacks are read once; to change the terrain later, use the grid's setters. */
export function createGrid(options: GridOptions): Grid {
  const layout = new Layout(options.shape, options.width, options.height);
  const { size, width } = layout;
  checkCallback("opaque", options.opaque);
  checkCallback("elevation", options.elevation);
  const movers = readMovements<Movement, Mover>(options, (movement) => createMover(layout, movement));
  const opaque = new Uint8Array(size);
  const barred = new Uint16Array(size);
  const screened = new Uint8Array(size);
  const elevations = new Float64Array(size);
  for (let cell = 0; cell < size; cell++) {
    const x = cell % width;
    const y = (cell / width) | 0;
    if (options.opaque?.(x, y)) opaque[cell] = 1;
    if (!options.elevation) continue;
    const elevation = options.elevation(x, y);
    if (!Number.isFinite(elevation)) checkFinite(`The elevation of (${x}, ${y})`, elevation);
    elevations[cell] = elevation;
  }
  const grid = new Grid(layout, { opaque, elevations, barred, screened, screens: 0, movers });
  for (const mover of movers.values()) linkAll(grid, mover, !options.elevation);
  return grid;
}
