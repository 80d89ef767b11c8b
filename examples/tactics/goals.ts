import { createAgent } from "turnwise";
import { armyBrain, defineTactics } from "turnwise/tactics";
import { grid, rules, units } from "./fights.js";

const throne = grid.cellAt(0, 3);
const game = defineTactics({
  ...rules,
  goals: (_state, team) =>
    team === "foes" ? [{ kind: "reach", cell: throne, wins: true }] : [{ kind: "guard", unit: units[1] }],
});
console.log(createAgent(game, armyBrain).decide({}, units[0]).cell === throne);
