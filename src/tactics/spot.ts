/** What is worked out about a cell, and about an action from it, during one decision. Each part is filled in when first asked for. */
import type { Action } from "./actions.js";
import type { Attack, DamageSpread } from "./assault.js";
import { type CoverLevel, NO_COVER } from "./cover.js";
import type { Piece, Place } from "./piece.js";

/** Which foes look on a cell. */
export interface Exposure {
  readonly threats: number;
  readonly seenBy: number;
  readonly cover: CoverLevel;
  readonly flanked: boolean;
  readonly foeDistance: number;
  /** The cell of the nearest foe, or `NO_CELL`. */
  readonly nearestFoe: number;
}

/** What the foes could do to the deciding unit on a cell. */
export interface Peril<State, Unit> {
  readonly possible: readonly Attack<State, Unit>[];
  /** Those that can all be made. */
  readonly attacks: readonly Attack<State, Unit>[];
  readonly incoming: number;
  spread: DamageSpread | undefined;
  /** The same, were one attacker to fall first. */
  without: Map<Piece<State, Unit>, DamageSpread> | undefined;
}

/** What an option does. */
export interface Result<State, Unit> {
  readonly gain: number;
  readonly loss: number;
  readonly killChance: number;
  readonly deathChance: number;
  readonly friendDeathChance: number;
  readonly winChance: number;
  /** Each way that it may turn out, as three numbers: its chance, the user's HP and the target's. */
  readonly endings: readonly number[];
  /** For an area, the foes that are more likely to fall than not. */
  readonly fallen: readonly Piece<State, Unit>[] | undefined;
  /** The share of the target's HP that it should take, plus the share of its worth that a status should. */
  readonly effect: number;
  /** Those whom it may harm. */
  readonly foesHit: number;
  readonly alliesHit: number;
}

/** An action from one cell on one target. */
export class Use<State, Unit> {
  distance = 0;
  cover: CoverLevel = NO_COVER;
  flanking = false;
  height = 0;
  chance = 0;
  /** If every blow hits. */
  amount = 0;
  result: Result<State, Unit> | undefined = undefined;
  /** Below 0 until it is known. */
  jointKillChance = -1;

  constructor(
    readonly action: Action<State, Unit>,
    readonly spot: Spot<State, Unit>,
    readonly target: Piece<State, Unit>,
    readonly aim: number,
    /** The one asked about before it on the same spot. */
    readonly previous: Use<State, Unit> | undefined,
  ) {}
}

export class Spot<State, Unit> implements Place {
  exposure: Exposure | undefined = undefined;
  peril: Peril<State, Unit> | undefined = undefined;
  /** These two are below 0 until they are known. */
  risk = -1;
  defeatChance = -1;
  /** The safest cell within a further move from here. */
  refuge: { readonly budget: number; readonly spot: Spot<State, Unit> } | undefined = undefined;
  lastUse: Use<State, Unit> | undefined = undefined;

  constructor(
    readonly cell: number,
    readonly q: number,
    readonly r: number,
    readonly moveCost: number,
  ) {}
}
