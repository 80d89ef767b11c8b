/** Positions to decide in, taken from real battles of 8 against 8 on 32 × 32. */
import { Battle, brainPlayer, Random } from "turnwise";
import { readRows } from "turnwise/formats";
import type { Skirmish, SkirmishGame, SkirmishOptions } from "turnwise/games";

export type CreateGame = (options?: SkirmishOptions) => SkirmishGame;

export const SIDE = 32;

function isInContact({ units, next, field }: Skirmish): boolean {
  const self = units[next];
  return units.some(
    ({ team, hp, cell, range, movement }) =>
      team !== self.team && hp > 0 && field.grid.distance(cell, self.cell) <= range + movement + self.movement,
  );
}

/** Each position in which the unit to move is within a round of being shot, while at least 12 of the 16 stand. */
export function positionsOf(create: CreateGame, seed: number): Skirmish[] {
  const game = create({ size: { width: SIDE, height: SIDE }, unitsPerSide: 8 });
  const battle = new Battle(game, [brainPlayer(game, game.brain)], seed);
  const { state } = battle;
  const { field } = state;
  const positions: Skirmish[] = [];
  for (; !battle.outcome && state.units.filter(({ hp }) => hp > 0).length >= 12; battle.step()) {
    // All keep the first field, so that one larger copy of it serves them all.
    if (isInContact(state)) positions.push({ ...game.play.copy(state, "red", new Random(0)), field });
  }
  return positions;
}

/** The same positions in the middle of a larger board, which is their own map repeated. */
export function enlarged(create: CreateGame, positions: readonly Skirmish[], side: number): Skirmish[] {
  const { grid, terrain } = positions[0].field;
  const names = [...new Set(terrain)];
  const symbolOf = (name: string): string => String.fromCharCode(97 + names.indexOf(name));
  const rows = Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => symbolOf(terrain[grid.cellAt(x % SIDE, y % SIDE)])).join(""),
  );
  const legend = Object.fromEntries(names.map((name) => [symbolOf(name), name]));
  const { field } = create({ map: readRows(rows, { legend, shape: grid.shape }) }).play.start(0);
  const moved = (cell: number): number => field.grid.cellAt(grid.xOf(cell) + side / 2, grid.yOf(cell) + side / 2);
  return positions.map((state) => ({
    ...state,
    field,
    units: state.units.map((unit) => ({ ...unit, cell: moved(unit.cell) })),
  }));
}
