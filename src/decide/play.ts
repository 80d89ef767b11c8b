/** What a game declares so that it can be played and looked ahead in. `src/play/` does the playing. */
import type { Random } from "../math/random.js";
import type { Explanation } from "./explain/explanation.js";

export type Team = string | number;

export interface Outcome {
  /** `null` for a draw. */
  readonly winner: Team | null;
  /** The battle was stopped at a turn limit. */
  readonly stalled?: boolean;
}

export interface GameSetting {
  readonly value: number;
  readonly min?: number;
  readonly max?: number;
  /** The values that tools try are multiples of this. By default, whole numbers where the range is plainly of those. */
  readonly step?: number;
}

export type SettingValues = Readonly<Record<string, number>>;

export interface Play<State, Unit, Option> {
  /** A game that only looks ahead, and is not played by `Battle` or the tools, needs none. */
  start?(seed: number, settings: SettingValues): State;
  /** Several units when they choose at once or, with `anyOrder`, all of the side's that have yet to act. */
  toMove(state: State): readonly Unit[];
  /** The side chooses which one unit of `toMove` acts next. */
  readonly anyOrder?: boolean;
  /** Changes the state. `choices` lines up with `movers`, the units that act now; `undefined` does nothing. */
  apply(
    state: State,
    choices: readonly (Option | undefined)[],
    dice: Random,
    report: (event: GameEvent<Unit>) => void,
    movers?: readonly Unit[],
  ): void;
  outcome(state: State): Outcome | undefined;
  /** What a side may know; by default, everything. Units keep their ids in it. */
  view?(state: State, team: Team): State;
  /** A state that shares nothing changeable with this one, with what the side cannot see drawn afresh. */
  copy?(state: State, team: Team, dice: Random): State;
  /** The sides; by default, the units' teams in the order that they first appear. */
  readonly teams?: readonly Team[];
  /** A battle is stopped as stalled after this many calls of `apply`. Default 10,000. */
  readonly mostSteps?: number;
}

/** What a game reports. An action is an id or the game's own object. */
export type GameEvent<Unit = unknown> =
  | {
      readonly type: "attack";
      readonly attacker: Unit;
      readonly target: Unit;
      readonly action?: unknown;
      readonly missed?: boolean;
    }
  /** The unit did this, whatever it had decided: it was confused, or the player took over. */
  | { readonly type: "act"; readonly unit: Unit; readonly action: unknown; readonly target?: Unit }
  /** The unit lost a turn, which still counts towards its cooldowns. */
  | { readonly type: "skip"; readonly unit: Unit };

export function checkEvent(event: GameEvent): void {
  const { type } = event;
  if (type !== "attack" && type !== "act" && type !== "skip")
    throw new TypeError('An event\'s type must be "attack", "act" or "skip".');
  const unit = type === "attack" ? event.target : event.unit;
  if (unit === undefined || unit === null)
    throw new TypeError(`An event of the type "${type}" needs a "${type === "attack" ? "target" : "unit"}".`);
  if (type === "attack" && !("attacker" in event)) throw new TypeError('An attack needs an "attacker", or undefined.');
}

/** A decision, or as little of one as a player cares to give. */
export interface Choice<Option> {
  readonly option: Option | undefined;
  readonly index?: number;
  readonly rule?: string | null;
  readonly say?: string;
  readonly explanation?: Explanation;
}

/** How good a unit's best option is. Under `anyOrder`, the highest rank and then the highest score acts first. */
export interface Priority {
  readonly rank?: number;
  readonly score: number;
}

/** Decides for one side in one battle. An agent is one. */
export interface Controller<State, Unit, Option> {
  decide(state: State, unit: Unit): Choice<Option>;
  /** Changes nothing. Without it, the side's units act in the order of `toMove`. */
  consider?(state: State, unit: Unit, options: { readonly search: false; readonly explain?: false }): Priority;
  observe?(event: GameEvent<Unit>): void;
}

export type Player<State, Unit, Option> = (seed: number, team: Team) => Controller<State, Unit, Option>;
