/** What an agent remembers for one unit, or for one side. It changes only when a decision is committed or an event is reported. */
import type { Scalar } from "../brain/expression.js";
import type { RuleModel } from "../brain/model.js";
import type { Id } from "./game.js";
import { isObject } from "./identity.js";
import type { OptionKey } from "./match.js";

export const UNIT_MEMORY = ["lastAttacker", "lastTarget"];
export const BUILT_IN_MEMORY = [...UNIT_MEMORY, "lastAttackedWith", "lastAction"];

/** A unit is held by its key, so that memory outlives a copy of the battle. */
export type Remembered = Scalar | null | { readonly unit: unknown };

/** One entry's record, for `cooldown` and `limit`. */
export interface Use {
  readonly count: number;
  /** The turn of the last use, and the uses in it. */
  readonly turn: number;
  readonly countInTurn: number;
  /** The first turn on which it may be used again. */
  readonly readyAt: number;
}

/** A decision that is kept for a while in a real-time game. */
export interface Held {
  readonly from: number;
  readonly option: OptionKey;
  readonly rule: string | null;
  readonly hadLivingTarget: boolean;
}

/** For how many of a unit's decisions the position has had this value, by which a search knows a stand-off. */
export interface Standoff {
  readonly value: number;
  readonly turns: number;
}

/** The entry that a unit used last, and how many times running. */
export interface Streak {
  readonly entry: string;
  readonly count: number;
}

export function isSideLimited({ limit }: RuleModel): boolean {
  return limit?.side !== undefined || limit?.sideTurn !== undefined;
}

/** The name under which a variable is kept about the unit that is known by `key`. */
export function nameAbout(name: string, key: unknown): string {
  if (isObject(key)) throw new Error(`to remember "${name}" about a unit, units need an "id"`);
  return `${name}/${String(key)}`;
}

const NONE: ReadonlyMap<string, never> = new Map<string, never>();

export class Memory {
  /** The turns that the unit has had. */
  turns = 0;
  /** What the game called the last of them. */
  gameTurn: Id | undefined = undefined;
  lastAttacker: unknown = undefined;
  lastAttackedWith: string | undefined = undefined;
  lastAction: string | undefined = undefined;
  lastTarget: unknown = undefined;
  lastLine: string | undefined = undefined;
  held: Held | undefined = undefined;
  /** The decision that the unit has shown, and is yet to carry out. */
  intent: Held | undefined = undefined;
  standoff: Standoff | undefined = undefined;
  streak: Streak | undefined = undefined;
  /** The last of its side's turns in which it decided. */
  sideTurn: number | undefined = undefined;
  // These are replaced, never changed, so that a copy can share them.
  variables: ReadonlyMap<string, Remembered> = NONE;
  uses: ReadonlyMap<string, Use> = NONE;
  /** By rank, the rule that was used last. */
  cycle: ReadonlyMap<string, string> = NONE;
  /** The brain's rules that go by their descriptions, with their actions, if one of them has been counted here. */
  unnamedRules: ReadonlyMap<string, string> = NONE;
  /** It comes from a save, and the brain may have been edited since. */
  isRestored = false;

  recall(name: string): Remembered | undefined {
    if (name === "lastAction" || name === "lastAttackedWith") return this[name];
    return name === "lastAttacker" || name === "lastTarget" ? { unit: this[name] } : this.variables.get(name);
  }

  remember(name: string, value: Remembered): void {
    if (name === "lastAction" || name === "lastAttackedWith") this[name] = value === null ? undefined : String(value);
    else if (name === "lastAttacker" || name === "lastTarget") {
      this[name] = typeof value === "object" ? value?.unit : value;
    } else this.variables = new Map(this.variables).set(name, value);
  }

  /** The unit's own number for the turn that the game calls `gameTurn`. With no such name, each decision is a turn. */
  turnAt(gameTurn: Id | undefined): number {
    return gameTurn !== undefined && gameTurn === this.gameTurn ? this.turns : this.turns + 1;
  }

  /** Whether an entry has had all its uses, of the battle or of this turn. */
  hasUsedUp(entry: string, turn: number, inBattle = Infinity, inTurn = Infinity): boolean {
    const use = this.uses.get(entry);
    return (use?.count ?? 0) >= inBattle || (use?.turn === turn ? use.countInTurn : 0) >= inTurn;
  }

  use(entry: string, cooldown: number): void {
    const last = this.uses.get(entry);
    this.uses = new Map(this.uses).set(entry, {
      count: (last?.count ?? 0) + 1,
      turn: this.turns,
      countInTurn: last?.turn === this.turns ? last.countInTurn + 1 : 1,
      readyAt: cooldown > 0 ? this.turns + cooldown + 1 : 0,
    });
  }

  copy(): Memory {
    return Object.assign(new Memory(), this);
  }
}

const BLANK = new Memory();
const NOTHING_LEARNT: ReadonlySet<string> = new Set();

/** An agent's memories, by unit. A number and its text are one id. */
export class Memories {
  readonly byId: Map<unknown, Memory>;
  /** Units with no id are known by identity, and forgotten when the game drops them. */
  anonymous: WeakMap<object, Memory> | undefined = undefined;

  /** What each side shares, by team. */
  sides: Memories | undefined = undefined;
  /** What the game's `learn` has made of events. It is replaced, never changed. */
  learnt = NOTHING_LEARNT;

  /** A decision is mostly committed right after it is made. */
  private lastKey: unknown = undefined;
  private last: Memory | undefined = undefined;

  constructor(entries?: Iterable<readonly [id: unknown, Memory]>) {
    this.byId = new Map(entries);
  }

  /** For reading only: a unit that is not known has a blank one. */
  peek(key: unknown): Memory {
    if (key === this.lastKey && this.last !== undefined) return this.last;
    if (isObject(key)) return this.anonymous?.get(key) ?? BLANK;
    this.lastKey = key;
    this.last = this.byId.get(key) ?? this.byId.get(respelt(key));
    return this.last ?? BLANK;
  }

  open(key: unknown): Memory {
    const known = this.peek(key);
    return known === BLANK ? this.add(key) : known;
  }

  peekSide(team: unknown): Memory {
    return this.sides?.peek(team) ?? BLANK;
  }

  openSide(team: unknown): Memory {
    this.sides ??= new Memories();
    return this.sides.open(team);
  }

  delete(key: unknown): void {
    this.last = undefined;
    if (isObject(key)) this.anonymous?.delete(key);
    else if (!this.byId.delete(key)) this.byId.delete(respelt(key));
  }

  copy(): Memories {
    const copy = new Memories();
    for (const [key, memory] of this.byId) copy.byId.set(key, memory.copy());
    copy.sides = this.sides?.copy();
    copy.learnt = this.learnt;
    return copy;
  }

  private add(key: unknown): Memory {
    if (typeof key === "symbol" || Number.isNaN(key))
      throw new TypeError(`A unit's id must be text or a number, not ${String(key)}. Add the unit fact "id".`);
    const memory = new Memory();
    if (isObject(key)) {
      this.anonymous ??= new WeakMap();
      this.anonymous.set(key, memory);
    } else this.byId.set(key, memory);
    return memory;
  }
}

/** A number as text, or text as the number that it spells. */
function respelt(key: unknown): unknown {
  if (typeof key !== "string") return String(key);
  return String(Number(key)) === key ? Number(key) : key;
}
