/** A user's board and units as the commands and the editor draw them. */
import type { Binding } from "../decide/binding.js";
import { plainId } from "../decide/identity.js";
import type { Mark } from "../grid/draw/index.js";
import { goalMark, healingMark, markOf } from "../grid/draw/marks.js";
import type { Grid } from "../grid/index.js";
import { cellsFilled, isCellOf, isGrid } from "./ground.js";
import { groundOf, type TacticsRules, teamOf, valueFor } from "./rules.js";

/** Draw it with `renderText(picture.grid, picture)` or `renderSvg`. */
export interface BoardPicture {
  readonly grid: Grid;
  /** Those on the board. `cells` are all that a unit fills. */
  readonly units: readonly { readonly id: unknown; readonly cell: number; readonly cells?: readonly number[] }[];
  readonly marks: readonly Mark[];
}

/** The cells of these sides' goals, and those that heal. */
export function landmarksOf<State, Unit>(
  rules: TacticsRules<State, Unit>,
  state: State,
  teams: readonly unknown[],
): { goals: number[]; healing: number[] } {
  const goals = teams
    .flatMap((side) => rules.goals?.(state, side) ?? [])
    .flatMap(({ cell, cells }) => cells ?? cell ?? []);
  return { goals: [...new Set(goals)], healing: [...(rules.healing?.(state).keys() ?? [])] };
}

export function pictureOf<State, Unit>(
  rules: TacticsRules<State, Unit>,
  binding: Binding,
  state: State,
): BoardPicture | undefined {
  const grid = groundOf(rules, state);
  if (!isGrid(grid)) return undefined;
  const everyone = rules.units(state).map((unit) => {
    const team = teamOf(rules, unit, state);
    const id = String(binding.unitName(unit, state, unit) ?? "?");
    return { unit, id, team: String(plainId(team) ?? team), hp: Math.ceil(rules.hp(unit, state)) };
  });
  const units: BoardPicture["units"][number][] = [];
  const { goals, healing } = landmarksOf(rules, state, [
    ...new Set(everyone.map(({ unit }) => teamOf(rules, unit, state))),
  ]);
  const marks = [...healing.map(healingMark), ...goals.map(goalMark)];
  for (const shown of everyone.filter(({ hp }) => hp > 0)) {
    const cell = rules.cell(shown.unit, state);
    if (!isCellOf(grid, cell)) continue;
    const cells = cellsFilled(grid, cell, valueFor(rules.size ?? 1, shown.unit, state));
    units.push({ id: binding.unitId(shown.unit), cell, cells });
    marks.push(...cells.map((filled) => markOf(shown, filled, everyone)));
  }
  return { grid, units, marks };
}
