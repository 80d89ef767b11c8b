export {
  type ArenaOptions,
  type ArenaResult,
  arena,
  type MatchResult,
  type RoundRobinResult,
  roundRobin,
} from "./arena.js";
export { type BalanceOptions, type BalanceResult, balance, type Encounter, type EncounterBalance } from "./balance.js";
export { type CalibrateOptions, type CalibrateResult, type Calibration, calibrate } from "./calibrate.js";
export { type ConformanceOptions, checkGame } from "./conformance.js";
export {
  type Ablation,
  type CoverageOptions,
  type CoverageResult,
  coverage,
  type RuleCoverage,
} from "./coverage.js";
export { type ChanceChange, type DecisionDiff, diffBrains, diffExplanations } from "./diff.js";
export { type BrainText, createPlayer, type Entrant, findEntrant, parseBrain } from "./entrant.js";
export { type ExpectationResult, testSituation } from "./expectations.js";
export type { Demonstration } from "./fit/demonstrations.js";
export {
  type FitExamples,
  type FitOptions,
  type FitResult,
  type FittedExpectation,
  type FittedParam,
  fit,
  type Obstacle,
} from "./fit/fit.js";
export type { Failure, Job, JobResult, Runner } from "./job.js";
export type { Interval } from "./likelihood.js";
export { openSituation } from "./open-situation.js";
export { playJob } from "./play-job.js";
export { formatReplay, type Replay, ReplayRecorder, readReplay, recordReplay } from "./replay.js";
export { type ReplayDifference, Replayer, verifyReplay } from "./replayer.js";
export { type BrainChange, rewriteBrain } from "./rewrite.js";
export { withRole } from "./role.js";
export type { Ending, Journal, Progress, RunOptions } from "./run.js";
export type { SequentialOptions, SequentialResult } from "./sequential.js";
export { type SettingScale, settingScale } from "./setting-scale.js";
export { SideNeeded, type SideScore } from "./sides.js";
export { type Expectation, readSituationFile, type SituationFile } from "./situation-file.js";
export { type Difference, type Score, scoreOf } from "./tally.js";
export { type TunedParam, type TuneOptions, type TuneResult, tune } from "./tune.js";
