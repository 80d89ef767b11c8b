/** Where Tiled draws things: from an object's coordinates to screen pixels, and from those to columns and rows. */
import type { Point } from "../../grid/index.js";
import type { TiledMap } from "./tiled-schema.js";

export function toScreen(map: TiledMap, { x, y }: Point): Point {
  const { orientation, tilewidth, tileheight, skewx, skewy } = map;
  // An isometric map measures objects along its own two axes, both in tile heights.
  if (orientation === "isometric") return { x: ((x - y) * tilewidth) / tileheight / 2, y: (x + y) / 2 };
  if (orientation === "oblique") return { x: x + (y * skewx) / tileheight, y: y + (x * skewy) / tilewidth };
  return { x, y };
}

function hasShiftedLines({ orientation }: TiledMap): boolean {
  return orientation === "hexagonal" || orientation === "staggered";
}

/** In columns and rows, with fractions, as `Area` describes them. */
export function fromScreen(map: TiledMap, pixel: Point): Point {
  if (hasShiftedLines(map)) {
    const { length, tip, pitch } = measureLines(map);
    if (map.staggeraxis === "y") return { x: pixel.x / length, y: (pixel.y - tip / 2) / pitch };
    return { x: (pixel.x - tip / 2) / pitch, y: pixel.y / length };
  }
  const x = pixel.x / map.tilewidth;
  const y = pixel.y / map.tileheight;
  if (map.orientation === "isometric") return { x: y + x, y: y - x };
  if (map.orientation !== "oblique") return { x, y };
  const [lean, rise] = [map.skewx / map.tilewidth, map.skewy / map.tileheight];
  return { x: (x - lean * y) / (1 - lean * rise), y: (y - rise * x) / (1 - lean * rise) };
}

export function cellAtPixel(map: TiledMap, pixel: Point): Point {
  if (hasShiftedLines(map)) return shiftedCellAtPixel(map, pixel);
  const { x, y } = fromScreen(map, pixel);
  // The nudge keeps a point on a grid line from slipping a cell by rounding.
  return { x: Math.floor(x + 1e-9), y: Math.floor(y + 1e-9) };
}

/** In pixels: a cell's length along its line, how far it reaches into the next line, and the distance between lines. */
function measureLines(map: TiledMap): { length: number; tip: number; pitch: number } {
  const [length, breadth] = map.staggeraxis === "y" ? [map.tilewidth, map.tileheight] : [map.tileheight, map.tilewidth];
  const side = map.orientation === "hexagonal" ? Math.max(0, map.hexsidelength) : 0;
  // Before 1.10.1, Tiled rounded an odd breadth down, and objects were placed on what it drew.
  const wasRounded = /^(0\.|1\.\d(\.|$)|1\.10\.0$)/.test(map.tiledversion);
  const tip = Math.trunc(((wasRounded ? breadth & ~1 : breadth) - side) / 2);
  return { length: Math.max(2, length & ~1), tip, pitch: Math.max(1, tip + side) };
}

/** Lines (rows or columns) overlap their neighbours, so a pixel belongs to one of two. */
function shiftedCellAtPixel(map: TiledMap, pixel: Point): Point {
  const inRows = map.staggeraxis === "y";
  const [along, across] = inRows ? [pixel.x, pixel.y] : [pixel.y, pixel.x];
  const { length, tip, pitch } = measureLines(map);
  const lengthsAlong = (line: number): number =>
    along / length - ((line & 1) === (map.staggerindex === "odd" ? 1 : 0) ? 0.5 : 0);

  let line = Math.floor(across / pitch);
  const offCentre = Math.abs(lengthsAlong(line) - Math.floor(lengthsAlong(line)) - 0.5);
  if (across - line * pitch < 2 * offCentre * tip) line--;
  const place = Math.floor(lengthsAlong(line));
  return inRows ? { x: place, y: line } : { x: line, y: place };
}
