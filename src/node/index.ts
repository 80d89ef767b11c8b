export { readEntrant } from "./entrant.js";
export { type GameOptions, loadGame } from "./game.js";
export { loadMap } from "./map.js";
export { queueRunner } from "./queue.js";
export type { QueueOptions } from "./queue-options.js";
export { type QueueWorker, serveQueue } from "./queue-worker.js";
export { readSource } from "./source.js";
export { type OpenRunner, type ThreadOptions, threadRunner } from "./threads.js";
