/** A program is one brain, with its overlays applied, compiled against one game. */
import { type Aim, ANY_ACTION, type PickMethod } from "../../brain/brain.js";
import type { Scalar } from "../../brain/expression.js";
import type { Fault, Place, Spot } from "../../brain/fault.js";
import type { BrainModel, RuleModel } from "../../brain/model.js";
import { unknownName } from "../../brain/nearest.js";
import { describeRule } from "../../brain/wording.js";
import type { Binding } from "../binding.js";
import { type Column, TURN } from "../columns/column.js";
import { Frame, standingOf } from "../frame.js";
import { BUILT_IN_MEMORY, UNIT_MEMORY } from "../mind.js";
import { type Claim, OptionTable } from "../table.js";
import { ColumnBuilder } from "./builder.js";
import type { Compiled } from "./expressions.js";
import { type CompiledFactor, type CompiledLine, FactorCompiler } from "./factors.js";
import { Names } from "./names.js";

export interface Setting {
  readonly difficulty?: string;
  readonly personality?: string;
}

export interface CompiledRule {
  readonly index: number;
  /** Its own name, or else its description. */
  readonly name: string;
  readonly description: string;
  readonly model: RuleModel;
  readonly isEach: boolean;
  readonly standing: number;
  readonly conditions: readonly Compiled[];
  readonly prefer: Compiled | undefined;
  readonly weight: Column;
  readonly score: CompiledFactor;
  readonly chance: Column;
  readonly aim: Aim;
  readonly rank: number;
  /** Whether it has a cooldown or a limit. */
  readonly isRationed: boolean;
  readonly isCycled: boolean;
  readonly set: readonly (readonly [name: string, value: Column])[];
  readonly lines: readonly CompiledLine[];
  /** While it is live, its rows in `Scoring`: the first, the end, and the first with the highest score. */
  firstRow: number;
  endRow: number;
  bestRow: number;
}

/** The key under which an entry's uses are counted. */
export function entryName(rule: CompiledRule, action: string): string {
  return rule.isEach ? `${rule.name}/${action}` : rule.name;
}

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

export class Program {
  readonly frame: Frame;
  readonly names: Names;
  readonly factors: FactorCompiler;
  readonly pick: PickMethod;
  /** Whether the pick goes down the list of rules. */
  readonly isOrdered: boolean;
  readonly within: number;
  readonly intelligence: Column;
  readonly lookahead: BrainModel["lookahead"];
  /** How good a position is for the unit's side, for a search. */
  readonly value: Column | undefined;
  readonly rules: readonly CompiledRule[];
  /** The rules of each rank, from the highest rank down. */
  readonly ranks: readonly (readonly CompiledRule[])[];
  /** The ids and tags that the brain names. */
  readonly actionsNamed = new Set<string>();

  private readonly builder: ColumnBuilder;
  private readonly vocabulary: ReadonlySet<string> | undefined;
  private readonly rulesByAction = new Map<string, number[]>();

  constructor(
    readonly brain: BrainModel,
    readonly setting: Setting,
    binding: Binding,
    private readonly faults: Fault[],
    isOpen: boolean,
  ) {
    const memory = new Map(Object.entries(binding.game.memory ?? {}));
    for (const [name, { value, place }] of brain.memory ?? []) {
      if (BUILT_IN_MEMORY.includes(name)) faults.push(place.fault(`the agent keeps "${name}" itself`, "key"));
      memory.set(name, value);
    }
    const table = new OptionTable(binding, (id, tags) => this.claim(id, tags));
    this.frame = new Frame(binding, table, brain.params ?? new Map(), memory, unitMemory(brain, memory));
    this.builder = new ColumnBuilder(this.frame);
    this.names = new Names(this.frame, this.builder, isOpen);
    this.factors = new FactorCompiler(brain, this.builder, this.names, faults);
    this.vocabulary = binding.vocabulary();

    this.pick = brain.pick ?? "best";
    this.isOrdered = this.pick === "first" || this.pick === "cycle";
    this.within = brain.within ?? 0;
    this.intelligence = this.factors.amount(brain.intelligence, "intelligence", TURN);
    this.lookahead = brain.lookahead?.steps === 0 ? undefined : brain.lookahead;
    this.value = brain.lookahead?.value && this.factors.expressions.number(brain.lookahead.value, TURN).column;
    if (brain.fallback) this.checkAction(brain.fallback.value, brain.fallback.place);
    for (const [name, { place }] of brain.strategy ?? []) this.checkAction(name, place, "key");

    const models = (brain.rules ?? []).filter(({ enabled }) => enabled !== false);
    const taken = new Map(models.map(({ name }) => [name, 1]));
    this.rules = models.map((model, index) => this.compileRule(model, index, taken));
    const ranks = new Map<number, CompiledRule[]>(this.rules.map(({ rank }) => [rank, []]));
    for (const rule of this.rules) ranks.get(rule.rank)?.push(rule);
    this.ranks = [...ranks.values()].sort((a, b) => b[0].rank - a[0].rank);
  }

  private checkAction(name: string, place: Place, spot?: Spot): void {
    this.actionsNamed.add(name);
    if (!this.vocabulary || this.vocabulary.has(name) || name === ANY_ACTION) return;
    this.faults.push(place.fault(unknownName("action or tag", name, this.vocabulary), spot));
  }

  private compileRule(model: RuleModel, index: number, taken: Map<string | undefined, number>): CompiledRule {
    const { factors, brain, pick } = this;
    const { expressions } = factors;
    for (const { value, place } of model.actions ?? []) {
      this.checkAction(value, place);
      const claimants = this.rulesByAction.get(value) ?? [];
      claimants.push(index);
      this.rulesByAction.set(value, claimants);
    }
    const description = describeRule(model);
    const twins = (taken.get(description) ?? 0) + 1;
    if (model.name === undefined) taken.set(description, twins);
    const chance = factors.amount(model.chance, "chance", TURN);
    if (model.chance && chance.isConstant && chance.values[0] > 1) {
      this.faults.push(model.chance.place.fault(`expected a chance from 0 to 1, but found ${chance.values[0]}`));
    }
    return {
      index,
      name: model.name ?? (twins > 1 ? `${description} #${twins}` : description),
      description,
      model,
      isEach: model.isEach ?? false,
      standing: standingOf(model.target),
      conditions: (model.when ?? []).map((formula) => expressions.condition(formula)),
      prefer: model.prefer && expressions.number(model.prefer.of),
      weight: factors.amount(model.weight, "weight"),
      score: factors.factor("", { place: model.place, score: model.score, combine: model.combine ?? brain.combine }),
      chance,
      aim: model.aim ?? (pick === "first" || pick === "cycle" ? "best" : pick),
      rank: model.rank ?? 0,
      isRationed: Boolean(model.cooldown || model.limit),
      isCycled: pick === "cycle",
      set: [...(model.set ?? [])].map(([name, { value, place }]) => {
        const known = this.frame.memoryNames();
        if (!known.includes(name)) this.faults.push(place.fault(unknownName("memory", name, known), "key"));
        return [name, value ? expressions.value(value).column : this.builder.constant(undefined)];
      }),
      lines: factors.lines(model.say),
      firstRow: 0,
      endRow: 0,
      bestRow: 0,
    };
  }

  private claim(id: string, tags: readonly string[]): Claim {
    const { strategy, fallback } = this.brain;
    const names = [id, ...tags];
    const byTag = tags.flatMap((tag) => strategy?.get(tag)?.value ?? []);
    return {
      rules: [...new Set([...names, ANY_ACTION].flatMap((name) => this.rulesByAction.get(name) ?? []))],
      strategy: strategy?.get(id)?.value ?? (byTag.length > 0 ? Math.max(...byTag) : 1),
      isFallback: fallback !== undefined && (names.includes(fallback.value) || fallback.value === ANY_ACTION),
    };
  }
}
