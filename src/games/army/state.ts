/** A battle of the army game as data. Only the units and the counts change, so that copies share the rest. */
import { type Grid, NO_CELL } from "../../grid/index.js";
import type { Sighting } from "../../tactics/index.js";

/** What all units of one kind have in common. */
export interface Kind {
  readonly name: string;
  readonly hp: number;
  readonly movement: number;
  /** Taken off each blow, down to 1. */
  readonly armour: number;
  readonly damage: number;
  readonly strikes: number;
  readonly chance: number;
  readonly range: number;
  readonly minRange: number;
  readonly sight: number;
  readonly healing: number;
  /** The damage of its area spell. */
  readonly spell: number;
  /** How many times a battle it can cast or heal. With no end to healing, two healers would fight for ever. */
  readonly uses: number;
  /** Its side loses if it falls. */
  readonly leader: boolean;
  /** It pays the terrain's `mountedCost`, and moves again after it strikes. */
  readonly mounted: boolean;
  /** It can shove a neighbour one cell back. */
  readonly push: boolean;
  /** The side of the square that it fills. */
  readonly size: number;
}

export interface Soldier {
  /** Also its name. */
  readonly id: string;
  readonly team: string;
  readonly kind: Kind;
  readonly personality: string | undefined;
  /** Of a large unit, the top left one. In a side's view under fog, `NO_CELL` for a foe that it cannot see. */
  cell: number;
  hp: number;
  uses: number;
  /** What is left of its turn: all of it, only a rider's second move, or nothing. */
  turn: "fresh" | "riding" | "done";
}

export interface Battlefield {
  readonly grid: Grid;
  /** By cell, its terrain's name. */
  readonly terrain: readonly string[];
  /** By cell, the share of blows that it turns aside. */
  readonly defence: readonly number[];
  /** The HP that a unit gains on a cell at the start of its side's turn. */
  readonly healing: ReadonlyMap<number, number>;
  /** The HP that a unit loses by ending its turn on a cell, or by being shoved onto it. */
  readonly hazards: ReadonlyMap<number, number>;
}

export interface ArmyGoal {
  readonly kind: "seize" | "hold";
  /** Without one, any side may win by it. */
  readonly team?: string;
  readonly cells: readonly number[];
  /** How many of a side's turns must start with it alone on the cells of a `hold`. */
  readonly rounds: number;
}

export interface ArmyState {
  readonly field: Battlefield;
  readonly goals: readonly ArmyGoal[];
  /** In the order in which they take turns. */
  readonly teams: readonly string[];
  readonly units: readonly Soldier[];
  /** The place in `teams` of the side to move. */
  side: number;
  /** From 1. */
  round: number;
  /** By side, the turns for which it has held a goal. */
  readonly held: number[];
  /** The side that has won by a goal. */
  victor: string | undefined;
  sightings: readonly Sighting[];
}

/** Written out field by field, so that every soldier has one shape however it was made. */
export function copySoldier({ id, team, kind, personality, cell, hp, uses, turn }: Soldier): Soldier {
  return { id, team, kind, personality, cell, hp, uses, turn };
}

export function copyArmy({ field, goals, teams, units, side, round, held, victor, sightings }: ArmyState): ArmyState {
  return { field, goals, teams, units: units.map(copySoldier), side, round, held: [...held], victor, sightings };
}

export function recruit(id: string, team: string, kind: Kind, cell: number, personality?: string): Soldier {
  return { id, team, kind, personality, cell, hp: kind.hp, uses: kind.uses, turn: "fresh" };
}

/** The cells that a unit of this kind would fill, with `NO_CELL` for any that is off the board. */
export function footprint(grid: Grid, { size }: Kind, cell: number): number[] {
  if (size === 1) return [cell];
  const [left, top] = [grid.xOf(cell), grid.yOf(cell)];
  return Array.from({ length: size * size }, (_, index) => {
    const [x, y] = [left + (index % size), top + Math.floor(index / size)];
    return grid.contains(x, y) ? grid.cellAt(x, y) : NO_CELL;
  });
}

export function soldierAt(grid: Grid, units: readonly Soldier[], cell: number): Soldier | undefined {
  return units.find(
    (unit) => unit.hp > 0 && unit.cell !== NO_CELL && footprint(grid, unit.kind, unit.cell).includes(cell),
  );
}

/** Whether there is ground under all of a unit at this cell, and nobody else. */
export function fitsAt(grid: Grid, units: readonly Soldier[], unit: Soldier, cell: number): boolean {
  return footprint(grid, unit.kind, cell).every(
    (part) => part !== NO_CELL && grid.costAt(part) < Infinity && (soldierAt(grid, units, part) ?? unit) === unit,
  );
}

export function cellsOf({ field }: ArmyState, unit: Soldier): number[] {
  return footprint(field.grid, unit.kind, unit.cell);
}

export function standingOn(state: ArmyState, cells: readonly number[]): Soldier[] {
  return state.units.filter(
    (unit) => unit.hp > 0 && unit.cell !== NO_CELL && cellsOf(state, unit).some((cell) => cells.includes(cell)),
  );
}
