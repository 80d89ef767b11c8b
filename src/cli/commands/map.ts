import { Command, InvalidArgumentError } from "commander";
import colors from "picocolors";
import { gridFromMap, type MapGrid, type TileMap } from "../../formats/maps/index.js";
import { type Mark, renderSvg, renderText } from "../../grid/draw/index.js";
import { fieldOfView, findPath, movementRange, NO_CELL } from "../../grid/index.js";
import { loadMap } from "../../node/map.js";
import { fileEndingIn } from "../arguments.js";
import { crop, describeMap, describeSpawns, describeTerrain, type MapOverlay, MOST_NUMBERED } from "../map-picture.js";
import { writePicture } from "../picture-file.js";
import { notice, plain, printJson } from "../terminal.js";

type Position = readonly [x: number, y: number];

interface Options {
  readonly json?: boolean;
  readonly svg?: string;
  readonly level?: string;
  readonly diagonals?: boolean;
  readonly cost?: Record<string, { cost: number }>;
  readonly from?: Position;
  readonly to?: Position;
  readonly range?: number;
  readonly view?: number | true;
}

const TERMINAL_CELLS = 128;
const SVG_CELLS = 512;
const KEY = "### solid   ~ blocked   % blocks sight   , costs more than 1   . open";

function position(text: string): Position {
  const [, x, y] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text) ?? [];
  if (!x) throw new InvalidArgumentError("Expected a column and a row, counted from 0, such as 3,4.");
  return [Number(x), Number(y)];
}

function amount(text: string): number {
  if (text.trim() && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("Expected a number from 0 up.");
}

function addCost(text: string, table: Options["cost"]): Options["cost"] {
  const [, name, cost] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Expected a terrain and its cost, such as forest=3 or water=blocked.");
  return { ...table, [name]: { cost: cost === "blocked" ? Infinity : amount(cost) } };
}

interface Answers {
  readonly overlay: MapOverlay;
  readonly centre: number;
  readonly lines: string[];
  readonly json: object;
}

/** Runs the path, range and view that were asked for. */
function answer(map: TileMap, { grid, cellAt, positionOf, spawns }: MapGrid, options: Options): Answers {
  const find = ([x, y]: Position): number => {
    if (cellAt(x, y) !== NO_CELL) return cellAt(x, y);
    throw new Error(`${x},${y} is off the map, which runs from 0,0 to ${map.width - 1},${map.height - 1}.`);
  };
  const marks: Mark[] = map.spawns
    .slice(0, MOST_NUMBERED)
    .map(({ x, y }, index) => ({ cell: cellAt(x, y), label: `@${index + 1}` }))
    .filter(({ cell }) => cell !== NO_CELL);
  if (!options.from) return { overlay: { marks }, centre: spawns[0]?.cell ?? cellAt(0, 0), lines: [], json: {} };

  const from = find(options.from);
  const to = options.to && find(options.to);
  const path = to === undefined ? undefined : findPath(grid, from, to);
  const range = options.range === undefined ? undefined : movementRange(grid, from, options.range);
  const radius = options.view === true ? Infinity : options.view;
  const view =
    radius === undefined
      ? undefined
      : fieldOfView(grid, from, radius).filter((cell) => {
          const { x, y } = positionOf(cell);
          return cellAt(x, y) !== NO_CELL;
        });
  marks.push({ cell: from, label: "A", color: "blue" });
  if (to !== undefined) marks.push({ cell: to, label: "B", color: "red" });
  const lines = [
    path === null && "There is no path from A to B.",
    path && `The path (*) from A to B takes ${path.cells.length - 1} steps and costs ${Number(path.cost.toFixed(3))}.`,
    range && `A can reach ${range.cells.length} cells, each shown with its cost.`,
    view && `A sees ${view.length} cells, shown as o or in brackets.`,
  ];
  return {
    overlay: { marks, heat: range, highlight: view, paths: path ? [path.cells] : [] },
    centre: from,
    lines: lines.filter((line) => typeof line === "string"),
    json: {
      path: path && { cost: path.cost, cells: path.cells.map(positionOf) },
      range: range?.cells.map((cell, index) => ({ ...positionOf(cell), cost: range.costs[index] })),
      view: view?.map(positionOf),
    },
  };
}

function toJson({ format, shape, width, height, origin, level, levels, layers, spawns }: TileMap): object {
  const listed = layers.map(({ name, tiles }) => ({ name, tiles: Array.from(tiles) }));
  return { shape, width, height, layers: listed, format, origin, level, levels, spawns };
}

function drawInTerminal(map: TileMap, mapGrid: MapGrid, { overlay, centre, lines }: Answers): void {
  const width = process.stdout.columns ? Math.max(8, (process.stdout.columns - 2) >> 2) : TERMINAL_CELLS;
  const part = crop(mapGrid.grid, overlay, centre, { width, height: TERMINAL_CELLS });
  const picture = renderText(part.grid, { ...part.overlay, color: colors.isColorSupported });
  const below = [
    KEY,
    ...describePart(mapGrid, part.corners),
    ...describeTerrain(map, mapGrid),
    ...describeSpawns(map, mapGrid),
  ];
  if (lines.length > 0) below.push("", ...lines);
  console.log([...describeMap(map).map(plain), "", picture, "", ...below.map(plain)].join("\n"));
}

function describePart({ positionOf }: MapGrid, corners?: readonly number[]): string[] {
  const [first, last] = (corners ?? []).map(positionOf).map(({ x, y }) => `${x},${y}`);
  return corners ? [`Only the part from ${first} to ${last} fits. To look elsewhere, give --from X,Y.`] : [];
}

function run(file: string, options: Options): void {
  const { from, to, range, view, json, svg } = options;
  if (!from && (to ?? range ?? view) !== undefined) throw new Error("--to, --range and --view need --from X,Y.");
  const map = loadMap(file, { level: options.level });
  const warn = (warning: string): void => notice(`${file}: warning: ${warning}`);
  if (json && !from && !svg) {
    map.warnings.forEach(warn);
    printJson(toJson(map));
    return;
  }

  const mapGrid = gridFromMap(map, { diagonals: options.diagonals, terrain: options.cost });
  mapGrid.warnings.forEach(warn);
  for (const name of mapGrid.unmatched) warn(`no terrain here is called "${name}"`);
  const answers = answer(map, mapGrid, options);
  if (svg) {
    const part = crop(mapGrid.grid, answers.overlay, answers.centre, { width: SVG_CELLS, height: SVG_CELLS });
    writePicture(svg, renderSvg(part.grid, part.overlay));
    for (const line of describePart(mapGrid, part.corners)) notice(line);
  }
  if (json) printJson({ ...toJson(map), ...answers.json });
  else if (svg) console.log([...answers.lines, `Wrote ${svg}`].map(plain).join("\n"));
  else drawInTerminal(map, mapGrid, answers);
}

export default new Command("map")
  .description("draw a Tiled, LDtk, Moving AI or text map, with a path, a range or a view")
  .argument("<file>", "a .tmx, .tmj, .json, .ldtk, .ldtkl, .map or text file")
  .option("--from <x,y>", "the cell that a path, range or view starts from", position)
  .option("--to <x,y>", "show the cheapest path to this cell", position)
  .option("--range <budget>", "show the cells that can be reached for this cost", amount)
  .option("--view [radius]", "show the cells that can be seen", amount)
  .option("--cost <terrain=cost>", "set a terrain's cost, or block it with =blocked; repeatable", addCost)
  .option("--diagonals", "allow diagonal steps on a square or isometric map")
  .option("--level <name>", "the LDtk level (default: the first)")
  .option("--svg <file>", "save the picture as SVG", fileEndingIn("svg"))
  .option("--json", "print what was read as JSON")
  .action(run);
