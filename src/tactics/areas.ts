/** Whom an area catches, and where a push sends them. */
import { type Grid, NO_CELL } from "../grid/index.js";
import { stepsFrom } from "../grid/steps.js";
import { type Action, numberFor } from "./actions.js";
import type { Battlefield } from "./battlefield.js";
import { cellsFilled, isGrid } from "./ground.js";
import { type Piece, type Place, placeOf } from "./piece.js";

/** The living pieces that an area affects, when `user` aims it from `from` at `aim`. What blocks sight stops a `radius`. */
export function caughtBy<State, Unit>(
  field: Battlefield<State, Unit>,
  action: Action<State, Unit>,
  user: Piece<State, Unit>,
  from: Place,
  aim: number,
): Piece<State, Unit>[] {
  const { grid } = field;
  const pattern = action.area && [...action.area(aim, from.cell, field.state)];
  const centre = placeOf(grid, aim);
  const caught: Piece<State, Unit>[] = [];
  const tryPiece = (piece: Piece<State, Unit>): void => {
    const place = piece === user ? from : piece.place;
    const isCaught = pattern
      ? cellsFilled(grid, place.cell, piece.size).some((cell) => pattern.includes(cell))
      : field.gap(centre, 1, place, piece.size) <= action.radius && field.hasLine(aim, 1, place.cell, piece.size);
    if (isCaught && piece.hp > 0) caught.push(piece);
  };
  if (action.kind !== "heal") field.foes.forEach(tryPiece);
  if (action.kind === "heal" || !action.sparesFriends) {
    tryPiece(field.me);
    field.allies.forEach(tryPiece);
  }
  return caught;
}

interface Slide<State, Unit> {
  readonly to: number;
  readonly isStoppedShort: boolean;
  /** The piece that stopped it, if one did. */
  readonly into: Piece<State, Unit> | undefined;
}

/**
 * Where a piece at `at` ends when it is pushed so many steps away from `origin`. It falls into a cell that it could not
 * walk into only if that cell is a hazard, as a pit is.
 */
function slide<State, Unit>(
  field: Battlefield<State, Unit>,
  piece: Piece<State, Unit>,
  at: number,
  origin: number,
  steps: number,
  cellOf: (other: Piece<State, Unit>) => number,
): Slide<State, Unit> {
  if (!isGrid(field.grid)) throw new TypeError("A graph has no directions to push in.");
  const grid: Grid = field.grid;
  const away = (direction: number): number => -Math.sign(steps) * grid.facing(at, direction, origin);
  let direction = 0;
  for (let other = 1; other < grid.directions; other++) if (away(other) > away(direction)) direction = other;
  const table = piece.walker.board.stepTable(piece.walker.movement);
  let to = at;
  for (let left = at === origin ? 0 : Math.abs(steps); left > 0; left--) {
    const next = grid.neighbour(to, direction);
    if (next === NO_CELL) return { to, isStoppedShort: true, into: undefined };
    const body = cellsFilled(grid, next, piece.size);
    const into = field.pieces.find(
      (other) =>
        other !== piece &&
        other.hp > 0 &&
        cellsFilled(grid, cellOf(other), other.size).some((cell) => body.includes(cell)),
    );
    if (into || field.obstacles.some((cell) => body.includes(cell))) return { to, isStoppedShort: true, into };
    if (!stepsFrom(table, to).some((step) => step.next === next)) {
      const isPit =
        table.costs.values[next] === Infinity && !body.includes(NO_CELL) && field.hazardAt(next, piece.size) > 0;
      return { to: isPit ? next : to, isStoppedShort: !isPit, into: undefined };
    }
    to = next;
  }
  return { to, isStoppedShort: false, into: undefined };
}

export interface Push<State, Unit> extends Slide<State, Unit> {
  /** The HP that it takes from the piece that stops it. */
  readonly collision: number;
  /** The HP that it takes from the piece that is pushed. */
  readonly harm: number;
}

/** The push, if any, that comes with the shot that `field` has just imagined. */
export function pushIn<State, Unit>(
  field: Battlefield<State, Unit>,
  action: Action<State, Unit>,
  piece: Piece<State, Unit>,
  origin: number,
  cellOf: (other: Piece<State, Unit>) => number,
): Push<State, Unit> | undefined {
  const { shot } = field;
  const steps = numberFor(action, "push", shot, 0);
  if (steps === 0) return undefined;
  const { to, isStoppedShort, into } = slide(field, piece, shot.at, origin, steps, cellOf);
  const collision = isStoppedShort ? numberFor(action, "collision", shot, 0) : 0;
  const landing = to === shot.at ? 0 : field.hazardAt(to, piece.size) + field.trapAt(to, piece.size);
  return { to, isStoppedShort, into, collision, harm: collision + landing };
}
