/** Where a unit can walk, round foes and their zones of control. A range is kept for as long as nothing near it changes. */
import { footprint } from "../grid/derived.js";
import { type Grid, movementRange, NO_CELL } from "../grid/index.js";
import type { Battlefield } from "./battlefield.js";
import { type Ground, isGrid } from "./ground.js";
import { Hash } from "./hash.js";
import { cellsOf, Piece, type Place } from "./piece.js";
import type { MoveRange } from "./terrain.js";

const hash = new Hash();

/** The cells at which a unit of this size would overlap any of `cells`. */
export function overlapping(ground: Ground, cells: readonly number[], size: number): readonly number[] {
  if (size === 1) return cells;
  const grid = ground as Grid;
  return cells.flatMap((cell) =>
    grid.area(cell, 2 * size).filter((anchor) => anchor !== NO_CELL && footprint(grid, anchor, size).includes(cell)),
  );
}

/**
 * Where a piece could walk from `start`. It is for the position after the deciding unit has moved, so that unit is in
 * nobody's way. Cells that friends fill are in the range, as they can be crossed.
 */
export function rangeOf<State, Unit>(
  field: Battlefield<State, Unit>,
  piece: Piece<State, Unit>,
  start: Place,
  budget: number,
): MoveRange {
  if (start !== piece.place) return findRange(field, piece, start, budget);
  if (piece.lastRange?.budget !== budget) piece.lastRange = { budget, range: findRange(field, piece, start, budget) };
  return piece.lastRange.range;
}

/** Where a foe could walk on its next turn, were the deciding unit to stand at `mine`. */
export function rangePast<State, Unit>(
  field: Battlefield<State, Unit>,
  foe: Piece<State, Unit>,
  mine: Place,
): MoveRange {
  const { me } = field;
  const standIn = new Piece(field, me.unit, me.hp, true);
  standIn.place = mine;
  return findRange(field, foe, foe.place, foe.fullMovement, [standIn, ...field.allies]);
}

function findRange<State, Unit>(
  field: Battlefield<State, Unit>,
  piece: Piece<State, Unit>,
  start: Place,
  budget: number,
  opponents = piece.isFriend ? field.foes : field.allies,
): MoveRange {
  const { rules, grid } = field;
  const { walker, size } = piece;
  const near = budget * walker.pace + 1;
  const heedsZones = rules.zoneOfControl !== undefined && !piece.flag(rules.ignoresZones, false);
  const blockers: Piece<State, Unit>[] = [];
  const zones: Piece<State, Unit>[] = [];
  for (const other of opponents) {
    const gap = field.gap(start, size, other.place, other.size);
    if (gap < near) blockers.push(other);
    if (gap < near && heedsZones && other.flag(rules.zoneOfControl, false)) zones.push(other);
  }
  // A foe's own friends may have moved out of its way by its turn.
  if (piece.isFriend && !piece.flag(rules.passesFriends, true))
    blockers.push(
      ...field.allies.filter((ally) => ally !== piece && field.gap(start, size, ally.place, ally.size) < near),
    );

  hash.begin().addWhole(walker.id).addWhole(start.cell).add(budget);
  for (const other of blockers)
    hash.addWhole(other.place.cell).addWhole(zones.includes(other) ? -other.size : other.size);
  for (const cell of field.obstacles) hash.addWhole(cell);
  const { key } = hash;
  const known = walker.ranges.get(key);
  if (known) return known;

  const blocked = overlapping(grid, cellsOf(blockers, field.obstacles.slice()), size);
  const beside: number[] = [];
  for (const cell of cellsOf(zones)) beside.push(...grid.neighbours(cell));
  const stops = overlapping(grid, beside, size);
  const options = { movement: walker.movement, blocked, stops: stops.length > 0 ? stops : undefined };
  const reach = movementRange(walker.board, start.cell, budget, options);
  const { cells, costs } = reach;
  const qs = cells.map((cell) => (isGrid(grid) ? grid.qOf(cell) : 0));
  const rs = cells.map((cell) => (isGrid(grid) ? grid.rOf(cell) : 0));
  hash.begin();
  for (let index = 0; index < cells.length; index++) hash.addWhole(cells[index]).addWhole(costs[index] * 1024);
  return walker.ranges.keep(key, { reach, stops, qs, rs, key: hash.key, origin: key });
}
