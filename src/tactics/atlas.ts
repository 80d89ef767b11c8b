/**
 * What depends on the terrain alone, kept from one decision to the next: sight, the way to shelter and default cover.
 *
 * A grid shares its arrays with its copies until one of them changes. So the atlas holds a copy, and what it knows is
 * still true of any grid that has the very same arrays.
 */
import { canSee, distanceField, type Grid } from "../grid/index.js";
import { type Cover, coverFromGrid, NO_COVER } from "./cover.js";

/** Lines of sight are kept in a table of this many entries, each new one replacing whatever had its place. */
const SIGHT_LINES = 1 << 15;
const NO_CELLS: readonly number[] = [];

export class Atlas {
  private grid!: Grid;
  /** Three numbers an entry: the two cells, then twice the edition that it holds for, plus 1 if they see each other. */
  private readonly lines = new Int32Array(3 * SIGHT_LINES);
  private edition = 0;
  private readonly dearCells = new Map<string, readonly number[]>();
  private ownCover: Cover | undefined = undefined;
  private shelter: { cover: Cover; revision: number; fields: Map<string | undefined, Float64Array> } | undefined;

  /** Forgets whatever is not true of `grid`, and tells whether there was any such thing. */
  turnTo(grid: Grid): boolean {
    if (!grid?.lattice)
      throw new TypeError('A tactics game\'s "grid" must come from createGrid: shots and cover need squares or hexes.');
    const known = this.grid?.terrain;
    const { opaque, screened, movers } = grid.terrain;
    const seesAlike = known?.opaque === opaque && known.screened === screened;
    if (seesAlike && known.movers === movers) return false;
    if (!seesAlike) this.edition++;
    this.grid = grid.copy();
    this.ownCover = this.shelter = undefined;
    this.dearCells.clear();
    return true;
  }

  sees(a: number, b: number): boolean {
    const { lines, edition } = this;
    // Neighbouring values of `b` share a cache line.
    const at = 3 * (((Math.imul(a, 0x9e3779b9) >>> 17) + b + (b >> 8) * 41) & (SIGHT_LINES - 1));
    if (lines[at] !== a || lines[at + 1] !== b || lines[at + 2] >> 1 !== edition) {
      lines[at + 2] = 2 * edition + (canSee(this.grid, a, b) ? 1 : 0);
      lines[at] = a;
      lines[at + 1] = b;
    }
    return (lines[at + 2] & 1) === 1;
  }

  /** The cells that cost more to enter than a whole move. They are as good as walls to such a unit. */
  dearerThan(budget: number, movement: string | undefined): readonly number[] {
    const { values, most } = this.grid.waysOf(movement).costs;
    if (most <= budget) return NO_CELLS;
    const key = `${budget} ${movement}`;
    const cells =
      this.dearCells.get(key) ?? [...values.keys()].filter((cell) => values[cell] > budget && values[cell] < Infinity);
    this.dearCells.set(key, cells);
    return cells;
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
