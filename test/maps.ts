/** Checks the readers and paths against other people's files: `npm run test:maps -- FOLDER` (see docs/maps.md). */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gridFromMap, type MapLayer, type Spawn, type TerrainTable } from "../src/formats/maps/index.js";
import { drawCosts } from "../src/formats/maps/maps.fixture.js";
import { findPath } from "../src/grid/index.js";
import { loadMap } from "../src/node/map.js";

interface TiledAnswer {
  file: string;
  orientation: string;
  staggeraxis: "x" | "y" | null;
  staggerindex: "odd" | "even" | null;
  originX: number;
  originY: number;
  width: number;
  height: number;
  tileLayers: { name: string; nonEmpty: number; gidSum: number }[];
  objectLayers: { objects: number }[];
}

interface LdtkAnswer {
  level: string;
  layer: string;
  width: number;
  height: number;
  nonEmpty: number;
  valueSum: number;
}

const [folder = "", cases = join(folder, "..", "cases", "maps")] = process.argv.slice(2);
if (!folder || !existsSync(cases) || !["tiled", "ldtk", "movingai"].every((part) => existsSync(join(folder, part)))) {
  console.error("Usage: npm run test:maps -- FOLDER [CASES], where FOLDER holds tiled/, ldtk/ and movingai/,");
  console.error("and CASES, by default FOLDER/../cases/maps, holds the small maps that test/maps.ts names.");
  process.exit(1);
}

function answersIn<Answer>(part: string): [string, Answer][] {
  const answers = Object.entries<Answer>(JSON.parse(readFileSync(join(folder, part, "expected.json"), "utf8")));
  assert.ok(answers.length > 0, `${part}/expected.json lists nothing`);
  return answers;
}

function summarise({ name, tiles }: MapLayer): [string, number, number] {
  return [name, tiles.filter(Boolean).length, tiles.reduce((sum, tile) => sum + tile, 0)];
}

function expectedShape({ orientation, staggeraxis, staggerindex, originX, originY }: TiledAnswer): string {
  if (!staggeraxis) return "square-4";
  const firstLineIsOdd = Math.abs(staggeraxis === "x" ? originX : originY) % 2 === 1;
  const index = firstLineIsOdd ? { odd: "even", even: "odd" }[staggerindex ?? "odd"] : staggerindex;
  return [orientation === "hexagonal" ? "hex" : "staggered", index, staggeraxis === "x" ? "q" : "r"].join("-");
}

for (const [name, answer] of answersIn<TiledAnswer>("tiled")) {
  test(`Tiled ${name}`, () => {
    const map = loadMap(join(folder, "tiled", answer.file));
    assert.deepEqual(
      [map.shape, map.width, map.height, map.origin.x, map.origin.y],
      [expectedShape(answer), answer.width, answer.height, answer.originX, answer.originY],
    );
    assert.deepEqual(
      map.layers.map(summarise),
      answer.tileLayers.map(({ name, nonEmpty, gidSum }) => [name, nonEmpty, gidSum]),
    );
    assert.equal(
      map.objects?.length,
      answer.objectLayers.reduce((sum, { objects }) => sum + objects, 0),
    );
    assert.equal(gridFromMap(map).grid.shape, map.shape);
  });
}

for (const [name, answers] of answersIn<LdtkAnswer[]>("ldtk")) {
  test(`LDtk ${name}`, () => {
    const file = join(folder, "ldtk", name);
    const maps = (loadMap(file).levels ?? []).map((level) => loadMap(file, { level }));
    assert.deepEqual(
      maps.flatMap((map) => map.layers.map((layer) => [map.level, map.width, map.height, ...summarise(layer)])),
      answers.map(({ level, width, height, layer, nonEmpty, valueSum }) => [
        level,
        width,
        height,
        layer,
        nonEmpty,
        valueSum,
      ]),
    );
    // LDtk stores the cell of each entity, which the reader works out for itself.
    const levels: { layerInstances: { entityInstances: { __grid: number[] }[] }[] | null }[] = JSON.parse(
      readFileSync(file, "utf8"),
    ).levels;
    assert.deepEqual(
      maps.flatMap(({ spawns }) => spawns.map(({ x, y }) => [x, y])),
      levels
        .flatMap((level) => level.layerInstances ?? [])
        .flatMap((layer) => layer.entityInstances.map(({ __grid }) => __grid)),
    );
  });
}

/** The costs as `drawCosts` gives them, and some keys of each spawn point. */
interface CaseAnswer {
  costs?: string;
  terrain?: TerrainTable;
  spawns?: Partial<Spawn>[];
}

const BLOCKED: CaseAnswer = { costs: ".##.", spawns: [] };
const OVERRULED: CaseAnswer = { costs: ".33.", terrain: { 2: { cost: 3 } } };
const LOOT: CaseAnswer = { spawns: [{ properties: { loot: [10, "key"] } }] };
const CASES: Record<string, CaseAnswer> = {
  "object-walls.tmx": BLOCKED,
  "tile-object-wall.tmx": { costs: ".#..", spawns: [] },
  "minus-cost.tmx": OVERRULED,
  "passable-dirs.tmx": OVERRULED,
  "class-cost.tmx": OVERRULED,
  "tileset-class.tmx": BLOCKED,
  "wang.tmx": BLOCKED,
  "class-prop.tmx": BLOCKED,
  "sliver.tmx": { costs: "...." },
  "hex-odd.tmx": { spawns: [10, 20, 30, 48].map((y) => ({ x: 1, y })) },
  "tileoffset.tmx": { spawns: [{ x: 1, y: 2 }] },
  "ref.tmx": { spawns: [{ id: 7, properties: { patrol: 9 } }, { id: 9 }] },
  "list.tmx": LOOT,
  "list.tmj": LOOT,
  "offset.ldtk": { costs: "..#." },
  "point.ldtk": { spawns: [{ id: "abc", x: 6, properties: { post: { cx: 6, cy: 0 } } }] },
};

for (const [name, { costs, terrain, spawns }] of Object.entries(CASES)) {
  test(`Case ${name}`, () => {
    const map = loadMap(join(cases, name));
    const found = gridFromMap(map).spawns;
    if (costs) assert.equal(drawCosts(map, terrain), costs);
    if (spawns)
      assert.deepEqual(
        found,
        spawns.map((spawn, index) => ({ ...found[index], ...spawn })),
      );
  });
}

const scenarios = readdirSync(join(folder, "movingai")).filter((name) => name.endsWith(".scen"));
assert.ok(scenarios.length > 0, "movingai/ has no scenarios");
for (const name of scenarios) {
  test(`Moving AI ${name}`, (context) => {
    const file = join(folder, "movingai", name);
    const { grid } = gridFromMap(loadMap(file.slice(0, -".scen".length)));
    const rows = readFileSync(file, "utf8").trim().split("\n").slice(1);
    assert.ok(rows.length > 0);
    let worst = 0;
    for (const row of rows) {
      const [fromX, fromY, toX, toY, length] = row.trim().split(/\s+/).slice(-5).map(Number);
      const cost = findPath(grid, grid.cellAt(fromX, fromY), grid.cellAt(toX, toY))?.cost ?? Infinity;
      assert.ok(Math.abs(cost - length) <= 0.01, `found a path of ${cost} for: ${row}`);
      worst = Math.max(worst, Math.abs(cost - length));
    }
    context.diagnostic(`${rows.length} paths, off by at most ${worst.toFixed(5)}`);
  });
}
