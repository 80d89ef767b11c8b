import { describe, expect, test } from "vitest";
import { canSee, findPath } from "../../grid/index.js";
import { gridFromMap } from "./map-grid.js";
import { csvLayer, drawCosts, readFiles, tmj, tmx } from "./maps.fixture.js";
import { readMap } from "./read.js";

const SIZE = { width: 5, height: 4 };
const ground = { type: "tilelayer", name: "ground", data: Array(20).fill(1) };
const group = (objects, more = {}) => ({ type: "objectgroup", name: "things", objects, ...more });
const mapOf = (objects, more = {}) => readMap(tmj({ ...SIZE, layers: [ground, group(objects)], ...more }));
const corners = (text) => text.split(" ").map((pair) => ({ x: +pair.split(",")[0], y: +pair.split(",")[1] }));
const box = { x: 16, y: 16, width: 32, height: 16 };
const OPEN = "..... ..... ..... .....";
const BOX = "..... .##.. ..... .....";

describe("a wall covers the cells under its shape, in TMX and in JSON", () => {
  test.each([
    ["a rectangle", box, BOX],
    ["a rectangle drawn loosely", { x: 13, y: 18, width: 39, height: 17 }, BOX],
    ["a rectangle past the map's edge", { x: -1e9, y: 48, width: 2e9, height: 1e9 }, "..... ..... ..... #####"],
    ["a turned rectangle", { ...box, rotation: 90 }, "..... #.... #.... ....."],
    ["a bar at 45°", { x: 2, y: -2, width: 90, height: 6, rotation: 45 }, "#.... .#... ..#.. ...#."],
    ["an ellipse", { width: 64, height: 64, ellipse: true }, ".##.. ####. ####. .##.."],
    ["a capsule", { width: 80, height: 64, capsule: true }, ".###. ##### ##### .###."],
    ["a polygon", { x: 16, polygon: "0,0 64,0 64,48 48,48 48,16 0,16" }, ".#### ....# ....# ....."],
    ["a polyline", { x: 8, y: 8, polyline: "0,0 32,0 32,32" }, "###.. ..#.. ..#.. ....."],
    ["a strip that misses the centres", { x: 16, width: 4, height: 32 }, ".#... .#... ..... ....."],
    ["a pebble", { x: 33, y: 17, width: 3, height: 3 }, "..... ..#.. ..... ....."],
    ["a point", { x: 8, y: 8, point: true }, OPEN],
    ["a text", { ...box, text: true }, OPEN],
  ])("%s", (_, shape, costs) => {
    const parts = Object.entries(shape).map(([key, value]) => {
      if (typeof value === "number") return { attribute: `${key}="${value}"`, json: [key, value] };
      if (value === true) return { child: `<${key}/>`, json: [key, value] };
      return { child: `<${key} points="${value}"/>`, json: [key, corners(value)] };
    });
    const all = (key) => parts.map((part) => part[key] ?? "").join(" ");
    const xml = `<objectgroup><object type="wall" ${all("attribute")}>${all("child")}</object></objectgroup>`;
    expect(drawCosts(readMap(tmx(SIZE, csvLayer("ground", ground.data) + xml)))).toBe(costs);
    expect(drawCosts(mapOf([{ type: "wall", ...Object.fromEntries(parts.map(({ json }) => json)) }]))).toBe(costs);
  });
});

describe("what an object is", () => {
  test.each([
    ["its class", { class: "StoneWall" }, {}, BOX, 0],
    ["its name", { name: "wall 3" }, {}, BOX, 0],
    ["its layer", { type: "box" }, { name: "Collisions" }, BOX, 0],
    ["its layer's properties", {}, { properties: { solid: true } }, BOX, 0],
    ["its properties", { properties: { collides: true } }, {}, BOX, 0],
    ["a solid chest is still a spawn point", { type: "chest", properties: { solid: true } }, {}, BOX, 1],
    ["it overrules its layer", { properties: { solid: false } }, { name: "Walls" }, OPEN, 1],
    ["a name beside a class is a label", { type: "event", name: "Teleport to Sea" }, {}, OPEN, 1],
    ["a cost", { properties: { cost: 3 } }, {}, "..... .33.. ..... .....", 1],
  ])("%s", (_, object, layer, costs, spawns) => {
    const map = mapOf([], { layers: [ground, group([{ ...box, ...object }], layer)] });
    expect([drawCosts(map), map.spawns.length, map.objects.length]).toEqual([costs, spawns, 1]);
  });

  test("a unit leaves the ground as it is", () => {
    const { terrainAt } = gridFromMap(mapOf([{ ...box, type: "knight", properties: { defence: 5 } }]));
    expect(terrainAt(6)).toEqual(terrainAt(0));
  });

  test("the table overrules it, by class or by name", () => {
    const map = mapOf([{ ...box, type: "prop", name: "Big crate" }]);
    for (const name of ["prop", "big crate"]) expect(drawCosts(map, { [name]: { solid: true } })).toBe(BOX);
    const monster = gridFromMap(mapOf([{ ...box, type: "Rock" }]), { terrain: { rock: { solid: false } } });
    expect([monster.grid.costAt(6), monster.spawns.length, monster.unmatched]).toEqual([1, 1, []]);
  });

  test("objects stack with tile layers in file order", () => {
    const bridge = { type: "tilelayer", name: "Bridge", data: ground.data.map((_, cell) => +(cell === 6)) };
    const lake = group([{ ...box, type: "lake" }]);
    expect(drawCosts(mapOf([], { layers: [ground, lake, bridge] }))).toBe("..... ..#.. ..... .....");
    expect(drawCosts(mapOf([], { layers: [ground, bridge, lake] }))).toBe(BOX);
  });

  test("a wood leaves the walls and holes under it, and a bridge does not", () => {
    const holed = { ...ground, data: ground.data.with(0, 0) };
    const under = (type) => [
      holed,
      group([
        { ...box, type: "wall" },
        { type, width: 32, height: 32 },
      ]),
    ];
    expect(drawCosts(mapOf([], { layers: under("forest") }))).toBe("#2... 2##.. ..... .....");
    expect(drawCosts(mapOf([], { layers: under("bridge") }))).toBe("..... ..#.. ..... .....");
  });

  test("a template gives its shape and class, and groups their offsets", () => {
    const body = `<group offsetx="16"><objectgroup offsety="16"><object template="wall.tx"/></objectgroup></group>`;
    const template = `<template><object type="wall" width="32" height="16"/></template>`;
    expect(drawCosts(readFiles({ "a.tmx": tmx(SIZE, body), "wall.tx": template }))).toBe(BOX);
  });
});

describe("a line on the border of two cells", () => {
  const line = (type) => ({ type, x: 32, polyline: corners("0,0 0,64") });

  test.each([false, true])("stands between them (diagonals: %s)", (diagonals) => {
    const [wall, fence] = ["wall", "fence"].map((type) => gridFromMap(mapOf([line(type)]), { diagonals }).grid);
    expect(drawCosts(mapOf([line("wall")]))).toBe(OPEN);
    expect([findPath(wall, 0, 4), findPath(fence, 0, 4)]).toEqual([null, null]);
    expect([canSee(wall, 0, 4), canSee(fence, 0, 4)]).toEqual([false, true]);
  });

  test("is opened by a door", () => {
    const { grid } = gridFromMap(mapOf([line("wall"), { type: "door", x: 30, y: 16, width: 4, height: 16 }]));
    expect(findPath(grid, 0, 4).cost).toBe(6);
  });
});

describe("tile objects", () => {
  const trunk = { objects: [{ x: 0, y: 32, width: 16, height: 16 }] };
  const tiles = [
    { id: 1, type: "wall" },
    { id: 2, imagewidth: 32, imageheight: 48, objectgroup: trunk },
  ];
  const withTiles = (object, tileset = {}, more = {}) =>
    mapOf([object], { tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, tiles, ...tileset }], ...more });
  const wall = { gid: 2, x: 16, y: 32, width: 32, height: 16 };
  const tree = { gid: 3, x: 16, y: 48, width: 32, height: 48 };

  test.each([
    ["cover their picture", wall, {}, BOX],
    ["follow their alignment", { ...wall, x: 48, y: 16 }, { objectalignment: "topright" }, BOX],
    ["follow their tileset's offset, stretched", { ...wall, x: 0, y: 16 }, { tileoffset: { x: 8, y: 16 } }, BOX],
    ["turn", { ...wall, rotation: 90 }, {}, "..... ..... .#... .#..."],
    ["may have another class than their tile", { ...wall, type: "painting" }, {}, OPEN],
    ["cover only their collision shape", tree, {}, "..... ..... .#... ....."],
    ["do not block by a hit box if they are something else", { ...tree, type: "coin" }, {}, OPEN],
    [
      "but do if they are solid",
      { ...tree, type: "crate", properties: { solid: true } },
      {},
      "..... ..... .#... .....",
    ],
    ["flip it", { ...tree, gid: 0xc0000003 }, {}, "..#.. ..... ..... ....."],
  ])("%s", (_, object, tileset, costs) => expect(drawCosts(withTiles(object, tileset))).toBe(costs));

  test("stand where they are drawn", () => {
    const tileset = `<tileset firstgid="1" tilewidth="16" tileheight="16"><tileoffset x="-16" y="16"/></tileset>`;
    const objects = `<objectgroup><object gid="1" x="32" y="32" width="16" height="16"/></objectgroup>`;
    expect(readMap(tmx(SIZE, tileset + objects)).spawns).toMatchObject([{ x: 1, y: 2 }]);
  });

  test("cover only their base on an isometric map", () => {
    const tower = { gid: 2, x: 48, y: 32, width: 32, height: 80 };
    expect(drawCosts(withTiles(tower, {}, { orientation: "isometric", tilewidth: 32 }))).toBe(
      "..... ..#.. ..... .....",
    );
  });

  test("answer to their number in the table, also from a template", () => {
    const map = readFiles({
      "maps/a.tmj": tmj({
        ...SIZE,
        tilesets: [{ firstgid: 10, source: "../set.tsj" }],
        layers: [group([{ template: "../parts/a.tj", x: 16, y: 32 }])],
      }),
      "parts/a.tj": JSON.stringify({ tileset: { firstgid: 1, source: "../set.tsj" }, object: wall }),
      "set.tsj": "{}",
    });
    expect([drawCosts(map), drawCosts(map, { 11: { solid: true } })]).toEqual([OPEN, BOX]);
  });
});

const SHIFTED = ["hexagonal", "staggered"].flatMap((orientation) =>
  ["x", "y"].flatMap((staggeraxis) => ["odd", "even"].map((staggerindex) => [orientation, staggeraxis, staggerindex])),
);

describe.each([["orthogonal"], ["isometric"], ["oblique"], ...SHIFTED].map((layout) => [layout.join(" "), ...layout]))(
  "on a map that is %s",
  (_, orientation, staggeraxis, staggerindex) => {
    const settings = { orientation, staggeraxis, staggerindex, width: 8, height: 8, tilewidth: 32, tileheight: 32 };
    const read = (objects) => readMap(tmj({ ...settings, hexsidelength: 16, skewx: 8, layers: [group(objects)] }));
    const centreOf = (x, y) => {
      if (!staggeraxis) return { x: 32 * x + 16, y: 32 * y + 16 };
      const [place, line] = staggeraxis === "y" ? [x, y] : [y, x];
      const along = 32 * place + (line % 2 === +(staggerindex === "odd") ? 32 : 16);
      const across = line * (orientation === "hexagonal" ? 24 : 16) + 16;
      return staggeraxis === "y" ? { x: along, y: across } : { x: across, y: along };
    };
    const blockedIn = (map) =>
      [...drawCosts(map).replaceAll(" ", "")].flatMap((sign, at) => (sign === "#" ? [at] : []));
    const cells = Array.from({ length: 64 }, (_, at) => centreOf(at % 8, at >> 3));

    test("a shape covers the cells whose centres it holds", () => {
      const inside = cells.flatMap(({ x, y }, at) => (x > 41 && x < 131 && y > 27 && y < 101 ? [at] : []));
      expect(inside.length).toBeGreaterThan(3);
      expect(blockedIn(read([{ type: "wall", x: 41, y: 27, width: 90, height: 74 }]))).toEqual(inside);
    });

    test("a pebble takes the cell that it lies in", () => {
      for (const at of [18, 19, 26, 27]) {
        const pebble = { type: "rock", x: cells[at].x + 5, y: cells[at].y + 2, width: 1, height: 1 };
        expect(blockedIn(read([pebble]))).toEqual([at]);
      }
    });

    test("no thin wall can be walked through, at any angle", () => {
      for (let rotation = -70; rotation <= -20; rotation += 5) {
        for (const height of [0, 3, 20]) {
          const slope = Math.tan((rotation * Math.PI) / 180);
          const [from, to] = [-400, 400].map((x) => ({ x, y: x * slope }));
          const thick = [from, to, { x: to.x + height, y: to.y + height }, { x: from.x + height, y: from.y + height }];
          const wall = { type: "wall", x: 70, y: 70, ...(height ? { polygon: thick } : { polyline: [from, to] }) };
          for (const diagonals of [false, true]) {
            const { grid, cellAt } = gridFromMap(read([wall]), { diagonals });
            expect([grid.costAt(cellAt(0, 0)), grid.costAt(cellAt(7, 7))]).toEqual([1, 1]);
            expect(findPath(grid, cellAt(0, 0), cellAt(7, 7))).toBeNull();
          }
        }
      }
    });
  },
);

test("an oblique map's layer offset is in screen pixels", () => {
  const layers = [group([{ ...box, x: 32, y: 0, type: "wall" }], { offsety: 16 })];
  expect(drawCosts(mapOf([], { orientation: "oblique", skewx: 16, layers }))).toBe(BOX);
});

test("walls move with the crop of an infinite map, also from an odd row of hexes", () => {
  const chunks = [{ x: -1, y: -1, width: 2, height: 2, data: [1, 1, 1, 1] }];
  const layers = [{ type: "tilelayer", chunks }, group([{ type: "wall", x: -2, y: -6, width: 4, height: 4 }])];
  expect(drawCosts(mapOf([], { infinite: true, orientation: "hexagonal", hexsidelength: 8, layers }))).toBe("#. ..");
});

test("objects that would take too long to lay are refused", () => {
  const zigzag = Array.from({ length: 3000 }, (_, at) => ({ x: at, y: (at % 2) * 16000 }));
  const map = readMap(tmj({ width: 2, height: 1000, layers: [group([{ type: "wall", polyline: zigzag }])] }));
  expect(() => gridFromMap(map)).toThrow(/too large: its objects cover more than/);
});

test.each([
  [undefined, "y", 48],
  ["1.10.1", "x", 48],
  ["1.10.0", "y", 50],
  ["1.9.2", "x", 50],
])("hexes of an odd size are laid out as Tiled %s did, along %s", (tiledversion, staggeraxis, line) => {
  const [along, across] = staggeraxis === "y" ? ["x", "y"] : ["y", "x"];
  const sizes = staggeraxis === "y" ? { tilewidth: 32, tileheight: 37 } : { tilewidth: 37, tileheight: 32 };
  const settings = { orientation: "hexagonal", hexsidelength: 19, tiledversion, staggeraxis, ...sizes };
  expect(mapOf([{ [along]: 48, [across]: 48 * 28 + 18.5 }], settings).spawns[0][across]).toBe(line);
});

test("a reference leads to an object, and a route to its cells", () => {
  const objects = `<object id="7"><properties><property name="patrol" type="object" value="9"/></properties></object>
    <object id="9" x="8" y="8"><polyline points="0,0 48,0 48,16"/></object>`;
  const { spawns } = readMap(tmx(SIZE, `<objectgroup>${objects}</objectgroup>`));
  expect(spawns.find(({ id }) => id === spawns[0].properties.patrol).points).toEqual(corners("0,0 3,0 3,1"));
});

test("a list is the same in TMX and in JSON, at any depth", () => {
  const xml = `<property name="loot" type="list"><item type="int" value="10"/><item type="list"><item value="key"/></item>
    <item type="class"><properties><property name="odds" type="list"><item type="float" value="0.5"/></property></properties></item></property>`;
  const value = [
    { type: "int", value: 10 },
    { type: "list", value: [{ type: "string", value: "key" }] },
    { type: "class", propertytype: "Drop", value: { odds: [{ type: "float", value: 0.5 }] } },
  ];
  const properties = { loot: [10, ["key"], { odds: [0.5] }] };
  expect(readMap(tmx({}, `<properties>${xml}</properties>`)).properties).toEqual(properties);
  expect(mapOf([], { properties: [{ name: "loot", type: "list", value }] }).properties).toEqual(properties);
});
