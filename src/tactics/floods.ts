/** The layers that flow around walls. Each floods only as far as it must, so its cost does not grow with the board. */
import { distancesWithin, fieldOfView, findPath, type Path, type Reach } from "../grid/index.js";
import { placesToLook } from "./fog.js";
import { teamOf, valueFor } from "./rules.js";
import type { Survey } from "./survey.js";

/** A friend is felt up to this walking cost away. */
const CROWD_REACH = 2;
/** Past this many moves from its goal, a unit steers by a waypoint, so many moves along its path. */
const FAR_MOVES = 6;
const WAYPOINT_MOVES = 3;
/** Equal walks, summed in another order, may differ by up to this. It must not pass for progress. */
const ROUNDING = 1e-9;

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

/** The walk that moving to `cell` takes off the way to the unit's goal, mostly the nearest foe; 0 where it leads no nearer. */
export function progressAt<State, Unit>(survey: Survey<State, Unit>, cell: number): number {
  survey.approach ??= findApproach(survey);
  const { approach, me } = survey;
  const left = approach.costAt(me.spot.cell);
  const gain = left - approach.costAt(cell);
  return left < Infinity && gain > ROUNDING ? gain : 0;
}

function findApproach<State, Unit>(survey: Survey<State, Unit>): Reach {
  const { kit, state, self, me } = survey;
  const { rules } = kit;
  if (!me.weapon && kit.abilities.some(({ kind, ready }) => kind === "heal" && valueFor(ready, self, state)))
    return floodToSelf(survey, patientsOf(survey)) ?? flood(survey, [], 0);
  const foes = survey.foes.filter(({ hpLeft }) => hpLeft > 0).map(({ spot }) => spot.cell);
  const goals = foes.length === 0 && rules.fog ? placesToLook(rules.fog, state, teamOf(rules, self, state)) : foes;
  // With a minimum range, nearer is not always better. And a foe that cannot be walked to might be shot across a river.
  const direct = me.minRange > 1 && foes.length > 0 ? undefined : floodToSelf(survey, goals);
  return direct ?? floodFromFiringPoints(survey, foes);
}

function floodFromFiringPoints<State, Unit>(survey: Survey<State, Unit>, foes: readonly number[]): Reach {
  const { grid, me, allies } = survey;
  const isFree = (cell: number): boolean => allies.every(({ spot }) => spot.cell !== cell);
  const points = foes.flatMap((foe) =>
    fieldOfView(grid, foe, Math.max(me.range, 0)).filter(
      (cell) => grid.distance(foe, cell) >= me.minRange && isFree(cell),
    ),
  );
  const near = flood(survey, points, FAR_MOVES * me.movement);
  return near.costAt(me.spot.cell) < Infinity ? near : flood(survey, points, Infinity);
}

/** Where a healer with no weapon goes: to the hurt or, with none, along with those who fight. */
function patientsOf<State, Unit>({ allies, kit, state }: Survey<State, Unit>): number[] {
  const hurt = allies.filter(({ unit, hpLeft }) => hpLeft < valueFor(kit.rules.maxHp, unit, state));
  return (hurt.length > 0 ? hurt : allies.filter(({ weapon }) => weapon)).map(({ spot }) => spot.cell);
}

function flood<State, Unit>(
  { grid, me, movementType: movement, kit }: Survey<State, Unit>,
  goals: readonly number[],
  limit: number,
): Reach {
  const blocked = kit.atlas.dearerThan(me.movement, movement);
  return distancesWithin(grid, goals, limit, { movement, blocked, into: kit.nearGoals });
}

/** Floods from the goals as far as the unit or, if they are far off, from a waypoint on the way to the nearest. */
function floodToSelf<State, Unit>(survey: Survey<State, Unit>, goals: readonly number[]): Reach | undefined {
  const { grid, me, movementType: movement } = survey;
  const { cell } = me.spot;
  const blocked = survey.kit.atlas.dearerThan(me.movement, movement);
  const byDistance = [...goals].sort((a, b) => grid.distance(cell, a) - grid.distance(cell, b));
  // The likeliest goal is tried first, so that the limit cuts the other searches short.
  let path: Path | undefined;
  for (const goal of byDistance) path = findPath(grid, cell, goal, { movement, blocked, limit: path?.cost }) ?? path;
  if (!path) return undefined;
  if (path.cost <= FAR_MOVES * me.movement) return flood(survey, goals, path.cost);
  const { cells } = path;
  let step = 0;
  let walk = 0;
  for (; walk < WAYPOINT_MOVES * me.movement; step++)
    walk += grid.shortestWalk(cells[step], cells[step + 1]) * grid.costAt(cells[step + 1], movement);
  return flood(survey, [cells[step]], walk);
}
