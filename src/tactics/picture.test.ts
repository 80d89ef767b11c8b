import { expect, test } from "vitest";
import { renderText } from "../grid/draw/index.js";
import { createGraph, createGrid } from "../grid/index.js";
import { armyBrain, coverBrain, defineTactics } from "./tactics.js";

const grid = createGrid({ shape: "square-4", width: 4, height: 2 });
const units = [
  { id: "Ogre", team: "red", cell: 0, hp: 30, size: 2 },
  { id: "Page", team: "blue", cell: 3, hp: 4.5, size: 1 },
  { id: "Ghost", team: "blue", cell: 7, hp: 0, size: 1 },
];
const rules = {
  grid: () => grid,
  units: () => units,
  cell: (unit) => unit.cell,
  hp: (unit) => unit.hp,
  size: (unit) => unit.size,
  maxHp: 30,
  movement: 2,
  actions: { club: { range: 1, amount: 3 } },
};

test("a game's picture has the units that stand, on all of their cells", () => {
  const picture = defineTactics(rules).picture({});
  expect(picture.units).toEqual([
    { id: "Ogre", cell: 0, cells: [0, 1, 4, 5] },
    { id: "Page", cell: 3, cells: [3] },
  ]);
  expect(renderText(grid, picture).match(/\S+/g).join(" ")).toBe("O30 O30 . p5 O30 O30 . .");
});

test("it marks goals and healing cells, unless a unit stands there", () => {
  const goals = (_, team) => [{ kind: "take", cell: team === "red" ? 2 : 3 }];
  const picture = defineTactics({ ...rules, goals, healing: () => new Map([[6, 5]]) }).picture({});
  expect(renderText(grid, picture).match(/\S+/g).join(" ")).toBe("O30 O30 [*] p5 O30 O30 [+] .");
});

test("waypoints have no picture", () => {
  const street = createGraph({ points: [{ x: 0, y: 0 }], links: [] });
  expect(defineTactics({ ...rules, grid: () => street, canSee: () => true }).picture({})).toBeUndefined();
});

test("the tools play the army brain unless the rules name another", () => {
  expect(defineTactics(rules).brain).toBe(armyBrain);
  expect(defineTactics({ ...rules, brain: coverBrain }).brain).toBe(coverBrain);
});
