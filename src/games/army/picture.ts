/** Pictures of the army game. */
import { type Mark, renderText } from "../../grid/draw/index.js";
import { goalMark, healingMark, markOf, rosters } from "../../grid/draw/marks.js";
import { NO_CELL } from "../../grid/index.js";
import type { Picture } from "../skirmish/picture.js";
import { type ArmyState, footprint, type Soldier } from "./state.js";

const KEY = ", slow ground   ### wall   ~ water   [+] heals   ! fire   [*] goal";

function titleOf({ round, goals, teams, held }: ArmyState): string {
  const hold = goals.find(({ kind }) => kind === "hold");
  const counts = hold ? teams.map((team, side) => `, ${team} has held ${held[side]} of ${hold.rounds}`) : [];
  return `Round ${round}${counts.join("")}`;
}

export function pictureOf(state: ArmyState): Picture<Soldier> {
  const { grid, terrain, hazards, healing } = state.field;
  const units = state.units.filter(({ hp, cell }) => hp > 0 && cell !== NO_CELL);
  const goals = state.goals.flatMap(({ cells }) => cells);
  const marks: Mark[] = [
    ...[...healing.keys()].map(healingMark),
    ...[...hazards.keys()].map((cell): Mark => ({ cell, label: "!", color: "orange" })),
    ...goals.map(goalMark),
    ...units.flatMap((unit) => footprint(grid, unit.kind, unit.cell).map((cell) => markOf(unit, cell, state.units))),
  ];
  return { grid, terrain, units, marks, highlight: goals, title: titleOf(state) };
}

export function drawArmy(state: ArmyState): string {
  const picture = pictureOf(state);
  const sides = rosters(state.units, ({ id, kind, hp }) => `${id} (${kind.name}) ${hp}/${kind.hp}`);
  return [renderText(picture.grid, picture), KEY, ...sides].join("\n");
}
