/** What a game tells the tactics kit about its own units and board. */
import type { Facts, Game, GameOption, Id } from "../decide/game.js";
import { isSameTeam } from "../decide/identity.js";
import type { Outcome } from "../forecast/index.js";
import type { Cover, CoverLevel } from "./cover.js";
import { type Ground, isGrid } from "./ground.js";

/** The action of an option that only moves. Staying put is a move to the unit's own cell. */
export const MOVE = "move";
/** Stock brains know an action by its kind, which is also its tag. */
export const ACTION_KINDS = ["attack", "blast", "heal"] as const;
export const GOAL_KINDS = ["take", "hold", "deny", "reach", "guard"] as const;

/** Go to `cell`, then do `action` to `target`. */
export interface TacticsOption<Unit> extends GameOption<Unit> {
  readonly action: string;
  /** For an action aimed at a cell, the unit nearest to that cell among those that it is meant for. */
  readonly target?: Unit;
  readonly cell: number;
  /** The cell aimed at, for an action with `aimsAt: "cell"`. */
  readonly aim?: number;
  /** Names that cell, for explanations. */
  readonly label?: string;
}

/** One use of an action, real or imagined. The object may be reused, so read from it and do not keep it. */
export interface Shot<State, Unit> {
  readonly state: State;
  readonly action: string;
  readonly attacker: Unit;
  readonly target: Unit;
  /** The cells of the attacker and the target in the position being imagined, which may not be where they stand. */
  readonly from: number;
  readonly at: number;
  /** The cell aimed at. It differs from `at` for a target that an area catches. */
  readonly aim: number;
  readonly distance: number;
  /** The target's cover against this shot. */
  readonly cover: CoverLevel;
  /** The target has cover, but not on this side. */
  readonly flanking: boolean;
  /** How far the attacker stands above the target. */
  readonly height: number;
  /** For a blow struck back, the id of the action that it answers. */
  readonly against: string | undefined;
}

export type ByUnit<State, Unit, Value> = Value | ((unit: Unit, state: State) => Value);
export type ByShot<State, Unit, Value = number> = Value | ((shot: Shot<State, Unit>) => Value);
/** One way that an action may turn out: its `chance`, the target's `damage` and the attacker's `damageTaken`. */
export type ShotOutcome = Outcome;

export interface TacticsAction<State, Unit> {
  /** An `attack` (the default) hits one foe, a `blast` all in an area, and a `heal` mends an ally. */
  readonly kind?: (typeof ACTION_KINDS)[number];
  readonly range: ByUnit<State, Unit, number>;
  /** The fewest steps to its target, as for a mortar. Default 0. */
  readonly minRange?: ByUnit<State, Unit, number>;
  /** Where the weapon is at its best. By default, at its full range. */
  readonly idealRange?: ByUnit<State, Unit, number>;
  /** Default true. */
  readonly needsSight?: boolean;
  /** Whether the unit has this action. Foes are asked too, for what they could do on their next turn. Default true. */
  readonly ready?: ByUnit<State, Unit, boolean>;
  readonly tags?: readonly string[];

  /** The HP that each hit takes, or that a heal gives back. Below 0, it does the opposite. */
  readonly amount: ByShot<State, Unit>;
  /** Of each hit, from 0 to 1. Default 1. */
  readonly chance?: ByShot<State, Unit>;
  /** The blows in one attack. They alternate with those struck back. Default 1. */
  readonly strikes?: ByShot<State, Unit>;
  /** The share of hits that take `criticalAmount`, which is by default twice the `amount`. */
  readonly criticalChance?: ByShot<State, Unit>;
  readonly criticalAmount?: ByShot<State, Unit>;
  /** The share of the HP taken that the striker gets, rounded down. */
  readonly drain?: ByShot<State, Unit>;
  /** What each of the target's own hits takes in this fight, once one of these has landed. `undefined` for no change. */
  readonly slowsTo?: ByShot<State, Unit, number | undefined>;
  /** As a counter it strikes before the attacker, unless the attacker has this too. */
  readonly firstStrike?: ByShot<State, Unit, boolean>;
  /** So many of its strikes come before the other side has its turn. Default 1. */
  readonly inARow?: ByShot<State, Unit>;
  /** The whole exchange of blows is fought so many times over, if either side asks for it. Default 1. */
  readonly rounds?: ByShot<State, Unit>;
  /** Its hits shrink with the HP that the striker has lost in this fight, as a squad's do. */
  readonly scalesWithHp?: ByShot<State, Unit, boolean>;
  /** For stranger rules: every way that it may turn out, blows struck back included. `undefined` leaves it to the kit. */
  outcomes?(shot: Shot<State, Unit>): readonly ShotOutcome[] | undefined;
  /** What a status that comes with a hit is worth, as a share of the target's worth: taken away, or by a heal given. */
  readonly status?: ByShot<State, Unit>;
  /** The steps that a hit pushes the target straight away, after all blows. Below 0, it pulls. */
  readonly push?: ByShot<State, Unit>;
  /** The HP lost by a unit whose push is stopped short, and by a unit that stops it. Default 0. */
  readonly collision?: ByShot<State, Unit>;

  /** Of a blast (default 1), or of a heal that mends all friends in an area. A wall stops it. */
  readonly radius?: number;
  /** In place of `radius`: the cells that it covers, in any pattern. */
  area?(aim: number, from: number, state: State): Iterable<number>;
  /** An area is aimed at a `unit` (the default), or at any `cell` in range from which it would catch one. */
  readonly aimsAt?: "unit" | "cell";
  /** A blast that does nothing to its own side. */
  readonly sparesFriends?: boolean;

  /** The most movement that may be spent before it: 0 for one that cannot follow a move. By default, all. */
  readonly moveBefore?: ByUnit<State, Unit, number>;
  /** The movement that the unit has after it, given what it had `left`. The game then asks again. Default 0. */
  readonly moveAfter?: number | ((left: number, unit: Unit, state: State) => number);
  /** For action points: what it takes out of `movement`. What is left pays for more actions and steps. */
  readonly cost?: ByUnit<State, Unit, number>;
  /** The uses left, as of an item. The fewer, the dearer each is, and with none it is not ready. */
  readonly uses?: ByUnit<State, Unit, number>;
  /** What one use costs, in worth, in place of the price that `uses` gives. */
  readonly price?: ByUnit<State, Unit, number>;
}

/** Something for a side to do besides fighting. Units are shared out among goals, by worth and nearness. */
export interface Goal<State, Unit> {
  /**
   * `take`: one unit should stop on it, as on a village. `hold`: units should stand on it, and stay. `deny`: one
   * should stand on it while a foe could get there in a turn, as on a village that is ours. `reach`: every unit
   * that may should get there, as to an exit. `guard`: units should keep beside `unit`, wherever it goes.
   */
  readonly kind: (typeof GOAL_KINDS)[number];
  /** A cell, or a region of which any cell will do. */
  readonly cell?: number;
  readonly cells?: readonly number[];
  /** For `guard`: the friend, and the most steps from it (default 1). */
  readonly unit?: Unit;
  readonly radius?: number;
  /** By default, half of what an average unit is worth. */
  readonly worth?: number;
  /** Stopping there wins the battle or, for `deny`, would win it for the foe. That is then its worth. */
  readonly wins?: boolean;
  /** The most units that it takes. Default 1, and all for `reach`. */
  readonly count?: number;
  /** Which units may do it. By default, all. */
  who?(unit: Unit, state: State): boolean;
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

/** HP by cell, such as a `Map`, or the `map` of a shared layer. */
export interface CellAmounts {
  get(cell: number): number | undefined;
}

export interface TacticsRules<State, Unit>
  extends Omit<
    Game<State, Unit, TacticsOption<Unit>>,
    "options" | "actionsOf" | "targetsOf" | "actions" | "units" | "facts"
  > {
  /** From `createGrid`, or a graph of waypoints from `createGraph`. */
  grid(state: State): Ground;
  /** Whether two cells see each other, whichever looks. A graph needs it, and on a grid it replaces the grid's own sight. */
  canSee?(a: number, b: number, state: State): boolean;
  /** Those with no HP left are ignored. */
  units(state: State): readonly Unit[];
  cell(unit: Unit, state: State): number;
  hp(unit: Unit, state: State): number;
  readonly maxHp: ByUnit<State, Unit, number>;
  /** By default, the unit's own `team`. */
  team?(unit: Unit, state: State): unknown;
  /** By default, the unit's own `id`. */
  id?(unit: Unit, state: State): Id;
  /** By id. */
  readonly actions: Readonly<Record<string, TacticsAction<State, Unit>>>;
  /** The id of the action with which the target of an `attack` strikes back, or `undefined`. Its range is not checked. */
  counter?(shot: Shot<State, Unit>): string | undefined;
  /** At full HP, on any scale. By default, it follows what the unit can do to the other side. */
  readonly worth?: ByUnit<State, Unit, number>;
  /** Its side loses if it falls. */
  readonly isVital?: ByUnit<State, Unit, boolean>;
  /** The goals of one side. */
  goals?(state: State, team: unknown): readonly Goal<State, Unit>[];

  /** The walking cost that a unit may spend now. */
  readonly movement: ByUnit<State, Unit, number>;
  /** What it will have on its next turn, for games in which `movement` is what is left of this one. */
  readonly fullMovement?: ByUnit<State, Unit, number>;
  /** Whether it may still act this turn. If not, it is offered only moves, and friends do not count on it. Default true. */
  readonly canAct?: ByUnit<State, Unit, boolean>;
  /** One of the grid's movement types. Default `walk`. */
  movementType?(unit: Unit, state: State): string | undefined;
  /** Whether a foe that steps beside this unit must stop there. */
  readonly zoneOfControl?: ByUnit<State, Unit, boolean>;
  readonly ignoresZones?: ByUnit<State, Unit, boolean>;
  /** Default true. */
  readonly passesFriends?: ByUnit<State, Unit, boolean>;
  /** The side of the square that it fills (on hexes, of the triangle), from its `cell` rightwards and down. Default 1. */
  readonly size?: ByUnit<State, Unit, number>;
  /** Cells filled by what is neither friend nor foe, such as statues. */
  obstacles?(state: State): Iterable<number>;
  /** Whether a unit may stop on a cell that it can walk to. It may always stay where it is. Asked for its own side only. */
  canStop?(cell: number, unit: Unit, state: State): boolean;

  /** By default, what `coverFromGrid` finds. */
  cover?(state: State): Cover;
  /** The HP that it costs to stop on each cell. */
  hazards?(state: State): CellAmounts;
  /** The HP that it costs to step on each cell, whether or not the unit stops there. */
  traps?(state: State): CellAmounts;
  /** The id of the action with which a unit will fire, once, at a foe that steps into its range, or `undefined`. */
  overwatch?(unit: Unit, state: State): string | undefined;
  /** The cells that heal a unit that stops on them, each with its HP a turn. */
  healing?(state: State): ReadonlyMap<number, number>;

  /** For games that give all orders before carrying any out. Only allies' orders are read. */
  orders?(state: State): Iterable<Order<Unit>>;
  readonly fog?: Fog<State, Unit>;
  /** Facts of the game's own, for layers of its own. One with the name of a stock fact replaces it. */
  readonly facts?: Facts<State, Unit, TacticsOption<Unit>>;
}

/** What an option is expected to do to one unit. */
export interface Effect<Unit> {
  readonly unit: Unit;
  /** The HP that it may be left with, from the least up, each with its chance. */
  readonly outcomes: readonly { readonly hp: number; readonly chance: number }[];
  /** Where a hit would push it. */
  readonly pushedTo?: number;
}

/** An option's shot at its target, with the odds of each blow. */
export interface Odds<State, Unit> extends Shot<State, Unit> {
  readonly chance: number;
  readonly amount: number;
  readonly strikes: number;
}

export interface Forecast<State, Unit> extends Odds<State, Unit> {
  /** The blows struck back. */
  readonly counter?: {
    readonly action: string;
    readonly chance: number;
    readonly amount: number;
    readonly strikes: number;
  };
  /** That a foe falls, and that the unit itself does. */
  readonly killChance: number;
  readonly deathChance: number;
  /** In worth. */
  readonly gain: number;
  readonly loss: number;
  /** On every unit that it affects, the unit itself included if it does. */
  readonly effects: readonly Effect<Unit>[];
}

export function valueFor<State, Unit, Value extends number | boolean>(
  setting: ByUnit<State, Unit, Value>,
  unit: Unit,
  state: State,
): Value {
  return typeof setting === "function" ? setting(unit, state) : setting;
}

export function groundOf<State, Unit>(rules: TacticsRules<State, Unit>, state: State): Ground {
  const ground = rules.grid(state);
  if (!ground?.stepTable) throw new TypeError('A tactics game\'s "grid" must come from createGrid or createGraph.');
  if (!isGrid(ground) && !rules.canSee)
    throw new TypeError('A graph has no sight of its own, so a tactics game on one needs "canSee": a function.');
  return ground;
}

export function teamOf<State, Unit>(rules: TacticsRules<State, Unit>, unit: Unit, state: State): unknown {
  return rules.team ? rules.team(unit, state) : (unit as { team?: unknown }).team;
}

export function isOnTeam<State, Unit>(
  rules: TacticsRules<State, Unit>,
  unit: Unit,
  state: State,
  team: unknown,
): boolean {
  const own = teamOf(rules, unit, state);
  return own === team || (typeof own !== typeof team || typeof own === "object" ? isSameTeam(own, team) : false);
}

export function isHostile<State, Unit>(
  rules: TacticsRules<State, Unit>,
  self: Unit,
  other: Unit,
  state: State,
): boolean {
  if (rules.hostile) return self !== other && rules.hostile(self, other, state);
  return !isSameTeam(teamOf(rules, self, state), teamOf(rules, other, state));
}

/** A unit's own id, if it has one. */
export function ownIdOf<State, Unit>(rules: TacticsRules<State, Unit>, unit: Unit, state: State): Id | undefined {
  const read = rules.facts?.unit?.id ?? rules.id;
  const id = read?.(unit, state, unit) ?? (typeof unit === "object" ? (unit as { id?: Id }).id : unit);
  return id as Id | undefined;
}

/** A unit's id or, where it has none, its place in the list. */
export function idOf<State, Unit>(rules: TacticsRules<State, Unit>, unit: Unit, state: State): Id {
  return ownIdOf(rules, unit, state) ?? rules.units(state).indexOf(unit);
}
