/** One unit's view of the battle for one decision: whom it knows of, where it can go, and what it can do from there. */
import type { OptionBuffer } from "../decide/game.js";
import { refuse } from "../grid/checks.js";
import { distancesWithin, movementRange, NO_CELL, type Reach } from "../grid/index.js";
import { Approach } from "./approach.js";
import { type Cover, type CoverLevel, FULL_COVER } from "./cover.js";
import { seesUnit } from "./fog.js";
import { type Ground, hasLine, isGrid } from "./ground.js";
import type { Kit } from "./kit.js";
import { type Ability, Aim, cellsOf, type Piece, Spot, stepsBetween } from "./pieces.js";
import { idOf, isHostile, MOVE, type TacticsOption, teamOf, valueFor } from "./rules.js";

/** A friend is felt up to this walking cost away. */
const CROWD_REACH = 2;

export class Survey<State, Unit> {
  readonly grid: Ground;
  readonly cover: Cover;
  readonly movementType: string | undefined;
  readonly me: Piece<State, Unit>;
  /** Not counting the unit itself. */
  readonly allies: Piece<State, Unit>[] = [];
  readonly foes: Piece<State, Unit>[] = [];
  /** The cells in reach, the unit's own first, and then any others that have been asked about. */
  readonly spots: Spot[] = [];
  /** The options that do more than move. They are listed after one move to each cell in reach. */
  readonly aims: Aim<State, Unit>[] = [];
  /** Floods that are run when first needed. */
  private crowding: Reach | undefined = undefined;
  private approach: Approach<State, Unit> | undefined = undefined;
  private readonly reachable: number;

  constructor(
    readonly kit: Kit<State, Unit>,
    readonly state: State,
    readonly self: Unit,
  ) {
    const { rules } = kit;
    this.grid = rules.grid(state);
    this.cover = kit.coverOf(state);
    this.movementType = rules.movementType?.(self, state);
    this.me = this.read(self);
    const team = teamOf(rules, self, state);
    if (team === undefined && !rules.hostile)
      throw new TypeError('Units need a "team", or the game a "team" function.');
    for (const unit of rules.units(state)) {
      if (unit === self || rules.hp(unit, state) <= 0 || !seesUnit(rules, state, team, unit)) continue;
      (isHostile(rules, self, unit, state) ? this.foes : this.allies).push(this.read(unit));
    }
    this.findReach();
    this.reachable = this.spots.length;
    for (const ability of kit.abilities) if (valueFor(ability.ready, self, state)) this.findAims(ability);
  }

  list(buffer: OptionBuffer<Unit, TacticsOption<Unit>>): void {
    for (let index = 0; index < this.reachable; index++) buffer.add(MOVE, undefined, this.spots[index].cell);
    for (const { ability, target, from } of this.aims) buffer.add(ability.id, target, from);
  }

  spotAt(cell: number): Spot {
    const place = this.kit.places[cell];
    return place < this.spots.length && this.spots[place].cell === cell
      ? this.spots[place]
      : this.addSpot(cell, Infinity);
  }

  pieceOf(unit: Unit): Piece<State, Unit> | undefined {
    for (const foe of this.foes) if (foe.unit === unit) return foe;
    return unit === this.self ? this.me : this.allies.find((ally) => ally.unit === unit);
  }

  /** The shot of the option at `index`; none for a plain move. A game may have filtered or reordered the list. */
  aimOf(index: number, action: string, target: Unit | undefined, cell: number): Aim<State, Unit> | undefined {
    if (target === undefined) return undefined;
    const listed = this.aims[index - this.reachable];
    const aim =
      listed !== undefined && listed.from === cell && listed.target === target && listed.ability.id === action
        ? listed
        : this.findAim(action, target, cell);
    return aim?.workOut(this.grid, this.cover);
  }

  /** The spot for a cell, with what the foes could do there worked out. */
  assess(cell: number): Spot {
    const spot = this.spotAt(cell);
    if (spot.isAssessed) return spot;
    const { grid, cover, state, self } = this;
    let worst: CoverLevel = FULL_COVER;
    let nearest = isGrid(grid) ? grid.width + grid.height : Infinity;
    let incoming = 0;
    for (const { unit, spot: from, weapon, range, minRange, movement, hpLeft } of this.foes) {
      const distance = stepsBetween(grid, from, spot);
      if (distance < nearest) {
        nearest = distance;
        spot.nearestFoe = from.cell;
      }
      if (weapon === undefined || distance > range + movement || distance < minRange - movement || hpLeft <= 0)
        continue;
      spot.threats++;
      if (!this.sees(from.cell, cell)) continue;
      spot.seenBy++;
      const inRange = Math.max(Math.min(distance, range), minRange);
      const shot = new Aim(state, weapon, unit, from.cell, self, cell, inRange).workOut(grid, cover);
      incoming += shot.chance * shot.amount;
      if (distance === inRange && shot.flanking) spot.flanked = true;
      if (shot.cover < worst) worst = shot.cover;
    }
    if (spot.seenBy > 0) spot.cover = worst;
    else spot.cover = spot.nearestFoe === NO_CELL ? cover.bestAt(cell) : cover.against(cell, spot.nearestFoe);
    spot.foeDistance = nearest;
    spot.incoming = incoming;
    spot.isAssessed = true;
    return spot;
  }

  /** 1 on a friend's cell, falling to 0 a step past `CROWD_REACH`. */
  crowdAt(cell: number): number {
    this.crowding ??= distancesWithin(this.grid, cellsOf(this.allies), CROWD_REACH, {
      movement: this.movementType,
      into: this.kit.nearFriends,
    });
    return Math.max(0, 1 - this.crowding.costAt(cell) / (CROWD_REACH + 1));
  }

  progressAt(cell: number): number {
    this.approach ??= new Approach(this);
    return this.approach.progressAt(cell);
  }

  /** How many of `pieces` a blast would catch. */
  caught({ ability, at }: Aim<State, Unit>, pieces: readonly Piece<State, Unit>[]): number {
    const centre = this.spotAt(at);
    let count = 0;
    for (const { spot, hpLeft } of pieces) if (hpLeft > 0 && this.isInBlast(ability, centre, spot)) count++;
    return count;
  }

  /** Whether a piece has another in range and in sight from where it stands. */
  hasInSights({ spot, range, minRange }: Piece<State, Unit>, other: Piece<State, Unit>): boolean {
    const distance = stepsBetween(this.grid, spot, other.spot);
    return distance <= range && distance >= minRange && this.sees(other.spot.cell, spot.cell);
  }

  private sees(a: number, b: number): boolean {
    const { rules, atlas } = this.kit;
    return rules.canSee ? hasLine(rules, this.state, a, b) : atlas.sees(a, b);
  }

  /** What blocks sight stops a blast. */
  private isInBlast({ radius }: Ability<State, Unit>, centre: Spot, spot: Spot): boolean {
    return stepsBetween(this.grid, spot, centre) <= radius && this.sees(centre.cell, spot.cell);
  }

  private findAim(action: string, target: Unit, cell: number): Aim<State, Unit> | undefined {
    return this.aims.find((aim) => aim.from === cell && aim.target === target && aim.ability.id === action);
  }

  private read(unit: Unit): Piece<State, Unit> {
    const { state, grid } = this;
    const { rules, weapons } = this.kit;
    const cell = rules.cell(unit, state);
    if (cell >>> 0 !== cell || cell >= grid.size) {
      const board = isGrid(grid) ? `this ${grid.width} × ${grid.height} grid` : `this graph of ${grid.size} points`;
      throw new RangeError(`The unit ${idOf(rules, unit, state)} is at ${cell}, which is not a cell of ${board}.`);
    }
    let weapon: Ability<State, Unit> | undefined;
    let range = -1;
    let minRange = Infinity;
    for (const ability of weapons) {
      if (ability.kind === "blast" && weapon?.kind === "attack") break;
      if (!valueFor(ability.ready, unit, state)) continue;
      minRange = Math.min(minRange, valueFor(ability.minRange, unit, state));
      const own = valueFor(ability.range, unit, state);
      if (own <= range) continue;
      weapon = ability;
      range = own;
    }
    const movement = valueFor(rules.movement, unit, state);
    const hp = rules.hp(unit, state);
    if (!(movement >= 0)) refuse(`The movement of the unit ${idOf(rules, unit, state)}`, "0 or more", movement);
    if (typeof hp !== "number") refuse(`The HP of the unit ${idOf(rules, unit, state)}`, "a number", hp);
    const spot = new Spot(grid, cell, 0);
    return { unit, spot, hpLeft: hp, ordersAgainst: 0, movement, weapon, range, minRange: weapon ? minRange : 0 };
  }

  private findReach(): void {
    const { kit, grid, me } = this;
    const occupied = cellsOf(this.allies);
    const blocked = cellsOf(this.foes);
    if (kit.places.length < grid.size) kit.places = new Int32Array(grid.size);
    if (kit.rules.orders) occupied.push(...this.followOrders());
    const options = { movement: this.movementType, blocked, occupied, into: kit.reach };
    const { cells, costs } = movementRange(grid, me.spot.cell, me.movement, options);
    for (let index = 0; index < cells.length; index++) this.addSpot(cells[index], costs[index]);
  }

  /** Pictures the battle as the allies' orders will leave it, and returns the cells that they claim. */
  private followOrders(): number[] {
    const { kit, grid, state } = this;
    const claimed: number[] = [];
    for (const { unit, option } of kit.rules.orders?.(state) ?? []) {
      const ally = this.allies.find((piece) => piece.unit === unit);
      if (!ally || !option) continue;
      claimed.push(option.cell);
      ally.spot = new Spot(grid, option.cell, 0);
      const ability = kit.abilities.find(({ id }) => id === option.action);
      const target = option.target === undefined ? undefined : this.pieceOf(option.target);
      if (!ability || !target) continue;
      target.ordersAgainst++;
      const isCaught = ({ spot }: Piece<State, Unit>): boolean => this.isInBlast(ability, target.spot, spot);
      for (const piece of ability.kind === "blast" ? this.foes.filter(isCaught) : [target]) {
        const distance = stepsBetween(grid, ally.spot, piece.spot);
        const aim = new Aim(state, ability, unit, option.cell, piece.unit, piece.spot.cell, distance);
        const { chance, amount } = aim.workOut(grid, this.cover);
        piece.hpLeft += (ability.kind === "heal" ? chance : -chance) * amount;
      }
    }
    return claimed;
  }

  private addSpot(cell: number, moveCost: number): Spot {
    const spot = new Spot(this.grid, cell, moveCost);
    this.kit.places[cell] = this.spots.push(spot) - 1;
    return spot;
  }

  private findAims(ability: Ability<State, Unit>): void {
    const { grid, state, self, aims } = this;
    const range = valueFor(ability.range, self, state);
    const minRange = valueFor(ability.minRange, self, state);
    if (!(range >= 0)) refuse(`The range of "${ability.id}"`, "0 or more", range);
    if (!(minRange <= range)) refuse(`The minRange of "${ability.id}"`, `at most its range, ${range}`, minRange);
    const isHeal = ability.kind === "heal";
    const targets = isHeal ? this.allies : this.foes;
    for (const spot of this.spots) {
      const { cell } = spot;
      if (isHeal && minRange <= 0) aims.push(new Aim(state, ability, self, cell, self, cell, 0));
      for (const { unit, spot: at } of targets) {
        const distance = stepsBetween(grid, spot, at);
        if (distance > range || distance < minRange || !this.sees(at.cell, cell)) continue;
        aims.push(new Aim(state, ability, self, cell, unit, at.cell, distance));
      }
    }
  }
}
