/** An agent decides for any number of units, with a memory for each. Asking is pure; only committing changes it. */
import { InputError } from "../brain/fault.js";
import { Random } from "../math/random.js";
import type { Binding } from "./binding.js";
import { type BrainInput, type LoadedBrain, loadBrain, type Pool } from "./compile/load.js";
import type { Program, Setting } from "./compile/program.js";
import type { Chosen, Decision, Verdict } from "./decision.js";
import type { Explanation } from "./explain/explanation.js";
import type { AnyGame, Game, GameOption } from "./game.js";
import { isObject } from "./likeness.js";
import { Mind } from "./mind.js";
import type { Manner, Pipeline } from "./pipeline.js";
import type { GameEvent } from "./play.js";
import { type AgentSave, needsIds, readSave, restoreMind, saveMind } from "./save.js";

/** What looks ahead for a brain that has `lookahead`. `turnwise/search` gives one. */
export interface Search {
  /** Takes over from the brain, whose own decision is `verdict`, while `pipeline` still holds its rows. */
  improve(agent: Agent, pipeline: Pipeline, verdict: Verdict, manner: Manner): Verdict;
}

export interface AgentOptions<State = unknown> extends Setting {
  /** Default 0. The same seed gives the same decisions. */
  readonly seed?: number;
  /** Gives every decision its explanation. */
  readonly explain?: boolean;
  /** False saves the work of choosing lines. */
  readonly speak?: boolean;
  /** For real-time games: a decision is kept for `interval` on the game's clock, while it is still on offer. */
  readonly hold?: { readonly interval: number; now(state: State): number };
  /** For a brain with `lookahead`. False plays such a brain without looking ahead. */
  readonly search?: Search | false;
  /** What `save` returned, to resume from. */
  readonly saved?: AgentSave;
}

export interface DecideOptions<Unit, Option extends GameOption> {
  readonly explain?: boolean;
  /** Earlier decisions of this turn that the game has refused. */
  readonly without?: readonly Decision<Unit, Option>[];
  /** Decides anew, although a decision is being held. */
  readonly isFresh?: boolean;
  /** Returns false to refuse a choice, and the agent decides again without it. Only `decide` calls it. */
  accept?(decision: Chosen<Unit, Option>): boolean;
  /** In place of the agent's own, for this decision. */
  readonly search?: Search | false;
}

const BLANK_MIND = new Mind();

export class Agent<State = unknown, Unit = unknown, Option extends GameOption<Unit> = GameOption<Unit>> {
  private random: Random;
  private setting: Setting = {};
  private pool: Pool;
  private readonly binding: Binding;
  private readonly minds = new Map<unknown, Mind>();
  /** Units with no id are known by identity, and forgotten when the game drops them. */
  private anonymous: WeakMap<object, Mind> | undefined = undefined;
  private readonly manner: { -readonly [Key in keyof Manner]: Manner[Key] };

  /** @internal */
  constructor(
    readonly game: Game<State, Unit, Option>,
    readonly brain: LoadedBrain,
    private readonly options: AgentOptions<State>,
  ) {
    const saved = options.saved === undefined ? undefined : readSave(options.saved);
    this.binding = brain.binding;
    this.random = saved ? new Random(saved.random.seed, saved.random.drawn) : new Random(options.seed ?? 0);
    this.manner = {
      explain: options.explain ?? false,
      speak: options.speak ?? true,
      lastSpoken: saved?.lastSpoken,
      without: undefined,
    };
    for (const unit of saved?.units ?? []) this.minds.set(unit.id, restoreMind(unit));
    this.setting = {
      difficulty: options.difficulty ?? saved?.difficulty,
      personality: options.personality ?? saved?.personality,
    };
    this.pool = this.poolAt(this.setting);
  }

  /** Changes the difficulty or personality, mid-battle too. Memory is kept. */
  configure(change: Setting): void {
    const setting = { ...this.setting, ...change };
    this.pool = this.poolAt(setting);
    this.setting = setting;
  }

  /** Decides, and commits the decision. */
  decide(state: State, unit: Unit, options?: DecideOptions<Unit, Option>): Decision<Unit, Option> {
    let decision = this.consider(state, unit, options);
    if (options?.accept) {
      const without = [...(options.without ?? [])];
      while (decision.option && isRefusal(options.accept(decision as Chosen<Unit, Option>))) {
        without.push(decision);
        decision = this.consider(state, unit, { ...options, without });
      }
    }
    this.commit(decision);
    return decision;
  }

  /** What `decide` would return now. It changes nothing. */
  consider(state: State, unit: Unit, options?: DecideOptions<Unit, Option>): Decision<Unit, Option> {
    const pipeline = this.open(state, unit);
    try {
      const without = options?.without as readonly Decision[] | undefined;
      const { hold } = this.options;
      const now = hold?.now(state) as number;
      if (hold && !(Number.isFinite(now) && hold.interval >= 0))
        throw new TypeError('"hold" needs an "interval" from 0 up, and a "now" that returns a number.');
      const explain = options?.explain ?? this.manner.explain;
      const manner = options || hold ? { ...this.manner, explain, without, holdFrom: now } : this.manner;
      // Units that consider at the same time each need a roll of their own. So does a second try, since the first
      // roll is known to lie in the refused option's stretch.
      const roll = this.random.peek(pipeline.program.frame.table.selfSlot - 1 + ((without?.length ?? 0) << 16));
      const kept = hold && !without?.length && !options?.isFresh ? pipeline.keep(now, hold.interval, roll) : undefined;
      const verdict = kept ?? this.choose(pipeline, roll, manner, options?.search ?? this.options.search);
      return verdict as Decision<Unit, Option>;
    } finally {
      pipeline.isBusy = false;
    }
  }

  /** Why it would decide as it would now, leaving aside any decision that it holds. It changes nothing. */
  explain(state: State, unit: Unit): Explanation {
    return this.consider(state, unit, { explain: true, isFresh: true }).explanation as Explanation;
  }

  /** Tells the agent that a decision from `consider` was carried out. Saying so again changes nothing. */
  commit(decision: Decision<Unit, Option>): void {
    const verdict = decision as Verdict;
    if (typeof verdict.applyTo !== "function")
      throw new TypeError("commit takes the very object that consider returned.");
    if (!verdict.applyTo(this.mindOf(verdict.unit), this.keyOf(verdict.target))) return;
    if (verdict.line) this.manner.lastSpoken = verdict.line.key;
    this.random.drawn++;
  }

  observe(event: GameEvent<Unit>): void {
    const idOf = (action: unknown): string | undefined =>
      action === undefined || typeof action === "string" ? action : this.binding.idOfAction(action);
    if (event.type === "attack") {
      const mind = this.mindOf(event.target);
      mind.lastAttacker = this.keyOf(event.attacker);
      mind.lastAttackedWith = idOf(event.action);
    } else if (event.type === "act") {
      const mind = this.mindOf(event.unit);
      mind.lastAction = idOf(event.action);
      mind.lastTarget = this.keyOf(event.target);
    } else if (event.type === "skip") this.mindOf(event.unit).turns++;
    else throw new TypeError('An event\'s type must be "attack", "act" or "skip".');
  }

  /** Forgets one unit or, for a new battle, all of them. */
  forget(unit?: Unit): void {
    if (unit === undefined) {
      this.minds.clear();
      this.anonymous = undefined;
    } else if (!this.minds.delete(this.keyOf(unit))) this.anonymous?.delete(unit as object);
  }

  /** Plain JSON for `createAgent(game, brain, { saved })`. */
  save(): AgentSave {
    if (this.anonymous) throw needsIds();
    const units = [...this.minds].map(([key, mind]) => saveMind(key, mind));
    const { lastSpoken } = this.manner;
    return JSON.parse(JSON.stringify({ turnwise: 1, random: this.random.save(), ...this.setting, lastSpoken, units }));
  }

  /** @internal A silent agent with a copy of this one's memory, for a playout. */
  fork(seed: number): Agent<State, Unit, Option> {
    const { difficulty, personality } = this.setting;
    const fork = new Agent(this.game, this.brain, { seed, difficulty, personality, speak: false, search: false });
    for (const [key, mind] of this.minds) fork.minds.set(key, mind.copy());
    return fork;
  }

  /** @internal Lends a pipeline that has read the units and options; from `judges`, one that has read the units alone. */
  using<Result>(state: State, unit: Unit, work: (pipeline: Pipeline) => Result, judges?: Pool): Result {
    const pipeline = this.open(state, unit, judges);
    try {
      return work(pipeline);
    } finally {
      pipeline.isBusy = false;
    }
  }

  private open(state: State, unit: Unit, judges?: Pool): Pipeline {
    if (unit === undefined || unit === null)
      throw new TypeError("An agent needs the unit to decide for, after the state.");
    const key = this.binding.keyOf(unit);
    const mind = (isObject(key) ? this.anonymous?.get(key) : this.minds.get(key)) ?? BLANK_MIND;
    const pipeline = (judges ?? this.poolFor(state, unit)).free();
    pipeline.isBusy = true;
    try {
      const { frame } = pipeline.program;
      frame.begin(state, unit, mind, judges === undefined);
      // Two units with one id would share a memory. Looking the id up refuses that.
      frame.table.findKey(key);
    } catch (error) {
      pipeline.isBusy = false;
      throw error;
    }
    return pipeline;
  }

  /** @internal */
  mindOf(unit: unknown): Mind {
    const key = this.binding.keyOf(unit);
    if (isObject(key)) this.anonymous ??= new WeakMap();
    const minds = (isObject(key) ? this.anonymous : this.minds) as Map<unknown, Mind>;
    let mind = minds.get(key);
    if (!mind) {
      mind = new Mind();
      minds.set(key, mind);
    }
    return mind;
  }

  private keyOf(unit: unknown): unknown {
    return unit === undefined || unit === null ? undefined : this.binding.keyOf(unit);
  }

  /** @internal A unit's own brain and personality need not have every overlay that the agent's brain has. */
  poolFor(state: State, unit: Unit): Pool {
    if (!this.game.brainFor && !this.game.personality) return this.pool;
    const brain = this.brain.sibling(this.game.brainFor?.(unit, state) ?? undefined);
    const { difficulty, personality } = brain.model;
    const own = this.game.personality?.(unit, state);
    const { difficulty: level = "", personality: shared = "" } = this.setting;
    const character = own !== undefined && personality?.has(own) ? own : personality?.has(shared) ? shared : undefined;
    return brain.pool(difficulty?.has(level) ? level : undefined, character);
  }

  private poolAt({ difficulty, personality }: Setting): Pool {
    const pool = this.brain.pool(difficulty, personality);
    const { search } = this.options;
    if (search) requireCopy(this.game);
    if (search === undefined) refuseLookahead(pool.program);
    return pool;
  }

  private choose(pipeline: Pipeline, roll: number, manner: Manner, search: Search | false | undefined): Verdict {
    const verdict = pipeline.decide(roll, manner);
    if (pipeline.program.lookahead === undefined) return verdict;
    // A unit's own brain is first met here.
    if (search === undefined) refuseLookahead(pipeline.program);
    return search ? search.improve(this as unknown as Agent, pipeline, verdict, manner) : verdict;
  }
}

function isRefusal(answer: unknown): boolean {
  if (answer instanceof Promise) throw new TypeError('"accept" cannot be async. To wait for the answer, use takeTurn.');
  return answer === false;
}

export function requireCopy({ play }: AnyGame): void {
  if (!play?.copy)
    throw new TypeError('To look ahead, a game needs "play" with a "copy" function, and this one has none.');
}

function refuseLookahead({ lookahead }: Program): void {
  if (!lookahead || lookahead.optional) return;
  const mend =
    'Pass { search } from "turnwise/search" to createAgent, on a game that can be copied, or set optional: true';
  throw new InputError([lookahead.place.fault(`this brain looks ahead, but no search is given. ${mend}`, "key")]);
}

/** Throws an `InputError` with every fault in the brain. For many agents, pass them one brain from `loadBrain`. */
export function createAgent<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
  brain: BrainInput<NoInfer<State>, NoInfer<Unit>, NoInfer<Option>>,
  options: AgentOptions<NoInfer<State>> = {},
): Agent<State, Unit, Option> {
  return new Agent(game, loadBrain(game, brain), options);
}
