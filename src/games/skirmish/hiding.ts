/** Fog in a skirmish. It hides where foes stand, and what they remember; the roster is open to all. */
import { distancesWithin, NO_CELL } from "../../grid/index.js";
import type { Random, Team } from "../../index.js";
import type { Tactics } from "../../tactics/index.js";
import { copySkirmish, type Skirmish, type Trooper } from "./state.js";

/** A foe that slipped out of sight is guessed to be within this many moves of where it was seen. */
const MOVES_SINCE_SEEN = 2;

export function viewOf(tactics: Tactics<Skirmish, Trooper>, state: Skirmish, team: Team): Skirmish {
  const view = copySkirmish(state);
  for (const unit of view.units) if (unit.team !== team && !tactics.sees(state, team, unit.cell)) unit.cell = NO_CELL;
  view.sightings = state.sightings.filter((sighting) => sighting.team === team);
  return view;
}

/** A whole state that agrees with what a side knows. */
export function guessAt(tactics: Tactics<Skirmish, Trooper>, state: Skirmish, team: Team, dice: Random): Skirmish {
  const guess = viewOf(tactics, state, team);
  const { grid } = guess.field;
  const isFree = (cell: number): boolean =>
    grid.costAt(cell) < Infinity && guess.units.every((unit) => unit.hp <= 0 || unit.cell !== cell);
  const drawFrom = (cells: readonly number[], suits: (cell: number) => boolean): number | undefined => {
    const left = [...cells];
    while (left.length > 0) {
      const index = dice.below(left.length);
      if (suits(left[index])) return left[index];
      left[index] = left[left.length - 1];
      left.pop();
    }
    return undefined;
  };
  const isUnseen = (cell: number): boolean => isFree(cell) && !tactics.sees(guess, team, cell);
  const everywhere = [...guess.field.terrain.keys()];
  for (const unit of guess.units) {
    if (unit.cell !== NO_CELL || unit.hp <= 0) continue;
    const lead = guess.sightings[0]?.leads.find(({ id }) => id === unit.id);
    const near = lead ? distancesWithin(grid, lead.cell, MOVES_SINCE_SEEN * unit.movement).cells : [];
    unit.cell = drawFrom(near, isUnseen) ?? drawFrom(everywhere, isUnseen) ?? (drawFrom(everywhere, isFree) as number);
  }
  guess.sightings = tactics.look(guess);
  return guess;
}

/** Where a walk to `cell` ends: short of it, if a foe that the unit had not seen is in the way. */
export function walkBlind(tactics: Tactics<Skirmish, Trooper>, state: Skirmish, walker: Trooper, cell: number): number {
  let end = walker.cell;
  for (const step of tactics.path(state, walker, cell) ?? []) {
    const other = state.units.find((unit) => unit.cell === step && unit.hp > 0);
    if (!other) end = step;
    else if (other.team !== walker.team) break;
  }
  return end;
}
