/** Fog of war: what a side sees now, and what it remembers. */
import { canSee, findPath } from "../grid/index.js";
import { type Fog, idOf, isHostile, type Sighting, type TacticsRules, teamOf, valueFor } from "./rules.js";

/** Stepping through the cells by this share of the board spreads a patrol evenly over it. */
const GOLDEN_SHARE = 0.618;
/** Places to try in one look. A side that finds none unseen goes on from there at its next look. */
const MOST_PATROL_TRIES = 16;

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
  if (cell < 0) return false;
  for (const unit of rules.units(state)) {
    if (teamOf(rules, unit, state) !== team || rules.hp(unit, state) <= 0) continue;
    const from = rules.cell(unit, state);
    if (grid.distance(from, cell) <= valueFor(fog.sight, unit, state) && canSee(grid, from, cell)) return true;
  }
  return false;
}

export function seesUnit<State, Unit>(
  rules: TacticsRules<State, Unit>,
  state: State,
  team: unknown,
  unit: Unit,
): boolean {
  return !rules.fog || teamOf(rules, unit, state) === team || seesCell(rules, state, team, rules.cell(unit, state));
}

/** Where a side goes when it sees no foe. */
export function placesToLook<State, Unit>(fog: Fog<State, Unit>, state: State, team: unknown): number[] {
  const sighting = fog.sightings(state)?.find((each) => each.team === team);
  if (!sighting) throw new Error("Under fog, call look(state) before the first decision, and keep what it returns.");
  return sighting.leads.length > 0 ? sighting.leads.map(({ cell }) => cell) : [sighting.patrol];
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** A step that visits every cell before it repeats one. */
function patrolStride(size: number): number {
  let stride = Math.ceil(size * GOLDEN_SHARE);
  while (greatestDivisor(size, stride) !== 1) stride++;
  return stride;
}

function lookAround<State, Unit>(rules: TacticsRules<State, Unit>, state: State, squad: readonly Unit[]): Sighting {
  const grid = rules.grid(state);
  const team = teamOf(rules, squad[0], state);
  const cells = squad.map((unit) => rules.cell(unit, state));
  const before = rules.fog?.sightings(state)?.find((each) => each.team === team);
  const isReachable = (cell: number): boolean =>
    squad.some((unit, index) => findPath(grid, cells[index], cell, { movement: rules.movementType?.(unit, state) }));

  const foes = rules.units(state).filter((unit) => isHostile(rules, squad[0], unit, state));
  const seen = foes.filter((foe) => seesUnit(rules, state, team, foe));
  const isOpen = ({ id, cell }: Sighting["leads"][number]): boolean => {
    const isIt = (foe: Unit): boolean => idOf(rules, foe, state) === id;
    if (seen.some(isIt) || !foes.some(isIt)) return false;
    return cells.every((own) => grid.distance(own, cell) > 1) && isReachable(cell);
  };
  const leads = [
    ...seen
      .filter((foe) => rules.hp(foe, state) > 0)
      .map((foe) => ({ id: idOf(rules, foe, state), cell: rules.cell(foe, state) })),
    ...(before?.leads.filter(isOpen) ?? []),
  ];

  // The far side of the board is the first guess.
  let patrol = before?.patrol ?? grid.size - 1 - cells[0];
  for (let tries = 0; leads.length === 0 && tries < MOST_PATROL_TRIES; tries++) {
    if (!seesCell(rules, state, team, patrol) && isReachable(patrol)) break;
    patrol = (patrol + patrolStride(grid.size)) % grid.size;
  }
  return { team, leads, patrol };
}

/** What each side remembers, now that it has looked around. */
export function look<State, Unit>(rules: TacticsRules<State, Unit>, state: State): Sighting[] {
  if (!rules.fog) return [];
  const living = rules.units(state).filter((unit) => rules.hp(unit, state) > 0);
  const teams = new Set(living.map((unit) => teamOf(rules, unit, state)));
  const squadOf = (team: unknown): Unit[] => living.filter((unit) => teamOf(rules, unit, state) === team);
  return [...teams].map((team) => lookAround(rules, state, squadOf(team)));
}
