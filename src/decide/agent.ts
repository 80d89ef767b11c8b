/** An agent decides for any number of units, with a memory for each. Asking is pure; only committing changes it. */
import { InputError } from "../brain/fault.js";
import type { BrainModel } from "../brain/model.js";
import { refuseUnknownKeys } from "../brain/nearest.js";
import { Random } from "../math/random.js";
import type { Binding } from "./binding.js";
import { type BrainInput, type LoadedBrain, loadBrain, type Preset, type Setting } from "./compile/load.js";
import { BARE, decide, keptDecision, type Request } from "./decide.js";
import type { AgentDecision, Chosen, Decision } from "./decision.js";
import type { Explanation } from "./explain/explanation.js";
import type { AnyGame, Game, GameOption } from "./game.js";
import { findRefused, hold as holdOption } from "./hold.js";
import { Memories, type Memory } from "./memory.js";
import { checkEvent, type GameEvent } from "./play.js";
import { positionValue, Ranking } from "./ranking.js";
import { type AgentSave, followEdits, readSave, restoreMemories, resumedSetting, writeSave } from "./save.js";
import type { Turn } from "./turn.js";

/** What a search starts from. */
export interface SearchStart {
  readonly agent: Agent;
  readonly state: unknown;
  readonly self: unknown;
  readonly lookahead: NonNullable<BrainModel["lookahead"]>;
  readonly ranking: Ranking;
  /** The brain's value of another position, as one of its units sees it. */
  judge(state: unknown, unit: unknown, agent: Agent): number | undefined;
}

/** What looks ahead for a brain that has `lookahead`. `turnwise/search` gives one. */
export interface Search {
  improve(start: SearchStart): AgentDecision;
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
  /** Decides anew, although a decision is being held or an intent has been shown. */
  readonly isFresh?: boolean;
  /** Returns false to refuse a choice, and the agent decides again without it. Only `decide` calls it. */
  accept?(decision: Chosen<Unit, Option>): boolean;
  /** In place of the agent's own, for this decision. */
  readonly search?: Search | false;
}

const NO_LESSONS: readonly string[] = [];
const SETTING_KEYS = ["difficulty", "personality"];
const AGENT_KEYS = [...SETTING_KEYS, "seed", "explain", "speak", "hold", "search", "saved"];
const DECIDE_KEYS = ["explain", "without", "isFresh", "accept", "search"];

/** The game is read afresh after each of so many refusals. From then on, each reading serves twice as many as the last. */
const FRESH_RETRIES = 16;

export class Agent<State = unknown, Unit = unknown, Option extends GameOption<Unit> = GameOption<Unit>> {
  /** @internal */
  memories: Memories;
  private readonly random: Random;
  private readonly binding: Binding;
  private preset: Preset;
  private request: Request;

  /** @internal */
  constructor(
    readonly game: Game<State, Unit, Option>,
    readonly brain: LoadedBrain,
    private readonly options: AgentOptions<State>,
  ) {
    const saved = options.saved === undefined ? undefined : readSave(options.saved);
    const { explain = false, speak = true } = options;
    this.binding = brain.binding;
    this.random = saved ? new Random(saved.random.seed, saved.random.drawn) : new Random(options.seed ?? 0);
    this.request = { explain, speak, lastSpoken: saved?.lastSpoken, holdFrom: undefined, needsRivals: false };
    this.memories = saved ? restoreMemories(saved) : new Memories();
    this.preset = this.presetAt(saved ? resumedSetting(saved, options, brain.model) : options);
  }

  /** Changes the difficulty or personality, mid-battle too. Memory is kept. */
  configure(change: Setting): void {
    refuseUnknownKeys("the setting", change, SETTING_KEYS);
    this.preset = this.presetAt({ ...this.preset.setting, ...change });
  }

  /** Decides, and commits the decision. */
  decide(state: State, unit: Unit, options?: DecideOptions<Unit, Option>): Decision<Unit, Option> {
    const decision = options?.accept ? this.firstAccepted(state, unit, options) : this.consider(state, unit, options);
    this.commit(decision);
    return decision;
  }

  /** What `decide` would return now. It changes nothing. */
  consider(state: State, unit: Unit, options?: DecideOptions<Unit, Option>): Decision<Unit, Option> {
    // This is `read` spelt out, since a closure would add a fifteenth to a small decision's time.
    const preset = this.presetFor(state, unit);
    const turn = preset.runner.take(preset.params);
    try {
      this.begin(turn, preset, state, unit);
      turn.options.begin(state, turn.self);
      const isPlain =
        !options && !this.options.hold && !this.request.explain && !preset.program.lookahead && !turn.memory.intent;
      const decision = isPlain
        ? decide(turn, preset.runner, this.rollFor(turn, 0), this.request)
        : this.considerInFull(turn, preset, options ?? {}, 1)[0];
      return decision as Decision<Unit, Option>;
    } finally {
      preset.runner.release();
    }
  }

  /**
   * Decides the unit's next turn now, so that the game can show its intent, and `decide` will keep to it. It counts for
   * cooldowns, limits and `set` at once. While an intent is pending, it gives that one again.
   */
  plan(state: State, unit: Unit, options: Omit<DecideOptions<Unit, Option>, "accept"> = {}): Decision<Unit, Option> {
    const decision = this.read(state, unit, (turn, preset) => {
      // It is for a turn to come, which the game has not named yet.
      turn.gameTurn = undefined;
      turn.options.listAll();
      const [planned] = this.considerInFull(turn, preset, options, 1);
      if (planned.option) planned.extras.intent = holdOption(planned, turn, 0);
      return planned as Decision<Unit, Option>;
    });
    this.commit(decision);
    return decision;
  }

  /** Why it would decide as it would now, leaving aside any decision that it holds. It changes nothing. */
  explain(state: State, unit: Unit): Explanation {
    const isFresh = !this.memories.peek(this.keyOf(unit)).intent;
    return this.consider(state, unit, { explain: true, isFresh }).explanation as Explanation;
  }

  /** Whether it would search before it decides for this unit. */
  looksAhead(state: State, unit: Unit): boolean {
    return Boolean(this.options.search && this.presetFor(state, unit).program.lookahead);
  }

  /** Tells the agent that a decision from `consider` was carried out. Saying so again changes nothing. */
  commit(decision: Decision<Unit, Option>): void {
    const own = decision as AgentDecision;
    if (typeof own.applyTo !== "function") throw new TypeError("commit takes the very object that consider returned.");
    const memory = this.memoryOf(own.unit);
    if (!own.applyTo(memory, this.keyOf(own.target), this.memories)) return;
    if (own.line) this.request = { ...this.request, lastSpoken: own.line.key };
    this.random.drawn++;
  }

  observe(event: GameEvent<Unit>): void {
    const idOf = (action: unknown): string | undefined =>
      action === undefined || typeof action === "string" ? action : this.binding.idOfAction(action);
    checkEvent(event);
    if (event.type === "attack") {
      const memory = this.memoryOf(event.target);
      memory.lastAttacker = this.keyOf(event.attacker);
      memory.lastAttackedWith = idOf(event.action);
    } else if (event.type === "act") {
      const memory = this.memoryOf(event.unit);
      memory.lastAction = idOf(event.action);
      memory.lastTarget = this.keyOf(event.target);
    } else this.memoryOf(event.unit).turns++;
    const { memories } = this;
    for (const lesson of this.game.learn?.(event) ?? NO_LESSONS)
      if (!memories.learnt.has(lesson)) memories.learnt = new Set(memories.learnt).add(lesson);
  }

  /** Forgets one unit or, for a new battle, all of them and what their sides share. What it has learnt stays. */
  forget(unit?: Unit): void {
    if (unit === undefined) this.memories = Object.assign(new Memories(), { learnt: this.memories.learnt });
    else this.memories.delete(this.keyOf(unit));
  }

  /** Plain JSON for `createAgent(game, brain, { saved })`. */
  save(): AgentSave {
    const { lastSpoken } = this.request;
    return writeSave({ random: this.random.save(), ...this.preset.setting, lastSpoken }, this.memories);
  }

  /** @internal Each decision is what the unit would do if the game refused all those before. The last may be nothing. */
  *attempts(state: State, unit: Unit, options: DecideOptions<Unit, Option> = {}): Generator<Decision<Unit, Option>> {
    const without = [...(options.without ?? [])];
    for (;;) {
      const count = Math.max(without.length - FRESH_RETRIES, 1);
      const next = this.read(state, unit, (turn, preset) =>
        this.considerInFull(turn, preset, { ...options, without }, count),
      );
      for (const decision of next as Decision<Unit, Option>[]) {
        yield decision;
        without.push(decision);
      }
    }
  }

  /** @internal A silent agent with a copy of this one's memory, for a playout. */
  fork(seed: number): Agent<State, Unit, Option> {
    const { difficulty, personality } = this.preset.setting;
    const fork = new Agent(this.game, this.brain, { seed, difficulty, personality, speak: false, search: false });
    fork.memories = this.memories.copy();
    return fork;
  }

  /** @internal The brain's view of a unit's options, for a roll of the caller's own. */
  rank<Result>(state: State, unit: Unit, roll: number, work: (ranking: Ranking) => Result): Result {
    return this.read(state, unit, (turn, { runner }) => {
      turn.options.listAll();
      return work(new Ranking(turn, decide(turn, runner, roll, BARE), BARE));
    });
  }

  /** @internal Lends a turn that has asked for the options. Given another's preset, it has read only the units. */
  read<Result>(state: State, unit: Unit, work: (turn: Turn, preset: Preset) => Result, other?: Preset): Result {
    const preset = other ?? this.presetFor(state, unit);
    const turn = preset.runner.take(preset.params);
    try {
      this.begin(turn, preset, state, unit);
      if (!other) turn.options.begin(state, turn.self);
      return work(turn, preset);
    } finally {
      preset.runner.release();
    }
  }

  /** @internal */
  memoryOf(unit: unknown): Memory {
    return this.memories.open(this.binding.keyOf(unit));
  }

  private begin(turn: Turn, preset: Preset, state: State, unit: Unit): void {
    if (unit === undefined || unit === null)
      throw new TypeError("An agent needs the unit to decide for, after the state.");
    const key = this.binding.keyOf(unit);
    const memory = this.memories.peek(key);
    if (memory.isRestored) followEdits(memory, preset.program, preset.brain.presets());
    turn.begin(state, unit, key, memory);
    turn.memories = this.memories;
    if (this.game.params) turn.params = preset.brain.paramsFor(preset, state, turn.self);
  }

  /**
   * Units that consider at the same time each need a roll of their own. So does a second try, since the first roll is
   * known to lie in the refused option's stretch.
   */
  private rollFor(turn: Turn, refusals: number): number {
    return this.random.peek(turn.units.self - 1 + (refusals << 16));
  }

  /** With holding, refusals, explaining and the search. It gives up to `count` decisions, as `attempts` does. */
  private considerInFull(
    turn: Turn,
    preset: Preset,
    options: DecideOptions<Unit, Option>,
    count: number,
  ): AgentDecision[] {
    refuseUnknownKeys("a decision's options", options, DECIDE_KEYS);
    const { hold } = this.options;
    const { explain = this.request.explain, without = [], search = this.options.search } = options;
    const { lookahead } = preset.program;
    const needsRivals = Boolean(search && lookahead);
    const request = { ...this.request, explain, needsRivals, holdFrom: hold && timeOf(hold, turn.state as State) };
    // A unit's own brain is first met here.
    if (search === undefined) refuseLookahead(preset);
    const { intent } = turn.memory;
    if (explain || hold || intent || without.length > 0 || needsRivals) turn.options.listAll();
    if (without.length > 0) turn.refused = findRefused(without, turn);
    const kept =
      !turn.refused && !options.isFresh && keptDecision(turn, this.rollFor(turn, 0), request, hold?.interval);
    if (kept) return [kept];

    const decisions: AgentDecision[] = [];
    do {
      let decision = decide(turn, preset.runner, this.rollFor(turn, without.length + decisions.length), request);
      if (search && lookahead) {
        const [{ state, self }, ranking] = [turn, new Ranking(turn, decision, request)];
        const judge: SearchStart["judge"] = (at, unit, agent) => agent.read(at, unit, positionValue, preset);
        decision = search.improve({ agent: this as unknown as Agent, state, self, lookahead, ranking, judge });
      }
      // Only a fresh reading of the game may say that nothing is left.
      if (decision.option || decisions.length === 0) decisions.push(decision);
      if (!decision.option || !turn.refused) break;
      turn.refused[decision.index] = 1;
    } while (decisions.length < count);
    return decisions;
  }

  private firstAccepted(state: State, unit: Unit, options: DecideOptions<Unit, Option>): Decision<Unit, Option> {
    const attempts = this.attempts(state, unit, options);
    for (;;) {
      const decision: Decision<Unit, Option> = attempts.next().value;
      const answer: unknown = decision.option && options.accept?.(decision as Chosen<Unit, Option>);
      if (answer instanceof Promise)
        throw new TypeError('"accept" cannot be async. To wait for the answer, use takeTurn.');
      if (answer !== false) return decision;
    }
  }

  private keyOf(unit: unknown): unknown {
    return unit === undefined || unit === null ? undefined : this.binding.keyOf(unit);
  }

  private presetFor(state: State, unit: Unit): Preset {
    const { brainFor, personality, difficulty } = this.game;
    return brainFor || personality || difficulty ? this.brain.presetFor(this.preset.setting, state, unit) : this.preset;
  }

  private presetAt({ difficulty, personality }: Setting): Preset {
    const preset = this.brain.at(difficulty, personality);
    const { search } = this.options;
    if (search) requireCopy(this.game);
    if (search === undefined) refuseLookahead(preset);
    return preset;
  }
}

function timeOf<State>(hold: NonNullable<AgentOptions<State>["hold"]>, state: State): number {
  const now = hold.now?.(state);
  if (Number.isFinite(now) && hold.interval >= 0) return now;
  throw new TypeError('"hold" needs an "interval" from 0 up, and a "now" that returns a number.');
}

export function requireCopy({ play }: AnyGame): void {
  if (!play?.copy)
    throw new TypeError('To look ahead, a game needs "play" with a "copy" function, and this one has none.');
}

function refuseLookahead({ program: { lookahead } }: Preset): void {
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
  refuseUnknownKeys("the agent's options", options, AGENT_KEYS);
  return new Agent(game, loadBrain(game, brain), options);
}
