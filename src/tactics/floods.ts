/** The layers that flow around walls. Each floods only as far as it must, so its cost does not grow with the board. */
import { distancesWithin, fieldOfView, type Reach } from "../grid/index.js";
import { placesToLook } from "./fog.js";
import { teamOf } from "./rules.js";
import type { Survey } from "./survey.js";

/** A friend is felt up to this walking cost away. */
const CROWD_REACH = 2;

/** 1 on a friend's cell, falling to 0 a step past `CROWD_REACH`. */
export function crowdAt<State, Unit>(survey: Survey<State, Unit>, cell: number): number {
  survey.crowding ??= distancesWithin(
    survey.grid,
    survey.allies.map(({ spot }) => spot.cell),
    CROWD_REACH,
    { movement: survey.movementType, into: survey.kit.nearFriends },
  );
  return Math.max(0, 1 - survey.crowding.costAt(cell) / (CROWD_REACH + 1));
}

/** The walk that moving to `cell` takes off the way to the nearest foe. Below 0 where it leads away. */
export function progressAt<State, Unit>(survey: Survey<State, Unit>, cell: number): number {
  survey.approach ??= findApproach(survey);
  const { approach, me } = survey;
  const left = approach.costAt(me.spot.cell);
  return left === Infinity ? 0 : Math.max(left - approach.costAt(cell), -me.movement);
}

function findApproach<State, Unit>(survey: Survey<State, Unit>): Reach {
  const { kit, state, self, grid, me } = survey;
  const { rules } = kit;
  const foes = survey.foes.filter(({ hpLeft }) => hpLeft > 0).map(({ spot }) => spot.cell);
  if (foes.length === 0 && rules.fog)
    return floodToSelf(survey, placesToLook(rules.fog, state, teamOf(rules, self, state)));
  const approach = floodToSelf(survey, foes);
  if (approach.has(me.spot.cell) || me.range < 0) return approach;
  // No foe can be walked to, but one might be shot across a river.
  return floodToSelf(
    survey,
    foes.flatMap((cell) => fieldOfView(grid, cell, me.range)),
  );
}

/** Floods from the goals until it is a whole move past the unit, or has nowhere left to go. */
function floodToSelf<State, Unit>(
  { grid, me, movementType, kit }: Survey<State, Unit>,
  goals: readonly number[],
): Reach {
  const { cell } = me.spot;
  const flood = (limit: number): Reach =>
    distancesWithin(grid, goals, limit, { movement: movementType, into: kit.nearGoals });
  const nearest = goals.reduce((least, goal) => Math.min(least, grid.distance(cell, goal)), grid.size);
  // The first try allows for a detour, and the last has no limit.
  for (let limit = 1.5 * nearest + me.movement + 1; limit < 4 * (grid.width + grid.height); limit *= 2) {
    const approach = flood(limit);
    if (approach.costAt(cell) + me.movement <= limit) return approach;
  }
  return flood(Infinity);
}
