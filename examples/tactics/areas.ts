import { createAgent } from "turnwise";
import { armyBrain, defineTactics } from "turnwise/tactics";
import { grid, rules, units } from "./fights.js";

const game = defineTactics({
  ...rules,
  counter: undefined,
  size: (unit) => (unit.id === "Brigand" ? 2 : 1),
  actions: {
    fireball: { range: 4, amount: 8, aimsAt: "cell", radius: 1 },
    beam: { range: 3, amount: 3, aimsAt: "cell", area: (aim, from) => grid.line(from, aim).slice(1) },
    shove: { range: 1, amount: 0, push: 2, collision: 3 },
  },
});
const { option } = createAgent(game, armyBrain).decide({}, units[0]);
console.log(option?.action, option?.aim === grid.cellAt(4, 1));
