/**
 * One decision, from top to bottom: list → score → pick → decision → speak and explain.
 * It changes nothing but the turn's own buffers. The agent's memory moves only when the decision is committed.
 */
import { AgentDecision, type Write } from "./decision.js";
import { value } from "./evaluate.js";
import { explain, explainIntent } from "./explain/explain.js";
import { speak } from "./explain/speak.js";
import { ruleError } from "./failure.js";
import { findHeld, findIntended, hold } from "./hold.js";
import { isObject } from "./identity.js";
import { nameAbout, type Remembered } from "./memory.js";
import { mismatch } from "./operators.js";
import { NO_ROW, pick, type Stretch } from "./pick.js";
import type { ProgramRule } from "./program.js";
import { type Rejection, scoreAll, scoreStep } from "./score.js";
import type { Turn } from "./turn.js";

/** Gives a turn its rows, as `scoreAll` does. A `Runner` is one. */
export interface Scorer {
  score(turn: Turn): void;
}

/** What a decision should come with. */
export interface Request {
  readonly explain: boolean;
  readonly speak: boolean;
  /** The agent's last line, whichever unit spoke it. */
  readonly lastSpoken: string | undefined;
  /** The game's time, if the decision is to be held. */
  readonly holdFrom: number | undefined;
  /** A search goes on from the other live options. */
  readonly needsRivals: boolean;
}

/** Every live option is kept, and nothing is said. */
export const BARE: Request = {
  explain: false,
  speak: false,
  lastSpoken: undefined,
  holdFrom: undefined,
  needsRivals: true,
};

/** The turn has read the units, and has asked the game for its options or its actions. */
export function decide(turn: Turn, scorer: Scorer, roll: number, request: Request): AgentDecision {
  const { program } = turn;
  turn.rows.count = 0;
  if (!request.explain) {
    turn.rows.isBestOnly = program.isGreedy && !request.needsRivals && !(request.speak && program.factorsSpeak);
    scorer.score(turn);
    return decisionAt(pick(turn, roll), turn, roll, request);
  }
  const rejections: Rejection[] = [];
  const stretches = new Map<number, Stretch>();
  scoreAll(turn, (step) => scoreStep(step, turn, rejections));
  const row = pick(turn, roll, stretches);
  const decision = decisionAt(row, turn, roll, request);
  const trace = { row, roll, stretches, rejections, fallback: fallback(turn), line: decision.line };
  decision.explanation = explain(turn, trace);
  return decision;
}

/** The first option of the fallback action, or −1. */
function fallback({ options, refused }: Turn): number {
  for (let index = 0; index < options.batchCount; index++) {
    const batch = options.batches[index];
    if (!batch.claim.isFallback) continue;
    options.list(batch);
    for (let option = batch.start; option < batch.end; option++) if (!refused?.[option]) return option;
  }
  return -1;
}

/** The decision to take one of the turn's rows or, with `NO_ROW`, the fallback. */
export function decisionAt(row: number, turn: Turn, roll: number, request: Request): AgentDecision {
  const { rows } = turn;
  const rule = row === NO_ROW ? undefined : turn.program.rules[rows.rules[row]];
  const option = rule === undefined ? fallback(turn) : rows.options[row];
  const decision = decisionFor(option, rule, turn, roll);
  if (request.holdFrom !== undefined && option >= 0) decision.extras.held = hold(decision, turn, request.holdFrom);
  if (rule === undefined) return decision;
  decision.score = rows.scores[row];
  if (rule.isBare === false) finish(decision, rule, row, turn, request);
  return decision;
}

/** Adds what the rule will store, and its line. */
function finish(decision: AgentDecision, rule: ProgramRule, row: number, turn: Turn, request: Request): void {
  if ((rule.isLimited || rule.isCycled) && !rule.model.name) decision.extras.unnamedRules = turn.program.unnamedRules;
  if (rule.set.length > 0) decision.extras.writes = writes(rule, turn.rows.options[row], turn);
  if (request.speak && (rule.lines.length > 0 || rule.score.speaks)) {
    decision.line = speak(row, turn, decision.roll, request.lastSpoken);
    decision.say = decision.line?.text;
  }
}

/** The bare decision to take an option, or with −1 none. */
export function decisionFor(option: number, rule: ProgramRule | undefined, turn: Turn, roll: number): AgentDecision {
  const { options, self, gameTurn } = turn;
  const batch = option < 0 ? undefined : options.batchOf(option);
  const whole = batch === undefined ? undefined : options.at(option, batch);
  const decision = new AgentDecision(self, whole, roll, rule, batch?.claim.id, gameTurn);
  const index = batch === undefined ? -1 : options.knownIndexOf(option, batch);
  // Only `targetsOf` promises that nothing is listed but what the rules need.
  if (index !== undefined || turn.binding.game.options) decision.index = index ?? options.indexOf(option);
  else decision.countIndexLater(options.counter(option));
  if (turn.program.sharesMemory === true) decision.extras.side = { team: turn.team, turn: turn.sideNumber };
  return decision;
}

/** The unit's intent again, or else its held decision while that one's `interval` lasts. */
export function keptDecision(turn: Turn, roll: number, request: Request, interval = 0): AgentDecision | undefined {
  const { intent, held = intent } = turn.memory;
  if (!held) return undefined;
  const { holdFrom: now = 0 } = request;
  const isLasting = now >= held.from && now < held.from + interval;
  const option = intent ? findIntended(intent, turn) : isLasting ? findHeld(held, turn) : -1;
  if (option < 0) return undefined;
  const decision = decisionFor(option, undefined, turn, roll);
  decision.rule = (intent ?? held).rule;
  decision.extras.isKept = true;
  decision.extras.keeps = intent;
  if (intent && request.explain) decision.explanation = explainIntent(turn, option, intent.rule, roll);
  return decision;
}

/** What the rule's `set` will store. A unit is stored by its key. */
function writes(rule: ProgramRule, option: number, turn: Turn): Write[] {
  return rule.set.map(([variable, node]) => {
    try {
      const { shared, perTarget } = turn.program.model.memory?.get(variable) ?? {};
      const target = turn.units.all[turn.options.targetSlots[option]];
      if (perTarget && target === undefined) throw new Error(`"${variable}" is kept about a target, and there is none`);
      const name = perTarget ? nameAbout(variable, turn.binding.keyOf(target)) : variable;
      const found = value(node, turn, option);
      const isUnit = isObject(found) || (node.type === "unit" && found !== undefined);
      if (!isUnit) return [name, (found ?? null) as Remembered, shared];
      if (turn.units.find(found) === 0) throw mismatch(node.text, found, "something that memory can hold");
      return [name, { unit: turn.binding.keyOf(found) }, shared];
    } catch (error) {
      throw ruleError(rule, node, option, turn, error);
    }
  });
}
