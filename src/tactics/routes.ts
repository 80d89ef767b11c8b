/** The least harmful way to each cell in reach, where traps, overwatch or fire lie about. */
import { Blows } from "../forecast/index.js";
import { stepsFrom } from "../grid/steps.js";
import { DRIFT } from "../grid/workspace.js";
import { expectedDamage, readBlows } from "./actions.js";
import type { Battlefield } from "./battlefield.js";
import { Ability, type Piece, placeOf } from "./piece.js";
import type { MoveRange } from "./terrain.js";

/** A way to a cell. A longer one is kept only if it is less harmful. */
export interface Route {
  readonly cell: number;
  readonly before: Route | undefined;
  readonly cost: number;
  /** The HP that traps and overwatch should take. */
  readonly damage: number;
  /** The hazards crossed. They cost nothing unless the unit stops, but it should not be seen to walk through fire. */
  readonly hazards: number;
  /** A bit for each watcher that has fired. */
  readonly fired: number;
}

interface Watcher<State, Unit> {
  readonly foe: Piece<State, Unit>;
  readonly ability: Ability<State, Unit>;
}

const MOST_WATCHERS = 31;
const blows = new Blows();

function watchersOf<State, Unit>(field: Battlefield<State, Unit>): Watcher<State, Unit>[] {
  const { rules, state, me } = field;
  const watchers: Watcher<State, Unit>[] = [];
  for (const foe of field.foes) {
    const id = foe.hp > 0 ? rules.overwatch?.(foe.unit, state) : undefined;
    if (id === undefined || id === null) continue;
    const ability = new Ability(field.namedBy("overwatch", id), foe.unit, state);
    if (field.gap(me.place, me.size, foe.place, foe.size) <= ability.range + me.movement * me.walker.pace)
      watchers.push({ foe, ability });
  }
  return watchers.slice(0, MOST_WATCHERS);
}

/** What a watcher's shot at the deciding unit on a cell should take, if it has one. */
function fireOn<State, Unit>(
  field: Battlefield<State, Unit>,
  { foe, ability }: Watcher<State, Unit>,
  cell: number,
): number | undefined {
  const { me } = field;
  const { action, range, minRange } = ability;
  const gap = field.gap(foe.place, foe.size, placeOf(field.grid, cell), me.size);
  if (gap > range || gap < minRange) return undefined;
  if (action.needsSight && !field.hasLine(foe.place.cell, foe.size, cell, me.size)) return undefined;
  return expectedDamage(readBlows(action, field.imagine(action, foe, foe.place.cell, me, cell), blows));
}

function isLessHarmful(a: Route, b: Route): boolean {
  if (a.damage !== b.damage) return a.damage < b.damage;
  return a.hazards !== b.hazards ? a.hazards < b.hazards : a.cost * DRIFT < b.cost;
}

/** Whether every way on from `b` would be at least as good from `a`. */
function outdoes(a: Route, b: Route): boolean {
  return a.cost <= b.cost * DRIFT && (b.fired & ~a.fired) === 0 && !isLessHarmful(b, a);
}

export class Routes<State, Unit> {
  /** By cell. Empty where nothing in reach does harm, so that the shortest ways will do. */
  private readonly found = new Map<number, Route[]>();

  constructor(
    field: Battlefield<State, Unit>,
    private readonly range: MoveRange,
  ) {
    const { me } = field;
    const { reach, stops } = range;
    const watchers = watchersOf(field);
    const isHarmful = (cell: number): boolean => field.trapAt(cell, me.size) > 0 || field.hazardAt(cell, me.size) > 0;
    if (watchers.length === 0 && !reach.cells.some(isHarmful)) return;
    const table = me.walker.board.stepTable(me.walker.movement);
    const shots = reach.cells.map((cell) => watchers.map((watcher) => fireOn(field, watcher, cell)));
    const waiting: Route[] = [{ cell: me.place.cell, before: undefined, cost: 0, damage: 0, hazards: 0, fired: 0 }];
    this.found.set(me.place.cell, [...waiting]);
    for (const before of waiting) {
      if (!this.found.get(before.cell)?.includes(before) || (before.before && stops.includes(before.cell))) continue;
      for (const { next, cost } of stepsFrom(table, before.cell)) {
        if (!reach.has(next) || next === me.place.cell || before.cost + cost > me.movement * DRIFT) continue;
        let { damage, fired } = before;
        for (const [watcher, shot] of shots[reach.indexOf(next)].entries()) {
          if (shot === undefined || (fired >> watcher) & 1) continue;
          damage += Math.max(shot, 0);
          fired |= 1 << watcher;
        }
        damage += Math.max(field.trapAt(next, me.size), 0);
        const hazards = before.hazards + Math.max(field.hazardAt(next, me.size), 0);
        const route = { cell: next, before, cost: before.cost + cost, damage, hazards, fired };
        const rivals = this.found.get(next) ?? [];
        if (rivals.some((rival) => outdoes(rival, route))) continue;
        this.found.set(next, [...rivals.filter((rival) => !outdoes(route, rival)), route]);
        waiting.push(route);
      }
    }
  }

  damageTo(cell: number): number {
    return this.bestTo(cell)?.damage ?? 0;
  }

  pathTo(cell: number): number[] | null {
    const cells: number[] = [];
    for (let route = this.bestTo(cell); route; route = route.before) cells.push(route.cell);
    return cells.length > 0 ? cells.reverse() : this.range.reach.path(cell);
  }

  private bestTo(cell: number): Route | undefined {
    let best: Route | undefined;
    for (const route of this.found.get(cell) ?? []) if (!best || isLessHarmful(route, best)) best = route;
    return best;
  }
}
