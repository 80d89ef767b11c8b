// enemy.ts
import { createAgent } from "turnwise";
import { createGrid } from "turnwise/grid";
import { coverBrain, defineTactics, type TacticsRules } from "turnwise/tactics";
import { Level, type Trooper } from "./my-game.js";

export const level = new Level();
export const grid = createGrid({
  shape: "square-8",
  width: level.rows[0].length,
  height: level.rows.length,
  cost: (x, y) => (level.isWall(x, y) ? Infinity : 1),
  opaque: (x, y) => level.isWall(x, y),
});

export const rules: TacticsRules<Level, Trooper> = {
  grid: () => grid,
  units: (level) => level.troopers,
  cell: (unit) => grid.cellAt(unit.x, unit.y),
  team: (unit) => unit.side,
  hp: (unit) => unit.health,
  maxHp: (unit) => unit.fullHealth,
  movement: (unit) => unit.speed,
  actions: { rifle: { range: 8, idealRange: 5, amount: 3, chance: (shot) => 0.9 - 0.25 * shot.cover } },
};

const aliens = createAgent(defineTactics(rules), coverBrain, { difficulty: "moderate" });
const { option, say } = aliens.decide(level, level.troopers[0]);
if (option) console.log(grid.xOf(option.cell), grid.yOf(option.cell), option.action, option.target?.id, say);
