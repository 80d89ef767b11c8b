export type { SkirmishGame, SkirmishOptions } from "./game.js";
export type { Picture } from "./picture.js";
export type { Field, Skirmish, SkirmishOption, Trooper } from "./state.js";
