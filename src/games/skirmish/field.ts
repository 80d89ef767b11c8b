/** The ground that a skirmish is fought on, read from a map. */

import { showValue } from "../../brain/shape.js";
import { gridFromMap, type MapGrid, type Terrain, type TileMap } from "../../formats/index.js";
import { propertyText } from "../../formats/maps/map.js";
import { createSharedLayer } from "../../grid/index.js";
import { InputError } from "../../index.js";
import { type CoverLevel, createCover, FULL_COVER, HALF_COVER, NO_COVER } from "../../tactics/index.js";
import type { Ruleset } from "./ruleset.js";
import type { Field } from "./state.js";

/** A field, and the way from a map's own columns and rows to its cells. */
export interface Site extends Pick<MapGrid, "cellAt" | "spawns"> {
  readonly field: Field;
  readonly map: TileMap;
}

const COVER_NAMES = new Map<string, CoverLevel>([
  ...["none", "false", "0"].map((name) => [name, NO_COVER] as const),
  ...["half", "true", "1"].map((name) => [name, HALF_COVER] as const),
  ...["full", "2"].map((name) => [name, FULL_COVER] as const),
]);

function refuse(terrain: Terrain, property: string, wanted: string, { file }: TileMap): never {
  const message = `the ${property} of "${terrain.name}" must be ${wanted}, not ${showValue(terrain[property])}`;
  throw new InputError([{ file, message }]);
}

function coverOf(terrain: Terrain, map: TileMap): CoverLevel {
  const { cover, opaque, cost } = terrain;
  if (cover === undefined) return opaque && cost === Infinity ? FULL_COVER : NO_COVER;
  return COVER_NAMES.get(propertyText(cover).toLowerCase()) ?? refuse(terrain, "cover", "none, half or full", map);
}

function hazardOf(terrain: Terrain, map: TileMap): number {
  const damage = typeof terrain.hazard === "object" ? Number.NaN : Number(terrain.hazard);
  return Number.isInteger(damage) && damage >= 0 ? damage : refuse(terrain, "hazard", "a whole number of HP", map);
}

/** A map file seldom says whether squares join at their corners, so `shape` does. */
export function readSite(ruleset: Ruleset, map: TileMap, shape = ruleset.shape): Site {
  const diagonals = shape.startsWith("square") ? shape === "square-8" : undefined;
  const { grid, terrainAt, cellAt, spawns } = gridFromMap(map, { terrain: ruleset.terrain, diagonals });
  const terrains = Array.from({ length: grid.size }, (_, cell) => terrainAt(cell));
  const cover = createCover(grid);
  const harmful: [number, number][] = [];
  terrains.forEach((terrain, cell) => {
    const level = coverOf(terrain, map);
    if (level !== NO_COVER && terrain.cost < Infinity) cover.setGround(cell, level);
    else if (level !== NO_COVER && ruleset.obstaclesGiveCover) cover.setObstacle(cell, level);
    if (terrain.hazard !== undefined) harmful.push([cell, hazardOf(terrain, map)]);
  });
  const hazards = createSharedLayer(grid, { overlap: "max" }).write("map", harmful);
  return { field: { grid, cover, hazards, terrain: terrains.map(({ name }) => name), fires: [] }, map, cellAt, spawns };
}

/** Whether a unit may start on a cell. */
export function isFirmGround({ grid, hazards }: Field, cell: number): boolean {
  return grid.costAt(cell) < Infinity && !hazards.map.get(cell);
}
