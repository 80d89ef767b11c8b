/** The cells that one unit could strike with one weapon, from anywhere that it can walk to first. */
import { NO_CELL } from "../grid/index.js";
import { stepsFrom } from "../grid/steps.js";
import { DRIFT } from "../grid/workspace.js";
import type { Battlefield } from "./battlefield.js";
import { NO_COVER } from "./cover.js";
import { gapBetween, heightAt, isGrid } from "./ground.js";
import { type CellCache, Hash } from "./hash.js";
import type { Ability, Piece, Place } from "./piece.js";
import { rangeOf } from "./ranges.js";
import type { MoveRange } from "./terrain.js";

/** How firing cells are ranked: by the target's cover, then by height, then by the steps off the ideal range. */
const [COVER_RANK, HEIGHT_RANK] = [1 << 20, 1 << 16];
/** A pattern's reach is tried with this many aims. */
const AIMS_TRIED = 6;

/** Up to this range, a target has fewer cells round it than a move has, so those are the ones to try. */
const SHORT_RANGE = 2;

/** The questions about one zone have keys this far apart. */
const KEY_STEP = 4099;

const hash = new Hash();

/** How far an area reaches beyond the range at which it is aimed. */
function overshoot<State, Unit>(
  field: Battlefield<State, Unit>,
  { place: { cell } }: Piece<State, Unit>,
  { action, range }: Ability<State, Unit>,
): number {
  const { grid, state } = field;
  if (action.aimsAt !== "cell") return 0;
  if (!action.area) return action.radius;
  const aims = grid.area(cell, range).filter((aim) => grid.distance(cell, aim) > range - 1);
  let farthest = range;
  for (let index = 0; index < aims.length; index += Math.ceil(aims.length / AIMS_TRIED))
    for (const covered of action.area(aims[index], cell, state))
      if (covered >= 0 && covered < grid.size) farthest = Math.max(farthest, grid.distance(cell, covered));
  return farthest - range;
}

export class StrikeZone<State, Unit> {
  /** The most that it may walk first. */
  readonly budget: number;
  /** No cell farther off than this is in the zone, which rules most out without a flood. */
  readonly bound: number;
  private readonly farthest: number;
  private knownRange: MoveRange | undefined = undefined;
  private key = 0;
  private allIndices: readonly number[] | undefined = undefined;
  private lastTarget: Place | undefined = undefined;
  private lastFiringCells: readonly number[] = [];

  constructor(
    private readonly field: Battlefield<State, Unit>,
    /** Firing cells found in this decision or an earlier one. A game's own sight may change unseen, so is not kept. */
    private readonly cache: CellCache | undefined,
    readonly attacker: Piece<State, Unit>,
    readonly weapon: Ability<State, Unit>,
    readonly movement: number,
  ) {
    this.budget = weapon.walkBefore(movement);
    this.farthest = weapon.range + overshoot(field, attacker, weapon);
    this.bound = this.budget < 0 ? -1 : this.farthest + this.budget * attacker.walker.pace;
  }

  get range(): MoveRange {
    if (this.knownRange) return this.knownRange;
    const { field, attacker, weapon } = this;
    this.knownRange = rangeOf(field, attacker, attacker.place, this.budget);
    hash.begin().add(this.knownRange.key).addWhole(field.terrain.edition).addWhole(attacker.size);
    hash
      .add(this.farthest)
      .add(weapon.minRange)
      .add(weapon.cost > 0 ? -1 : weapon.idealRange);
    this.key = hash.addWhole(Number(weapon.action.needsSight)).key;
    return this.knownRange;
  }

  /** Whether it could strike a unit of this size at a place. */
  covers(at: Place, size: number): boolean {
    return this.firingCell(0, at, size) !== NO_CELL;
  }

  /** The cells that it could strike from, by number from 0; `NO_CELL` after the last. */
  firingCell(number: number, at: Place, size: number): number {
    const { range, cache } = this;
    if (cache === undefined || size > 1 || (number > 0 && this.farthest <= SHORT_RANGE))
      return this.findFiringCell(number, range, at, size);
    const key = this.key + KEY_STEP * number;
    return cache.get(key, at.cell) ?? cache.set(key, at.cell, this.findFiringCell(number, range, at, size));
  }

  /** The cell that it would strike from, or `NO_CELL`. With action points, that is the one that takes the fewest. */
  bestFiringCell(at: Place, size: number): number {
    const { range, cache, field } = this;
    if (cache === undefined || size > 1) return this.rankFiringCells(range, at, size);
    const key = this.key - KEY_STEP * (field.cover.patternAt(at.cell) + 1);
    return cache.get(key, at.cell) ?? cache.set(key, at.cell, this.rankFiringCells(range, at, size));
  }

  /**
   * Whether it can still walk to a cell of its range when a unit that the range leaves out stands at `at`, with a zone
   * of control if `hasZone`.
   */
  reachesPast(cell: number, at: Place, size: number, hasZone: boolean): boolean {
    const { range, cache, field, attacker } = this;
    // No way that is as short as the straight one to the unit can have passed it.
    const steps = field.gap(attacker.place, attacker.size, at, size) - (hasZone ? 1 : 0);
    if (range.reach.costAt(cell) * attacker.walker.pace <= steps) return true;
    if (cache === undefined) return this.searchPast(cell, at, size, hasZone);
    const { key } = hash
      .begin()
      .add(range.origin)
      .addWhole(at.cell)
      .addWhole(hasZone ? -size : size);
    return (cache.get(key, cell) ?? cache.set(key, cell, Number(this.searchPast(cell, at, size, hasZone)))) === 1;
  }

  /** The search runs backwards, and ends at any cell that is too cheap to lie beyond the unit at `at`. */
  private searchPast(cell: number, at: Place, size: number, hasZone: boolean): boolean {
    const { field, attacker, range } = this;
    const { reach, stops } = range;
    const { grid } = field;
    const start = attacker.place.cell;
    const margin = hasZone ? 1 : 0;
    const isShut = (other: number): boolean =>
      other !== start && gapBetween(grid, other, attacker.size, at.cell, size) <= margin;
    let cheapest = Infinity;
    for (const index of this.indicesNear(at, size, margin))
      if (index > 0 && this.gapFrom(range, index, at, size) <= margin)
        cheapest = Math.min(cheapest, reach.costs[index]);
    if (reach.costAt(cell) <= cheapest) return true;
    const table = attacker.walker.board.stepTable(attacker.walker.movement);
    const mostLeft = new Map<number, number>();
    const leadsBack = (to: number, left: number): boolean => {
      if (reach.costAt(to) > left + this.budget * (DRIFT - 1) || left <= (mostLeft.get(to) ?? -1)) return false;
      if (reach.costAt(to) <= cheapest) return true;
      mostLeft.set(to, left);
      return stepsFrom(table, to, true).some(
        ({ next, cost }) => !isShut(next) && (next === start || !stops.includes(next)) && leadsBack(next, left - cost),
      );
    };
    return leadsBack(cell, this.budget);
  }

  /** In order, indices in the range that include those of all cells within so many steps of a unit at `at`. */
  private indicesNear(at: Place, size: number, steps: number): readonly number[] {
    const { field, attacker } = this;
    const { reach } = this.range;
    if (steps > SHORT_RANGE || size + attacker.size > 2 || !isGrid(field.grid)) {
      this.allIndices ??= reach.cells.map((_, index) => index);
      return this.allIndices;
    }
    const indices: number[] = [];
    for (const cell of field.terrain.area(at.cell, Math.floor(steps))) {
      const index = reach.indexOf(cell);
      if (index < 0) continue;
      let place = indices.length;
      for (; place > 0 && indices[place - 1] > index; place--) indices[place] = indices[place - 1];
      indices[place] = index;
    }
    return indices;
  }

  private firingCellsRound(at: Place, size: number): readonly number[] {
    if (at === this.lastTarget) return this.lastFiringCells;
    const { range } = this;
    const cells: number[] = [];
    for (const index of this.indicesNear(at, size, this.farthest))
      if (this.canFireFrom(range, index, at, size)) cells.push(range.reach.cells[index]);
    this.lastTarget = at;
    this.lastFiringCells = cells;
    return cells;
  }

  private canFireFrom(range: MoveRange, index: number, at: Place, size: number): boolean {
    return this.isInRange(this.gapFrom(range, index, at, size)) && this.sees(range.reach.cells[index], at, size);
  }

  private gapFrom(range: MoveRange, index: number, at: Place, size: number): number {
    const { grid } = this.field;
    if (size + this.attacker.size === 2 && isGrid(grid))
      return grid.stepsOver(range.qs[index] - at.q, range.rs[index] - at.r);
    return gapBetween(grid, range.reach.cells[index], this.attacker.size, at.cell, size);
  }

  private isInRange(gap: number): boolean {
    return gap <= this.farthest && gap > 0 && gap >= this.weapon.minRange;
  }

  private sees(from: number, at: Place, size: number): boolean {
    return !this.weapon.action.needsSight || this.field.hasLine(at.cell, size, from, this.attacker.size);
  }

  private findFiringCell(number: number, range: MoveRange, at: Place, size: number): number {
    if (this.farthest <= SHORT_RANGE) return this.firingCellsRound(at, size)[number] ?? NO_CELL;
    const { cells } = range.reach;
    for (let index = 0, left = number; index < cells.length; index++)
      if (this.canFireFrom(range, index, at, size) && left-- === 0) return cells[index];
    return NO_CELL;
  }

  /** Sight is the dearest test, so it is made only for a cell that would be the best so far. */
  private rankFiringCells(range: MoveRange, at: Place, size: number): number {
    const { grid, cover } = this.field;
    const { cells, costs } = range.reach;
    const { idealRange, cost } = this.weapon;
    const hasCover = cover.bestAt(at.cell) !== NO_COVER;
    const level = heightAt(grid, at.cell);
    let best = NO_CELL;
    let bestRank = Infinity;
    for (const index of this.indicesNear(at, size, this.farthest)) {
      const gap = this.gapFrom(range, index, at, size);
      if (!this.isInRange(gap)) continue;
      const from = cells[index];
      let rank = costs[index];
      if (cost === 0)
        rank = rank / 1024 + Math.abs(gap - idealRange) - HEIGHT_RANK * Math.sign(heightAt(grid, from) - level);
      if (rank >= bestRank) continue;
      if (hasCover && cost === 0) rank += COVER_RANK * cover.against(at.cell, from);
      if (rank >= bestRank || !this.sees(from, at, size)) continue;
      best = from;
      bestRank = rank;
    }
    return best;
  }
}
