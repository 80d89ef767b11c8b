/** Maps typed as rows of symbols, with a legend that says what each stands for. */
import { InputError, Place, toSource } from "../../brain/fault.js";
import { isMap, showValue } from "../../brain/shape.js";
import { checkSize, DOT, type MapShape, ORIGIN, PLAIN_TILE, type Spawn, type TileKind, type TileMap } from "./map.js";
import type { Traits } from "./traits.js";

/** A terrain's name, or its name and properties. `spawn` makes each such cell a spawn point of that kind. */
export type LegendEntry = string | (Traits & { readonly terrain?: string; readonly spawn?: string });
export type Legend = Readonly<Record<string, LegendEntry>>;

export const STOCK_LEGEND: Legend = {
  ".": "floor",
  "#": "wall",
  "~": "water",
  T: "forest",
  "^": "rock",
  ",": "mud",
  "=": "bridge",
  "+": "door",
  "@": { terrain: "floor", spawn: "start" },
};

export interface RowOptions {
  /** Added to the stock legend. */
  readonly legend?: Legend;
  readonly shape?: MapShape;
  /** Where the rows were written, so that a fault can name its line. */
  readonly place?: Place;
}

/** Makes the error for a fault so many characters into a row. */
export type RefuseAt = (message: string, row: number, offset: number) => Error;

/** Symbols may have a space between each two, and rows may be indented, so that hexes can be typed as they lie. */
export function readRows(rows: string | readonly string[], options: RowOptions = {}): TileMap {
  const { legend, shape = "square-4", place = new Place(toSource(rows), ["rows"]) } = options;
  const lines = typeof rows === "string" ? rows.split("\n") : rows;
  const refuseAt: RefuseAt = (message, row, offset) => {
    const fault =
      typeof rows === "string"
        ? place.fault(
            message,
            lines.slice(0, row).reduce((sum, line) => sum + line.length + 1, offset),
          )
        : place.at(row).fault(message, offset);
    return new InputError([fault]);
  };
  return { file: place.source.file, ...scanRows(lines, { ...STOCK_LEGEND, ...legend }, shape, refuseAt) };
}

/** Blank lines are skipped. */
export function scanRows(lines: readonly string[], legend: Legend, shape: MapShape, refuseAt: RefuseAt): TileMap {
  const kinds = readLegend(legend, (message) => refuseAt(message, 0, 0));
  const spacesCount = " " in legend;
  const rows: { line: string; index: number }[] = [];
  lines.forEach((line, index) => {
    const trimmed = spacesCount ? line.replace(/\r$/, "") : line.trimEnd();
    if (trimmed) rows.push({ line: trimmed, index });
  });
  if (rows.length === 0) throw refuseAt("the map has no rows", 0, 0);
  const isSpaced = !spacesCount && rows.every(({ line }) => !/\S\S|\S\s\s/u.test(line));
  const startOf = (line: string): number => (spacesCount ? 0 : line.search(/\S/));
  const step = (code: number): number => (code > 0xffff ? 2 : 1) + (isSpaced ? 1 : 0);
  const widthOf = (line: string): number => {
    let count = 0;
    for (let at = startOf(line); at < line.length; at += step(line.codePointAt(at) as number)) count++;
    return count;
  };

  const width = widthOf(rows[0].line);
  checkSize(width, rows.length, 1, (message) => refuseAt(message, rows[0].index, 0));
  const tiles = new Uint32Array(width * rows.length);
  const spawns: Spawn[] = [];
  rows.forEach(({ line, index }, y) => {
    let x = 0;
    for (let at = startOf(line); at < line.length; x++) {
      const code = line.codePointAt(at) as number;
      const kind = kinds.get(tileOf(code));
      if (!kind || code === 0) throw refuseAt(unknownSymbol(code, legend, x, y), index, at);
      tiles[y * width + x] = tileOf(code);
      const { properties } = kind;
      if (properties.spawn !== undefined) {
        spawns.push({
          name: String.fromCodePoint(code),
          kind: String(properties.spawn),
          layer: LAYER,
          x,
          y,
          properties,
        });
      }
      at += step(code);
    }
    if (x !== width) throw refuseAt(`row ${y + 1} has ${x} cells, and the first row has ${width}`, index, 0);
  });
  const layers = [{ name: LAYER, tiles, kind: PLAIN_TILE, kinds }];
  return {
    format: "text",
    shape,
    width,
    height: rows.length,
    origin: ORIGIN,
    layers,
    spawns,
    properties: {},
    warnings: [],
  };
}

const LAYER = "terrain";

function tileOf(code: number): number {
  return code === DOT ? 0 : code;
}

function readLegend(legend: Legend, refuse: (message: string) => Error): Map<number, TileKind> {
  return new Map(
    Object.entries(legend).map(([symbol, entry]) => {
      if ([...symbol].length !== 1) throw refuse(`the legend's symbol ${showValue(symbol)} is not one character`);
      if (typeof entry !== "string" && !isMap(entry)) {
        throw refuse(`the legend should give ${showValue(symbol)} a terrain's name, but gives ${showValue(entry)}`);
      }
      const { terrain = "floor", ...properties } = typeof entry === "string" ? { terrain: entry } : entry;
      for (const [key, name] of Object.entries({ terrain, spawn: properties.spawn })) {
        if (typeof name === "object")
          throw refuse(`the ${key} of ${showValue(symbol)} should be a name, not ${showValue(name)}`);
      }
      return [tileOf(symbol.codePointAt(0) as number), { names: [String(terrain)], properties }];
    }),
  );
}

function unknownSymbol(code: number, legend: Legend, x: number, y: number): string {
  const symbol = String.fromCodePoint(code);
  if (/\s/.test(symbol))
    return `row ${y + 1} has a gap in it. Put one space between all cells or between none, and "." for floor`;
  return `the symbol ${showValue(symbol)} at ${x},${y} is not in the legend, which has: ${Object.keys(legend).join(" ")}`;
}
