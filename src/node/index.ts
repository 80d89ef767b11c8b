export { type GameOptions, loadGame } from "./game.js";
export { loadMap } from "./map.js";
export { readSource } from "./source.js";
