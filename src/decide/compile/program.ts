/** Lowers a brain, with its overlays applied, to a program. A fault is reported and stood in for. */
import { ANY_ACTION } from "../../brain/brain.js";
import type { Scalar } from "../../brain/expression.js";
import type { Fault, Place, Spot } from "../../brain/fault.js";
import type { BrainModel, RuleModel } from "../../brain/model.js";
import { unknownName } from "../../brain/nearest.js";
import { describeRule } from "../../brain/wording.js";
import type { Binding } from "../binding.js";
import { BUILT_IN_MEMORY, isSideLimited, UNIT_MEMORY } from "../memory.js";
import { type Contents, type Program, type ProgramRule, SCOPE, type Step } from "../program.js";
import { FactorCompiler } from "./factors.js";
import { Names } from "./names.js";
import { NodeBuilder } from "./nodes.js";

/** Where units are numbers, only this tells the unit 0 from the number: a variable starts empty, and is only given units. */
function unitMemory({ rules = [] }: BrainModel, memory: ReadonlyMap<string, Scalar | null>): string[] {
  const units = ["self", "target", ...UNIT_MEMORY.map((name) => `memory.${name}`)];
  const writes = rules.flatMap(({ set }) => [...(set ?? [])]).filter(([, { value }]) => value);
  const given = (areUnits: boolean): string[] =>
    writes.flatMap(([name, { value }]) => (units.includes(value?.expression.text as string) === areUnits ? name : []));
  const others = new Set(given(false));
  return [
    ...new Set([...UNIT_MEMORY, ...given(true).filter((name) => memory.get(name) === null && !others.has(name))]),
  ];
}

/** In nodes. JavaScript engines do not optimise a function that is much larger. */
const LARGEST_STEP = 250;

function inSteps(rules: readonly ProgramRule[]): Step[][] {
  const ranks = new Map<number, { index: number; rules: ProgramRule[]; room: number }[]>();
  let index = 0;
  for (const rule of [...rules].sort((a, b) => b.rank - a.rank)) {
    const { tests, value } = rule.preferring ?? rule.scoring;
    const isAlone = rule.isCycled || rule.model.chance !== undefined;
    const size = isAlone ? Infinity : tests.reduce((sum, test) => sum + test.size, value.size);
    const steps = ranks.get(rule.rank) ?? [];
    ranks.set(rule.rank, steps);
    if (size > (steps.at(-1)?.room ?? 0)) steps.push({ index: index++, rules: [], room: LARGEST_STEP });
    steps[steps.length - 1].rules.push(rule);
    steps[steps.length - 1].room -= size;
  }
  return [...ranks.values()];
}

/** The name of a rule that has none. `taken` counts the rules that have each name so far. */
function describedName(rule: RuleModel, taken: Map<string | undefined, number>): string {
  const description = describeRule(rule);
  const twins = (taken.get(description) ?? 0) + 1;
  taken.set(description, twins);
  return twins > 1 ? `${description} #${twins}` : description;
}

export class ProgramCompiler {
  readonly factors: FactorCompiler;
  private readonly builder = new NodeBuilder();
  private readonly names: Names;
  private readonly base: Pick<Program, "model" | "binding" | "params" | "memory" | "unitMemory" | "contents">;
  private readonly vocabulary: ReadonlySet<string> | undefined;
  private readonly rulesByAction = new Map<string, number[]>();

  constructor(
    private readonly model: BrainModel,
    binding: Binding,
    private readonly faults: Fault[],
  ) {
    const memory = new Map<string, Scalar | null>([
      ...BUILT_IN_MEMORY.map((name) => [name, null] as const),
      ...Object.entries(binding.game.memory ?? {}),
    ]);
    for (const [name, { value, place }] of model.memory ?? []) {
      if (BUILT_IN_MEMORY.includes(name)) faults.push(place.fault(`the agent keeps "${name}" itself`, "key"));
      memory.set(name, value);
    }
    const contents: Contents = {
      formulas: [],
      amounts: [],
      actionsNamed: new Set(),
      paramsRead: new Set(),
      definesRead: new Set(),
      lines: new Map(),
      code: new Map(),
    };
    const params = [...(model.params?.keys() ?? [])];
    this.base = { model, binding, params, memory, unitMemory: unitMemory(model, memory), contents };
    this.names = new Names(this.base, this.builder);
    this.factors = new FactorCompiler(model, this.builder, this.names, contents, faults);
    this.vocabulary = binding.vocabulary();
  }

  finish(): Program {
    const { model, factors } = this;
    const { pick = "best", within = 0, lookahead } = model;
    const intelligence = factors.amount(model.intelligence, "intelligence", "turn");
    const value = lookahead?.value && factors.expressions.number(lookahead.value, "turn").node;
    if (model.fallback) this.checkAction(model.fallback.value, model.fallback.place);
    for (const [name, { place }] of model.strategy ?? []) this.checkAction(name, place, "key");

    const enabled = (model.rules ?? []).filter(({ enabled }) => enabled !== false);
    const taken = new Map(enabled.map(({ name }) => [name, 1]));
    const rules = enabled.map((rule, index) => this.rule(rule, index, taken));
    const { binding, params, memory, unitMemory, contents } = this.base;
    const isOrdered = pick === "first" || pick === "cycle";
    const hasChances = isOrdered && rules.some(({ isCycled, model }) => isCycled || model.chance);
    const ranks = inSteps(rules);
    return {
      model,
      binding,
      pick,
      isOrdered,
      hasChances,
      isGreedy: within === 0 && pick !== "weighted" && pick !== "softmax" && rules.every(({ aim }) => aim === "best"),
      factorsSpeak: rules.some(({ score }) => score.speaks),
      within,
      intelligence,
      lookahead: lookahead?.steps === 0 ? undefined : lookahead,
      value,
      rules,
      ranks: isOrdered && !hasChances ? ranks.flat().map((step) => [step]) : ranks,
      rulesByAction: this.rulesByAction,
      unnamedRules: new Map(
        rules.flatMap(({ name, model }) => (model.name ? [] : [[name, `${model.actions?.map(({ value }) => value)}`]])),
      ),
      params,
      memory,
      unitMemory,
      sharesMemory:
        [...(model.memory?.values() ?? [])].some(({ shared }) => shared) ||
        rules.some(({ model }) => isSideLimited(model)),
      widths: this.builder.widths,
      contents,
    };
  }

  private checkAction(name: string, place: Place, spot?: Spot): void {
    this.base.contents.actionsNamed.add(name);
    if (!this.vocabulary || this.vocabulary.has(name) || name === ANY_ACTION) return;
    this.faults.push(place.fault(unknownName("action or tag", name, this.vocabulary), spot));
  }

  private rule(model: RuleModel, index: number, taken: Map<string | undefined, number>): ProgramRule {
    const { factors, builder } = this;
    const { expressions } = factors;
    const { pick = "best", combine } = this.model;
    for (const { value, place } of model.actions ?? []) {
      this.checkAction(value, place);
      const claimants = this.rulesByAction.get(value) ?? [];
      claimants.push(index);
      this.rulesByAction.set(value, claimants);
    }

    const chance = factors.amount(model.chance, "chance", "turn");
    const hasTarget = this.names.isOnSide("target", model.target);
    const conditions = (model.when ?? []).map((formula) => expressions.condition(formula));
    const tests = [hasTarget, ...conditions.map(({ node }) => node)];
    const batchTests = [...conditions.map(({ node }) => node.scope), SCOPE.option].findIndex((it) => it > SCOPE.action);
    const prefer = model.prefer && expressions.number(model.prefer.of);
    // The pass keeps the highest, so the lowest is turned round.
    const liking =
      prefer && model.prefer?.end === "lowest" ? builder.calculate("negate", [prefer.node], "prefer") : prefer?.node;
    const weight = factors.amount(model.weight, "weight");
    const score = factors.factor(
      "",
      { place: model.place, score: model.score, combine: model.combine ?? combine },
      "rule",
    );
    return {
      index,
      name: model.name ?? describedName(model, taken),
      model,
      isEach: model.isEach ?? false,
      hasTarget,
      conditions,
      prefer,
      weight,
      score,
      preferring: liking && { tests, batchTests, weight: undefined, value: liking },
      scoring: { tests: liking ? [] : tests, batchTests, weight, value: score.value },
      chance,
      aim: model.aim ?? (pick === "first" || pick === "cycle" ? "best" : pick),
      rank: model.rank ?? 0,
      isLimited: Boolean(model.cooldown || model.limit),
      isCycled: pick === "cycle",
      isBare: !(model.cooldown || model.limit || pick === "cycle" || model.set?.size || model.say || score.speaks),
      set: [...(model.set ?? [])].map(([name, { value, place }]) => {
        const { memory } = this.base;
        if (!memory.has(name)) this.faults.push(place.fault(unknownName("memory", name, memory.keys()), "key"));
        return [name, value ? expressions.value(value).node : builder.constant(undefined)];
      }),
      lines: factors.lines(model.say),
    };
  }
}
