/** The battle as one unit knows it for one decision: who stands where, who sees whom, and what a shot would be. */
import { unknownName } from "../brain/nearest.js";
import { Blows } from "../forecast/index.js";
import { refuse } from "../grid/checks.js";
import { NO_CELL } from "../grid/index.js";
import { type Action, readBlows } from "./actions.js";
import type { Cover } from "./cover.js";
import { seesUnit } from "./fog.js";
import { cellsFilled, describeGround, type Ground, gapBetween, isCellOf, isGrid } from "./ground.js";
import { Piece, type Place, type Setting } from "./piece.js";
import { type CellAmounts, isHostile, isOnTeam, ownIdOf, type TacticsRules, teamOf } from "./rules.js";
import { ImaginedShot } from "./shot.js";
import type { Terrain } from "./terrain.js";

const NO_CELLS: readonly number[] = [];

export class Battlefield<State, Unit> implements Setting<State, Unit> {
  readonly grid: Ground;
  readonly cover: Cover;
  readonly team: unknown;
  readonly me: Piece<State, Unit>;
  /** Not counting the unit itself. */
  readonly allies: Piece<State, Unit>[] = [];
  readonly foes: Piece<State, Unit>[] = [];
  readonly obstacles: readonly number[];
  readonly shot: ImaginedShot<State, Unit>;
  private readonly hazards: CellAmounts | undefined;
  private readonly traps: CellAmounts | undefined;
  private answer: { readonly shot: ImaginedShot<State, Unit>; readonly blows: Blows } | undefined = undefined;

  constructor(
    readonly rules: TacticsRules<State, Unit>,
    readonly actions: readonly Action<State, Unit>[],
    readonly terrain: Terrain,
    readonly state: State,
    readonly self: Unit,
  ) {
    this.grid = terrain.grid;
    this.cover = rules.cover ? rules.cover(state) : terrain.defaultCover();
    this.hazards = rules.hazards?.(state);
    this.traps = rules.traps?.(state);
    this.obstacles = rules.obstacles ? this.checkCells("An obstacle", rules.obstacles(state)) : NO_CELLS;
    this.shot = new ImaginedShot(state, self, self);
    this.me = new Piece(this, self, rules.hp(self, state), true);
    this.team = teamOf(rules, self, state);
    if (this.team === undefined && !rules.hostile)
      throw new TypeError('Units need a "team", or the game a "team" function.');
    for (const unit of rules.units(state)) {
      if (unit === self) continue;
      const hp = rules.hp(unit, state);
      if (hp <= 0 || !seesUnit(rules, state, this.team, unit)) continue;
      const isFoe = rules.hostile ? isHostile(rules, self, unit, state) : !isOnTeam(rules, unit, state, this.team);
      (isFoe ? this.foes : this.allies).push(new Piece(this, unit, hp, !isFoe));
    }
  }

  get pieces(): Piece<State, Unit>[] {
    return [this.me].concat(this.allies, this.foes);
  }

  pieceOf(unit: Unit): Piece<State, Unit> | undefined {
    for (const foe of this.foes) if (foe.unit === unit) return foe;
    if (unit === this.self) return this.me;
    for (const ally of this.allies) if (ally.unit === unit) return ally;
    return undefined;
  }

  /** For a unit that may be from another copy of the state. */
  pieceLike(unit: Unit): Piece<State, Unit> | undefined {
    const { rules, state } = this;
    const piece = this.pieceOf(unit);
    const id = piece ? undefined : ownIdOf(rules, unit, state);
    return id === undefined ? piece : this.pieces.find((other) => ownIdOf(rules, other.unit, state) === id);
  }

  /** Adds a unit that the deciding one does not know of, such as one out of sight. */
  admit(unit: Unit): Piece<State, Unit> {
    const { rules, self, state } = this;
    const piece = new Piece(this, unit, rules.hp(unit, state), !isHostile(rules, self, unit, state));
    (piece.isFriend ? this.allies : this.foes).push(piece);
    return piece;
  }

  actionOf(id: string): Action<State, Unit> | undefined {
    for (const action of this.actions) if (action.id === id) return action;
    return undefined;
  }

  /** The action whose id the mapping's function `source` has returned. */
  namedBy(source: string, id: string): Action<State, Unit> {
    const action = this.actionOf(id);
    if (action && action.kind !== "heal") return action;
    const weapons = this.actions.filter(({ kind }) => kind !== "heal").map((weapon) => weapon.id);
    throw new TypeError(`In what "${source}" returned: ${unknownName("action", String(id), weapons)}`);
  }

  checkCells(what: string, given: Iterable<number>): number[] {
    const cells = [...given];
    for (const cell of cells)
      if (!isCellOf(this.grid, cell)) refuse(what, `a cell of ${describeGround(this.grid)}`, cell);
    return cells;
  }

  /** The steps between two units at these places. */
  gap(a: Place, sizeOfA: number, b: Place, sizeOfB: number): number {
    const { grid } = this;
    if (sizeOfA + sizeOfB === 2 && isGrid(grid)) return grid.stepsOver(a.q - b.q, a.r - b.r);
    return gapBetween(grid, a.cell, sizeOfA, b.cell, sizeOfB);
  }

  sees(a: number, b: number): boolean {
    const { rules } = this;
    return rules.canSee ? a === b || rules.canSee(a, b, this.state) : this.terrain.sees(a, b);
  }

  /** Whether any cell of one unit sees any cell of another. */
  hasLine(a: number, sizeOfA: number, b: number, sizeOfB: number): boolean {
    if (sizeOfA + sizeOfB === 2) return this.sees(a, b);
    const [ones, others] = [cellsFilled(this.grid, a, sizeOfA), cellsFilled(this.grid, b, sizeOfB)];
    return ones.some((one) => one !== NO_CELL && others.some((other) => other !== NO_CELL && this.sees(one, other)));
  }

  /** Whether a piece has another in range and in sight from where it stands. */
  hasInSights(piece: Piece<State, Unit>, other: Piece<State, Unit>): boolean {
    const distance = this.gap(piece.place, piece.size, other.place, other.size);
    for (const { range, minRange, action } of piece.weapons) {
      if (distance > range || distance < minRange) continue;
      if (!action.needsSight || this.hasLine(other.place.cell, other.size, piece.place.cell, piece.size)) return true;
    }
    return false;
  }

  /** The HP that a unit of this size loses by stopping on a cell. */
  hazardAt(cell: number, size: number): number {
    return this.worstUnder("hazard", this.hazards, cell, size);
  }

  /** The HP that it loses by stepping on one. */
  trapAt(cell: number, size: number): number {
    return this.worstUnder("trap", this.traps, cell, size);
  }

  /** Fills in `shot`. */
  imagine(
    action: Action<State, Unit>,
    attacker: Piece<State, Unit>,
    from: number,
    target: Piece<State, Unit>,
    at: number,
    distance = gapBetween(this.grid, from, attacker.size, at, target.size),
  ): ImaginedShot<State, Unit> {
    return this.shot.between(action.id, attacker.unit, target.unit).across(this.grid, this.cover, from, at, distance);
  }

  /** What the target of `shot` strikes back with. It holds until the next call. */
  counterTo(
    action: Action<State, Unit>,
  ): { readonly shot: { readonly action: string }; readonly blows: Blows } | undefined {
    const { shot, rules } = this;
    const id = action.kind === "attack" ? rules.counter?.(shot) : undefined;
    if (id === undefined || id === null) return undefined;
    this.answer ??= { shot: new ImaginedShot(this.state, this.self, this.self), blows: new Blows() };
    const back = this.answer.shot.between(id, shot.target, shot.attacker);
    back.across(this.grid, this.cover, shot.at, shot.from, shot.distance).against = action.id;
    readBlows(this.namedBy("counter", id), back, this.answer.blows);
    return this.answer;
  }

  private worstUnder(name: string, amounts: CellAmounts | undefined, cell: number, size: number): number {
    if (amounts === undefined) return 0;
    if (size > 1) {
      const parts = cellsFilled(this.grid, cell, size).filter((part) => part !== NO_CELL);
      return Math.max(...parts.map((part) => this.worstUnder(name, amounts, part, 1)));
    }
    const amount = amounts.get(cell) ?? 0;
    return Number.isNaN(+amount) ? refuse(`The ${name} on cell ${cell}`, "a number of HP", amount) : amount;
  }
}
