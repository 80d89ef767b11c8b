/** The kit's own records of the game's actions, cells, units and shots, each read once for a decision. */
import { NO_CELL } from "../grid/index.js";
import { type Cover, type CoverLevel, NO_COVER } from "./cover.js";
import { type Ground, heightAt, isGrid } from "./ground.js";
import type { ByShot, Shot, TacticsAction } from "./rules.js";

/** An action with its id, and its defaults filled in. */
export interface Ability<State, Unit> extends Required<TacticsAction<State, Unit>> {
  readonly id: string;
}

/** A cell, and what the foes could do to the deciding unit there. */
export class Spot {
  /** On a grid, its axial coordinates, in which a distance needs no division. */
  readonly q: number;
  readonly r: number;
  /** The fields below hold only once this is set. */
  isAssessed = false;
  seenBy = 0;
  threats = 0;
  incoming = 0;
  cover: CoverLevel = NO_COVER;
  flanked = false;
  foeDistance = 0;
  /** The cell of the nearest foe, if one is known. */
  nearestFoe = NO_CELL;

  constructor(
    grid: Ground,
    readonly cell: number,
    readonly moveCost: number,
  ) {
    this.q = isGrid(grid) ? grid.qOf(cell) : 0;
    this.r = isGrid(grid) ? grid.rOf(cell) : 0;
  }
}

export function stepsBetween(grid: Ground, a: Spot, b: Spot): number {
  return isGrid(grid) ? grid.stepsOver(a.q - b.q, a.r - b.r) : grid.distance(a.cell, b.cell);
}

/** A living unit that the deciding one knows of. */
export interface Piece<State, Unit> {
  readonly unit: Unit;
  /** Where it stands or, for an ally with an order, where it is going. */
  spot: Spot;
  /** Its HP, after what the allies' orders are expected to do to it. */
  hpLeft: number;
  /** The allies' orders against it. */
  ordersAgainst: number;
  readonly movement: number;
  /** Its ready attack with the longest range or, with none, such a blast; and that range. */
  readonly weapon: Ability<State, Unit> | undefined;
  readonly range: number;
  /** The least minimum range among its weapons. */
  readonly minRange: number;
}

export function cellsOf(pieces: readonly { readonly spot: Spot }[]): number[] {
  return pieces.map(({ spot }) => spot.cell);
}

/** A shot with its odds. */
export interface Forecast<State, Unit> extends Shot<State, Unit> {
  readonly chance: number;
  readonly amount: number;
}

export class Aim<State, Unit> implements Forecast<State, Unit> {
  cover: CoverLevel = NO_COVER;
  flanking = false;
  height = 0;
  chance = 0;
  amount = 0;
  isWorkedOut = false;

  constructor(
    readonly state: State,
    readonly ability: Ability<State, Unit>,
    readonly attacker: Unit,
    readonly from: number,
    readonly target: Unit,
    readonly at: number,
    readonly distance: number,
  ) {}

  workOut(grid: Ground, cover: Cover): this {
    if (this.isWorkedOut) return this;
    const { from, at } = this;
    this.cover = cover.against(at, from);
    this.flanking = this.cover === NO_COVER && cover.bestAt(at) !== NO_COVER;
    this.height = heightAt(grid, from) - heightAt(grid, at);
    this.readOdds().isWorkedOut = true;
    return this;
  }

  /** Until it is worked out, a shot is on level ground with no cover. */
  readOdds(): this {
    const { ability } = this;
    this.chance = this.read(ability.chance);
    this.amount = this.read(ability.amount);
    if (!(this.chance >= 0 && this.chance <= 1))
      throw new RangeError(`The chance of "${ability.id}" must be from 0 to 1, not ${this.chance}.`);
    if (!(this.amount >= 0))
      throw new RangeError(`The amount of "${ability.id}" must be 0 or more, not ${this.amount}.`);
    return this;
  }

  private read(setting: ByShot<State, Unit>): number {
    return typeof setting === "function" ? setting(this) : setting;
  }
}
