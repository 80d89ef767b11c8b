import { createAgent } from "turnwise";
import { createGraph } from "turnwise/grid";
import { coverBrain, createCover, defineTactics, FULL_COVER } from "turnwise/tactics";

const points = [0, 2, 4, 9].map((x) => ({ x, y: 0 }));
const street = createGraph({ points, links: [0, 1, 2].map((from) => ({ from, to: from + 1 })) });
const cover = createCover(street).setEdge(1, 0, FULL_COVER);
const units = [
  { id: "Zorg", team: "aliens", at: 0, hp: 10 },
  { id: "Ada", team: "player", at: 3, hp: 10 },
];

const game = defineTactics({
  grid: () => street,
  canSee: () => true,
  cover: () => cover,
  units: () => units,
  cell: (unit) => unit.at,
  hp: (unit) => unit.hp,
  maxHp: 10,
  movement: 4,
  actions: { rifle: { range: 8, amount: 3, chance: (shot) => 0.9 - 0.25 * shot.cover } },
});
const { cell, action } = createAgent(game, coverBrain).decide({}, units[0]);
console.log(cell, action);
