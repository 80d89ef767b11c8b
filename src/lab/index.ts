export { type ArenaOptions, type ArenaResult, arena } from "./arena.js";
export { type BrainText, createPlayer, type Entrant, findEntrant } from "./entrant.js";
export { type Failure, type Job, type JobResult, localRunner, playJob, type Runner } from "./job.js";
export type { Ending, Progress, RunOptions } from "./run.js";
export type { Interval, Score } from "./tally.js";
