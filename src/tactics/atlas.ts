/**
 * What depends on the terrain alone, kept from one decision to the next: sight, ways to walk, shelter and default cover.
 *
 * A grid shares its arrays with its copies until one of them changes. So the atlas holds a copy, and what it knows is
 * still true of any grid that has the very same arrays.
 */
import { type Board, canSee, distanceField, type Grid } from "../grid/index.js";
import { withinStride } from "../grid/stride.js";
import { type Cover, coverFromGrid, NO_COVER } from "./cover.js";
import { type Ground, isGrid } from "./ground.js";

/** Lines of sight are kept in a table of this many entries, each new one replacing whatever had its place. */
const SIGHT_LINES = 1 << 15;
/** Movement that is spent bit by bit can give every decision a budget of its own. */
const MOST_STRIDES = 32;

export class Atlas {
  private grid!: Ground;
  /** Three numbers an entry: the two cells, then twice the edition that it holds for, plus 1 if they see each other. */
  private readonly lines = new Int32Array(3 * SIGHT_LINES);
  private edition = 0;
  private readonly strides = new Map<string, Board>();
  private ownCover: Cover | undefined = undefined;
  private shelter: { cover: Cover; revision: number; fields: Map<string | undefined, Float64Array> } | undefined;

  /** Forgets whatever is not true of `grid`, and tells whether there was any such thing. */
  turnTo(grid: Ground): boolean {
    const known = this.grid;
    let seesAlike = false;
    if (known && isGrid(known) && isGrid(grid)) {
      const { opaque, screened, movers } = known.terrain;
      seesAlike = grid.terrain.opaque === opaque && grid.terrain.screened === screened;
      if (seesAlike && grid.terrain.movers === movers) return false;
    } else if (known && !isGrid(known) && !isGrid(grid)) {
      if (grid.costs === known.costs && grid.outward === known.outward) return false;
    }
    if (!seesAlike) this.edition++;
    this.grid = grid.copy();
    this.ownCover = this.shelter = undefined;
    this.strides.clear();
    return true;
  }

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

  /** The board without the steps that cost more than a whole move. */
  walkable(budget: number, movement: string | undefined): Board {
    const key = `${budget} ${movement}`;
    let board = this.strides.get(key);
    if (!board) {
      if (this.strides.size === MOST_STRIDES) this.strides.clear();
      board = withinStride(this.grid, budget, movement);
      this.strides.set(key, board);
    }
    return board;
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
