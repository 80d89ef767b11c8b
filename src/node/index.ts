export { readEntrant } from "./entrant.js";
export { type GameOptions, loadGame } from "./game.js";
export { loadMap } from "./map.js";
export { type QueueOptions, type QueueWorker, queueRunner, serveQueue } from "./queue.js";
export { readSource } from "./source.js";
export { type OpenRunner, type ThreadOptions, threadRunner } from "./threads.js";
