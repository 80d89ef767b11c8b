/** Wesnoth's rules, in the tactics kit's terms. Worth is in gold. */
import { defineTactics, type Goal } from "turnwise/tactics";
import type { Battlefield, Unit } from "./battlefield.js";
import { actions, advances, counter, experienceFrom } from "./combat.js";

/** A village pays 2 gold a turn and keeps a unit for 1 more, and near the front it changes hands in about three turns. */
const VILLAGE_WORTH = 9;

const isLeader = (unit: Unit): boolean => unit.profile.isLeader;
const isSoldier = (unit: Unit): boolean => !unit.profile.isLeader;
/** Each step costs a slowed unit double. */
const slowed = (unit: Unit, moves: number): number => (unit.isSlowed ? Math.floor(moves / 2) : moves);

function goals(field: Battlefield): Goal<Battlefield, Unit>[] {
  const { villages, gold, side } = field.position;
  // A leader on a keep has recruited by the time it moves, and can be back next turn. One that is away holds up the gold.
  const isAway = !field.units.some((unit) => field.isOurs(unit) && isLeader(unit) && field.terrainAt(unit.cell).isKeep);
  const keepWorth = VILLAGE_WORTH / 2 + (isAway && field.canRecruit() ? gold / 2 : gold / 8);
  return [
    { kind: "hold", cells: field.keeps, worth: keepWorth, who: isLeader },
    ...villages.map(({ cell, owner }): Goal<Battlefield, Unit> => {
      const worth = owner === 0 || owner === side ? VILLAGE_WORTH : 1.25 * VILLAGE_WORTH;
      return { kind: owner === side ? "deny" : "take", cell, worth, who: isSoldier };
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
