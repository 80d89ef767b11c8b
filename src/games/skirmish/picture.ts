/** Pictures of a skirmish. */
import { type Mark, type Overlay, renderText } from "../../grid/draw/index.js";
import { markOf, rosters } from "../../grid/draw/marks.js";
import { type Grid, NO_CELL } from "../../grid/index.js";
import type { Ruleset } from "./ruleset.js";
import type { Skirmish, Trooper } from "./state.js";

/** Draw it with `renderText(picture.grid, picture)` or `renderSvg`. */
export interface Picture<Unit = Trooper> extends Overlay {
  readonly grid: Grid;
  /** By cell, its terrain's name. */
  readonly terrain: readonly string[];
  /** Those on the board. */
  readonly units: readonly Unit[];
  readonly marks: readonly Mark[];
}

export function pictureOf(ruleset: Ruleset, state: Skirmish): Picture {
  const standing = state.units.filter(({ hp, cell }) => hp > 0 && cell !== NO_CELL);
  const marks = standing.map((unit) => markOf(unit, unit.cell, state.units));
  marks.unshift(...(ruleset.marks?.(state) ?? []));
  const { grid, fires } = state.field;
  const terrain = [...state.field.terrain];
  for (const { cell } of fires) terrain[cell] = "fire";
  return { grid, terrain, units: standing, marks, title: `Round ${state.round}` };
}

export function drawSkirmish(ruleset: Ruleset, state: Skirmish): string {
  const picture = pictureOf(ruleset, state);
  const sides = rosters(state.units, ({ id, hp, maxHp }) => `${id} ${hp}/${maxHp}`);
  return [renderText(picture.grid, picture), ruleset.key, ...sides].join("\n");
}
