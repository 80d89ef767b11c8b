import { createAgent } from "turnwise";
import { armyBrain, defineTactics } from "turnwise/tactics";
import { rules, units } from "./fights.js";

const game = defineTactics({
  ...rules,
  movement: (unit) => unit.steps,
  fullMovement: 4,
  canAct: (unit) => !unit.hasActed,
  counter: undefined,
  actions: {
    lance: { range: 1, amount: 5, moveAfter: (left) => left }, // move, act, and move again
    volley: { range: 3, amount: 4, moveBefore: 0, moveAfter: 4 }, // act, and then move
    dart: { range: 2, amount: 1, cost: 2 }, // action points, out of its movement
  },
});
console.log(createAgent(game, armyBrain).decide({}, units[0]).action);
