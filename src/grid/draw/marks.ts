/** How units and goals are shown on a board, as text or in a picture. */

import { printable } from "./printable.js";
import type { Mark } from "./scene.js";

const TEAM_COLORS = ["red", "blue", "green", "purple"] as const;

interface Shown {
  readonly id: string;
  readonly team: string;
  readonly hp: number;
}

function teamsOf(units: readonly Shown[]): string[] {
  return [...new Set(units.map(({ team }) => team))];
}

/** Its initial and its HP. Only the first side has capitals, so that the sides differ without colour too. */
export function markOf({ id, team, hp }: Shown, cell: number, everyone: readonly Shown[]): Mark {
  const side = teamsOf(everyone).indexOf(team);
  const [initial = "?"] = id;
  const label = (side === 0 ? initial.toUpperCase() : initial.toLowerCase()) + (hp < 100 ? hp : "++");
  return { cell, label, color: TEAM_COLORS.find((name) => name === team) ?? TEAM_COLORS[side % TEAM_COLORS.length] };
}

export const healingMark = (cell: number): Mark => ({ cell, label: "[+]", color: "green" });
export const goalMark = (cell: number): Mark => ({ cell, label: "[*]", color: "purple" });

/** A line for each side, with those who still stand. */
export function rosters<Unit extends Shown>(units: readonly Unit[], describe: (unit: Unit) => string): string[] {
  return teamsOf(units).map((team) => {
    const standing = units.filter((unit) => unit.team === team && unit.hp > 0);
    return printable(`${team}: ${standing.map(describe).join(", ") || "none left"}`);
  });
}
