/** What a game tells the tactics kit about its own units and board. */
import type { Facts, Game, GameOption, Id } from "../decide/game.js";
import type { Cover, CoverLevel } from "./cover.js";
import type { Ground } from "./ground.js";

/** The action of an option that only moves. Staying put is a move to the unit's own cell. */
export const MOVE = "move";
/** Stock brains know an action by its kind, which is also its tag. */
export const ACTION_KINDS = ["attack", "blast", "heal"] as const;

/** Go to `cell`, then do `action` to `target`. */
export interface TacticsOption<Unit> extends GameOption<Unit> {
  readonly action: string;
  readonly target?: Unit;
  readonly cell: number;
}

/** One use of an action, real or imagined. The object may be reused, so read from it and do not keep it. */
export interface Shot<State, Unit> {
  readonly state: State;
  readonly attacker: Unit;
  readonly target: Unit;
  readonly distance: number;
  /** The target's cover against this shot. */
  readonly cover: CoverLevel;
  /** The target has cover, but not on this side. */
  readonly flanking: boolean;
  /** How far the attacker stands above the target. */
  readonly height: number;
}

export type ByUnit<State, Unit, Value> = Value | ((unit: Unit, state: State) => Value);
export type ByShot<State, Unit> = number | ((shot: Shot<State, Unit>) => number);

/** Every action needs a line of sight to its target. */
export interface TacticsAction<State, Unit> {
  /** An `attack` (the default) hits one foe, a `blast` all within sight around a foe, and a `heal` mends an ally. */
  readonly kind?: (typeof ACTION_KINDS)[number];
  readonly range: ByUnit<State, Unit, number>;
  /** The fewest steps to its target, as for a mortar. Default 0. */
  readonly minRange?: ByUnit<State, Unit, number>;
  /** The HP that a hit takes, or that a heal gives back. */
  readonly amount: ByShot<State, Unit>;
  /** Of hitting, from 0 to 1. Default 1. */
  readonly chance?: ByShot<State, Unit>;
  /** Where the weapon is at its best. By default, at its full range. */
  readonly idealRange?: ByUnit<State, Unit, number>;
  /** Of a blast. Default 1. */
  readonly radius?: number;
  /** Whether the unit has this action now. Default true. */
  readonly ready?: ByUnit<State, Unit, boolean>;
  readonly tags?: readonly string[];
}

/** What a unit has been told to do and has not done yet. A decision is one. */
export interface Order<Unit> {
  readonly unit: Unit;
  readonly option: TacticsOption<Unit> | undefined;
}

/** What one side remembers, as plain data. */
export interface Sighting {
  readonly team: unknown;
  /** Where it last saw each foe that it has yet to go and look for. A cold lead's foe is out of sight. */
  readonly leads: readonly { readonly id: Id; readonly cell: number; readonly isCold?: boolean }[];
  /** Where it looks when it has no lead. */
  readonly patrol: number;
  /** A bit for each cell that it has seen since it last had a lead. */
  readonly searched: readonly number[];
}

export interface Fog<State, Unit> {
  /** How far a unit sees. */
  readonly sight: ByUnit<State, Unit, number>;
  /** What `look` last returned. */
  sightings(state: State): readonly Sighting[] | undefined;
}

export interface TacticsRules<State, Unit>
  extends Omit<Game<State, Unit, TacticsOption<Unit>>, "options" | "actions" | "units" | "facts"> {
  /** From `createGrid`, or a graph of waypoints from `createGraph`. */
  grid(state: State): Ground;
  /** Whether two cells see each other, whichever looks. A graph needs it, and on a grid it replaces the grid's own sight. */
  canSee?(a: number, b: number, state: State): boolean;
  /** Those with no HP left are ignored. */
  units(state: State): readonly Unit[];
  cell(unit: Unit, state: State): number;
  hp(unit: Unit, state: State): number;
  readonly maxHp: ByUnit<State, Unit, number>;
  /** The walking cost that a unit may spend before it acts. */
  readonly movement: ByUnit<State, Unit, number>;
  /** One of the grid's movement types. Default `walk`. */
  movementType?(unit: Unit, state: State): string | undefined;
  /** By default, the unit's own `team`. */
  team?(unit: Unit, state: State): unknown;
  /** By id. Each can follow a move. */
  readonly actions: Readonly<Record<string, TacticsAction<State, Unit>>>;
  /** By default, what `coverFromGrid` finds. */
  cover?(state: State): Cover;
  /** The HP that it costs to stop on each cell, such as the `map` of a shared layer. */
  hazards?(state: State): { get(cell: number): number | undefined };
  /** For games that give all orders before carrying any out. Only allies' orders are read. */
  orders?(state: State): Iterable<Order<Unit>>;
  readonly fog?: Fog<State, Unit>;
  /** Facts of the game's own, for layers of its own. One with the name of a stock fact replaces it. */
  readonly facts?: Facts<State, Unit, TacticsOption<Unit>>;
}

export function valueFor<State, Unit, Value extends number | boolean>(
  setting: ByUnit<State, Unit, Value>,
  unit: Unit,
  state: State,
): Value {
  return typeof setting === "function" ? setting(unit, state) : setting;
}

export function teamOf<State, Unit>(rules: TacticsRules<State, Unit>, unit: Unit, state: State): unknown {
  return rules.team ? rules.team(unit, state) : (unit as { team?: unknown }).team;
}

export function isHostile<State, Unit>(
  rules: TacticsRules<State, Unit>,
  self: Unit,
  other: Unit,
  state: State,
): boolean {
  if (rules.hostile) return self !== other && rules.hostile(self, other, state);
  return teamOf(rules, self, state) !== teamOf(rules, other, state);
}

/** A unit's id or, where it has none, its place in the list. */
export function idOf<State, Unit>(rules: TacticsRules<State, Unit>, unit: Unit, state: State): Id {
  const id = rules.facts?.unit?.id?.(unit, state, unit) ?? (typeof unit === "object" ? (unit as { id?: Id }).id : unit);
  return (id as Id | undefined) ?? rules.units(state).indexOf(unit);
}
