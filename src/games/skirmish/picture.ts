/** Pictures of a skirmish. */
import { type Mark, type Overlay, renderText } from "../../grid/draw/index.js";
import { printable } from "../../grid/draw/printable.js";
import { type Grid, NO_CELL } from "../../grid/index.js";
import type { Ruleset } from "./ruleset.js";
import type { Skirmish, Trooper } from "./state.js";

const TEAM_COLORS = ["red", "blue", "green", "purple"] as const;

/** Draw it with `renderText(picture.grid, picture)` or `renderSvg`. */
export interface Picture extends Overlay {
  readonly grid: Grid;
  /** By cell, its terrain's name. */
  readonly terrain: readonly string[];
  /** Those on the board. */
  readonly units: readonly Trooper[];
  readonly marks: readonly Mark[];
}

function teamsOf({ units }: Skirmish): string[] {
  return [...new Set(units.map(({ team }) => team))];
}

/** Its initial and its HP. Only the first side has capitals, so that the sides differ without colour too. */
function labelOf({ id, hp }: Trooper, side: number): string {
  const [initial = "?"] = id;
  return (side === 0 ? initial.toUpperCase() : initial.toLowerCase()) + (hp < 100 ? hp : "++");
}

export function pictureOf(ruleset: Ruleset, state: Skirmish): Picture {
  const teams = teamsOf(state);
  const standing = state.units.filter(({ hp, cell }) => hp > 0 && cell !== NO_CELL);
  const marks = standing.map((unit): Mark => {
    const side = teams.indexOf(unit.team);
    const color = TEAM_COLORS.find((name) => name === unit.team) ?? TEAM_COLORS[side % TEAM_COLORS.length];
    return { cell: unit.cell, label: labelOf(unit, side), color };
  });
  marks.unshift(...(ruleset.marks?.(state) ?? []));
  const { grid, fires } = state.field;
  const terrain = [...state.field.terrain];
  for (const { cell } of fires) terrain[cell] = "fire";
  return { grid, terrain, units: standing, marks, title: `Round ${state.round}` };
}

export function drawSkirmish(ruleset: Ruleset, state: Skirmish): string {
  const picture = pictureOf(ruleset, state);
  const rosters = teamsOf(state).map((team) => {
    const squad = state.units.filter((unit) => unit.team === team && unit.hp > 0);
    return `${team}: ${squad.map(({ id, hp, maxHp }) => `${id} ${hp}/${maxHp}`).join(", ") || "none left"}`;
  });
  return [renderText(picture.grid, picture), ruleset.key, ...rosters.map(printable)].join("\n");
}
