/** The army game as the tactics kit is told it. `turns.ts` carries the same rules out. */
import type { Goal, Shot, TacticsAction, TacticsRules } from "../../tactics/index.js";
import { MOUNTED } from "./field.js";
import type { Rules } from "./scenario.js";
import { type ArmyGoal, type ArmyState, type Kind, type Soldier, standingOn } from "./state.js";

/** How far a rider moves after it has struck. */
export const SECOND_MOVE = 3;
export const SPELL_RADIUS = 1;
export const COLLISION = 3;
const SPELL_RANGE = 3;
/** Of the round on a goal that would win the battle, in average units. */
const LAST_ROUND_WORTH = 2;

/** What a blow depends on. */
export type Blow = Pick<Shot<ArmyState, Soldier>, "state" | "attacker" | "target" | "at">;

export function damageOf({ attacker, target }: Blow): number {
  return Math.max(attacker.kind.damage - target.kind.armour, 1);
}

export function shoveDamageOf(blow: Blow): number {
  return Math.ceil(damageOf(blow) / 2);
}

/** No terrain hides a large unit. */
export function chanceOf({ state, attacker, target, at }: Blow): number {
  return attacker.kind.chance * (target.kind.size > 1 ? 1 : 1 - state.field.defence[at]);
}

export function reaches({ damage, range, minRange }: Kind, distance: number): boolean {
  return damage > 0 && distance <= range && distance >= minRange;
}

/** Where a side has a leader, no one else can seize. */
export function canSeize(unit: Soldier, { units }: ArmyState): boolean {
  return unit.kind.leader || !units.some(({ team, kind }) => team === unit.team && kind.leader);
}

export function isOpenTo(goal: ArmyGoal, team: unknown): boolean {
  return goal.team === undefined || goal.team === team;
}

const ACTIONS: Record<string, TacticsAction<ArmyState, Soldier>> = {
  strike: {
    ready: ({ kind }) => kind.damage > 0,
    range: ({ kind }) => kind.range,
    minRange: ({ kind }) => kind.minRange,
    needsSight: false,
    amount: damageOf,
    chance: chanceOf,
    strikes: ({ attacker }) => attacker.kind.strikes,
    moveAfter: (_, { kind }) => (kind.mounted ? SECOND_MOVE : 0),
  },
  shove: { ready: ({ kind }) => kind.push, range: 1, amount: shoveDamageOf, push: 1, collision: COLLISION },
  spell: {
    kind: "blast",
    aimsAt: "cell",
    ready: ({ kind }) => kind.spell > 0,
    uses: (unit) => unit.uses,
    range: SPELL_RANGE,
    radius: SPELL_RADIUS,
    amount: ({ attacker }) => attacker.kind.spell,
  },
  mend: {
    kind: "heal",
    ready: ({ kind }) => kind.healing > 0,
    uses: (unit) => unit.uses,
    range: 1,
    amount: ({ attacker }) => attacker.kind.healing,
  },
};

/** Ground is worth a fight only as a side comes near to winning by it. The scale is the kit's: a unit's damage in a turn. */
function worthOfHolding({ units, held }: ArmyState, { rounds }: ArmyGoal): number {
  const meanDamage = units.reduce((sum, { kind }) => sum + kind.damage * kind.strikes, 0) / units.length;
  const roundsLeft = Math.max(rounds - Math.max(...held), 1);
  return (LAST_ROUND_WORTH * meanDamage) / (roundsLeft * roundsLeft);
}

/** A side goes for the goals that are open to it, and stands in the way of those that are not. */
function goalsOf(state: ArmyState, team: unknown): Goal<ArmyState, Soldier>[] {
  // Ground on which both sides stand counts for neither, until one has driven the other off.
  const isContested = ({ kind, cells }: ArmyGoal): boolean =>
    kind === "hold" && new Set(standingOn(state, cells).map((unit) => unit.team)).size > 1;
  return state.goals
    .filter((goal) => !isContested(goal))
    .map((goal) => {
      const { kind, cells } = goal;
      if (kind === "seize" && isOpenTo(goal, team)) return { kind: "take", cells, wins: true, who: canSeize };
      const worth = kind === "hold" ? worthOfHolding(state, goal) : undefined;
      return { kind: "hold", cells, worth, count: Math.min(cells.length, 2) };
    });
}

export function tacticsRules({ counters, zones, fog }: Rules): TacticsRules<ArmyState, Soldier> {
  return {
    name: "army",
    grid: (state) => state.field.grid,
    units: (state) => state.units,
    cell: (unit) => unit.cell,
    hp: (unit) => unit.hp,
    maxHp: ({ kind }) => kind.hp,
    size: ({ kind }) => kind.size,
    isVital: ({ kind }) => kind.leader,
    movement: ({ kind, turn }) => (turn === "riding" ? SECOND_MOVE : kind.movement),
    fullMovement: ({ kind }) => kind.movement,
    movementType: ({ kind }) => (kind.mounted ? MOUNTED : undefined),
    canAct: ({ turn }) => turn === "fresh",
    zoneOfControl: zones,
    actions: ACTIONS,
    counter: ({ action, target, distance }) =>
      counters && action === "strike" && reaches(target.kind, distance) ? "strike" : undefined,
    hazards: (state) => state.field.hazards,
    healing: (state) => state.field.healing,
    goals: goalsOf,
    fog: fog ? { sight: ({ kind }) => kind.sight, sightings: (state) => state.sightings } : undefined,
    personality: (unit) => unit.personality,
    facts: {
      unit: { kind: ({ kind }) => kind.name },
      cell: { defence: (cell, state) => state.field.defence[cell] },
      world: { round: (state) => state.round },
    },
  };
}
