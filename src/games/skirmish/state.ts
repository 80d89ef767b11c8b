/** A skirmish as data. Everything but the units is replaced and never changed, so that copies can share it. */
import type { Grid, SharedLayer } from "../../grid/index.js";
import type { Cover, Sighting, TacticsOption } from "../../tactics/index.js";

export interface Stats {
  readonly maxHp: number;
  readonly movement: number;
  readonly range: number;
  readonly idealRange: number;
  /** Under fog, how far it sees. */
  readonly sight: number;
  readonly grenades: number;
  readonly medkits: number;
}

export interface Trooper extends Stats {
  /** Also its name. */
  readonly id: string;
  readonly team: string;
  readonly kind: string;
  readonly personality: string | undefined;
  /** In a side's view under fog, `NO_CELL` for a foe that it cannot see. */
  cell: number;
  hp: number;
  grenades: number;
  medkits: number;
}

export interface Field {
  readonly grid: Grid;
  readonly cover: Cover;
  /** The HP lost by stopping on each cell. */
  readonly hazards: SharedLayer;
  /** By cell, its terrain's name. */
  readonly terrain: readonly string[];
  /** The fires that will go out, each at the start of its round. Each is a source in `hazards`. */
  readonly fires: readonly { readonly cell: number; readonly until: number }[];
}

export interface Skirmish {
  field: Field;
  /** In the order in which they move, side by side. */
  readonly units: readonly Trooper[];
  /** The place in `units` of the one to move. */
  next: number;
  /** From 1. */
  round: number;
  sightings: readonly Sighting[];
}

export type SkirmishOption = TacticsOption<Trooper>;

export const NO_STATS: Stats = { maxHp: 0, movement: 0, range: 0, idealRange: 0, sight: 0, grenades: 0, medkits: 0 };

/** Written out field by field, so that every trooper has one shape however it was made. */
export function copyTrooper(unit: Trooper): Trooper {
  const { id, team, kind, personality, cell, hp, maxHp, movement, range, idealRange, sight, grenades, medkits } = unit;
  return { id, team, kind, personality, cell, hp, maxHp, movement, range, idealRange, sight, grenades, medkits };
}

export function copySkirmish({ field, units, next, round, sightings }: Skirmish): Skirmish {
  return { field, units: units.map(copyTrooper), next, round, sightings };
}

export function hurt(unit: Trooper, damage: number): void {
  unit.hp = Math.max(unit.hp - damage, 0);
}
