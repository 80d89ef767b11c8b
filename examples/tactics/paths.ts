import { defineTactics } from "turnwise/tactics";
import { grid, rules, units } from "./fights.js";

const game = defineTactics({
  ...rules,
  zoneOfControl: true, // a foe that steps beside the unit must stop, unless it `ignoresZones`
  passesFriends: false, // nobody ever walks through foes
  obstacles: () => [grid.cellAt(7, 3)], // filled by what is neither friend nor foe
  canStop: (cell) => cell !== grid.cellAt(0, 0),
  traps: () => new Map([[grid.cellAt(1, 1), 5]]), // the HP lost by stepping there
  healing: () => new Map([[grid.cellAt(0, 3), 4]]), // HP a turn; with `army`, the badly hurt go there
  overwatch: (unit) => (unit.id === "Knight" ? "sword" : undefined), // used once, on a foe that comes in range
});
console.log(game.path({}, units[0], grid.cellAt(1, 2)));
