/** Which cell a Tiled object stands in. The work is done in screen pixels, where rotations and layer offsets apply. */
import type { Point } from "../../grid/index.js";
import { ORIGIN, stepInward } from "./map.js";
import { ALIGNMENTS, type TiledMap, type TiledObject } from "./tiled-schema.js";

/** In the editor's columns and rows. `alignment` is its tileset's, and `offset` its layer's. */
export function cellOfObject(map: TiledMap, object: TiledObject, alignment: string, offset: Point): Point {
  const anchor = toScreen(map, object);
  const inward = object.gid ? footOfTile(map, object, alignment) : toScreen(map, middleOfShape(object));
  const turned = rotate(inward, object.rotation ?? 0);
  return cellAtPixel(map, { x: anchor.x + turned.x + offset.x, y: anchor.y + turned.y + offset.y });
}

/** An isometric map measures objects along its own two axes, both in tile heights. */
function toScreen({ orientation, tilewidth, tileheight }: TiledMap, { x, y }: Point): Point {
  return orientation === "isometric" ? { x: ((x - y) * tilewidth) / tileheight / 2, y: (x + y) / 2 } : { x, y };
}

function footOfTile(map: TiledMap, { width, height }: TiledObject, alignment: string): Point {
  const usual = map.orientation === "isometric" ? "bottom" : "bottomleft";
  const index = ALIGNMENTS.indexOf(alignment === "unspecified" ? usual : alignment);
  return {
    x: stepInward((index % 3) / 2, width || map.tilewidth, map.tilewidth),
    y: stepInward(Math.floor(index / 3) / 2, height || map.tileheight, map.tileheight),
  };
}

function middleOfShape({ polygon, polyline, width = 0, height = 0 }: TiledObject): Point {
  const points = polygon ?? polyline ?? [ORIGIN, { x: width, y: height }];
  const mean = (axis: "x" | "y"): number => points.reduce((sum, point) => sum + point[axis] / points.length, 0);
  return { x: mean("x"), y: mean("y") };
}

/** Clockwise. Quarter turns are exact, and the rest is the exponential series, which is the same on every engine. */
function rotate(point: Point, degrees: number): Point {
  const turn = ((degrees % 360) + 360) % 360;
  const angle = ((turn % 90) * Math.PI) / 180;
  let sum = point;
  for (let quarter = 90; quarter <= turn; quarter += 90) sum = { x: -sum.y, y: sum.x };
  for (let power = 1, term = sum; angle > 0 && power < 20; power++) {
    term = { x: (-term.y * angle) / power, y: (term.x * angle) / power };
    sum = { x: sum.x + term.x, y: sum.y + term.y };
  }
  return sum;
}

function cellAtPixel(map: TiledMap, pixel: Point): Point {
  if (map.orientation === "hexagonal" || map.orientation === "staggered") return shiftedCellAtPixel(map, pixel);
  const x = pixel.x / map.tilewidth;
  const y = pixel.y / map.tileheight;
  const isTurned = map.orientation === "isometric";
  // The nudge keeps a point on a grid line from slipping a cell by rounding.
  return { x: Math.floor((isTurned ? y + x : x) + 1e-9), y: Math.floor((isTurned ? y - x : y) + 1e-9) };
}

/** Lines (rows or columns) overlap their neighbours, so a pixel belongs to one of two. */
function shiftedCellAtPixel(map: TiledMap, pixel: Point): Point {
  const inRows = map.staggeraxis === "y";
  const [along, across] = inRows ? [pixel.x, pixel.y] : [pixel.y, pixel.x];
  // Tiled lays these grids out with sizes rounded down to even numbers.
  const even = (size: number): number => Math.max(2, size & ~1);
  const length = even(inRows ? map.tilewidth : map.tileheight);
  const breadth = even(inRows ? map.tileheight : map.tilewidth);
  const side = map.orientation === "hexagonal" ? Math.max(0, map.hexsidelength) : 0;
  const tip = Math.trunc((breadth - side) / 2);
  const lengthsAlong = (line: number): number =>
    along / length - ((line & 1) === (map.staggerindex === "odd" ? 1 : 0) ? 0.5 : 0);

  let line = Math.floor(across / (tip + side));
  const offCentre = Math.abs(lengthsAlong(line) - Math.floor(lengthsAlong(line)) - 0.5);
  if (across - line * (tip + side) < 2 * offCentre * tip) line--;
  const place = Math.floor(lengthsAlong(line));
  return inRows ? { x: place, y: line } : { x: line, y: place };
}
