import { defineTactics } from "turnwise/tactics";
import { grid, rules, units } from "./fights.js";

const game = defineTactics({
  ...rules,
  zoneOfControl: true,
  traps: () => new Map([[grid.cellAt(1, 1), 5]]), // the HP lost by stepping there
  overwatch: (unit) => (unit.id === "Knight" ? "sword" : undefined), // used once, on a foe that comes in range
});
console.log(game.path({}, units[0], grid.cellAt(1, 2)));
