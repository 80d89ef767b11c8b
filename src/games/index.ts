/** `turnwise/games`: small reference games to try brains on. */
export { generateArmyScenario } from "./army/generate.js";
export { type ArmyGame, type ArmyOptions, createArmyGame } from "./army/index.js";
export type { ArmyScenarioData } from "./army/schema.js";
export type { ArmyState, Soldier } from "./army/state.js";
export { createCoverGame } from "./cover/index.js";
export { createHexGame } from "./hex/index.js";
export * as rpgFormulas from "./rpg/formulas.js";
export { createRpgGame, type ReferenceRpg } from "./rpg/index.js";
export type { RpgScenarioData } from "./rpg/schema.js";
export type { Fighter as RpgFighter, RpgChoice, RpgState, Skill as RpgSkill } from "./rpg/state.js";
export type { SkirmishGame, SkirmishOptions } from "./skirmish/game.js";
export type { Picture } from "./skirmish/picture.js";
export type { Field, Skirmish, SkirmishOption, Trooper } from "./skirmish/state.js";
