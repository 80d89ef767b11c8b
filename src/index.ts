export type {
  Aim,
  BrainData,
  Combine,
  Factor,
  Limit,
  Lookahead,
  NamedOverlay,
  Overlay,
  Param,
  PickMethod,
  Rule,
  Target,
  Variable,
} from "./brain/brain.js";
export { type Fault, formatFault, InputError, type Source } from "./brain/fault.js";
export { fillLine } from "./brain/lines.js";
export { type Agent, type AgentOptions, createAgent, type DecideOptions, type Search } from "./decide/agent.js";
export { checkBrain } from "./decide/compile/check.js";
export type { Setting } from "./decide/compile/load.js";
export { type BrainInput, type LoadedBrain, loadBrain, type Outline, type RuleOutline } from "./decide/compile/load.js";
export type { Chosen, Decision } from "./decide/decision.js";
export type { Line } from "./decide/explain/explanation.js";
export {
  type Candidate,
  describeOption,
  type Explanation,
  type RejectedOption,
  type RuleOption,
  type ScoredOption,
  type SearchReport,
  why,
  whyNot,
} from "./decide/explain/explanation.js";
export {
  type AnyGame,
  type Brain,
  defineGame,
  type Facts,
  type Game,
  type GameOption,
  type Id,
  type OptionBuffer,
  type OptionContext,
  type TurnContext,
} from "./decide/game.js";
export { setCodeGeneration } from "./decide/generate/host.js";
export { listOptions } from "./decide/listing.js";
export type {
  Choice,
  Controller,
  GameEvent,
  GameSetting,
  Outcome,
  Play,
  Player,
  Priority,
  SettingValues,
  Team,
} from "./decide/play.js";
export type { AgentSave } from "./decide/save.js";
export { type Curve, createCurve } from "./math/curve.js";
export { deriveSeed, Random } from "./math/random.js";
export { Battle, type Move } from "./play/battle.js";
export { brainPlayer, randomPlayer } from "./play/players.js";
export { withSettings } from "./play/settings.js";
export { takeTurn, takeTurns } from "./play/turns.js";
export { explainSituation, situationAgent } from "./situation/agent.js";
export type { SituationData } from "./situation/format.js";
export { recordSituation } from "./situation/record.js";
export { loadSituation, type Situation } from "./situation/situation.js";
