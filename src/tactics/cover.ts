/** The registry of cover. Cover has a direction: it helps only against shots from the side that it stands on. */
import { checkCell, refuse } from "../grid/checks.js";
import { NO_CELL } from "../grid/index.js";
import { type Compass, compassOf, type Ground, isGrid } from "./ground.js";

export const NO_COVER = 0;
export const HALF_COVER = 1;
export const FULL_COVER = 2;
export type CoverLevel = typeof NO_COVER | typeof HALF_COVER | typeof FULL_COVER;

// A cell's record: what stands in it, its ground, the best that it offers, then its edges and what each side comes to.
const [OBSTACLE, GROUND, BEST, EDGES, SIDES, RECORD] = [0, 1, 2, 3, 11, 19];

export class Cover {
  /** @internal Counts the changes, for caches. */
  revision = 0;

  /** @internal */
  constructor(
    private readonly grid: Compass,
    private readonly records = new Uint8Array(grid.size * RECORD),
  ) {}

  /** Something that fills a cell, such as a crate, and shields the cells around it. `NO_COVER` destroys it. */
  setObstacle(cell: number, level: CoverLevel): this {
    const { grid } = this;
    if (!("lattice" in grid)) throw new TypeError("A graph has no cells for an obstacle to fill. Use setEdge.");
    this.write(cell, OBSTACLE, level);
    for (const side of grid.sides) {
      const across = grid.neighbour(cell, side);
      if (across !== NO_CELL) this.refresh(across);
    }
    return this;
  }

  /** A thin wall on one side of a cell. It shields the cell across it too. */
  setEdge(cell: number, side: number, level: CoverLevel): this {
    const { grid } = this;
    if (!grid.sides.includes(side)) refuse("The side of a cell", `one of ${grid.sides.join(", ")}`, side);
    const across = grid.neighbour(cell, side);
    this.write(cell, EDGES + side, level);
    if (across !== NO_CELL) this.write(across, EDGES + grid.opposite(side), level);
    return this;
  }

  /** Ground that shields from every side, such as forest. */
  setGround(cell: number, level: CoverLevel): this {
    this.write(cell, GROUND, level);
    return this;
  }

  obstacleAt(cell: number): CoverLevel {
    return this.records[cell * RECORD + OBSTACLE] as CoverLevel;
  }

  /** The best cover that a cell has on any side. */
  bestAt(cell: number): CoverLevel {
    return this.records[cell * RECORD + BEST] as CoverLevel;
  }

  /** @internal A number that is the same for two cells only if their cover is the same on every side. */
  patternAt(cell: number): number {
    const { records } = this;
    const at = cell * RECORD;
    if (records[at + BEST] === NO_COVER) return 0;
    let pattern = records[at + GROUND];
    for (let side = 0; side < 8; side++) pattern = 4 * pattern + records[at + SIDES + side];
    return pattern;
  }

  /** The cover that a unit in `cell` has against a shot from `from`. */
  against(cell: number, from: number): CoverLevel {
    const { records, grid } = this;
    const at = cell * RECORD;
    let level = records[at + GROUND];
    for (let side = 0; side < grid.directions && level < records[at + BEST]; side++) {
      if (records[at + SIDES + side] > level && grid.facing(cell, side, from) > 0) level = records[at + SIDES + side];
    }
    return level as CoverLevel;
  }

  /** How squarely a cell's cover stands between it and `from`: 1 straight on, falling to 0 at the flank. */
  facing(cell: number, from: number): number {
    const { records, grid } = this;
    const at = cell * RECORD;
    let best = records[at + GROUND] === NO_COVER ? 0 : 1;
    for (const side of grid.sides) {
      if (records[at + SIDES + side] !== NO_COVER) best = Math.max(best, grid.facing(cell, side, from));
    }
    return best;
  }

  copy(): Cover {
    return new Cover(this.grid, this.records.slice());
  }

  private write(cell: number, field: number, level: CoverLevel): void {
    checkCell(this.grid, cell);
    if (level !== NO_COVER && level !== HALF_COVER && level !== FULL_COVER)
      refuse("A level of cover", "NO_COVER, HALF_COVER or FULL_COVER", level);
    this.records[cell * RECORD + field] = level;
    this.revision++;
    this.refresh(cell);
  }

  private refresh(cell: number): void {
    const { records, grid } = this;
    const at = cell * RECORD;
    records[at + BEST] = records[at + GROUND];
    for (const side of grid.sides) {
      const across = grid.neighbour(cell, side);
      const level = Math.max(records[at + EDGES + side], across === NO_CELL ? NO_COVER : this.obstacleAt(across));
      records[at + SIDES + side] = level;
      records[at + BEST] = Math.max(records[at + BEST], level);
    }
  }
}

/** An empty registry. */
export function createCover(grid: Ground): Cover {
  return new Cover(compassOf(grid));
}

/** A registry with full cover from the grid's solid cells and walls, and half cover from its fences. A graph has none. */
export function coverFromGrid(grid: Ground): Cover {
  const cover = createCover(grid);
  if (!isGrid(grid)) return cover;
  for (let cell = 0; cell < grid.size; cell++) {
    if (grid.isOpaque(cell) && grid.costAt(cell) === Infinity) cover.setObstacle(cell, FULL_COVER);
    for (const side of grid.sides) {
      const edge = grid.edgeAt(cell, side);
      if (edge === "wall" || edge === "fence") cover.setEdge(cell, side, edge === "wall" ? FULL_COVER : HALF_COVER);
    }
  }
  return cover;
}
