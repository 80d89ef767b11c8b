import { defineTactics } from "turnwise/tactics";
import { rules, units } from "./fights.js";

const game = defineTactics({
  ...rules,
  counter: undefined,
  actions: {
    mortar: { range: 6, minRange: 3, needsSight: false, amount: 5, ready: (unit) => unit.id === "Knight" },
    potion: { kind: "heal", range: 0, amount: 10, uses: 2 }, // dearer as it runs out; or give a `price`, in worth
    sleep: { range: 3, amount: 0, status: 0.5, tags: ["magic"] }, // costs the target half of its worth
    rapier: { range: 1, amount: 4, criticalChance: 0.2, criticalAmount: 12, firstStrike: true }, // first even as a counter
    brave: { range: 1, amount: 4, strikes: 2, inARow: 2 }, // both blows come before a counter
    frenzy: { range: 1, amount: 2, rounds: 30 }, // the whole exchange repeats
    fangs: { range: 1, amount: 6, drain: 0.5 }, // heals it by half of what it takes, rounded down
    net: { range: 1, amount: 1, slowsTo: 3 }, // once it lands, the other side's hits take 3
    squad: { range: 1, amount: 9, scalesWithHp: true }, // its hits shrink with the HP lost in this fight
    gamble: {
      range: 1,
      amount: 0,
      outcomes: () => [
        { chance: 0.25, damage: 99 },
        { chance: 0.75, damage: 0, damageTaken: 4 },
      ],
    },
  },
});
console.log(game.forecast({}, units[0], { action: "gamble", target: units[1], cell: 3 })?.killChance);
