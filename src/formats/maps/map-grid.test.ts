import { describe, expect, test } from "vitest";
import { canSee, createGrid, findPath, NO_CELL } from "../../grid/index.js";
import { gridFromMap } from "./map-grid.js";
import { tmj } from "./maps.fixture.js";
import { readMap } from "./read.js";
import { readRows } from "./rows.js";

/** One cell, with a layer for each tile, from the bottom up. */
function terrainOf(stack, terrain = {}) {
  const tiles = stack.map(({ layer, ...tile }, id) => ({ id, ...tile }));
  const layers = stack.map(({ layer }, id) => ({ type: "tilelayer", data: [id + 1], ...layer }));
  const map = readMap(tmj({ width: 1, height: 1, tilesets: [{ firstgid: 1, tiles }], layers }));
  return gridFromMap(map, { terrain }).terrainAt(0);
}

const wall = { cost: Infinity, opaque: true };
const open = { cost: 1, opaque: false };
const gap = { cost: Infinity, opaque: false };

describe("terrain", () => {
  test.each([
    ["an unknown class is floor", [{ type: "Carpet" }], { ...open, name: "Carpet" }],
    ["a class is known by its last word", [{ type: "StoneWalls_2" }], wall],
    ["a plural in -es counts", [{ layer: { name: "Bushes" } }], { cost: 2, opaque: false }],
    ["a shadow is no wall", [{ type: "wall shadow" }], open],
    ["a layer's name counts", [{ type: "grass", layer: { name: "Collision Layer 1" } }], wall],
    ["so do its properties", [{ layer: { properties: { solid: true } } }], wall],
    ["a tile overrules its layer", [{ properties: { walkable: true }, layer: { name: "Walls" } }], open],
    ["solid water can be seen across", [{ type: "water", properties: { collides: true } }], gap],
    ["a collision shape blocks", [{ objectgroup: { objects: [{ width: 4, height: 4 }] } }], gap],
    [
      "decoration leaves a wall",
      [{ type: "wall" }, { type: "moss", properties: { solid: false } }],
      { ...wall, name: "wall" },
    ],
    ["a bridge crosses water", [{ type: "water" }, { type: "bridge" }], { ...open, name: "bridge" }],
    [
      "properties may be text",
      [{ properties: { move_cost: "2.5", Height: "3", blocksSight: "true" } }],
      { cost: 2.5, elevation: 3, opaque: true },
    ],
    [
      "other properties are kept",
      [{ properties: { cover: 2 } }, { properties: { terrain: "mud" } }],
      { cover: 2, cost: 2, name: "mud" },
    ],
  ])("%s", (_, stack, terrain) => expect(terrainOf(stack)).toMatchObject(terrain));

  test("a table overrules the file, by name or by number", () => {
    const stack = [{ type: "DeepWater", properties: { cost: 5 } }];
    expect(terrainOf(stack, { water: { cost: 3 } }).cost).toBe(3);
    expect(terrainOf(stack, { water: { cost: 3 }, deepwater: { cost: 4 } }).cost).toBe(4);
    expect(terrainOf(stack, { 1: { solid: true } }).cost).toBe(Infinity);
  });

  test("a table's costs do not change what empty cells are, and its unused names are reported", () => {
    const mapOf = (name) => readMap(tmj({ layers: [{ type: "tilelayer", name, data: [1, 0, 0, 0, 0, 0] }] }));
    const terrain = { ground: { cost: 2 }, wall: { cost: 5 } };
    const [ground, walls] = ["Ground", "Walls"].map((name) => gridFromMap(mapOf(name), { terrain }));
    expect([ground.grid.costAt(1), walls.grid.costAt(1)]).toEqual([Infinity, 1]);
    expect([ground.unmatched, walls.unmatched]).toEqual([["wall"], ["ground"]]);
  });

  test("a game's own use of a common word is left alone", () => {
    expect(terrainOf([{ properties: { collision: "top" } }])).toMatchObject({ ...open, collision: "top" });
  });

  test("a cost that is no cost names its tile", () => {
    expect(() => terrainOf([{ properties: { cost: "1,5" } }])).toThrow(/tile 1: "cost" should be a number.*1\.5/);
  });

  test("empty cells are void where ground was drawn, and floor where only walls were", () => {
    const emptyCost = (name, terrain) => {
      const map = readMap(tmj({ layers: [{ type: "tilelayer", name, data: [1, 0, 0, 0, 0, 0] }] }));
      return gridFromMap(map, { terrain }).grid.costAt(1);
    };
    expect([emptyCost("Ground"), emptyCost("Walls"), emptyCost("Ground", { empty: { cost: 2 } })]).toEqual([
      Infinity,
      1,
      2,
    ]);
  });
});

test("a grid has the map's costs, sight, heights, movement types and spawn points", () => {
  const map = readRows(["@~h", ".#.", ".T."], { legend: { h: { elevation: 2 } } });
  const movements = { swim: { cost: ({ name, cost }) => (name === "water" ? 1 : cost) } };
  const { grid, spawns } = gridFromMap(map, { movements });
  expect(spawns).toMatchObject([{ kind: "start", cell: 0 }]);
  expect([findPath(grid, 0, 2).cost, findPath(grid, 0, 2, { movement: "swim" }).cost]).toEqual([7, 2]);
  expect([canSee(grid, 0, 2), canSee(grid, 3, 5), grid.elevationAt(2)]).toEqual([true, false, 2]);
  expect(findPath(gridFromMap(map, { climb: 1 }).grid, 0, 2)).toBeNull();
});

test("Moving AI's water can be left and crossed, but not entered", () => {
  const { grid } = gridFromMap(readMap("type octile\nheight 2\nwidth 5\nmap\n.SWWT\nG.@O.\n"));
  expect([findPath(grid, 0, 2), findPath(grid, 3, 0).cost, findPath(grid, 0, 6).cost]).toEqual([null, 3, Math.SQRT2]);
  expect([4, 7, 8].map((cell) => grid.costAt(cell))).toEqual([Infinity, Infinity, Infinity]);
});

test.each(["odd-r", "even-r", "odd-q", "even-q"])(
  "on a staggered-%s map, neighbours share a side on screen",
  (layout) => {
    for (const [width, height] of [
      [1, 1],
      [3, 4],
      [4, 5],
      [5, 2],
    ]) {
      const map = readRows(Array(height).fill(".".repeat(width)), { shape: `staggered-${layout}` });
      expect(() => createGrid(map)).toThrow("for a staggered map, use gridFromMap");
      const { grid, cellAt, positionOf } = gridFromMap(map);
      const isShifted = (line) => (line % 2 === 1) === layout.startsWith("odd");
      const onScreen = ({ x, y }) => (layout.endsWith("r") ? [2 * x + isShifted(y), y] : [x, 2 * y + isShifted(x)]);
      const points = Array.from({ length: width * height }, (_, at) => ({ x: at % width, y: Math.floor(at / width) }));
      for (const a of points) {
        expect(positionOf(cellAt(a.x, a.y))).toEqual(a);
        const touching = points.filter((b) =>
          onScreen(a).every((value, axis) => Math.abs(value - onScreen(b)[axis]) === 1),
        );
        const open = grid.neighbours(cellAt(a.x, a.y)).filter((cell) => grid.costAt(cell) === 1);
        expect(new Set(open)).toEqual(new Set(touching.map(({ x, y }) => cellAt(x, y))));
      }
      expect(cellAt(width, 0)).toBe(NO_CELL);
    }
  },
);
