/** Counts what each rule did at each decision. It runs every rule, as an explanation does, but words nothing. */
import type { Agent } from "../decide/agent.js";
import type { Cause } from "../decide/explain/explanation.js";
import { zeroPart } from "../decide/explain/rejection.js";
import type { ProgramRule } from "../decide/program.js";
import { type Rejection, scoreRule } from "../decide/score.js";
import type { Turn } from "../decide/turn.js";
import type { AnyPlayer } from "./entrant.js";
import { entryIn } from "./entries.js";

export interface RuleUsage {
  live: number;
  chosen: number;
  /** At the decisions where it was not live: what stopped the option that got furthest, and how often. */
  readonly stops: [reason: string, count: number][];
}

export interface Usage {
  decisions: number;
  /** The decisions that no rule took. */
  fallbacks: number;
  readonly rules: [name: string, usage: RuleUsage][];
}

export function emptyUsage(): Usage {
  return { decisions: 0, fallbacks: 0, rules: [] };
}

export function ruleUsage(usage: Usage, name: string): RuleUsage {
  return entryIn(usage.rules, name, { live: 0, chosen: 0, stops: [] })[1];
}

export function addUsage(sum: Usage, more: Usage): Usage {
  sum.decisions += more.decisions;
  sum.fallbacks += more.fallbacks;
  for (const [name, { live, chosen, stops }] of more.rules) {
    const rule = ruleUsage(sum, name);
    rule.live += live;
    rule.chosen += chosen;
    for (const [reason, count] of stops) entryIn(rule.stops, reason, 0)[1] += count;
  }
  return sum;
}

export const NOT_OFFERED = "its action was not on offer";
const STAGES: readonly Cause[] = ["target", "rationed", "condition", "score"];

/** Why the rule has no live option, or nothing if it has one. */
function stopOf(turn: Turn, rule: ProgramRule): string | undefined {
  const rejections: Rejection[] = [];
  const stepOf = ({ test }: Rejection): number => rule.conditions.findIndex(({ node }) => node === test);
  const lead = (a: Rejection, b: Rejection): number =>
    STAGES.indexOf(a.cause) - STAGES.indexOf(b.cause) || stepOf(a) - stepOf(b);
  try {
    turn.rows.count = 0;
    scoreRule(rule, turn, rejections);
    if (turn.rows.count > 0) return undefined;
    if (rejections.length === 0) return NOT_OFFERED;
    const furthest = rejections.reduce((best, next) => (lead(next, best) > 0 ? next : best));
    if (furthest.cause === "target") return "it had no target";
    if (furthest.cause === "rationed") return "its cooldown or limit";
    if (furthest.cause === "condition") return `${rule.conditions[stepOf(furthest)].formula.expression.text} was false`;
    return `${zeroPart(rule, turn, furthest.option).part} was 0`;
  } catch {
    // The pick may never reach this rule, and counting must not change the battle.
    return "an error in one of its expressions";
  }
}

function countRules(turn: Turn, usage: Usage): void {
  turn.options.listAll();
  for (const rule of turn.program.rules) {
    const stop = stopOf(turn, rule);
    const counts = ruleUsage(usage, rule.name);
    if (stop === undefined) counts.live++;
    else entryIn(counts.stops, stop, 0)[1]++;
  }
}

/** The same player, with its decisions counted. Units that the game gives another brain are left out. */
export function watched(player: AnyPlayer, usage: Usage): AnyPlayer {
  return (seed, team) => {
    const agent = player(seed, team) as Agent;
    return {
      observe: (event) => agent.observe(event),
      consider: (state, unit, options) => agent.consider(state, unit, options),
      decide(state, unit) {
        if (agent.game.brainFor?.(unit, state)) return agent.decide(state, unit);
        agent.read(state, unit, (turn) => countRules(turn, usage));
        const decision = agent.decide(state, unit);
        usage.decisions++;
        if (decision.rule) ruleUsage(usage, decision.rule).chosen++;
        else usage.fallbacks++;
        return decision;
      },
    };
  };
}
