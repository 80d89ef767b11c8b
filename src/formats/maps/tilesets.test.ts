import { describe, expect, test } from "vitest";
import { gridFromMap } from "./map-grid.js";
import { csvLayer, drawCosts, tmj, tmx } from "./maps.fixture.js";
import { readMap } from "./read.js";
import { readRows } from "./rows.js";

const SIZE = { width: 4, height: 1 };
const TILES = [1, 2, 3, 4];
const fromJson = (tileset) =>
  readMap(tmj({ ...SIZE, tilesets: [{ firstgid: 1, ...tileset }], layers: [{ type: "tilelayer", data: TILES }] }));
const fromXml = (body, attributes = "") =>
  readMap(tmx(SIZE, `<tileset firstgid="1" ${attributes}>${body}</tileset>${csvLayer("ground", TILES)}`));
const withProperties = (properties) => fromJson({ tiles: [{ id: 1, properties }] });
const SOLID = `<properties><property name="solid" type="bool" value="true"/></properties>`;

test("a tileset's class and properties hold for its tiles, unless they say otherwise, and its name does not", () => {
  const tiles = [{ id: 1, properties: { walkable: true } }];
  expect(drawCosts(fromJson({ class: "wall", tiles }))).toBe("#.##");
  expect(drawCosts(fromJson({ properties: { solid: true }, tiles }))).toBe("#.##");
  expect(drawCosts(fromXml(SOLID))).toBe("####");
  expect(drawCosts(fromXml("", 'class="mud"'))).toBe("2222");
  expect(drawCosts(fromXml("", 'name="walls"'))).toBe("....");
});

describe("the Terrain Brush", () => {
  test.each([
    ["corners", ["0,1,0,1,0,1,0,1", "0,2,0,1,0,1,0,1", "0,2,0,2,0,1,0,1", "0,2,0,2,0,2,0,2"], "..##"],
    ["corners against nothing", ["0,0,0,0,0,0,0,0", "0,2,0,0,0,0,0,0", "0,2,0,2,0,0,0,0", "0,2,0,2,0,2,0,0"], "..##"],
    ["edges", ["1,0,1,0,0,0,0,0", "2,0,0,0,0,0,0,0", "2,0,0,0,2,0,0,0", "2,0,1,0,1,0,1,0"], ".##."],
  ])("gives a tile the colours of half of its %s", (_, ids, costs) => {
    const wangtiles = ids.map((id, tileid) => ({ tileid, wangid: id.split(",").map(Number) }));
    const colors = [{ name: "Grass" }, { name: "Deep", properties: { solid: true } }];
    const tiles = ids.map((id, tile) => `<wangtile tileid="${tile}" wangid="${id}"/>`).join("");
    const set = `<wangcolor name="Grass"/><wangcolor name="Deep">${SOLID}</wangcolor>${tiles}`;
    expect(drawCosts(fromJson({ wangsets: [{ name: "Grass to water", colors, wangtiles }] }))).toBe(costs);
    expect(drawCosts(fromXml(`<wangsets><wangset name="Grass to water">${set}</wangset></wangsets>`))).toBe(costs);
  });

  test("is read as Tiled saved it before 1.5", () => {
    const xml = `<terraintypes><terrain name="Water"/></terraintypes><tile id="1" terrain="0,0,,"/><tile id="2" terrain=",,,0"/>
      <wangsets><wangset><wangcornercolor name="a"/><wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>`;
    const tiles = { 1: { terrain: [0, 0, -1, -1] }, 2: { terrain: [-1, -1, -1, 0] } };
    expect(drawCosts(fromXml(xml))).toBe(".#..");
    expect(drawCosts(fromJson({ terrains: [{ name: "Water" }], tiles }))).toBe(".#..");
  });
});

test("the members of a custom class count", () => {
  const physics = `<properties><property name="physics" type="class">${SOLID}</property></properties>`;
  expect(drawCosts(fromXml(`<tile id="1">${physics}</tile>`))).toBe(".#..");
  expect(drawCosts(withProperties({ rules: { walking: { moveCost: 3 } } }))).toBe(".3..");
  expect(gridFromMap(withProperties({ sprite: { height: 32 } })).terrainAt(1)).toMatchObject({
    elevation: 0,
    sprite: { height: 32 },
  });
});

test("a mark in the collision editor is no collision shape", () => {
  const shapes = ['x="8"><point/>', 'x="8">', 'width="9" height="9"><text>a</text>', '><polyline points="0,0 9,0"/>'];
  const tiles = shapes.map(
    (shape, id) => `<tile id="${id}"><objectgroup><object ${shape}</object></objectgroup></tile>`,
  );
  expect(drawCosts(fromXml(tiles.join("")))).toBe("...#");
});

describe("a game's own use of a trait's name", () => {
  test.each([
    ["cost", -1, { cost: 4 }],
    ["cost", { foot: 2 }, { cost: 4 }],
    ["moveCost", [1, 2], { cost: 4 }],
    ["passable", "North,South", { cost: 4 }],
    ["solid", 15, { cost: 4 }],
    ["elevation", "high", { cost: 4, elevation: 2 }],
    ["opaque", 0.5, { cost: 4, opaque: true }],
  ])("%s: %j is ignored with a warning, until the table overrules it", (key, value, entry) => {
    const map = withProperties({ [key]: value });
    expect(gridFromMap(map).terrainAt(1)).toMatchObject({ cost: 1, opaque: false, elevation: 0 });
    expect(gridFromMap(map).warnings).toEqual([expect.stringContaining(`tile 2: "${key}" should be`)]);
    const { terrainAt, warnings } = gridFromMap(map, { terrain: { 2: entry } });
    expect([terrainAt(1), warnings]).toMatchObject([entry, []]);
  });

  test("the table also overrules a mistyped number", () => {
    expect(drawCosts(withProperties({ cost: "1,5" }), { 2: { cost: 3 } })).toBe(".3..");
  });

  test("is still an error in a table or a legend", () => {
    expect(() => drawCosts(fromJson({}), { mud: { cost: -1 } })).toThrow(/terrain "mud": "cost" should be/);
    expect(() => drawCosts(readRows(["m"], { legend: { m: { cost: -1 } } }))).toThrow(/symbol "m": "cost" should be/);
  });
});
