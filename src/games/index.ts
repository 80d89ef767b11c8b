export { createCoverGame } from "./cover/index.js";
export { createHexGame } from "./hex/index.js";
export * from "./rpg/index.js";
export type * from "./skirmish/index.js";
