/** Draws two armies up on a field, far apart, and places the goals that have no cells yet. */
import { distanceField, type Grid } from "../../grid/index.js";
import type { Random } from "../../index.js";
import { mainland, opposite } from "../landscape.js";
import { unitName } from "../names.js";
import { type ArmyGoal, type ArmyState, type Battlefield, fitsAt, type Kind, recruit, type Soldier } from "./state.js";

export interface Army {
  readonly team: string;
  readonly kinds: readonly Kind[];
}

export type Setup = Pick<ArmyState, "field" | "units" | "goals">;

/** On a map of the user's the camps are at most this walk apart, so that the sides meet well within the turn limit. */
const FARTHEST_CAMP = 30;
/** A unit may start this much of a walk farther from its camp than the nearest free cell is. */
const SPREAD = 2;
/** How many cells a goal to hold has. */
const HOLD_CELLS = 4;

function sortedBy(cells: readonly number[], measure: (cell: number) => number): number[] {
  const measured = cells.map((cell) => ({ cell, value: measure(cell) }));
  return measured.sort((a, b) => a.value - b.value).map(({ cell }) => cell);
}

function campsOn(grid: Grid, ground: readonly number[], random: Random, isMirrored: boolean): number[] {
  if (isMirrored) {
    const row = random.below(grid.height);
    const [camp] = sortedBy(ground, (cell) => 2 * grid.xOf(cell) + Math.abs(grid.yOf(cell) - row));
    return [camp, opposite(grid, camp)];
  }
  const farFrom = (start: number): number => {
    const walks = distanceField(grid, start, { limit: FARTHEST_CAMP });
    return sortedBy(ground, (cell) => (walks[cell] < Infinity ? -walks[cell] : 1))[0];
  };
  const camp = farFrom(random.pick(ground));
  return [camp, farFrom(camp)];
}

/**
 * Returns nothing if there is no room. A mirrored field looks the same from both ends, and on one the second army stands
 * opposite the first.
 */
export function deploy(
  field: Battlefield,
  armies: readonly Army[],
  goals: readonly ArmyGoal[],
  random: Random,
  isMirrored: boolean,
): Setup | undefined {
  const { grid } = field;
  const joined = mainland(grid);
  const ground = joined.filter((cell) => !field.hazards.has(cell));
  // Ground that covers over half of the map meets its own reflection, so it joins both sides.
  if (ground.length === 0 || (isMirrored && 2 * joined.length <= grid.size)) return undefined;
  const camps = campsOn(grid, ground, random, isMirrored);
  const walks = camps.map((camp) => distanceField(grid, camp));
  const places = walks.map((walk) => sortedBy(ground, (cell) => walk[cell] + SPREAD * random.next()));
  if (isMirrored) places[1] = places[0].map((cell) => opposite(grid, cell));

  const units: Soldier[] = [];
  for (const [side, { team, kinds }] of armies.entries()) {
    const army = kinds.map((kind, index) => recruit(unitName(side, index), team, kind, camps[side]));
    // Large units come last, and so stand in front.
    for (const unit of [...army].sort((a, b) => a.kind.size - b.kind.size)) {
      const back = isMirrored && side === 1 ? (unit.kind.size - 1) * (grid.width + 1) : 0;
      const cell = places[side].find((place) => place >= back && fitsAt(grid, units, unit, place - back));
      if (cell === undefined) return undefined;
      unit.cell = cell - back;
      units.push(unit);
    }
  }

  const [centre] = sortedBy(ground, (cell) =>
    isMirrored ? grid.distance(cell, opposite(grid, cell)) : Math.max(walks[0][cell], walks[1][cell]),
  );
  const middle = sortedBy(ground, (cell) => grid.distance(centre, cell)).slice(0, HOLD_CELLS / (isMirrored ? 2 : 1));
  if (isMirrored) middle.push(...middle.map((cell) => opposite(grid, cell)));
  const cellsOf = ({ kind, team }: ArmyGoal): number[] =>
    kind === "seize" && team !== undefined ? [camps[team === armies[0].team ? 1 : 0]] : [...new Set(middle)];
  return {
    field,
    units,
    goals: goals.map((goal) => (goal.cells.length > 0 ? goal : { ...goal, cells: cellsOf(goal) })),
  };
}
