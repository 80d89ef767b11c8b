/** The battle as plain data. What never changes is shared between copies, and lists are replaced, never changed. */
import type { Reach, Role, RpgOption, SkillKind } from "../../rpg/index.js";

type Stat = "attack" | "defense" | "magic" | "speed";

/** Each stat is a multiplier. */
export interface Status extends Readonly<Record<Stat, number>> {
  readonly id: string;
  /** How many of its bearer's turns it lasts. */
  readonly turns: number;
  /** The share of full HP that it gives, or takes, after each of those turns. */
  readonly hpEachTurn: number;
  readonly stuns: boolean;
  readonly silences: boolean;
  readonly endsWhenHit: boolean;
}

/** A skill or an item. */
export interface Skill {
  readonly id: string;
  readonly name: string;
  readonly kind: SkillKind;
  readonly reach: Reach | undefined;
  readonly power: number;
  readonly cost: number;
  readonly accuracy: number;
  readonly isMagic: boolean;
  readonly isArea: boolean;
  /** An item's place in a party's `stock`; −1 for a skill. */
  readonly slot: number;
  readonly element: string | undefined;
  readonly status: Status | undefined;
  readonly statusChance: number;
  readonly cures: readonly string[];
  /** A status that the user must have, and loses. */
  readonly needs: string | undefined;
  readonly weight: number;
  readonly tags: readonly string[];
}

/** What stays the same about a fighter. */
export interface Profile extends Readonly<Record<Stat, number>> {
  /** Its key under `fighters` in the scenario. */
  readonly type: string;
  /** Unique in the battle. */
  readonly name: string;
  readonly team: string;
  /** Its party's place in the state's `parties`. */
  readonly party: number;
  readonly maxHp: number;
  readonly maxMp: number;
  readonly actionsPerTurn: number;
  /** Its skills, then its party's items. */
  readonly skills: readonly Skill[];
  readonly weak: readonly string[];
  readonly resists: readonly string[];
  readonly immune: readonly string[];
  /** It has to find weaknesses, resistances and immunities out. */
  readonly learns: boolean;
  readonly role: Role;
  readonly personality: string | undefined;
}

export interface Condition {
  readonly status: Status;
  readonly turnsLeft: number;
}

/** Its stats are the profile's, as its conditions change them. */
export interface Fighter extends Record<Stat, number> {
  /** Its name. */
  readonly id: string;
  /** Its place in the state's `fighters`. */
  readonly index: number;
  readonly team: string;
  readonly profile: Profile;
  hp: number;
  mp: number;
  conditions: readonly Condition[];
  /** The ids of its conditions. */
  statuses: readonly string[];
  isGuarding: boolean;
  /** The index of the foe that it last aimed at, or −1. */
  aimingAt: number;
}

export interface Party {
  readonly name: string;
  /** How many it has of each item, by the item's `slot`. */
  readonly stock: readonly number[];
}

export interface RpgEvent {
  readonly type:
    | "uses"
    | "waits"
    | "dodges"
    | "hurt"
    | "healed"
    | "unaffected"
    | "falls"
    | "rises"
    | "gains"
    | "loses"
    | "stunned"
    | "guards";
  /** The index of the fighter that it happened to. */
  readonly fighter: number;
  /** The skill, status or weakness behind it, if any. */
  readonly cause: string;
  /** In HP. */
  readonly amount: number;
}

export interface Scenario {
  readonly name: string;
  /** The battle is stopped as stalled after this many. */
  readonly rounds: number;
  readonly variance: number;
  readonly progress: number;
  /** By id. */
  readonly statuses: ReadonlyMap<unknown, Status>;
  /** Every skill and item. */
  readonly skills: readonly Skill[];
  /** By slot. */
  readonly items: readonly Skill[];
  readonly parties: readonly Party[];
  readonly profiles: readonly Profile[];
}

export interface RpgState {
  readonly scenario: Scenario;
  readonly fighters: readonly Fighter[];
  parties: readonly Party[];
  round: number;
  /** The fighters' indices in this round's order of turns, and the place in it of the one to move. */
  order: readonly number[];
  place: number;
  actionsLeft: number;
  /** The last action and all that followed from it. */
  events: RpgEvent[];
}

export type RpgChoice = RpgOption<Fighter, Skill>;

export function copyState(state: RpgState): RpgState {
  return { ...state, fighters: state.fighters.map((fighter) => ({ ...fighter })), events: [] };
}
