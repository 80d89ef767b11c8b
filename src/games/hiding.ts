/** Fog in a game on a board. It hides where foes stand, and what they remember; the roster is open to all. */
import { distancesWithin, type Grid, NO_CELL } from "../grid/index.js";
import type { Play, Random, Team } from "../index.js";
import type { Sighting, Tactics } from "../tactics/index.js";

/** A foe that slipped out of sight is guessed to be within this many moves of where it was seen. */
const MOVES_SINCE_SEEN = 2;

interface Piece {
  readonly id: string;
  readonly team: string;
  readonly hp: number;
  cell: number;
}

interface Position<Unit> {
  readonly field: { readonly grid: Grid };
  readonly units: readonly Unit[];
  sightings: readonly Sighting[];
}

interface Hiding<State, Unit> {
  copy(state: State): State;
  movement(unit: Unit): number;
  /** Whether the unit could stand there. */
  fits(state: State, unit: Unit, cell: number): boolean;
}

function drawFrom(cells: readonly number[], suits: (cell: number) => boolean, dice: Random): number | undefined {
  const left = [...cells];
  while (left.length > 0) {
    const index = dice.below(left.length);
    if (suits(left[index])) return left[index];
    left[index] = left[left.length - 1];
    left.pop();
  }
  return undefined;
}

/** What a side sees, and a whole state that agrees with that. */
export function foggedPlay<State extends Position<Unit>, Unit extends Piece>(
  tactics: Tactics<State, Unit>,
  { copy, movement, fits }: Hiding<State, Unit>,
): Required<Pick<Play<State, Unit, unknown>, "view" | "copy">> {
  function view(state: State, team: Team): State {
    const seen = copy(state);
    for (const unit of seen.units) if (unit.team !== team && !tactics.sees(state, team, unit.cell)) unit.cell = NO_CELL;
    seen.sightings = state.sightings.filter((sighting) => sighting.team === team);
    return seen;
  }

  function guessAt(state: State, team: Team, dice: Random): State {
    const guess = view(state, team);
    const { grid } = guess.field;
    const everywhere = Array.from({ length: grid.size }, (_, cell) => cell);
    for (const unit of guess.units) {
      if (unit.cell !== NO_CELL || unit.hp <= 0) continue;
      const isFree = (cell: number): boolean => fits(guess, unit, cell);
      const isUnseen = (cell: number): boolean => isFree(cell) && !tactics.sees(guess, team, cell);
      const lead = guess.sightings[0]?.leads.find(({ id }) => id === unit.id);
      const near = lead ? distancesWithin(grid, lead.cell, MOVES_SINCE_SEEN * movement(unit)).cells : [];
      unit.cell =
        drawFrom(near, isUnseen, dice) ??
        drawFrom(everywhere, isUnseen, dice) ??
        (drawFrom(everywhere, isFree, dice) as number);
    }
    guess.sightings = tactics.look(guess);
    return guess;
  }

  return { view, copy: guessAt };
}
