import { expect, test } from "vitest";
import { drawCosts, readFiles } from "./maps.fixture.js";
import { resolveTerrain } from "./terrain.js";

const layer = (name, more) => ({ __identifier: name, __type: "IntGrid", __cWid: 4, __cHei: 2, __gridSize: 8, ...more });
const hero = {
  __identifier: "Hero",
  px: [12, 16],
  __pivot: [0.5, 1],
  width: 24,
  height: 24,
  fieldInstances: [{ __identifier: "hp", __value: 7 }],
};
const level = {
  identifier: "Cave",
  layerInstances: [
    layer("Things", { __type: "Entities", __pxTotalOffsetX: 8, entityInstances: [hero] }),
    layer("Top", { intGridCsv: [1, 0, 2, 0, 0, 0, 0, 0] }),
    layer("Under", { __cWid: 2, __cHei: 1, __gridSize: 16, intGridCsv: [0, 1] }),
  ],
};
const defs = {
  layers: [
    {
      identifier: "Top",
      intGridValues: [
        { value: 2, identifier: "bridge" },
        { value: 1, identifier: "brick", groupUid: 1 },
      ],
      intGridValuesGroups: [{ uid: 1, identifier: "walls" }],
    },
    { identifier: "Under", intGridValues: [{ identifier: "water" }] },
  ],
};
const json = JSON.stringify;
const project = json({
  defs,
  levels: [{ identifier: "Cave", layerInstances: null, externalRelPath: "game/Cave.ldtkl" }],
});
const costs = (map) => {
  const { terrains, indices } = resolveTerrain(map);
  return [...indices].map((index) => terrains[index].cost);
};
const COSTS = [Infinity, 1, 1, Infinity, 1, 1, Infinity, Infinity];

test("a level has its IntGrid layers at the finest cell size, stacked top first, and its entities", () => {
  const map = readFiles({ "game.ldtk": json({ defs, levels: [level] }) });
  expect(map.layers.map(({ name, tiles }) => `${name} ${tiles.join("")}`)).toEqual(["Top 10200000", "Under 00110011"]);
  expect(map.spawns).toEqual([{ name: "Hero", kind: "Hero", layer: "Things", x: 2, y: 1, properties: { hp: 7 } }]);
  expect(costs(map)).toEqual(COSTS);
});

test("a level in its own file reads the same through its project or by itself", () => {
  expect(costs(readFiles({ "game.ldtk": project, "game/Cave.ldtkl": json(level) }))).toEqual(COSTS);
  expect(costs(readFiles({ "game/Cave.ldtkl": json(level), "game.ldtk": project }))).toEqual(COSTS);
  expect(readFiles({ "Cave.ldtkl": json(level) }).warnings).toEqual([expect.stringContaining("no names")]);
  expect(() => readFiles({ "game.ldtk": project })).toThrow(/level file "game\/Cave.ldtkl" is missing/);
});

test("a level is chosen by name, with its world if there are several", () => {
  const worlds = ["Up", "Down"].map((identifier) => ({ identifier, levels: [level] }));
  const files = { "game.ldtk": json({ levels: [], worlds }) };
  expect(readFiles(files, { level: "Down/Cave" })).toMatchObject({
    level: "Down/Cave",
    levels: ["Up/Cave", "Down/Cave"],
  });
  expect(() => readFiles(files, { level: "Up/Cav" })).toThrow('Did you mean "Up/Cave"?');
});

test("the old list of filled cells counts values from 0", () => {
  const old = { identifier: "Old", layerInstances: [layer("Top", { intGrid: [{ coordId: 5, v: 0 }] })] };
  expect(readFiles({ "a.ldtkl": json(old) }).layers[0].tiles.join("")).toBe("00000100");
});

test.each([
  [{ intGridCsv: [1] }, /layer "Top": the data has 1 tiles/],
  [{ __cWid: 1e6, __cHei: 1e6, intGridCsv: [] }, /too large/],
  [{ __cWid: -1 }, /__cWid: expected a whole number/],
])("a damaged layer is refused %#", (more, message) => {
  const text = json({ levels: [{ identifier: "A", layerInstances: [layer("Top", more)] }] });
  expect(() => readFiles({ "a.ldtk": text })).toThrow(message);
});

const levelOf = (...layerInstances) => readFiles({ "a.ldtk": json({ levels: [{ identifier: "A", layerInstances }] }) });
const entities = (entityInstances, more) => layer("Things", { __type: "Entities", entityInstances, ...more });
const floor = layer("Ground", { intGridCsv: Array(8).fill(1) });

test.each([
  [{ __pxTotalOffsetX: 16 }, "..#. ...."],
  [{ __pxTotalOffsetX: 7, __pxTotalOffsetY: 8 }, ".... .#.."],
  [{ __pxTotalOffsetX: -8 }, ".... ...."],
  [{ __pxTotalOffsetX: 2 }, "#... ...."],
  [{ __pxTotalOffsetX: 8, __gridSize: 16 }, ".##. .##."],
])("a layer lies where its offset puts it %#", (more, drawn) => {
  const walls = layer("Walls", { intGridCsv: [1, 0, 0, 0, 0, 0, 0, 0], ...more });
  expect([drawCosts(levelOf(walls, floor)), drawCosts(levelOf(floor, walls))]).toEqual([drawn, drawn]);
});

test.each([
  [0, 0],
  [0.5, 1],
])("an entity keeps its id, and its points are scaled and moved with it (pivot %d, %d)", (x, y) => {
  const post = { cx: 1, cy: 0 };
  const fieldInstances = [
    { __identifier: "post", __type: "Point", __value: post },
    { __identifier: "route", __type: "Array<Point>", __value: [post, null] },
  ];
  const guard = { __identifier: "Guard", iid: "a-1", px: [16 + 16 * x, 16 * y], __pivot: [x, y], fieldInstances };
  const [spawn] = levelOf(entities([guard], { __gridSize: 16, __pxTotalOffsetX: -8 }), floor).spawns;
  const own = { cx: 1 + 2 * x, cy: y };
  expect(spawn).toMatchObject({ id: "a-1", x: own.cx, y: own.cy, properties: { post: own, route: [own, null] } });
});

test("an entity that is a wall covers its box", () => {
  const wall = { __identifier: "SecretWall", px: [16, 16], __pivot: [0.5, 1], width: 16, height: 8 };
  expect(drawCosts(levelOf(entities([wall, hero]), floor))).toBe(".... .##.");
});
