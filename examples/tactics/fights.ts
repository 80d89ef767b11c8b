// fights.ts
import { createGrid } from "turnwise/grid";
import { defineTactics, type TacticsRules } from "turnwise/tactics";

export const grid = createGrid({ shape: "square-4", width: 10, height: 4 });
const forts = [grid.cellAt(4, 0)];
export const units = [
  { id: "Brigand", team: "foes", cell: grid.cellAt(1, 0), hp: 20, speed: 9, steps: 4, hasActed: false },
  { id: "Lord", team: "player", cell: grid.cellAt(4, 0), hp: 8, speed: 5, steps: 4, hasActed: false },
  { id: "Knight", team: "player", cell: grid.cellAt(4, 2), hp: 20, speed: 2, steps: 4, hasActed: false },
];

export const rules: TacticsRules<object, (typeof units)[number]> = {
  grid: () => grid,
  units: () => units,
  cell: (unit) => unit.cell,
  hp: (unit) => unit.hp,
  maxHp: 20,
  movement: 4,
  actions: {
    sword: {
      range: 1,
      amount: ({ at }) => (forts.includes(at) ? 4 : 8),
      chance: 0.5,
      strikes: ({ attacker, target }) => (attacker.speed >= target.speed + 4 ? 2 : 1),
    },
  },
  counter: ({ distance }) => (distance === 1 ? "sword" : undefined),
  isVital: (unit) => unit.id === "Lord",
};

const forecast = defineTactics(rules).forecast({}, units[0], { action: "sword", target: units[1], cell: 3 });
console.log(forecast?.killChance, forecast?.counter);
