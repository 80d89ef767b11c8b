/** `turnwise/grid`: boards, movement, sight and influence maps. It needs no brain. */
export type { Board, Cells, Point } from "./board.js";
export { add, type CombineOptions, multiply, weightedMean } from "./combine.js";
export { createGraph, type Graph, type GraphOptions, type Link } from "./graph.js";
export { createGrid, type Edge, type Grid, type GridOptions, type Movement } from "./grid.js";
export {
  createInfluence,
  type InfluenceMap,
  type RankedCell,
  rangeLayer,
  type SpreadOptions,
  type StampOptions,
} from "./influence.js";
export { type Cube, NO_CELL } from "./layout.js";
export {
  distanceField,
  distancesWithin,
  type FieldOptions,
  findPath,
  type MoveOptions,
  movementRange,
  type PathOptions,
  type RangeOptions,
} from "./movement.js";
export { Reach } from "./reach.js";
export type { Path } from "./search.js";
export { SHAPES, type Shape } from "./shapes.js";
export { createSharedLayer, type SharedLayer, type SharedLayerOptions } from "./shared-layer.js";
export { canSee, fieldOfView, type ViewOptions } from "./sight.js";
