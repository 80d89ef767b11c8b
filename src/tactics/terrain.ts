/**
 * What depends on the terrain alone, kept from one decision to the next: sight, ways to walk, shelter and default cover.
 *
 * A grid shares its arrays with its copies until one of them changes. So a `Terrain` holds a copy, and what it knows is
 * still true of any grid that has the very same arrays.
 */
import { forSize, withinStride, withSurcharge } from "../grid/derived.js";
import { type Board, canSee, distanceField, type Grid, type Reach } from "../grid/index.js";
import { type Cover, coverFromGrid, NO_COVER } from "./cover.js";
import { type Ground, isGrid } from "./ground.js";
import { BoundedMap, Hash } from "./hash.js";

/** Lines of sight are kept in a table of this many entries, each new one replacing whatever had its place. */
const SIGHT_LINES = 1 << 15;
/** Movement that is spent bit by bit can give every decision a budget of its own. */
const MOST_BOARDS = 32;
const MOST_RANGES = 1024;
const MOST_AREAS = 4096;
/** In all the distance fields of one walker. */
const MOST_FIELD_CELLS = 1 << 21;

const hash = new Hash();
let walkers = 0;

/** The cells that a unit could walk to or through. */
export interface MoveRange {
  readonly reach: Reach;
  /** The cells on which a zone of control would end its move. */
  readonly stops: readonly number[];
  /** On a grid, the axial coordinates of each of the cells. */
  readonly qs: readonly number[];
  readonly rs: readonly number[];
  /** The same for two ranges with the same cells and costs. */
  readonly key: number;
  /** The same only for two that were found on one board among the same blockers. */
  readonly origin: number;
}

/** The board as units of one movement type and size walk it. */
export class Walker {
  readonly id = ++walkers;
  readonly board: Board;
  /** The most steps that a walking cost of 1 can pay for. On a graph, links may be any length. */
  readonly pace: number;
  readonly ranges = new BoundedMap<number, MoveRange>(MOST_RANGES);
  private readonly strides = new BoundedMap<number, Board>(MOST_BOARDS);
  private readonly detours = new BoundedMap<number, Board>(4);
  private readonly fields: BoundedMap<number, Float64Array>;

  constructor(
    grid: Ground,
    readonly movement: string | undefined,
    size: number,
  ) {
    this.board = size === 1 ? grid : forSize(grid as Grid, size, movement);
    this.pace = isGrid(grid) ? Math.min(1 / grid.stepTable(movement).costs.least, Number.MAX_VALUE) : Number.MAX_VALUE;
    this.fields = new BoundedMap(Math.max(MOST_FIELD_CELLS / grid.size, 4));
  }

  /** The board without the steps that cost more than a whole move. */
  within(budget: number): Board {
    return this.strides.get(budget) ?? this.strides.keep(budget, withinStride(this.board, budget, this.movement));
  }

  /** The same, with a further cost for entering some cells. */
  surcharged(budget: number, surcharges: ReadonlyMap<number, number>): Board {
    hash.begin().add(budget);
    for (const [cell, cost] of surcharges) hash.addWhole(cell).add(cost);
    const { key } = hash;
    const make = (): Board => withSurcharge(this.within(budget), (cell) => surcharges.get(cell) ?? 0, this.movement);
    return this.detours.get(key) ?? this.detours.keep(key, make());
  }

  /** By cell, the cost of walking to the nearest of `goals`. */
  fieldTo(goals: readonly number[], budget: number): Float64Array {
    const board = this.within(budget);
    hash.begin().add(board === this.board ? -1 : budget);
    for (const goal of goals) hash.addWhole(goal);
    // A map finds a small whole number much faster than a hash.
    const key = goals.length === 1 && board === this.board ? -1 - goals[0] : hash.key;
    return this.fields.get(key) ?? this.fields.keep(key, distanceField(board, goals, { movement: this.movement }));
  }
}

export class Terrain {
  private readonly walkers: Map<string | undefined, Walker>[] = [];
  private readonly areas: BoundedMap<number, readonly number[]>[] = [];
  private usual: Walker | undefined = undefined;
  private ownCover: Cover | undefined = undefined;
  private shelter: { cover: Cover; revision: number; fields: Map<string | undefined, Float64Array> } | undefined;

  constructor(
    readonly grid: Ground,
    /** The same for two terrains that have the same sight and heights. */
    readonly edition: number,
    /** Three numbers an entry: the two cells, then twice the edition that it holds for, plus 1 if they see each other. */
    private readonly lines: Int32Array,
  ) {}

  /** By a grid's own sight. */
  sees(a: number, b: number): boolean {
    const { lines, edition } = this;
    // Neighbouring values of `b` share a cache line.
    const at = 3 * (((Math.imul(a, 0x9e3779b9) >>> 17) + b + (b >> 8) * 41) & (SIGHT_LINES - 1));
    if (lines[at] !== a || lines[at + 1] !== b || lines[at + 2] >> 1 !== edition) {
      lines[at + 2] = 2 * edition + (canSee(this.grid as Grid, a, b) ? 1 : 0);
      lines[at] = a;
      lines[at + 1] = b;
    }
    return (lines[at + 2] & 1) === 1;
  }

  /** The cells within so many steps of a cell. Small areas are kept. */
  area(cell: number, steps: number): readonly number[] {
    if (steps !== 0 && steps !== 1 && steps !== 2) return this.grid.area(cell, steps);
    this.areas[steps] ??= new BoundedMap(MOST_AREAS);
    return this.areas[steps].get(cell) ?? this.areas[steps].keep(cell, this.grid.area(cell, steps));
  }

  walker(movement: string | undefined, size: number): Walker {
    if (size === 1 && movement === undefined) {
      this.usual ??= new Walker(this.grid, movement, size);
      return this.usual;
    }
    this.walkers[size] ??= new Map();
    let walker = this.walkers[size].get(movement);
    if (!walker) {
      walker = new Walker(this.grid, movement, size);
      this.walkers[size].set(movement, walker);
    }
    return walker;
  }

  defaultCover(): Cover {
    this.ownCover ??= coverFromGrid(this.grid);
    return this.ownCover;
  }

  /** By cell, the cost of walking to the nearest one with cover. */
  shelterField(cover: Cover, movement: string | undefined): Float64Array {
    if (this.shelter?.cover !== cover || this.shelter.revision !== cover.revision)
      this.shelter = { cover, revision: cover.revision, fields: new Map() };
    let field = this.shelter.fields.get(movement);
    if (!field) {
      const { grid } = this;
      const goals: number[] = [];
      for (let cell = 0; cell < grid.size; cell++) {
        if (cover.bestAt(cell) !== NO_COVER && grid.costAt(cell, movement) < Infinity) goals.push(cell);
      }
      field = distanceField(grid, goals, { movement });
      this.shelter.fields.set(movement, field);
    }
    return field;
  }
}

function looksAlike(a: Ground, b: Ground): boolean {
  if (!isGrid(a) || !isGrid(b)) return false;
  const { opaque, screened, elevations } = a.terrain;
  return b.terrain.opaque === opaque && b.terrain.screened === screened && b.terrain.elevations === elevations;
}

/** What any change to a board's costs replaces. */
function costsOf(grid: Ground): object {
  return isGrid(grid) ? grid.terrain.movers : grid.costs;
}

function isAlike(known: Ground, grid: Ground): boolean {
  if (costsOf(known) !== costsOf(grid)) return false;
  return isGrid(known) || isGrid(grid) ? looksAlike(known, grid) : known.outward === grid.outward;
}

/** Finds the `Terrain` of a board. A search goes back and forth between boards, so each is kept while it is in use. */
export class Terrains {
  private readonly known = new WeakMap<object, Terrain>();
  private readonly lines = new Int32Array(3 * SIGHT_LINES);
  private latest: Terrain | undefined = undefined;
  private editions = 0;

  of(grid: Ground): Terrain {
    const { latest } = this;
    if (latest !== undefined && isAlike(latest.grid, grid)) return latest;
    let terrain = this.known.get(costsOf(grid));
    if (!terrain || !isAlike(terrain.grid, grid)) {
      const edition = latest && looksAlike(latest.grid, grid) ? latest.edition : ++this.editions;
      terrain = new Terrain(grid.copy(), edition, this.lines);
      this.known.set(costsOf(grid), terrain);
    }
    this.latest = terrain;
    return terrain;
  }
}
