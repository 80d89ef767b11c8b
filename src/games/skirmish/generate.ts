/** A battle from a seed alone. */
import { readRows } from "../../formats/index.js";
import type { Random } from "../../index.js";
import { mainland, opposite, scatter } from "../landscape.js";
import { drawCells, muster } from "./deploy.js";
import { isFirmGround, readSite } from "./field.js";
import type { Ruleset } from "./ruleset.js";
import type { Skirmish } from "./state.js";

/** Each side starts within this many columns of its own edge. */
const HOME_COLUMNS = 3;

/** A fair start: a map that looks the same from both ends, with each unit opposite its counterpart. */
export function generateBattle(ruleset: Ruleset, random: Random): Pick<Skirmish, "field" | "units"> {
  for (;;) {
    const { field } = readSite(ruleset, readRows(scatter(ruleset.shape, ruleset.generated, random), ruleset));
    const { grid } = field;
    const ground = mainland(grid);
    const home = ground.filter((cell) => grid.xOf(cell) < HOME_COLUMNS && isFirmGround(field, cell));
    // Ground that covers over half of the map meets its own reflection, so it joins both sides.
    if (2 * ground.length <= grid.size || home.length < ruleset.squad.length) continue;
    const cells = drawCells(home, ruleset.squad.length, random);
    return { field, units: muster(ruleset, [cells, cells.map((cell) => opposite(grid, cell))]) };
  }
}
