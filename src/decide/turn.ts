/** All that one decision reads and works out. It is kept apart from the program, and reused by the next decision. */
import type { RuleModel } from "../brain/model.js";
import type { Binding } from "./binding.js";
import type { GameOption, Id, OptionContext } from "./game.js";
import { isObject, plainId } from "./identity.js";
import { Clock, Memo } from "./memo.js";
import { isSideLimited, Memories, Memory, nameAbout } from "./memory.js";
import { Options } from "./options.js";
import { MEMOS, type Program } from "./program.js";
import { Rows } from "./rows.js";
import { Units } from "./units.js";

/** What option facts and a brain's plain functions are given. */
class Context implements OptionContext<unknown, unknown, GameOption> {
  state: unknown = undefined;
  self: unknown = undefined;
  action: unknown = undefined;
  target: unknown = undefined;
  cell: unknown = undefined;
  readonly #turn: Turn;

  constructor(turn: Turn) {
    this.#turn = turn;
  }

  get index(): number {
    const { options, contextOption } = this.#turn;
    options.isEager = true;
    return options.indexOf(contextOption);
  }

  get option(): GameOption {
    return this.#turn.options.at(this.#turn.contextOption);
  }

  get params(): Record<string, number> {
    const { program, params } = this.#turn;
    return Object.fromEntries(program.params.map((name, index) => [name, params[index]]));
  }

  get memory(): Record<string, unknown> {
    return Object.fromEntries([...this.#turn.program.memory.keys()].map((name) => [name, this.#turn.recall(name)]));
  }

  get learnt(): ReadonlySet<string> {
    return this.#turn.memories.learnt;
  }
}

export class Turn {
  state: unknown = undefined;
  self: unknown = undefined;
  memory = new Memory();
  /** All that the agent remembers. */
  memories = new Memories();
  /** The values of `program.params`. */
  params: readonly number[] = [];
  /** What the game calls this turn, if it names them. */
  gameTurn: Id | undefined = undefined;
  /** 1 for each option that the game has refused. */
  refused: Uint8Array | undefined = undefined;
  /** While an error is being worded: what to throw in place of reading any more from the game. */
  failure: { readonly error: unknown } | undefined = undefined;
  /** The option that the context stands for now, if any. */
  contextOption = -1;

  readonly clock = new Clock();
  readonly binding: Binding;
  readonly memos: readonly Memo[];
  readonly units: Units;
  readonly options: Options;
  readonly rows: Rows;
  private readonly context = new Context(this);

  constructor(readonly program: Program) {
    this.binding = program.binding;
    this.memos = program.widths.map((width) => new Memo(width, this.clock));
    this.memos[MEMOS.turn].reserve(1);
    this.units = new Units(this.binding, this.memos[MEMOS.self]);
    this.options = new Options(program, this.units, this.memos, this.clock);
    this.rows = new Rows(program.rules.length, this.clock);
  }

  /** Forgets the last decision. Until `begin`, only what depends on the params alone can be worked out. */
  reset(params: readonly number[]): void {
    this.clock.tick();
    this.params = params;
    this.refused = undefined;
    this.contextOption = -1;
  }

  /** Reads the units, but not yet the options. `key` is what `unit` is known by. */
  begin(state: unknown, unit: unknown, key: unknown, memory: Memory): void {
    const { units, binding } = this;
    units.begin(state, unit, key);
    this.state = state;
    this.self = units.all[units.self];
    this.memory = memory;
    if (binding.game.turn) this.gameTurn = binding.turnOf(state, this.self);
  }

  /** The unit's own count of turns, this one included. */
  get number(): number {
    return this.memory.turnAt(this.gameTurn);
  }

  /** What the unit's side is known by. Units with no team are one side. */
  get team(): unknown {
    const team = this.binding.team(this.self, this.state, this.self) ?? "";
    return isObject(team) ? (plainId(team) ?? team) : String(team);
  }

  get side(): Memory {
    return this.memories.peekSide(this.team);
  }

  /** The side's count of turns. Where the game does not name them, a new one starts when a unit decides again. */
  get sideNumber(): number {
    const { side, gameTurn } = this;
    return gameTurn !== undefined || this.memory.sideTurn === side.turns ? side.turnAt(gameTurn) : side.turns;
  }

  /** What keeps an entry from being used now, if anything. */
  obstacle(entry: string, rule: RuleModel): "cooldown" | "limit" | "inARow" | "side" | undefined {
    const { memory, number } = this;
    const { limit } = rule;
    if (number < (memory.uses.get(entry)?.readyAt ?? 0)) return "cooldown";
    if (!limit) return undefined;
    if (memory.hasUsedUp(entry, number, limit.battle, limit.turn)) return "limit";
    if ((memory.streak?.entry === entry ? memory.streak.count : 0) >= (limit.inARow ?? Infinity)) return "inARow";
    return isSideLimited(rule) && this.side.hasUsedUp(entry, this.sideNumber, limit.side, limit.sideTurn)
      ? "side"
      : undefined;
  }

  /** With an option of −1, the context of the turn alone. */
  contextFor(option: number): Context {
    const { context, options } = this;
    if (option === this.contextOption && option >= 0) return context;
    context.state = this.state;
    context.self = this.self;
    if (option < 0) return context;
    this.contextOption = option;
    context.action = options.batchOf(option).action;
    context.target = this.units.all[options.targetSlots[option]];
    context.cell = options.cells.all[options.cellSlots[option]];
    return context;
  }

  /** Does some work with the facts read so far. Asking for another throws the failure, so a failing reader runs only once. */
  whileFailing<Result>(failure: Turn["failure"], work: () => Result): Result {
    const outer = this.failure;
    this.failure = outer ?? failure;
    try {
      return work();
    } finally {
      this.failure = outer;
    }
  }

  /** A value in memory, with a remembered unit as it is now. `about` is a unit's slot, for a variable kept about each. */
  recall(name: string, about = 0): unknown {
    const variable = this.program.model.memory?.get(name);
    if (variable?.perTarget && about === 0) return undefined;
    const key = about > 0 ? nameAbout(name, this.binding.keyOf(this.units.all[about])) : name;
    const held = (variable?.shared ? this.side : this.memory).recall(key);
    if (held === undefined) return this.program.memory.get(name) ?? undefined;
    return typeof held === "object" && held !== null ? this.units.all[this.units.findKey(held.unit)] : held;
  }
}
