export { fingerprint } from "./fingerprint.js";
export { type GameOptions, loadGame } from "./game.js";
export { loadMap } from "./map.js";
export { readEntrant } from "./player.js";
export { type QueueOptions, queueRunner, serveQueue } from "./queue.js";
export { readSource } from "./source.js";
export { type OpenRunner, type ThreadOptions, threadRunner } from "./threads.js";
