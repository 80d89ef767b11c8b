/** Turns a map into a grid to play on. */
import { createGrid, type Grid, type Movement, NO_CELL, type Point, SHAPES } from "../../grid/index.js";
import { refuseIn } from "./files.js";
import { checkSize, type Spawn, type TileMap, toSpawn } from "./map.js";
import { type Projection, projectStaggered } from "./staggered.js";
import { resolveTerrain, type Terrain, type TerrainTable, VOID } from "./terrain.js";

export interface MapMovement extends Omit<Movement, "cost"> {
  /** The cost of entering a terrain. By default, what it costs to walk. */
  readonly cost?: (terrain: Terrain) => number;
}

export interface MapGridOptions extends Omit<Movement, "cost"> {
  /** Overrules both the stock terrain and the file's own properties. */
  readonly terrain?: TerrainTable;
  /** Whether square and isometric cells connect at their corners. By default, as the map's shape says. */
  readonly diagonals?: boolean;
  /** Further movement types, by name. */
  readonly movements?: Readonly<Record<string, MapMovement>>;
}

export interface MapGrid {
  readonly grid: Grid;
  /** Those that lie on the map. */
  readonly spawns: readonly (Spawn & { readonly cell: number })[];
  /** The names in the terrain table that nothing on this map answers to. */
  readonly unmatched: readonly string[];
  /** The map's own, and the properties that were ignored because their values do not fit. */
  readonly warnings: readonly string[];
  /** As the map has it: later changes to the grid do not show here. */
  terrainAt(cell: number): Terrain;
  /** The grid's cell for a column and row of the map, or `NO_CELL`. Only on a staggered map do the two differ. */
  cellAt(x: number, y: number): number;
  /** The inverse of `cellAt`. */
  positionOf(cell: number): Point;
}

export function gridFromMap(map: TileMap, options: MapGridOptions = {}): MapGrid {
  const { terrain: table, diagonals = map.shape === "square-8", movements = {}, ...walking } = options;
  if (map.width === 0) throw refuseIn(map.file)("this map has no tiles");
  const same = (x: number, y: number): Point => ({ x, y });
  const isStaggered = map.shape.startsWith("staggered");
  const projection: Projection = isStaggered
    ? projectStaggered(map)
    : { width: map.width, height: map.height, toGrid: same, toMap: same };
  const { width, height } = projection;
  checkSize(width, height, 1, refuseIn(map.file));
  const cellAt = (x: number, y: number): number => {
    if (x >>> 0 !== x || y >>> 0 !== y || x >= map.width || y >= map.height) return NO_CELL;
    const point = projection.toGrid(x, y);
    return point.y * width + point.x;
  };
  const cellOfIndex = (at: number): number => cellAt(at % map.width, Math.floor(at / map.width));

  const resolved = resolveTerrain(map, table);
  const terrains = [...resolved.terrains, VOID];
  let { indices } = resolved;
  if (isStaggered) {
    indices = new Uint32Array(width * height).fill(terrains.length - 1);
    resolved.indices.forEach((index, at) => {
      indices[cellOfIndex(at)] = index;
    });
  }
  /** Asks once for each terrain, not for each cell. */
  const byCell = <Value>(read: (terrain: Terrain) => Value): ((x: number, y: number) => Value) => {
    const values = terrains.map(read);
    return (x, y) => values[indices[y * width + x]];
  };
  const toMovement = ({ cost, ...rest }: MapMovement): Movement => ({
    ...rest,
    cost: byCell((terrain) => (cost && terrain !== VOID ? cost(terrain) : terrain.cost)),
  });

  const grid = createGrid({
    ...toMovement(walking),
    shape:
      SHAPES.find((shape) => shape === map.shape && shape.startsWith("hex")) ?? (diagonals ? "square-8" : "square-4"),
    width,
    height,
    opaque: byCell(({ opaque }) => opaque),
    elevation: terrains.some(({ elevation }) => elevation !== 0) ? byCell(({ elevation }) => elevation) : undefined,
    movements: Object.fromEntries(Object.entries(movements).map(([name, movement]) => [name, toMovement(movement)])),
  });
  const terrainAt = (cell: number): Terrain => terrains[indices[cell]] ?? VOID;
  if (terrains.some(({ enclosed }) => enclosed)) enclose(grid, terrainAt);
  for (const { step, blocks, opaque } of resolved.barriers) {
    const [from, to] = step.map(cellOfIndex);
    for (const side of grid.sides) {
      if (grid.neighbour(from, side) === to) grid.setEdge(from, side, !blocks ? "curtain" : opaque ? "wall" : "fence");
    }
  }
  return {
    grid,
    spawns: [...map.spawns, ...resolved.cleared.map(toSpawn)]
      .map((spawn) => ({ ...spawn, cell: cellAt(spawn.x, spawn.y) }))
      .filter(({ cell }) => cell !== NO_CELL),
    unmatched: resolved.unmatched,
    warnings: [...map.warnings, ...resolved.warnings],
    terrainAt,
    cellAt,
    positionOf: (cell) => projection.toMap(grid.xOf(cell), grid.yOf(cell)),
  };
}

/** Lets units out of enclosed cells, but not in. */
function enclose(grid: Grid, terrainAt: (cell: number) => Terrain): void {
  for (let cell = 0; cell < grid.size; cell++) {
    if (!terrainAt(cell).enclosed) continue;
    for (const side of grid.sides) {
      const other = grid.neighbour(cell, side);
      if (other !== NO_CELL && !terrainAt(other).enclosed) grid.setEdge(cell, side, "one-way");
    }
  }
}
