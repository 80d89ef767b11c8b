/**
 * Where a unit is heading while it has nothing better to do. The plan must not turn on where the unit itself stands,
 * or it would dither.
 */
import { movementRange } from "../grid/index.js";
import type { Battlefield } from "./battlefield.js";
import { placesToLook } from "./fog.js";
import { gapBetween } from "./ground.js";
import { cellsOf, type Piece } from "./piece.js";
import { overlapping } from "./ranges.js";
import type { Course, Wayfinder } from "./wayfinder.js";
import { effectInTheOpen } from "./worth.js";

/** A weapon of this range or less has so few cells to strike from that friends may take them all. */
const CLOSE_QUARTERS = 2;

export class Approach<State, Unit> {
  /** The cells of friends that stay where they are, and that the unit could never walk past in one move. */
  private readonly walls: readonly number[];
  private readonly foes: readonly Piece<State, Unit>[];

  constructor(
    private readonly field: Battlefield<State, Unit>,
    private readonly wayfinder: Wayfinder<State, Unit>,
  ) {
    const { me, allies, foes, rules } = field;
    const { values, least } = wayfinder.board.stepTable(me.walker.movement).costs;
    const passes = me.flag(rules.passesFriends, true);
    const staysPut = (ally: Piece<State, Unit>): boolean =>
      ally.fullMovement === 0 || ally.weapons.length === 0 || foes.some((foe) => field.hasInSights(ally, foe));
    const isWall = (ally: Piece<State, Unit>): boolean =>
      (!passes || values[ally.place.cell] + least > me.fullMovement) && staysPut(ally);
    this.walls = cellsOf(allies.filter(isWall));
    this.foes = foes.filter(({ hp }) => hp > 0);
  }

  /** To a free one of `cells` or, if there is no way to any, as near as it can get. */
  toCells(cells: readonly number[]): Course | undefined {
    const { field, wayfinder } = this;
    const taken = cellsOf(field.allies);
    const free = cells.filter((cell) => !taken.includes(cell));
    const goals = overlapping(field.grid, free.length > 0 ? free : cells, field.me.size);
    return (
      (this.walls.length > 0 ? wayfinder.flood(goals, this.walls) : undefined) ??
      wayfinder.toNearest(goals) ??
      this.toShore(goals)
    );
  }

  /** To the foes or, for an unarmed unit, to the friends that need it. */
  toFight(): Course | undefined {
    const { field, wayfinder, foes } = this;
    const { rules, me, allies } = field;
    const weapon = me.mainWeapon;
    if (!weapon) {
      const canHeal = me.abilities.length > 0;
      const hurt = allies.filter(({ hp, maxHp }) => canHeal && hp < maxHp);
      const fighters = allies.filter(({ weapons }) => weapons.length > 0);
      if (canHeal || foes.length > 0) return this.behind(hurt) ?? this.behind(fighters);
    }
    if (foes.length === 0) return rules.fog && wayfinder.toNearest(placesToLook(rules.fog, field.state, field.team));
    const vulnerable = foes.filter((foe) => this.canHarm(foe));
    const prey = vulnerable.length > 0 ? vulnerable : foes;
    const cells = cellsOf(prey);
    const range = weapon?.range ?? 0;
    const minRange = weapon ? Math.min(...me.weapons.map((each) => each.minRange)) : 0;
    // Mostly, a shot opens somewhere on the way to the foe. If there is no way, one may open across a river.
    const isPlain =
      range > CLOSE_QUARTERS &&
      minRange <= 1 &&
      this.walls.length === 0 &&
      cells.every((cell) => wayfinder.board.costAt(cell, me.walker.movement) <= me.fullMovement);
    if (isPlain) return wayfinder.toNearest(cells) ?? this.toFiringCells(prey, minRange, range) ?? this.toShore(cells);
    // With every firing cell taken or cut off, it queues up behind its friends.
    return (
      this.toFiringCells(prey, minRange, range) ??
      (minRange > 1 ? undefined : wayfinder.toNearest(cells)) ??
      this.toShore(cells, minRange)
    );
  }

  /** Whether any of its weapons could hurt a foe in the open. */
  private canHarm(foe: Piece<State, Unit>): boolean {
    const { field } = this;
    return field.me.weapons.some((weapon) => {
      const { action, minRange } = weapon;
      const harmsAt = (distance: number): boolean => effectInTheOpen(field, field.me, weapon, foe, distance) > 0;
      return action.push !== undefined || harmsAt(Math.max(minRange, 1)) || harmsAt(weapon.idealRange);
    });
  }

  /** To the far side of a friend from the foes, where an unarmed unit is in nobody's way. With no foe near, to any side. */
  private behind(friends: readonly Piece<State, Unit>[]): Course | undefined {
    if (friends.length === 0) return undefined;
    const { wayfinder, foes } = this;
    const toFoes = wayfinder.floodNearby(cellsOf(foes));
    const taken = cellsOf([...this.field.allies, ...foes]);
    const rear = cellsOf(friends).flatMap((friend) =>
      wayfinder.board
        .neighbours(friend)
        .filter((cell) => toFoes && toFoes.costAt(cell) >= toFoes.costAt(friend) && !taken.includes(cell)),
    );
    return wayfinder.flood(rear, [...this.walls, ...cellsOf(foes)]) ?? wayfinder.toNearest(cellsOf(friends));
  }

  private toFiringCells(prey: readonly Piece<State, Unit>[], minRange: number, range: number): Course | undefined {
    const { field } = this;
    const { me, grid } = field;
    const taken = new Set(overlapping(grid, cellsOf([...field.allies, ...field.foes]), me.size));
    const needsSight = me.mainWeapon?.action.needsSight;
    const cells: number[] = [];
    for (const { place, size } of prey) {
      for (const cell of field.terrain.area(place.cell, range + 2 * (size + me.size - 2))) {
        if (taken.has(cell)) continue;
        const gap = gapBetween(grid, cell, me.size, place.cell, size);
        if (gap < minRange || gap > range || field.hazardAt(cell, me.size) >= me.hp) continue;
        if (!needsSight || field.hasLine(place.cell, size, cell, me.size)) cells.push(cell);
      }
    }
    return this.wayfinder.flood(cells, [...this.walls, ...cellsOf(field.foes)]);
  }

  /** To the cells nearest to `goals`, as the crow flies, of all that it can walk to. */
  private toShore(goals: readonly number[], keepOff = 0): Course | undefined {
    const { me, grid } = this.field;
    const { board } = this.wayfinder;
    let [shore, least]: [number[], number] = [[], Infinity];
    for (const cell of movementRange(board, me.place.cell, Infinity, { movement: me.walker.movement }).cells) {
      let gap = Infinity;
      for (const goal of goals) gap = Math.min(gap, grid.distance(cell, goal));
      if (gap < keepOff || gap > least) continue;
      if (gap < least) [shore, least] = [[], gap];
      shore.push(cell);
    }
    return this.wayfinder.flood(shore, []);
  }
}
