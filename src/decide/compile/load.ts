/** Loads a brain against a game: reads it, finds every fault, and lowers it for each difficulty and personality. */
import type { BrainData, Param } from "../../brain/brain.js";
import { readBrain } from "../../brain/extend.js";
import { type Fault, InputError, type Path, type Source, throwFaults, toSource } from "../../brain/fault.js";
import { applyOverlay, type BrainModel, type RuleModel } from "../../brain/model.js";
import { unknownName } from "../../brain/nearest.js";
import { showValue } from "../../brain/shape.js";
import { describeRule } from "../../brain/wording.js";
import { Binding } from "../binding.js";
import { type AnyGame, checkBinding, type Game, type GameOption, type OptionContext } from "../game.js";
import { Runner } from "../runner.js";
import { KnownNames, type NameKind } from "./known-names.js";
import { ProgramCompiler } from "./program.js";
import { checkAmounts, checkOverlays, differsOnlyInParams, type Settled } from "./settled.js";

/** A brain as data, as a parsed file, or already loaded. */
export type BrainInput<State = unknown, Unit = unknown, Option extends GameOption = GameOption> =
  BrainData<OptionContext<State, Unit, Option>> | Source | LoadedBrain;

export interface Setting {
  readonly difficulty?: string;
  readonly personality?: string;
}

/** A brain at one setting, ready to decide. */
export interface Preset extends Settled {
  readonly brain: LoadedBrain;
  readonly setting: Setting;
}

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

/** A checked brain. Any number of agents can share it. */
export class LoadedBrain {
  readonly name: string | undefined;
  readonly difficulties: readonly string[];
  readonly personalities: readonly string[];
  /** @internal */
  readonly binding: Binding;
  /** @internal */
  readonly model: BrainModel;
  private readonly siblings = new WeakMap<object, LoadedBrain>();
  private readonly bySetting = new Map<string | undefined, Map<string | undefined, Preset>>();
  private readonly knownNames: KnownNames;

  /** @internal With no game, any fact is taken to exist. `runners` are those that it may share. */
  constructor(
    readonly game: AnyGame | undefined,
    readonly source: Source,
    model: BrainModel,
    binding = new Binding(game),
    private readonly runners: Runner[] = [],
  ) {
    this.binding = binding;
    this.model = model;
    this.name = model.name;
    this.difficulties = [...(model.difficulty?.keys() ?? [])];
    this.personalities = [...(model.personality?.keys() ?? [])];
    this.knownNames = KnownNames.of(binding.game);
    this.knownNames.learn(model);
  }

  /** @internal Adds every fault, under every overlay, to `faults`. */
  static read(game: AnyGame | undefined, source: Source, faults: Fault[]): LoadedBrain {
    const brain = new LoadedBrain(game, source, readModel(game, source, faults));
    checkOverlays(brain.model, brain.presets(faults), faults);
    return brain;
  }

  /** @internal The same brain on another game. */
  on(game: AnyGame): LoadedBrain {
    return game === this.game ? this : new LoadedBrain(game, this.source, this.model);
  }

  /** @internal A variant for the lab. If only its params differ, nothing is lowered or generated again. */
  withModel(model: BrainModel): LoadedBrain {
    return new LoadedBrain(this.game, this.source, model, this.binding, [...this.runners]);
  }

  outline(setting: Setting = {}): Outline {
    const { program, model } = this.at(setting.difficulty, setting.personality);
    return {
      rules: program.rules.map(({ name, model }) => outlineRule(model, name)),
      switchedOff: (model.rules ?? []).filter(({ enabled }) => enabled === false).map((rule) => outlineRule(rule)),
      defines: [...(model.define?.keys() ?? [])],
      memory: [...program.memory.keys()].filter((name) => !program.model.memory?.get(name)?.perTarget),
      params: Object.fromEntries([...(model.params ?? [])].map(([name, { place, ...param }]) => [name, param])),
      lines: Object.fromEntries(program.contents.lines),
    };
  }

  /** @internal It throws what is wrong at this setting, or adds it to `collected`. */
  at(difficulty: string | undefined, personality: string | undefined, collected?: Fault[]): Preset {
    const known = this.bySetting.get(difficulty)?.get(personality);
    if (known) return known;
    const faults = collected ?? [];
    const overlaid = applyOverlay(this.model, this.overlay("difficulty", difficulty));
    const model = applyOverlay(overlaid, this.overlay("personality", personality));
    const shared = this.runners.find(({ program }) => differsOnlyInParams(program.model, model));
    const runner = shared ?? new Runner(new ProgramCompiler(model, this.binding, faults).finish());
    const params = [...(model.params?.values() ?? [])].map(({ value }) => value);
    const preset = {
      brain: this,
      setting: { difficulty, personality },
      model,
      params,
      program: runner.program,
      runner,
    };
    checkAmounts(preset, faults);
    if (!collected) throwFaults(faults);
    if (!shared) this.runners.push(runner);
    this.bySetting.set(difficulty, (this.bySetting.get(difficulty) ?? new Map()).set(personality, preset));
    return preset;
  }

  /** @internal The brain as it is, and under each overlay alone. */
  presets(collected?: Fault[]): Preset[] {
    return [
      this.at(undefined, undefined, collected),
      ...this.difficulties.map((name) => this.at(name, undefined, collected)),
      ...this.personalities.map((name) => this.at(undefined, name, collected)),
    ];
  }

  /** @internal For a unit that has its own brain, difficulty or personality. Its brain need not have every overlay. */
  presetFor(shared: Setting, state: unknown, unit: unknown): Preset {
    const { game } = this.binding;
    const brain = this.sibling(game.brainFor?.(unit, state));
    const choose = (kind: keyof Setting): string | undefined => {
      const own = game[kind]?.(unit, state) ?? undefined;
      const overlays = brain.model[kind];
      if (own !== undefined && overlays?.has(own)) return own;
      if (own) this.checkName(kind, own, state);
      return overlays?.has(shared[kind] as string) ? shared[kind] : undefined;
    };
    return brain.at(choose("difficulty"), choose("personality"));
  }

  /** @internal A preset's params, with the unit's own laid over them. */
  paramsFor({ params, program }: Preset, state: unknown, unit: unknown): readonly number[] {
    const { game } = this.binding;
    const own = game.params?.(unit, state);
    if (!own) return params;
    const values = [...params];
    for (const name of Object.keys(own)) {
      const index = program.params.indexOf(name);
      const value = own[name] ?? params[index];
      if (index >= 0 && (typeof value !== "number" || Number.isNaN(value)))
        throw new TypeError(`In the game's "params": "${name}" must be a number, not ${showValue(value)}.`);
      if (index >= 0) values[index] = value;
      else if (!game.isRecording) this.checkName("param", name, state);
    }
    return values;
  }

  private sibling(brain: BrainData<never> | Source | undefined): LoadedBrain {
    if (!brain) return this;
    const loaded = this.siblings.get(brain) ?? loadBrain(this.binding.game, brain as BrainInput);
    this.siblings.set(brain, loaded);
    return loaded;
  }

  private overlay(kind: keyof Setting, name: string | undefined): BrainModel | undefined {
    const { model } = this;
    if (name === undefined || model[kind]?.has(name)) return model[kind]?.get(name as string);
    throw new InputError([model.place.at(kind).fault(unknownName(kind, name, model[kind]?.keys() ?? []), "key")]);
  }

  /** Throws for a unit's own name that no brain of the game has. */
  private checkName(kind: NameKind, name: string, state: unknown): void {
    const { game } = this.binding;
    this.knownNames.check(kind, name, () => {
      const own = (game.units?.(state) ?? []).map((unit) => game.brainFor?.(unit, state));
      const others = [game.brain, ...Object.values(game.brains ?? {}), ...own];
      return others.flatMap((brain) => (brain ? readModel(game, toSource(brain), []) : []));
    });
  }
}

function outlineRule(rule: RuleModel, name = rule.name ?? describeRule(rule)): RuleOutline {
  return {
    name,
    // An editor asks for the outline at each keystroke, and reads few of these.
    get description() {
      return describeRule(rule);
    },
    ...rule.place,
  };
}

function readModel(game: AnyGame | undefined, source: Source, faults: Fault[]): BrainModel {
  return readBrain(source, new Map(Object.entries(game?.brains ?? {})), faults);
}

export function isLoaded(brain: unknown): brain is LoadedBrain {
  return typeof (brain as Partial<LoadedBrain> | undefined)?.outline === "function";
}

/** Checks a brain once, for many agents to share. Throws an `InputError` with every fault. */
export function loadBrain<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
  brain: BrainInput<NoInfer<State>, NoInfer<Unit>, NoInfer<Option>>,
): LoadedBrain {
  if (isLoaded(brain) && brain.game === game) return brain;
  checkBinding(game);
  const faults: Fault[] = [];
  const loaded = LoadedBrain.read(game, isLoaded(brain) ? brain.source : toSource(brain), faults);
  throwFaults(faults);
  return loaded;
}
