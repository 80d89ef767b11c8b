/** One decision's work, shared by its facts. Each part is made when first needed, so a game pays only for what it uses. */
import { Blows } from "../forecast/index.js";
import { distancesWithin, type Reach } from "../grid/index.js";
import { type Action, readBlows } from "./actions.js";
import { Approach } from "./approach.js";
import type { Battlefield } from "./battlefield.js";
import { Control } from "./control.js";
import { Danger } from "./danger.js";
import { Defence } from "./defence.js";
import { carryOut, type Deed, resultOf } from "./effects.js";
import { Goals } from "./goals.js";
import type { CellCache } from "./hash.js";
import { cellsOf, type Piece, placeOf } from "./piece.js";
import { overlapping, rangeOf } from "./ranges.js";
import { Routes } from "./routes.js";
import { type Result, Spot, Use } from "./spot.js";
import { Teamwork } from "./teamwork.js";
import type { MoveRange } from "./terrain.js";
import { type Course, Wayfinder } from "./wayfinder.js";
import { Appraisal } from "./worth.js";

/** A friend is felt up to this walking cost away. */
const CROWD_REACH = 2;
const blows = new Blows();

export type Heading = "goal" | "fight" | "healing";

/** What outlasts a survey. Only the latest one may use the floods. */
export interface Scratch {
  readonly firingCells: CellCache | undefined;
  readonly floods: Readonly<Record<Heading | "crowd", Reach>>;
}

/** Pictures the battle as the allies' orders will leave it. */
function followOrders<State, Unit>(field: Battlefield<State, Unit>): void {
  for (const { unit, option } of field.rules.orders?.(field.state) ?? []) {
    const user = field.pieceLike(unit);
    if (!user?.isFriend || user === field.me || !option) continue;
    user.hasOrder = true;
    user.place = placeOf(field.grid, field.checkCells(`The cell of the order for ${user.id}`, [option.cell])[0]);
    const action = field.actionOf(option.action);
    const target = option.target === undefined ? undefined : field.pieceLike(option.target);
    if (!action || !target) continue;
    target.ordersAgainst++;
    carryOut(field, { action, user, from: user.place, target, aim: option.aim ?? target.place.cell });
  }
}

export class Survey<State, Unit> {
  /** The cells that allies with orders have yet to leave. */
  private readonly vacating: readonly number[];
  private knownRange: MoveRange | undefined = undefined;
  private knownStops: Spot<State, Unit>[] | undefined = undefined;
  private knownSpots: Spot<State, Unit>[] | undefined = undefined;
  private beyond: Map<number, Spot<State, Unit>> | undefined = undefined;
  private lastSpot: Spot<State, Unit> | undefined = undefined;
  private knownAppraisal: Appraisal<State, Unit> | undefined = undefined;
  private knownControl: Control<State, Unit> | undefined = undefined;
  private knownDanger: Danger<State, Unit> | undefined = undefined;
  private knownDefence: Defence<State, Unit> | undefined = undefined;
  private knownTeamwork: Teamwork<State, Unit> | undefined = undefined;
  private knownGoals: Goals<State, Unit> | undefined = undefined;
  private knownRoutes: Routes<State, Unit> | undefined = undefined;
  private knownHealing: ReadonlyMap<number, number> | undefined = undefined;
  private knownGoalInReach = -1;
  private crowding: Reach | undefined = undefined;
  /** `null` where there is no way. */
  private readonly courses: Record<Heading, Course | null | undefined> = {
    goal: undefined,
    fight: undefined,
    healing: undefined,
  };
  /** Below 0 until it is known. */
  leastRisk = -1;

  constructor(
    readonly field: Battlefield<State, Unit>,
    private readonly scratch: Scratch,
    afterOrders: boolean,
  ) {
    this.vacating = field.rules.orders ? cellsOf(field.allies) : [];
    if (field.rules.orders && afterOrders) followOrders(field);
  }

  get range(): MoveRange {
    const { field } = this;
    this.knownRange ??= rangeOf(field, field.me, field.me.place, field.me.movement);
    return this.knownRange;
  }

  /** The cells that the unit may stop on, its own first. */
  get stops(): readonly Spot<State, Unit>[] {
    this.knownStops ??= this.stopsIn(this.range);
    return this.knownStops;
  }

  /** Those that the allies' orders are not expected to kill. */
  get foesLeft(): number {
    let count = 0;
    for (const { hp } of this.field.foes) if (hp > 0) count++;
    return count;
  }

  get appraisal(): Appraisal<State, Unit> {
    this.knownAppraisal ??= new Appraisal(this.field);
    return this.knownAppraisal;
  }

  get control(): Control<State, Unit> {
    this.knownControl ??= this.appraisal && new Control(this.field);
    return this.knownControl;
  }

  get danger(): Danger<State, Unit> {
    this.knownDanger ??= new Danger(this.field, this.scratch.firingCells);
    return this.knownDanger;
  }

  get defence(): Defence<State, Unit> {
    this.knownDefence ??= new Defence(this.field, this.danger.zones);
    return this.knownDefence;
  }

  /** What the unit's own goal is worth, if it can stop on it now. */
  get goalInReach(): number {
    if (this.knownGoalInReach < 0) {
      const { goals } = this;
      this.knownGoalInReach = goals?.own && this.stops.some(({ cell }) => goals.isOwn(cell)) ? goals.own.worth : 0;
    }
    return this.knownGoalInReach;
  }

  get teamwork(): Teamwork<State, Unit> {
    this.knownTeamwork ??= new Teamwork(this.field, this.scratch.firingCells);
    return this.knownTeamwork;
  }

  get goals(): Goals<State, Unit> | undefined {
    const { rules, state, team } = this.field;
    if (rules.goals) this.knownGoals ??= new Goals(this.field, this, rules.goals(state, team));
    return this.knownGoals;
  }

  get routes(): Routes<State, Unit> {
    this.knownRoutes ??= new Routes(this.field, this.range);
    return this.knownRoutes;
  }

  get healing(): ReadonlyMap<number, number> | undefined {
    this.knownHealing ??= this.field.rules.healing?.(this.field.state);
    return this.knownHealing;
  }

  stopsIn(range: MoveRange): Spot<State, Unit>[] {
    const { field } = this;
    const { rules, me, grid } = field;
    const { cells } = range.reach;
    const taken = overlapping(grid, cellsOf(field.allies, this.vacating.slice()), me.size).filter((cell) =>
      range.reach.has(cell),
    );
    const spots = range === this.range ? this.spots : cells.map((cell) => this.spotAt(cell));
    if (taken.length === 0 && !rules.canStop) return spots;
    return spots.filter(
      ({ cell }, index) =>
        index === 0 || (!taken.includes(cell) && (rules.canStop?.(cell, me.unit, field.state) ?? true)),
    );
  }

  /** In the order of the range's cells. */
  private get spots(): Spot<State, Unit>[] {
    if (this.knownSpots) return this.knownSpots;
    const { reach, qs, rs } = this.range;
    this.knownSpots = reach.cells.map((cell, index) => new Spot(cell, qs[index], rs[index], reach.costs[index]));
    return this.knownSpots;
  }

  spotAt(cell: number): Spot<State, Unit> {
    if (this.lastSpot?.cell === cell) return this.lastSpot;
    const { reach } = this.range;
    const index = reach.indexOf(cell);
    this.lastSpot = index >= 0 ? this.spots[index] : this.spotBeyond(cell);
    return this.lastSpot;
  }

  /** An option that is not a plain move, with its odds. `aim` is for one that is aimed at a cell. */
  useOf(action: Action<State, Unit>, unit: Unit, cell: number, aim: number | undefined): Use<State, Unit> | undefined {
    const { field } = this;
    const spot = this.spotAt(cell);
    for (let use = spot.lastUse; use !== undefined; use = use.previous)
      if (use.target.unit === unit && use.action === action && (aim === undefined || use.aim === aim)) return use;
    const target = field.pieceOf(unit);
    if (!target) return undefined;
    const at = target === field.me ? cell : target.place.cell;
    const use = new Use(action, spot, target, aim ?? at, spot.lastUse);
    const shot = field.imagine(
      action,
      field.me,
      cell,
      target,
      at,
      target === field.me ? 0 : field.gap(spot, field.me.size, target.place, target.size),
    );
    shot.aim = use.aim;
    readBlows(action, shot, blows);
    use.distance = shot.distance;
    use.cover = shot.cover;
    use.flanking = shot.flanking;
    use.height = shot.height;
    use.chance = blows.chance;
    use.amount = (action.kind === "heal" ? -blows.amount : blows.amount) * blows.strikes;
    spot.lastUse = use;
    return use;
  }

  deedOf({ action, spot, target, aim }: Use<State, Unit>): Deed<State, Unit> {
    return { action, user: this.field.me, from: spot, target, aim };
  }

  resultOf(use: Use<State, Unit>): Result<State, Unit> {
    use.result ??= resultOf(this.field, this.appraisal, this.deedOf(use));
    return use.result;
  }

  /** A piece, with its worth filled in. */
  appraised(unit: Unit): Piece<State, Unit> | undefined {
    return this.appraisal && this.field.pieceOf(unit);
  }

  /** The HP that traps and overwatch should take on the way to a cell. */
  pathDamageTo(cell: number): number {
    const { traps, overwatch } = this.field.rules;
    return traps || overwatch ? this.routes.damageTo(cell) : 0;
  }

  /** The HP that it costs to walk to a cell and stop there. */
  harmOn(cell: number): number {
    return this.field.hazardAt(cell, this.field.me.size) + this.pathDamageTo(cell);
  }

  /** 1 on a friend's cell, falling to 0 a step past `CROWD_REACH`. */
  crowdAt(cell: number): number {
    const { grid, allies, me } = this.field;
    this.crowding ??= distancesWithin(grid, cellsOf(allies), CROWD_REACH, {
      movement: me.walker.movement,
      into: this.scratch.floods.crowd,
    });
    return Math.max(0, 1 - this.crowding.costAt(cell) / (CROWD_REACH + 1));
  }

  progressAt(cell: number, heading: Heading): number {
    if (this.courses[heading] === undefined) this.courses[heading] = this.plan(heading) ?? null;
    const progress = this.courses[heading]?.progressAt(cell) ?? 0;
    // Ground that the plan shuns counts for more than its walk.
    return progress > 0 ? Math.min(progress, this.spotAt(cell).moveCost) : 0;
  }

  private plan(heading: Heading): Course | undefined {
    const { field } = this;
    if (field.me.movement === 0) return undefined;
    const wayfinder = new Wayfinder(field, this.range.reach, this.scratch.floods[heading]);
    const approach = new Approach(field, wayfinder);
    if (heading === "fight") return wayfinder.safely(() => approach.toFight());
    const cells = heading === "goal" ? this.goals?.own?.cells : this.freeHealingCells();
    return cells?.length ? wayfinder.safely(() => approach.toCells(cells)) : undefined;
  }

  private freeHealingCells(): number[] {
    const { field } = this;
    const taken = cellsOf([...field.allies, ...field.foes]);
    const cells = [...(this.healing ?? [])]
      .filter(([cell, hp]) => hp > 0 && !taken.includes(cell))
      .map(([cell]) => cell);
    return field.checkCells("A healing cell", cells);
  }

  private spotBeyond(cell: number): Spot<State, Unit> {
    this.beyond ??= new Map();
    let spot = this.beyond.get(cell);
    if (!spot) {
      const { q, r } = placeOf(this.field.grid, cell);
      spot = new Spot(cell, q, r, Infinity);
      this.beyond.set(cell, spot);
    }
    return spot;
  }
}
