/** A side's goals, shared out among its units. Every unit works out the same shares, so they need not confer. */
import { refuseUnknownKeys, unknownName } from "../brain/nearest.js";
import { refuse } from "../grid/checks.js";
import { checkTypes } from "./actions.js";
import type { Battlefield } from "./battlefield.js";
import type { Control } from "./control.js";
import { cellsFilled, gapBetween } from "./ground.js";
import { type Piece, placeOf } from "./piece.js";
import { overlapping, rangeOf } from "./ranges.js";
import { GOAL_KINDS, type Goal, isOnTeam } from "./rules.js";
import type { Appraisal } from "./worth.js";

const GOAL_KEYS = ["kind", "cell", "cells", "unit", "radius", "worth", "wins", "count", "who"];
/** Of an average unit's worth. */
const USUAL_WORTH = 0.5;
/** Of a goal to take deep among the foes, as a share of its worth. At an even front, it has all of it. */
const LEAST_APPEAL = 0.2;

/** What goals are weighed by. Each is worked out when first read. */
interface Scales<State, Unit> {
  readonly appraisal: Appraisal<State, Unit>;
  readonly control: Control<State, Unit>;
}

/** A goal, checked and with its defaults filled in. */
export interface Task<State, Unit> {
  readonly goal: Goal<State, Unit>;
  readonly cells: readonly number[];
  worth: number;
  /** The worth of setting out for it, which is less for one that the foes would soon take back. */
  appeal: number;
  /** The friend to guard. */
  readonly ward: Piece<State, Unit> | undefined;
  /** How many more units it takes. */
  places: number;
}

/**
 * Leaves of the goals to deny those that a foe could stop on in its next turn, were the deciding unit out of its way.
 * A foe that could reach three will take one at most, so it makes each worth a third.
 */
function weighThreats<State, Unit>(field: Battlefield<State, Unit>, tasks: Task<State, Unit>[]): Task<State, Unit>[] {
  const denials = tasks.filter(({ goal }) => goal.kind === "deny");
  if (denials.length === 0) return tasks;
  const threats = new Map<Task<State, Unit>, number>();
  for (const foe of field.foes) {
    if (foe.hp <= 0) continue;
    const canReach = (cell: number): boolean =>
      gapBetween(field.grid, foe.place.cell, foe.size, cell, 1) <= foe.fullMovement * foe.walker.pace &&
      rangeOf(field, foe, foe.place, foe.fullMovement).reach.has(cell);
    const open = denials.filter(({ cells }) => cells.some(canReach));
    for (const task of open) threats.set(task, (threats.get(task) ?? 0) + 1 / open.length);
  }
  for (const [task, threat] of threats) task.appeal = task.worth *= task.goal.wins ? 1 : Math.min(threat, 1);
  return tasks.filter((task) => task.goal.kind !== "deny" || threats.has(task));
}

function readGoal<State, Unit>(
  field: Battlefield<State, Unit>,
  scales: Scales<State, Unit>,
  goal: Goal<State, Unit>,
  index: number,
): Task<State, Unit> | undefined {
  const { appraisal } = scales;
  const name = `goal ${index + 1}`;
  if (typeof goal !== "object" || goal === null)
    refuse(`Goal ${index + 1}`, 'an object such as { kind: "take", cell }', goal);
  refuseUnknownKeys(name, goal, GOAL_KEYS);
  const { kind, cell, unit, radius = 1, wins, count = kind === "reach" ? Infinity : 1 } = goal;
  const { worth = wins ? appraisal.battleWorth : USUAL_WORTH * appraisal.meanWorth } = goal;
  if (!GOAL_KINDS.includes(kind)) throw new TypeError(`In ${name}: ${unknownName("kind", String(kind), GOAL_KINDS)}`);
  if (goal.who !== undefined || goal.cells !== undefined)
    checkTypes(`Goal ${index + 1}`, goal, { who: ["function"], cells: ["object"] });
  if (!(worth >= 0 && worth < Infinity)) refuse(`The worth of ${name}`, "a finite number of 0 or more", worth);
  if (!(count >= 1)) refuse(`The count of ${name}`, "1 or more", count);
  if (!(radius >= 0)) refuse(`The radius of ${name}`, "0 or more", radius);
  if (kind !== "guard") {
    if ((cell === undefined) === (goal.cells === undefined) || unit !== undefined)
      throw new TypeError(`Goal ${index + 1}, to ${kind}, needs "cell" or "cells", and no "unit".`);
    const cells = field.checkCells(`The cell of ${name}, to ${kind},`, goal.cells ?? [cell as number]);
    const canBeLost = kind === "take" && !wins && cells.length > 0;
    const control = canBeLost ? scales.control.shareAt(placeOf(field.grid, cells[0]), false) : 1;
    const appeal = worth * Math.min(LEAST_APPEAL + 2 * (1 - LEAST_APPEAL) * control, 1);
    return { goal, cells, worth, appeal, ward: undefined, places: count };
  }
  if (unit === undefined || cell !== undefined || goal.cells)
    throw new TypeError(`Goal ${index + 1}, to guard, needs a "unit", and no cells.`);
  const ward = field.pieceLike(unit);
  if (!ward) return undefined;
  if (!ward.isFriend) throw new TypeError(`Goal ${index + 1} is to guard ${ward.id}, who is a foe.`);
  const { grid } = field;
  const isBeside = (other: number): boolean => {
    const gap = gapBetween(grid, other, 1, ward.place.cell, ward.size);
    return gap > 0 && gap <= radius;
  };
  return {
    goal,
    cells: grid.area(ward.place.cell, radius + 2 * (ward.size - 1)).filter(isBeside),
    worth,
    appeal: worth,
    ward,
    places: count,
  };
}

export class Goals<State, Unit> {
  /** The deciding unit's own, and the turns that it needs to get there. */
  readonly own: Task<State, Unit> | undefined = undefined;
  readonly turns: number = 0;
  /** By cell, the most that the unit earns by standing on it. */
  private readonly earnings = new Map<number, number>();
  private readonly winning = new Set<number>();

  constructor(
    private readonly field: Battlefield<State, Unit>,
    scales: Scales<State, Unit>,
    given: readonly Goal<State, Unit>[],
  ) {
    const { me, rules, state } = field;
    if (!Array.isArray(given)) refuse('What "goals" returns', "a list", given);
    const read = given.map((goal, index) => readGoal(field, scales, goal, index)).filter((task) => task !== undefined);
    const tasks = weighThreats(field, read);
    if (tasks.length === 0) return;
    // Ties go by cell, which is the same whoever decides.
    const squad = [me, ...field.allies.filter(({ unit }) => isOnTeam(rules, unit, state, field.team))];
    squad.sort((a, b) => a.place.cell - b.place.cell);
    const turns = squad.map((piece) => tasks.map((task) => this.turnsFor(piece, task)));
    const appealTo = (member: number, task: number): number =>
      tasks[task].places >= 1 ? tasks[task].appeal / (1 + turns[member][task]) : 0;
    const favouriteOf = (member: number): number =>
      tasks.reduce((best, _, task) => (appealTo(member, task) > appealTo(member, best) ? task : best), 0);
    const favourites = squad.map((_, member) => favouriteOf(member));
    // The pair that brings the most worth the soonest is settled first.
    for (const free = new Set(squad.keys()); this.own === undefined; ) {
      let [most, unit, task] = [0, -1, -1];
      for (const member of free) {
        // A member's best goal stays its best for as long as it has a place.
        if (tasks[favourites[member]].places < 1) favourites[member] = favouriteOf(member);
        const value = appealTo(member, favourites[member]);
        if (value > most) [most, unit, task] = [value, member, favourites[member]];
      }
      if (unit < 0) break;
      free.delete(unit);
      tasks[task].places--;
      if (squad[unit] === me) [this.own, this.turns] = [tasks[task], Math.floor(turns[unit][task])];
    }
    for (const task of tasks) {
      const isOpenToAll = task.goal.kind !== "hold" && task.goal.kind !== "guard";
      if (task !== this.own && !(isOpenToAll && this.mayDo(me, task))) continue;
      for (const cell of task.cells) this.earnings.set(cell, Math.max(this.earnings.get(cell) ?? 0, task.worth));
      if (task.goal.wins && task.goal.kind !== "deny") for (const cell of task.cells) this.winning.add(cell);
    }
  }

  worthOn(cell: number): number {
    const { grid, me } = this.field;
    if (me.size === 1) return this.earnings.get(cell) ?? 0;
    return Math.max(...cellsFilled(grid, cell, me.size).map((part) => this.earnings.get(part) ?? 0));
  }

  winsOn(cell: number): boolean {
    const { grid, me } = this.field;
    return this.winning.size > 0 && cellsFilled(grid, cell, me.size).some((part) => this.winning.has(part));
  }

  /** Whether the deciding unit would be on its own goal. */
  isOwn(cell: number): boolean {
    const { grid, me } = this.field;
    return cellsFilled(grid, cell, me.size).some((part) => this.own?.cells.includes(part));
  }

  private mayDo(piece: Piece<State, Unit>, { goal, ward }: Task<State, Unit>): boolean {
    return piece !== ward && (goal.who?.(piece.unit, this.field.state) ?? true);
  }

  /** 0 on the goal, and 1 if it can get there now. A fraction is added for the walk, so that the nearer of two goes. */
  private turnsFor(piece: Piece<State, Unit>, task: Task<State, Unit>): number {
    if (!this.mayDo(piece, task)) return Infinity;
    const { fullMovement, walker, place, size } = piece;
    const walk = walker.fieldTo(overlapping(this.field.grid, task.cells, size), fullMovement)[place.cell];
    if (walk === 0) return 0;
    const left = piece.hasOrder ? 0 : piece.movement;
    // The foe would be there first.
    if (task.goal.kind === "deny" && walk > left) return Infinity;
    return 1 + Math.ceil(Math.max(walk - left, 0) / fullMovement || 0) + 0.5 - 0.5 / (1 + walk);
  }
}
