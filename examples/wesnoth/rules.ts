/** Wesnoth's rules, in the tactics kit's terms. Worth is in gold. */
import { defineTactics, type Goal } from "turnwise/tactics";
import type { Battlefield, Unit } from "./battlefield.js";
import { actions, advances, counter, experienceFrom } from "./combat.js";

/**
 * A village pays 2 gold a turn and keeps a unit for 1 more, and near the front it changes hands in about three turns.
 * One taken from the foe costs it as much again. One that a foe only threatens may not be lost at all.
 */
const [TO_TAKE, TO_STEAL, TO_KEEP] = [9, 20, 7.5];

const isLeader = (unit: Unit): boolean => unit.profile.isLeader;
const isSoldier = (unit: Unit): boolean => !unit.profile.isLeader;
/** Each step costs a slowed unit double. */
const slowed = (unit: Unit, moves: number): number => (unit.isSlowed ? Math.floor(moves / 2) : moves);

function goals(field: Battlefield): Goal<Battlefield, Unit>[] {
  const { villages, gold, side } = field.position;
  const leader = field.units.find((unit) => field.isOurs(unit) && isLeader(unit));
  // A leader on a keep has recruited by the time it moves, and is free to go as far as it can come back in a turn.
  const mayLeaderGo = (cell: number): boolean => !!leader && field.walkToKeep(leader, cell) <= leader.profile.maxMoves;
  const holdsUpGold = leader && !field.terrainAt(leader.cell).isKeep && field.canRecruit();
  return [
    { kind: "hold", cells: field.keeps, worth: holdsUpGold ? TO_TAKE + gold / 2 : TO_TAKE / 4, who: isLeader },
    ...villages.map(({ cell, owner }): Goal<Battlefield, Unit> => {
      const who = mayLeaderGo(cell) ? undefined : isSoldier;
      if (owner === side) return { kind: "deny", cell, worth: TO_KEEP, who };
      return { kind: "take", cell, worth: owner === 0 ? TO_TAKE : TO_STEAL, who };
    }),
  ];
}

export const game = defineTactics<Battlefield, Unit>({
  grid: (field) => field.grid,
  units: (field) => field.units,
  cell: (unit) => unit.cell,
  team: (unit) => unit.side,
  hp: (unit) => unit.hp,
  maxHp: (unit) => unit.profile.maxHp,
  actions,
  counter,
  // The next level costs about twice as much, and experience is the way there.
  worth: ({ xp, profile }) => profile.cost * (1 + xp / profile.maxXp / 2),
  isVital: isLeader,
  goals,
  movement: (unit) => slowed(unit, unit.moves),
  fullMovement: (unit, field) => (field.isOurs(unit) ? unit.profile.maxMoves : slowed(unit, unit.profile.maxMoves)),
  canAct: (unit, field) => unit.canAttack || !field.isOurs(unit),
  movementType: (unit) => unit.movementType,
  zoneOfControl: (unit) => unit.profile.hasZone,
  ignoresZones: (unit) => unit.profile.abilities.includes("skirmisher"),
  obstacles: (field) => field.statues,
  healing: (field) => field.healing,
  facts: {
    unit: {
      isPoisoned: (unit) => unit.isPoisoned,
      regenerates: (unit) => unit.profile.abilities.includes("regenerates"),
    },
    option: {
      killXp: ({ self, target }) => (target ? experienceFrom(target, true) / self.profile.maxXp : 0),
      killAdvances: ({ self, target }) => (target ? advances(self, target, true) : false),
    },
  },
});
