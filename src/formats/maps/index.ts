export {
  MAP_LIMITS,
  type MapLayer,
  type MapObject,
  type MapShape,
  type Spawn,
  type TileKind,
  type TileMap,
} from "./map.js";
export { gridFromMap, type MapGrid, type MapGridOptions, type MapMovement } from "./map-grid.js";
export { type FetchMapOptions, fetchMap, type MapOptions, type ReadMapOptions, readMap } from "./read.js";
export { type Legend, type LegendEntry, type RowOptions, readRows } from "./rows.js";
export type { Terrain, TerrainTable } from "./terrain.js";
export type { Traits } from "./traits.js";
