/** `turnwise/tactics`: where to stand and whom to strike, for a game's own units on a grid or a graph. */
export { Blows, Fight } from "../forecast/index.js";
export { type Cover, type CoverLevel, coverFromGrid, createCover, FULL_COVER, HALF_COVER, NO_COVER } from "./cover.js";
export type { BoardPicture } from "./picture.js";
export type {
  Effect,
  Fog,
  Forecast,
  Goal,
  Odds,
  Order,
  Shot,
  ShotOutcome,
  Sighting,
  TacticsAction,
  TacticsOption,
  TacticsRules,
} from "./rules.js";
export { armyBrain, coverBrain, defineTactics, hexBrain, type Tactics } from "./tactics.js";
