/** What lua/report.lua sends. A cell is `y * width + x`, counted from 0, as on the kit's `hex-odd-q` grid. */

export interface TerrainType {
  readonly code: string;
  /** The HP that it gives a unit at the start of its turn. */
  readonly healing: number;
  readonly isVillage: boolean;
  readonly isKeep: boolean;
}

export interface BoardReport {
  readonly width: number;
  readonly height: number;
  /** By cell, an index into `terrainTypes`. */
  readonly terrain: readonly number[];
  readonly terrainTypes: readonly TerrainType[];
  /** By cell, the percent that the time of day adds to a lawful unit's damage: now, and in the foe's next turn. */
  readonly light: readonly number[];
  readonly foesLight: readonly number[];
}

export interface Weapon {
  readonly range: string;
  readonly type: string;
  readonly damage: number;
  readonly strikes: number;
  readonly canAttack: boolean;
  readonly canDefend: boolean;
  readonly specials: readonly string[];
}

/** What stays the same about a unit until it advances. */
export interface Profile {
  readonly type: string;
  readonly level: number;
  readonly cost: number;
  readonly alignment: "lawful" | "neutral" | "chaotic" | "liminal";
  readonly isLeader: boolean;
  readonly maxHp: number;
  readonly maxMoves: number;
  readonly maxXp: number;
  readonly traits: readonly string[];
  readonly abilities: readonly string[];
  readonly hasZone: boolean;
  readonly canBeDrained: boolean;
  readonly canBePoisoned: boolean;
  readonly weapons: readonly Weapon[];
  /** By type of damage, the percent that it is spared when it attacks. */
  readonly resistances: Readonly<Record<string, number>>;
  /** By terrain type. A defence of 70 is a 30% chance to be hit. */
  readonly moveCosts: readonly number[];
  readonly defences: readonly number[];
}

export interface UnitReport {
  readonly id: string;
  readonly side: number;
  readonly cell: number;
  readonly hp: number;
  readonly xp: number;
  readonly moves: number;
  readonly canAttack: boolean;
  readonly isSlowed: boolean;
  readonly isPoisoned: boolean;
  readonly isPetrified: boolean;
  /** Left out while the last one holds. */
  readonly profile?: Profile;
}

export interface PositionReport {
  readonly turn: number;
  readonly side: number;
  readonly gold: number;
  readonly recruitCosts: readonly number[];
  readonly units: readonly UnitReport[];
  /** An owner is a side, or 0 for none. */
  readonly villages: readonly { readonly cell: number; readonly owner: number }[];
}

/** From `wesnoth.simulate_combat`: the chance of each number of HP that a fighter may be left with. */
export interface Simulation {
  readonly attacker: readonly number[];
  readonly defender: readonly number[];
}

export interface Question {
  readonly question: number;
  readonly position: PositionReport;
  readonly hasRecruited: boolean;
}

export type Message = Question | { readonly board: BoardReport } | { readonly simulation: Simulation };

/** The unit on `from` walks to `to`, and may then attack. Weapons count from 1. */
export type Order = [from: number, to: number] | [from: number, to: number, target: number, weapon: number];
