/** A battle from a seed alone. */
import { readRows } from "../../formats/index.js";
import { createGrid, type Grid } from "../../grid/index.js";
import type { Random } from "../../index.js";
import { drawCells, muster } from "./deploy.js";
import { isFirmGround, mainland, readSite } from "./field.js";
import type { Ruleset } from "./ruleset.js";
import type { Skirmish } from "./state.js";

/** Each side starts within this many columns of its own edge. */
const HOME_COLUMNS = 3;

/** The cell that a half turn of the board puts in this one's place. Hex boards need an even number of rows for it. */
function opposite(grid: Grid, cell: number): number {
  return grid.size - 1 - cell;
}

/** The rows of a map that looks the same from both ends. */
function scatter({ shape, generated }: Ruleset, random: Random): string[] {
  const { widths, height, features } = generated;
  const width = random.pick(widths);
  const blank = createGrid({ shape, width, height });
  const symbols = new Array<string>(blank.size).fill(".");
  for (const { symbol, share, patch } of features) {
    let left = Math.round((share * blank.size) / 2);
    while (left > 0) {
      let cell = random.below(blank.size);
      for (let length = 1 + random.below(patch); length > 0 && left > 0 && symbols[cell] === "."; length--) {
        symbols[cell] = symbols[opposite(blank, cell)] = symbol;
        left--;
        // Off the board there is no symbol, which ends the patch.
        cell = blank.neighbour(cell, random.pick(blank.sides));
      }
    }
  }
  return Array.from({ length: height }, (_, y) => symbols.slice(y * width, (y + 1) * width).join(""));
}

/** A fair start: a map that looks the same from both ends, with each unit opposite its counterpart. */
export function generateBattle(ruleset: Ruleset, random: Random): Pick<Skirmish, "field" | "units"> {
  for (;;) {
    const { field } = readSite(ruleset, readRows(scatter(ruleset, random), ruleset));
    const { grid } = field;
    const ground = mainland(field);
    const home = ground.filter((cell) => grid.xOf(cell) < HOME_COLUMNS && isFirmGround(field, cell));
    // Ground that covers over half of the map meets its own reflection, so it joins both sides.
    if (2 * ground.length <= grid.size || home.length < ruleset.squad.length) continue;
    const cells = drawCells(home, ruleset.squad.length, random);
    return { field, units: muster(ruleset, [cells, cells.map((cell) => opposite(grid, cell))]) };
  }
}
