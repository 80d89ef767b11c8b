/** Fog of war: what a side sees now, and what it remembers. */
import { isSameTeam } from "../decide/identity.js";
import { isAmount, refuse } from "../grid/checks.js";
import { canSee, fieldOfView, findPath, type Grid, movementRange, NO_CELL } from "../grid/index.js";
import {
  type Fog,
  groundOf,
  idOf,
  isHostile,
  isOnTeam,
  type Sighting,
  type TacticsRules,
  teamOf,
  valueFor,
} from "./rules.js";
import type { Terrain } from "./terrain.js";

function hasLine<State, Unit>(rules: TacticsRules<State, Unit>, state: State, a: number, b: number): boolean {
  return rules.canSee ? a === b || rules.canSee(a, b, state) : canSee(groundOf(rules, state) as Grid, a, b);
}

function viewFrom<State, Unit>(rules: TacticsRules<State, Unit>, state: State, from: number, radius: number): number[] {
  const ground = groundOf(rules, state);
  if (!rules.canSee) return fieldOfView(ground as Grid, from, radius);
  return ground.area(from, radius).filter((cell) => hasLine(rules, state, from, cell));
}

function sightOf<State, Unit>(fog: Fog<State, Unit>, unit: Unit, state: State): number {
  const sight = valueFor(fog.sight, unit, state);
  return isAmount(sight) ? sight : refuse("The sight of a unit", "0 or more", sight);
}

/** Whether any unit of `team` sees a cell. Without fog, all do. */
export function seesCell<State, Unit>(
  rules: TacticsRules<State, Unit>,
  state: State,
  team: unknown,
  cell: number,
): boolean {
  const { fog } = rules;
  if (!fog) return true;
  const grid = rules.grid(state);
  // A view of the battle may put the units that it hides off the board.
  if (!(cell >= 0)) return false;
  for (const unit of rules.units(state)) {
    if (!isOnTeam(rules, unit, state, team) || rules.hp(unit, state) <= 0) continue;
    const from = rules.cell(unit, state);
    if (grid.distance(from, cell) <= sightOf(fog, unit, state) && hasLine(rules, state, from, cell)) return true;
  }
  return false;
}

export function seesUnit<State, Unit>(
  rules: TacticsRules<State, Unit>,
  state: State,
  team: unknown,
  unit: Unit,
): boolean {
  return !rules.fog || isOnTeam(rules, unit, state, team) || seesCell(rules, state, team, rules.cell(unit, state));
}

/** Where a side goes when it sees no foe. */
export function placesToLook<State, Unit>(fog: Fog<State, Unit>, state: State, team: unknown): number[] {
  const sighting = fog.sightings(state)?.find((each) => isSameTeam(each.team, team));
  if (!sighting) throw new Error("Under fog, call look(state) before the first decision, and keep what it returns.");
  return sighting.leads.length > 0 ? sighting.leads.map(({ cell }) => cell) : [sighting.patrol];
}

function lookAround<State, Unit>(
  rules: TacticsRules<State, Unit>,
  fog: Fog<State, Unit>,
  terrain: Terrain,
  state: State,
  squad: readonly Unit[],
): Sighting {
  const grid = rules.grid(state);
  const team = teamOf(rules, squad[0], state);
  const cells = squad.map((unit) => rules.cell(unit, state));
  const before = fog.sightings(state)?.find((each) => isSameTeam(each.team, team));
  // As the units will walk it. A place that none of them can get to would hold the search up for good.
  const walks = squad.map((unit) => {
    const movement = rules.movementType?.(unit, state);
    return {
      movement,
      board: terrain
        .walker(movement, valueFor(rules.size ?? 1, unit, state))
        .within(valueFor(rules.fullMovement ?? rules.movement, unit, state)),
    };
  });
  const isReachable = (cell: number): boolean =>
    walks.some((walk, index) => findPath(walk.board, cells[index], cell, walk));

  const foes = rules.units(state).filter((unit) => isHostile(rules, squad[0], unit, state));
  const seen = foes.filter((foe) => seesUnit(rules, state, team, foe));
  const isOpen = ({ id, cell, isCold }: Sighting["leads"][number]): boolean => {
    const isIt = (foe: Unit): boolean => idOf(rules, foe, state) === id;
    // The side knows that a foe has been taken off the board only if it had that foe in sight.
    if (seen.some(isIt) || !(isCold || foes.some(isIt))) return false;
    return cells.every((own) => grid.distance(own, cell) > 1) && isReachable(cell);
  };
  const leads = [
    ...seen
      .filter((foe) => rules.hp(foe, state) > 0)
      .map((foe) => ({ id: idOf(rules, foe, state), cell: rules.cell(foe, state) })),
    ...(before?.leads.filter(isOpen).map((lead) => ({ ...lead, isCold: true })) ?? []),
  ];

  // The far side of the board is the first guess.
  const patrol = before?.patrol ?? grid.size - 1 - cells[0];
  if (leads.length > 0) return { team, leads, patrol, searched: [] };
  const searched = Array.from({ length: (grid.size + 31) >> 5 }, (_, word) => before?.searched[word] ?? 0);
  const isSearched = (cell: number): boolean => (searched[cell >> 5] & (1 << cell)) !== 0;
  squad.forEach((unit, index) => {
    for (const cell of viewFrom(rules, state, cells[index], sightOf(fog, unit, state)))
      searched[cell >> 5] |= 1 << cell;
  });
  if (!isSearched(patrol) && isReachable(patrol)) return { team, leads, patrol, searched };
  let nearest = NO_CELL;
  let least = Infinity;
  for (const [index, walk] of walks.entries()) {
    const isAlike = ({ movement, board }: typeof walk): boolean => movement === walk.movement && board === walk.board;
    // Units that walk alike share one flood.
    if (walks.findIndex(isAlike) < index) continue;
    const starts = cells.filter((_, other) => isAlike(walks[other]));
    const open = movementRange(walk.board, starts, Infinity, walk);
    for (const cell of open.cells) {
      if (isSearched(cell) || open.costAt(cell) >= least) continue;
      nearest = cell;
      least = open.costAt(cell);
    }
  }
  // Once it has looked everywhere, it starts again.
  return nearest === NO_CELL ? { team, leads, patrol, searched: [] } : { team, leads, patrol: nearest, searched };
}

/** What each side remembers, now that it has looked around. */
export function look<State, Unit>(rules: TacticsRules<State, Unit>, terrain: Terrain, state: State): Sighting[] {
  const { fog } = rules;
  if (!fog) return [];
  const living = rules.units(state).filter((unit) => rules.hp(unit, state) > 0);
  const teams = living
    .map((unit) => teamOf(rules, unit, state))
    .filter((team, index, all) => all.findIndex((other) => isSameTeam(other, team)) === index);
  const squadOf = (team: unknown): Unit[] => living.filter((unit) => isOnTeam(rules, unit, state, team));
  return teams.map((team) => lookAround(rules, fog, terrain, state, squadOf(team)));
}
