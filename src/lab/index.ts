export { type ArenaOptions, type ArenaResult, arena } from "./arena.js";
export { type ConformanceOptions, checkGame } from "./conformance.js";
export { type ChanceChange, type DecisionDiff, diffBrains, diffExplanations } from "./diff.js";
export { type BrainText, createPlayer, type Entrant, findEntrant } from "./entrant.js";
export { type ExpectationResult, testSituation } from "./expectations.js";
export { type Failure, type Job, type JobResult, localRunner, playJob, type Runner } from "./job.js";
export {
  formatReplay,
  type Replay,
  type ReplayDifference,
  Replayer,
  ReplayRecorder,
  readReplay,
  recordReplay,
  verifyReplay,
} from "./replay.js";
export type { Ending, Progress, RunOptions } from "./run.js";
export { type Expectation, openSituation, readSituationFile, type SituationFile } from "./situation-file.js";
export type { Interval, Score } from "./tally.js";
