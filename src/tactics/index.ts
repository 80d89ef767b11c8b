/** `turnwise/tactics`: where to stand and whom to shoot, for a game's own units on a grid or a graph. */
export { type Cover, type CoverLevel, coverFromGrid, createCover, FULL_COVER, HALF_COVER, NO_COVER } from "./cover.js";
export type { Forecast } from "./pieces.js";
export type { Fog, Order, Shot, Sighting, TacticsAction, TacticsOption, TacticsRules } from "./rules.js";
export { coverBrain, defineTactics, hexBrain, type Tactics } from "./tactics.js";
