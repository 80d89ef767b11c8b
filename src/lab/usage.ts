/** Counts what each rule did at each decision. It runs every rule, as an explanation does, but words nothing. */
import type { Agent } from "../decide/agent.js";
import { firstSlot } from "../decide/columns/slots.js";
import type { CompiledRule } from "../decide/compile/program.js";
import type { Pipeline } from "../decide/pipeline.js";
import type { Cause } from "../decide/scoring.js";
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
function stopOf({ scoring, program: { frame } }: Pipeline, rule: CompiledRule): string | undefined {
  let furthest = { stage: -1, step: 0, option: 0 };
  scoring.listener = (_, block, mask, cause, condition) => {
    const [stage, step] = [STAGES.indexOf(cause), condition ? rule.conditions.indexOf(condition) : 0];
    if (stage > furthest.stage || (stage === furthest.stage && step > furthest.step))
      furthest = { stage, step, option: firstSlot(block, mask) };
  };
  try {
    if (scoring.run(rule)) return undefined;
    const cause = STAGES[furthest.stage];
    if (cause === undefined) return NOT_OFFERED;
    if (cause === "target") return "it had no target";
    if (cause === "rationed") return "its cooldown or limit";
    if (cause === "condition") return `${rule.conditions[furthest.step].formula.expression.text} was false`;
    const isZero = (column: CompiledRule["weight"]): boolean => column.numberFor(frame, furthest.option) <= 0;
    if (isZero(rule.weight)) return "its weight was 0";
    const factor = rule.score.factors.find(({ value, weight }) => !isZero(weight) && isZero(value));
    return factor ? `the factor ${factor.name} was 0` : "its score was 0";
  } catch {
    // The pick may never reach this rule, and counting must not change the battle.
    return "an error in one of its expressions";
  }
}

function countRules(pipeline: Pipeline, usage: Usage): void {
  const { scoring, program } = pipeline;
  scoring.refused = undefined;
  scoring.begin();
  for (const rule of program.rules) {
    const stop = stopOf(pipeline, rule);
    const counts = ruleUsage(usage, rule.name);
    if (stop === undefined) counts.live++;
    else entryIn(counts.stops, stop, 0)[1]++;
  }
  scoring.listener = undefined;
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
        agent.using(state, unit, (pipeline) => countRules(pipeline, usage));
        const decision = agent.decide(state, unit);
        usage.decisions++;
        if (decision.rule) ruleUsage(usage, decision.rule).chosen++;
        else usage.fallbacks++;
        return decision;
      },
    };
  };
}
