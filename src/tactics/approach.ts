/**
 * Where a unit is heading while it has nothing better to do. The plan must not turn on where the unit itself stands,
 * or it would dither. Each flood goes only as far as it must.
 */
import { type Board, distancesWithin, findPath, movementRange, type Path, type Reach } from "../grid/index.js";
import { placesToLook } from "./fog.js";
import { viewFrom } from "./ground.js";
import { Aim, cellsOf, type Piece } from "./pieces.js";
import { teamOf, valueFor } from "./rules.js";
import type { Survey } from "./survey.js";

/** A weapon of this range or less has so few cells to strike from that friends may take them all. */
const CLOSE_QUARTERS = 2;
/** Past this many moves from its goal, a unit steers by a waypoint, so many moves along its path. */
const FAR_MOVES = 6;
const WAYPOINT_MOVES = 3;
/** In moves, how far each try at a flood from many goals goes. */
const WIDENING = [FAR_MOVES, 4 * FAR_MOVES, 16 * FAR_MOVES, Infinity];
/** With more goals than this, one flood is cheaper than a search for each. */
const FEW_GOALS = 16;
/** Equal walks, summed in another order, may differ by up to this. It must not pass for progress. */
const ROUNDING = 1e-9;

export class Approach<State, Unit> {
  /** The board as this unit can walk it. */
  private readonly board: Board;
  /** The cells of friends that stay where they are, and that the unit could never walk past in one move. */
  private readonly walls: readonly number[];
  private readonly toGoal: Reach | undefined;
  private readonly walkLeft: number;

  constructor(private readonly survey: Survey<State, Unit>) {
    const { kit, me, movementType, allies, foes } = survey;
    this.board = kit.atlas.walkable(me.movement, movementType);
    const { values, least } = this.board.waysOf(movementType).costs;
    const staysPut = (ally: Piece<State, Unit>): boolean =>
      ally.movement === 0 || !ally.weapon || foes.some((foe) => survey.hasInSights(ally, foe));
    this.walls = cellsOf(allies.filter((ally) => values[ally.spot.cell] + least > me.movement && staysPut(ally)));
    this.toGoal = me.movement > 0 ? this.plan() : undefined;
    this.walkLeft = this.toGoal ? this.walkIn(this.toGoal) : 0;
  }

  /** The walk that moving to `cell` takes off the way to the goal; 0 where it leads no nearer. */
  progressAt(cell: number): number {
    const gain = this.toGoal ? this.walkLeft - this.toGoal.costAt(cell) : 0;
    return gain > ROUNDING ? gain : 0;
  }

  private plan(): Reach | undefined {
    const { kit, state, self, me, allies, movementType } = this.survey;
    const { rules } = kit;
    const foes = this.survey.foes.filter(({ hpLeft }) => hpLeft > 0);
    if (!me.weapon) {
      const canHeal = kit.abilities.some(({ kind, ready }) => kind === "heal" && valueFor(ready, self, state));
      const hurt = allies.filter(({ unit, hpLeft }) => canHeal && hpLeft < valueFor(rules.maxHp, unit, state));
      const fighters = allies.filter(({ weapon }) => weapon);
      if (canHeal || (foes.length > 0 && fighters.length > 0))
        return this.behind(hurt, foes) ?? this.behind(fighters, foes);
    }
    if (foes.length === 0)
      return rules.fog && this.toNearest(placesToLook(rules.fog, state, teamOf(rules, self, state)));
    const vulnerable = foes.filter((foe) => this.canHarm(foe));
    const prey = cellsOf(vulnerable.length > 0 ? vulnerable : foes);
    // Mostly, a shot opens somewhere on the way to the foe. If there is no way, one may open across a river.
    const isPlain =
      me.range > CLOSE_QUARTERS &&
      me.minRange <= 1 &&
      this.walls.length === 0 &&
      prey.every((cell) => this.board.costAt(cell, movementType) <= me.movement);
    if (isPlain) return this.toNearest(prey) ?? this.toFiringPoints(prey);
    // With every firing point taken or cut off, it queues up behind its friends.
    return this.toFiringPoints(prey) ?? (me.minRange > 1 ? undefined : this.toNearest(prey));
  }

  /** Whether any of its weapons could hurt a foe in the open. */
  private canHarm({ unit, spot }: Piece<State, Unit>): boolean {
    const { kit, state, self, me } = this.survey;
    return kit.weapons.some((weapon) => {
      if (!valueFor(weapon.ready, self, state)) return false;
      const shotFrom = (distance: number): boolean => {
        const { chance, amount } = new Aim(state, weapon, self, me.spot.cell, unit, spot.cell, distance).readOdds();
        return chance * amount > 0;
      };
      const closest = Math.max(valueFor(weapon.minRange, self, state), 1);
      return shotFrom(closest) || shotFrom(valueFor(weapon.idealRange, self, state));
    });
  }

  /** To the far side of a friend from the foes, where an unarmed unit is in nobody's way. With no foe near, to any side. */
  private behind(friends: readonly Piece<State, Unit>[], foes: readonly Piece<State, Unit>[]): Reach | undefined {
    if (friends.length === 0) return undefined;
    const toFoes = this.widen(cellsOf(foes), [], WIDENING.slice(0, 2));
    const taken = cellsOf([...this.survey.allies, ...foes]);
    const rear = cellsOf(friends).flatMap((friend) =>
      this.board
        .neighbours(friend)
        .filter((cell) => toFoes && toFoes.costAt(cell) >= toFoes.costAt(friend) && !taken.includes(cell)),
    );
    return this.widen(rear, [...this.walls, ...cellsOf(foes)]) ?? this.toNearest(cellsOf(friends));
  }

  private toFiringPoints(prey: readonly number[]): Reach | undefined {
    const { kit, state, me, allies, foes } = this.survey;
    const taken = new Set(cellsOf([...allies, ...foes]));
    const hazards = kit.rules.hazards?.(state);
    const isFree = (cell: number): boolean => !taken.has(cell) && (hazards?.get(cell) ?? 0) < me.hpLeft;
    const points = prey.flatMap((foe) =>
      viewFrom(kit.rules, state, foe, Math.max(me.range, 0)).filter(
        (cell) => this.board.distance(foe, cell) >= me.minRange && isFree(cell),
      ),
    );
    return this.widen(points, [...this.walls, ...cellsOf(foes)]);
  }

  /** Floods from many goals, farther and farther until the unit is reached. */
  private widen(goals: readonly number[], blocked: readonly number[], tries = WIDENING): Reach | undefined {
    for (const moves of tries) {
      const reach = this.flood(goals, moves * this.survey.me.movement, blocked);
      if (this.walkIn(reach) < Infinity) return reach;
    }
    return undefined;
  }

  /** Floods from the goals as far as the unit or, if they are far off, from a waypoint on the way to the nearest. */
  private toNearest(goals: readonly number[]): Reach | undefined {
    if (goals.length > FEW_GOALS) return this.widen(goals, []);
    const { board } = this;
    const { me, movementType: movement } = this.survey;
    const { cell } = me.spot;
    // The likeliest goal is tried first, so that the limit cuts the other searches short.
    const byDistance = [...goals].sort((a, b) => board.distance(cell, a) - board.distance(cell, b));
    let path: Path | undefined;
    let island: Reach | undefined;
    for (const goal of byDistance) {
      if (island && !island.has(goal)) continue;
      path = findPath(board, cell, goal, { movement, limit: path?.cost }) ?? path;
      // A search that fails has been everywhere, and once is enough.
      if (!path) island ??= movementRange(board, cell, Infinity, { movement });
    }
    if (!path) return undefined;
    if (path.cost <= FAR_MOVES * me.movement) return this.flood(goals, path.cost, []);
    const { cells } = path;
    let step = 0;
    let walk = 0;
    for (; walk < WAYPOINT_MOVES * me.movement; step++) walk += this.stepCost(cells[step], cells[step + 1]);
    return this.flood([cells[step]], walk, []);
  }

  private stepCost(from: number, to: number): number {
    return (findPath(this.board, from, to, { movement: this.survey.movementType }) as Path).cost;
  }

  private flood(goals: readonly number[], limit: number, blocked: readonly number[]): Reach {
    const { kit, movementType: movement } = this.survey;
    return distancesWithin(this.board, goals, limit, { movement, blocked, into: kit.nearGoals });
  }

  /** The unit's walk to the goals of a flood. No flood enters a blocked cell, but a unit can step out of one. */
  private walkIn(reach: Reach): number {
    const { me, spots, movementType } = this.survey;
    if (this.board.costAt(me.spot.cell, movementType) < Infinity) return reach.costAt(me.spot.cell);
    return spots.reduce((least, { cell, moveCost }) => Math.min(least, moveCost + reach.costAt(cell)), Infinity);
  }
}
