/**
 * Paths on 4-way maps that never change, against `l1-path-finder`, which prepares each map beforehand.
 * MAPS names a folder of Moving AI maps, such as those of Dragon Age. Without it, the boards are the grid suite's.
 */
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { Random } from "turnwise";
import { gridFromMap } from "turnwise/formats";
import { createGrid, distanceField, findPath, type Grid, type Path } from "turnwise/grid";
import { loadMap } from "turnwise/node";
import { hold } from "../grid/contest.js";
import { createTerrain } from "../grid/terrain.js";
import { race, report } from "../measure.js";

interface Planner {
  search(fromX: number, fromY: number, toX: number, toY: number, corners: number[]): number;
}

// Neither package has types.
const require = createRequire(import.meta.url);
const createPlanner: (walls: unknown) => Planner = require("l1-path-finder");
const ndarray: (data: Uint8Array, shape: number[], stride: number[]) => unknown = require("ndarray");

const QUERIES = 200;
const NEAR = 16;

function readBoard(file: string): [name: string, grid: Grid] {
  const { grid } = gridFromMap(loadMap(file));
  const { width, height } = grid;
  const cost = (x: number, y: number): number => (grid.costAt(grid.cellAt(x, y)) < Infinity ? 1 : Infinity);
  return [`${basename(file, ".map")}, ${width}×${height}`, createGrid({ shape: "square-4", width, height, cost })];
}

function raceOn(name: string, grid: Grid): void {
  const random = new Random(1);
  const cells = Array.from({ length: grid.size }, (_, cell) => cell);
  const walls = Uint8Array.from(cells, (cell) => Number(grid.costAt(cell) === Infinity));
  const open = cells.filter((cell) => !walls[cell]);
  const prepare = (): Planner => createPlanner(ndarray(walls, [grid.width, grid.height], [1, grid.width]));
  const planner = prepare();

  for (const [label, limit] of [
    ["anywhere", Infinity],
    [`up to ${NEAR} steps`, NEAR],
  ] as const) {
    const queries = Array.from({ length: QUERIES }, () => {
      const from = random.pick(open);
      const distances = distanceField(grid, [from], { limit });
      return [from, random.pick(open.filter((cell) => distances[cell] < Infinity))];
    });
    hold({
      work: `path, 4-way, ${name}, ${label}`,
      queries,
      ours: ([from, to]) => findPath(grid, from, to),
      peers: {
        "l1-path-finder": {
          run: ([from, to]) => planner.search(grid.xOf(from), grid.yOf(from), grid.xOf(to), grid.yOf(to), []),
          agrees: (length: number, path: Path | null) => length === path?.cost,
        },
      },
    });
  }
  report({ work: `l1-path-finder prepares ${name}`, value: race({ prepare }, { rounds: 2 }).prepare, unit: "ms" });
}

const folder = process.env.MAPS;
const boards = folder
  ? readdirSync(folder).flatMap((file) => (file.endsWith(".map") ? [readBoard(join(folder, file))] : []))
  : [32, 128].map((side): [string, Grid] => [`${side}²`, createTerrain("square-4", side, false).grid]);
for (const [name, grid] of boards) raceOn(name, grid);
