/** What an agent remembers for one unit. It changes only when a decision is committed or an event is reported. */
import type { Scalar } from "../brain/expression.js";
import type { Id } from "./game.js";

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
  readonly signature: string;
  readonly index: number;
  readonly rule: string | null;
  readonly hadLivingTarget: boolean;
}

/** For how many of a unit's decisions the position has had this value, by which a search knows a stand-off. */
export interface Standoff {
  readonly value: number;
  readonly turns: number;
}

export class Mind {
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
  standoff: Standoff | undefined = undefined;
  // These are replaced, never changed, so that a copy can share them.
  variables: ReadonlyMap<string, Remembered> = NONE;
  uses: ReadonlyMap<string, Use> = NONE;
  /** By rank, the rule that was used last. */
  cycle: ReadonlyMap<string, string> = NONE;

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

  use(entry: string, cooldown: number): void {
    const last = this.uses.get(entry);
    this.uses = new Map(this.uses).set(entry, {
      count: (last?.count ?? 0) + 1,
      turn: this.turns,
      countInTurn: last?.turn === this.turns ? last.countInTurn + 1 : 1,
      readyAt: cooldown > 0 ? this.turns + cooldown + 1 : 0,
    });
  }

  copy(): Mind {
    return Object.assign(new Mind(), this);
  }
}

const NONE: ReadonlyMap<string, never> = new Map<string, never>();
