/** The ground that armies fight on, read from a map. */
import { toSource } from "../../brain/fault.js";
import { readShape } from "../../brain/shape.js";
import { gridFromMap, type MapGrid, type Terrain, type TerrainTable, type TileMap } from "../../formats/index.js";
import type { Shape } from "../../grid/index.js";
import { type TerrainData, terrainSchema } from "./schema.js";
import type { Battlefield } from "./state.js";

/** The movement type of mounted units. */
export const MOUNTED = "mounted";

export interface Site extends Pick<MapGrid, "cellAt"> {
  readonly field: Battlefield;
  readonly map: TileMap;
}

/** A map file seldom says whether squares join at their corners, so `shape` does. */
export function readSite(map: TileMap, shape: Shape, table: TerrainTable): Site {
  const checked = new Map<Terrain, TerrainData>();
  // A map file's own tiles may have these properties too, which no scenario has checked.
  const traitsOf = (terrain: Terrain): TerrainData => {
    const { mountedCost, defence, healing, hazard } = terrain;
    const data = { mountedCost, defence, healing, hazard };
    if (!checked.has(terrain)) checked.set(terrain, readShape(terrainSchema, { ...toSource(data), file: map.file }));
    return checked.get(terrain) as TerrainData;
  };
  const { grid, terrainAt, cellAt } = gridFromMap(map, {
    terrain: table,
    diagonals: shape.startsWith("square") ? shape === "square-8" : undefined,
    movements: { [MOUNTED]: { cost: (terrain) => Math.max(terrain.cost, traitsOf(terrain).mountedCost ?? 0) } },
  });
  const cells = Array.from({ length: grid.size }, (_, cell) => terrainAt(cell));
  const layer = (key: "defence" | "healing" | "hazard"): number[] => cells.map((cell) => traitsOf(cell)[key] ?? 0);
  const sparse = (values: number[]): Map<number, number> => new Map([...values.entries()].filter(([, hp]) => hp > 0));
  const terrain = cells.map(({ name }) => name);
  const field = {
    grid,
    terrain,
    defence: layer("defence"),
    healing: sparse(layer("healing")),
    hazards: sparse(layer("hazard")),
  };
  return { field, map, cellAt };
}
