/** Lists what a unit may do with one action, from every cell that it may stop on. */
import type { OptionBuffer } from "../decide/game.js";
import { DRIFT } from "../grid/workspace.js";
import { caughtBy } from "./areas.js";
import type { Battlefield } from "./battlefield.js";
import { gapBetween, nameOf } from "./ground.js";
import type { Ability, Piece } from "./piece.js";
import type { TacticsOption } from "./rules.js";
import type { Spot } from "./spot.js";

export type OptionSink<Unit> = OptionBuffer<Unit, TacticsOption<Unit>>;

/** Those near enough to be worth trying from each cell. */
function nearby<State, Unit>(
  field: Battlefield<State, Unit>,
  pieces: readonly Piece<State, Unit>[],
  within: number,
): Piece<State, Unit>[] {
  const { me } = field;
  const bound = within + me.movement * me.walker.pace;
  return pieces.filter(({ place, size }) => field.gap(me.place, me.size, place, size) <= bound);
}

function listAtUnits<State, Unit>(
  field: Battlefield<State, Unit>,
  { action, range, minRange }: Ability<State, Unit>,
  spots: readonly Spot<State, Unit>[],
  sink: OptionSink<Unit>,
): void {
  const { me } = field;
  const isHeal = action.kind === "heal";
  const targets = nearby(field, isHeal ? field.allies : field.foes, range);
  for (const spot of spots) {
    const { cell } = spot;
    if (isHeal && minRange <= 0) sink.add(action.id, me.unit, cell);
    for (const { unit, place, size } of targets) {
      const gap = field.gap(spot, me.size, place, size);
      if (gap > range || gap < minRange) continue;
      if (!action.needsSight || field.hasLine(place.cell, size, cell, me.size)) sink.add(action.id, unit, cell);
    }
  }
}

function listAtCells<State, Unit>(
  field: Battlefield<State, Unit>,
  { action, range, minRange }: Ability<State, Unit>,
  spots: readonly Spot<State, Unit>[],
  sink: OptionSink<Unit>,
): void {
  const { me, grid } = field;
  const isHeal = action.kind === "heal";
  const margin = 2 * (me.size - 1);
  // A radius can catch somebody only from a cell near them. Of a pattern, nothing is known until it is tried.
  const near = nearby(field, isHeal ? field.allies : field.foes, range + action.radius);
  const around = near.flatMap(({ place, size }) => grid.area(place.cell, action.radius + 2 * (size - 1)));
  const fixedAims = action.area || isHeal ? undefined : [...new Set(around)].sort((a, b) => a - b);
  const labels = new Map<number, string>();
  for (const spot of spots) {
    const { cell } = spot;
    for (const aim of fixedAims ?? grid.area(cell, range + margin)) {
      const gap = gapBetween(grid, cell, me.size, aim, 1);
      if (gap > range || gap < minRange || (action.needsSight && !field.hasLine(aim, 1, cell, me.size))) continue;
      let [target, least]: [Piece<State, Unit> | undefined, number] = [undefined, Infinity];
      for (const piece of caughtBy(field, action, me, spot, aim)) {
        if (piece.isFriend !== isHeal) continue;
        const off = gapBetween(grid, piece === me ? cell : piece.place.cell, piece.size, aim, 1);
        if (off < least) [target, least] = [piece, off];
      }
      if (!target) continue;
      if (!labels.has(aim)) labels.set(aim, `${action.id} on ${nameOf(grid, aim)}`);
      sink.add(action.id, target.unit, cell, {
        action: action.id,
        target: target.unit,
        cell,
        aim,
        label: `${labels.get(aim)} from ${nameOf(grid, cell)}`,
      });
    }
  }
}

export function listUses<State, Unit>(
  field: Battlefield<State, Unit>,
  ability: Ability<State, Unit>,
  stops: readonly Spot<State, Unit>[],
  sink: OptionSink<Unit>,
): void {
  const { movement } = field.me;
  const budget = ability.walkBefore(movement);
  const spots = budget >= movement ? stops : stops.filter(({ moveCost }) => moveCost <= budget * DRIFT);
  (ability.action.aimsAt === "cell" ? listAtCells : listAtUnits)(field, ability, spots, sink);
}
