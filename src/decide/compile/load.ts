/** Loads a brain against a game: reads it, finds every fault, and compiles it for each difficulty and personality. */
import type { BrainData, Param } from "../../brain/brain.js";
import { readBrain } from "../../brain/extend.js";
import { type Fault, InputError, type Path, type Source, throwFaults, toSource } from "../../brain/fault.js";
import { applyOverlay, type BrainModel } from "../../brain/model.js";
import { unknownName } from "../../brain/nearest.js";
import { describeRule } from "../../brain/wording.js";
import { Binding } from "../binding.js";
import type { AnyGame, Game, GameOption, OptionContext } from "../game.js";
import { Pipeline } from "../pipeline.js";
import { Program, type Setting } from "./program.js";

/** A brain as data, as a parsed file, or already loaded. */
export type BrainInput<State = unknown, Unit = unknown, Option extends GameOption = GameOption> =
  BrainData<OptionContext<State, Unit, Option>> | Source | LoadedBrain;

export interface RuleOutline {
  readonly name: string;
  readonly description: string;
  /** Where it is written. */
  readonly source: Source;
  readonly path: Path;
}

/** What a brain holds under one setting, for tools and translators. */
export interface Outline {
  readonly rules: readonly RuleOutline[];
  /** The rules with `enabled: false`. */
  readonly switchedOff: readonly RuleOutline[];
  readonly params: Readonly<Record<string, Param>>;
  readonly defines: readonly string[];
  readonly memory: readonly string[];
  /** Every spoken line, by its translation key. */
  readonly lines: Readonly<Record<string, string>>;
}

/** The pipelines for one setting. There are several only if a decision has been asked for inside another. */
export class Pool {
  private readonly pipelines: Pipeline[];

  constructor(private readonly compile: () => Program) {
    this.pipelines = [new Pipeline(compile())];
  }

  get program(): Program {
    return this.pipelines[0].program;
  }

  free(): Pipeline {
    const { pipelines } = this;
    let index = 0;
    while (pipelines[index].isBusy) if (++index === pipelines.length) pipelines.push(new Pipeline(this.compile()));
    return pipelines[index];
  }
}

/** A checked, compiled brain. Any number of agents can share it. */
export class LoadedBrain {
  readonly name: string | undefined;
  readonly difficulties: readonly string[];
  readonly personalities: readonly string[];
  /** @internal */
  readonly binding: Binding;
  /** @internal */
  readonly model: BrainModel;
  private readonly siblings = new WeakMap<object, LoadedBrain>();
  private readonly pools = new Map<string | undefined, Map<string | undefined, Pool>>();

  /** @internal With no game, any fact is taken to exist. */
  constructor(
    readonly game: AnyGame | undefined,
    readonly source: Source,
    model: BrainModel,
    binding = new Binding(game ?? { options: () => [] }),
  ) {
    this.binding = binding;
    this.model = model;
    this.name = model.name;
    this.difficulties = [...(model.difficulty?.keys() ?? [])];
    this.personalities = [...(model.personality?.keys() ?? [])];
  }

  /** @internal Adds every fault, under every overlay, to `faults`. */
  static read(game: AnyGame | undefined, source: Source, faults: Fault[]): LoadedBrain {
    const brain = new LoadedBrain(game, source, readBrain(source, new Map(Object.entries(game?.brains ?? {})), faults));
    brain.checkOverlays(faults);
    return brain;
  }

  /** @internal The same brain on another game, compiled when it is first used. */
  on(game: AnyGame): LoadedBrain {
    return game === this.game ? this : new LoadedBrain(game, this.source, this.model);
  }

  /** @internal A variant for the lab, compiled when it is first used. */
  withModel(model: BrainModel): LoadedBrain {
    return new LoadedBrain(this.game, this.source, model, this.binding);
  }

  outline(setting: Setting = {}): Outline {
    const { rules, brain, factors, frame } = this.pool(setting.difficulty, setting.personality).program;
    return {
      rules: rules.map(({ name, description, model }) => ({ name, description, ...model.place })),
      switchedOff: (brain.rules ?? [])
        .filter(({ enabled }) => enabled === false)
        .map((rule) => ({ name: rule.name ?? describeRule(rule), description: describeRule(rule), ...rule.place })),
      defines: [...factors.names()],
      memory: frame.memoryNames(),
      params: Object.fromEntries([...(brain.params ?? [])].map(([name, { place, ...param }]) => [name, param])),
      lines: Object.fromEntries(factors.templates),
    };
  }

  /** @internal */
  pool(difficulty: string | undefined, personality: string | undefined): Pool {
    const known = this.pools.get(difficulty)?.get(personality);
    if (known) return known;
    const faults: Fault[] = [];
    const pool = this.compile(difficulty, personality, faults);
    throwFaults(faults);
    return this.keep(difficulty, personality, pool);
  }

  /** @internal A unit's own brain, loaded against the same game. */
  sibling(brain: BrainData<never> | Source | undefined): LoadedBrain {
    if (brain === undefined) return this;
    const loaded = this.siblings.get(brain) ?? loadBrain(this.game as AnyGame, brain as BrainInput);
    this.siblings.set(brain, loaded);
    return loaded;
  }

  /** @internal */
  programs(): Program[] {
    return [...this.pools.values()].flatMap((pools) => [...pools.values()].map(({ program }) => program));
  }

  private compile(difficulty: string | undefined, personality: string | undefined, faults: Fault[]): Pool {
    const { model, binding } = this;
    const overlay = (kind: "difficulty" | "personality", name: string | undefined): BrainModel | undefined => {
      if (name === undefined || model[kind]?.has(name)) return model[kind]?.get(name as string);
      throw new InputError([model.place.at(kind).fault(unknownName(kind, name, model[kind]?.keys() ?? []), "key")]);
    };
    const brain = applyOverlay(
      applyOverlay(model, overlay("difficulty", difficulty)),
      overlay("personality", personality),
    );
    return new Pool(() => new Program(brain, { difficulty, personality }, binding, faults, !this.game));
  }

  private keep(difficulty: string | undefined, personality: string | undefined, pool: Pool): Pool {
    this.pools.set(difficulty, (this.pools.get(difficulty) ?? new Map()).set(personality, pool));
    return pool;
  }

  private checkOverlays(faults: Fault[]): void {
    const { model } = this;
    const settings: Setting[] = [
      {},
      ...this.difficulties.map((difficulty) => ({ difficulty })),
      ...this.personalities.map((personality) => ({ personality })),
    ];
    for (const { difficulty, personality } of settings)
      this.keep(difficulty, personality, this.compile(difficulty, personality, faults));
    const programs = this.programs();
    const read = new Set(programs.flatMap(({ names }) => [...names.paramsRead]));
    const ordered = new Set(programs.flatMap(({ isOrdered, brain }) => (isOrdered ? (brain.rules ?? []) : [])));
    for (const { brain } of programs) {
      for (const [name, { place }] of brain.params ?? []) {
        if (!read.has(name) && !model.params?.has(name))
          faults.push(place.fault(unknownName("param", name, model.params?.keys() ?? []), "key"));
      }
      for (const rule of brain.rules ?? []) {
        if (rule.chance && !ordered.has(rule)) {
          faults.push(
            rule.chance.place.fault('"chance" works only with pick: first or cycle. Here, use "weight"', "key"),
          );
        }
      }
    }
  }
}

export function isLoaded(brain: unknown): brain is LoadedBrain {
  return typeof (brain as Partial<LoadedBrain> | undefined)?.outline === "function";
}

/** Checks and compiles a brain once, for many agents to share. Throws an `InputError` with every fault. */
export function loadBrain<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
  brain: BrainInput<NoInfer<State>, NoInfer<Unit>, NoInfer<Option>>,
): LoadedBrain {
  if (isLoaded(brain) && brain.game === game) return brain;
  const faults: Fault[] = [];
  const loaded = LoadedBrain.read(game, isLoaded(brain) ? brain.source : toSource(brain), faults);
  throwFaults(faults);
  return loaded;
}
