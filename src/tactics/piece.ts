/** The kit's own records of a game's units and their weapons, each read at most once for a decision. */
import type { Stake } from "../forecast/index.js";
import { refuse } from "../grid/checks.js";
import { NO_CELL } from "../grid/index.js";
import { type Action, checked } from "./actions.js";
import { cellsFilled, describeGround, type Ground, isCellOf, isGrid } from "./ground.js";
import { type ByUnit, idOf, type TacticsRules, valueFor } from "./rules.js";
import type { MoveRange, Terrain, Walker } from "./terrain.js";

/** A cell with its axial coordinates, in which a distance on a grid needs no division. */
export interface Place {
  readonly cell: number;
  readonly q: number;
  readonly r: number;
}

export function placeOf(grid: Ground, cell: number): Place {
  return isGrid(grid) ? { cell, q: grid.qOf(cell), r: grid.rOf(cell) } : { cell, q: 0, r: 0 };
}

/** What all the pieces of a decision share. */
export interface Setting<State, Unit> {
  readonly rules: TacticsRules<State, Unit>;
  readonly actions: readonly Action<State, Unit>[];
  readonly state: State;
  readonly grid: Ground;
  readonly terrain: Terrain;
}

/** An action that one unit has ready, with that unit's numbers. */
export class Ability<State, Unit> {
  readonly range: number;
  readonly minRange: number;
  readonly cost: number;
  private readonly moveBefore: number;

  constructor(
    readonly action: Action<State, Unit>,
    private readonly unit: Unit,
    private readonly state: State,
  ) {
    const { id, range, minRange, cost, moveBefore } = action;
    this.range = typeof range === "function" ? range(unit, state) : range;
    this.minRange = valueFor(minRange, unit, state);
    if (!(this.range >= 0)) checked(action, "range", this.range);
    if (!(this.minRange <= this.range))
      refuse(`The minRange of "${id}"`, `at most its range, ${this.range}`, this.minRange);
    this.cost = cost === undefined ? 0 : checked(action, "cost", valueFor(cost, unit, state));
    this.moveBefore =
      moveBefore === undefined ? Infinity : checked(action, "moveBefore", valueFor(moveBefore, unit, state));
  }

  get idealRange(): number {
    const { idealRange, range } = this.action;
    return idealRange === range ? this.range : valueFor(idealRange, this.unit, this.state);
  }

  /** The most that a unit with this movement may walk first; below 0 if it cannot pay for the action at all. */
  walkBefore(movement: number): number {
    return Math.min(this.moveBefore, movement - this.cost);
  }
}

function isReady<State, Unit>(action: Action<State, Unit>, unit: Unit, state: State): boolean {
  if (!valueFor(action.ready, unit, state)) return false;
  return action.uses === undefined || checked(action, "uses", valueFor(action.uses, unit, state)) > 0;
}

function isWeapon({ action }: { readonly action: { readonly kind: string } }): boolean {
  return action.kind !== "heal";
}

const MOST_SIZE = 16;

/** A living unit that the deciding one knows of. Most are far off, so the rest of it is read when first needed. */
export class Piece<State, Unit> implements Stake {
  /** Where it stands or, for an ally with an order, where it is going. */
  place: Place;
  /** After what the allies' orders are expected to do to it. */
  hp: number;
  readonly size: number;
  hasOrder = false;
  /** The allies' orders against it. */
  ordersAgainst = 0;
  /** These three hold once the battlefield has been appraised. `isDecisive` is for one that is vital or the last of its side. */
  worth = 0;
  isVital = false;
  isDecisive = false;
  /** Its weapons mostly allow the same walk, which is then found once. */
  lastRange: { readonly budget: number; readonly range: MoveRange } | undefined = undefined;
  private knownMaxHp = -1;
  private knownMovement = -1;
  private knownFullMovement = -1;
  private knownWalker: Walker | undefined = undefined;
  private knownAbilities: Ability<State, Unit>[] | undefined = undefined;
  private knownWeapons: readonly Ability<State, Unit>[] | undefined = undefined;

  constructor(
    private readonly setting: Setting<State, Unit>,
    readonly unit: Unit,
    hp: number,
    readonly isFriend: boolean,
  ) {
    const { rules, state, grid } = setting;
    const cell = rules.cell(unit, state);
    if (!isCellOf(grid, cell))
      throw new RangeError(`The unit ${this.id} is at ${cell}, which is not a cell of ${describeGround(grid)}.`);
    if (typeof hp !== "number") refuse(`The HP of the unit ${this.id}`, "a number", hp);
    this.place = placeOf(grid, cell);
    this.hp = hp;
    this.size = rules.size === undefined ? 1 : valueFor(rules.size, unit, state);
    if (this.size !== 1) this.checkSize();
  }

  get id(): string | number {
    return idOf(this.setting.rules, this.unit, this.setting.state);
  }

  get cells(): number[] {
    return cellsFilled(this.setting.grid, this.place.cell, this.size);
  }

  get maxHp(): number {
    if (this.knownMaxHp < 0) this.knownMaxHp = this.amountOf("maxHp", this.setting.rules.maxHp);
    return this.knownMaxHp;
  }

  get movement(): number {
    if (this.knownMovement < 0) this.knownMovement = this.amountOf("movement", this.setting.rules.movement);
    return this.knownMovement;
  }

  get fullMovement(): number {
    const { fullMovement } = this.setting.rules;
    if (fullMovement === undefined) return this.movement;
    if (this.knownFullMovement < 0) this.knownFullMovement = this.amountOf("fullMovement", fullMovement);
    return this.knownFullMovement;
  }

  get canAct(): boolean {
    return !this.hasOrder && this.flag(this.setting.rules.canAct, true);
  }

  get walker(): Walker {
    const { terrain, rules, state } = this.setting;
    this.knownWalker ??= terrain.walker(rules.movementType?.(this.unit, state), this.size);
    return this.knownWalker;
  }

  get abilities(): readonly Ability<State, Unit>[] {
    if (this.knownAbilities) return this.knownAbilities;
    const { actions, state } = this.setting;
    this.knownAbilities = [];
    for (const action of actions)
      if (isReady(action, this.unit, state)) this.knownAbilities.push(new Ability(action, this.unit, state));
    return this.knownAbilities;
  }

  /** Its attacks and blasts. */
  get weapons(): readonly Ability<State, Unit>[] {
    this.knownWeapons ??= this.abilities.every(isWeapon) ? this.abilities : this.abilities.filter(isWeapon);
    return this.knownWeapons;
  }

  /** Its attack with the longest range or, with none, such a blast. */
  get mainWeapon(): Ability<State, Unit> | undefined {
    let best: Ability<State, Unit> | undefined;
    for (const weapon of this.weapons) {
      const { kind } = weapon.action;
      if (best === undefined || (kind === best.action.kind ? weapon.range > best.range : kind === "attack"))
        best = weapon;
    }
    return best;
  }

  flag(setting: ByUnit<State, Unit, boolean> | undefined, otherwise: boolean): boolean {
    return setting === undefined ? otherwise : Boolean(valueFor(setting, this.unit, this.setting.state));
  }

  amountOf(name: string, setting: ByUnit<State, Unit, number>): number {
    const value = valueFor(setting, this.unit, this.setting.state);
    return value >= 0 ? value : refuse(`The ${name} of the unit ${this.id}`, "0 or more", value);
  }

  private checkSize(): void {
    const { size, setting } = this;
    if (!isGrid(setting.grid)) refuse(`On a graph, the size of the unit ${this.id}`, "1", size);
    if (!(Number.isInteger(size) && size >= 1 && size <= MOST_SIZE))
      refuse(`The size of the unit ${this.id}`, `a whole number from 1 to ${MOST_SIZE}`, size);
    if (this.cells.includes(NO_CELL))
      throw new RangeError(
        `The unit ${this.id}, of size ${size}, hangs over the edge of ${describeGround(setting.grid)}.`,
      );
  }
}

/** The cells that some pieces fill, added to `cells`. */
export function cellsOf<State, Unit>(pieces: readonly Piece<State, Unit>[], cells: number[] = []): number[] {
  for (const piece of pieces) {
    if (piece.size === 1) cells.push(piece.place.cell);
    else cells.push(...piece.cells);
  }
  return cells;
}
