/** Where a Tiled object stands, and what it covers. The work is done in screen pixels, where rotations and offsets apply. */
import type { Point } from "../../grid/index.js";
import { ORIGIN, stepInward } from "./map.js";
import { add, moveOutline, type Outline, rectangle, rotate } from "./outlines.js";
import { ALIGNMENTS, type TiledMap, type TiledObject } from "./tiled-schema.js";
import { cellAtPixel, fromScreen, toScreen } from "./tiled-screen.js";
import { outlineOf } from "./tiled-shapes.js";
import type { Tile } from "./tiled-tilesets.js";

const FLIPPED_ACROSS = 0x80000000;
const FLIPPED_DOWN = 0x40000000;

/** A shape's parts, in screen pixels from the object's anchor, before it is turned. */
interface Figure {
  /** The point whose cell the object stands in. */
  readonly foot: Point;
  readonly outlines: readonly Outline[];
}

interface Placement {
  readonly cell: Point;
  /** The cells of a polygon's or polyline's corners. */
  readonly points?: Point[];
  readonly outlines: Outline[];
}

/** `offset` is the layer's, in pixels, and `origin` is the editor's name for the map's first cell. */
export function placeObject(map: TiledMap, object: TiledObject, tile: Tile, offset: Point, origin: Point): Placement {
  const anchor = add(toScreen(map, object), offset);
  const place = (point: Point): Point => add(anchor, rotate(point, object.rotation ?? 0));
  const crop = ({ x, y }: Point): Point => ({ x: x - origin.x, y: y - origin.y });
  const cellOf = (point: Point): Point => crop(cellAtPixel(map, place(point)));
  const { foot, outlines } = object.gid ? figureOfSprite(map, object, tile) : figureOfShape(map, object);
  return {
    cell: cellOf(foot),
    points: (object.polygon ?? object.polyline)?.map((point) => cellOf(toScreen(map, point))),
    outlines: outlines.map((outline) => moveOutline(outline, (point) => crop(fromScreen(map, place(point))))),
  };
}

function figureOfShape(map: TiledMap, object: TiledObject): Figure {
  const { polygon, polyline, width = 0, height = 0 } = object;
  const points = polygon ?? polyline ?? [ORIGIN, { x: width, y: height }];
  const mean = (axis: "x" | "y"): number => points.reduce((sum, point) => sum + point[axis] / points.length, 0);
  const outline = outlineOf(object);
  return {
    foot: toScreen(map, { x: mean("x"), y: mean("y") }),
    outlines: outline ? [moveOutline(outline, (point) => toScreen(map, point))] : [],
  };
}

function figureOfSprite(map: TiledMap, object: TiledObject, tile: Tile): Figure {
  const image = { x: tile.width || map.tilewidth, y: tile.height || map.tileheight };
  const [width, height] = [object.width || image.x, object.height || image.y];
  const usual = map.orientation === "isometric" ? "bottom" : "bottomleft";
  const index = ALIGNMENTS.indexOf(tile.alignment === "unspecified" ? usual : tile.alignment);
  const pivot = { x: (index % 3) / 2, y: Math.floor(index / 3) / 2 };
  const stretch = ({ x, y }: Point): Point => ({ x: (x * width) / image.x, y: (y * height) / image.y });
  // An oblique map's sprite is drawn upright, but the ground that it stands on leans with the grid.
  const draw = (point: Point): Point => {
    const drawn = add(point, stretch(tile.offset));
    return map.orientation === "oblique" ? toScreen(map, drawn) : drawn;
  };
  const flip = ({ x, y }: Point): Point => ({
    x: (object.gid ?? 0) & FLIPPED_ACROSS ? image.x - x : x,
    y: (object.gid ?? 0) & FLIPPED_DOWN ? image.y - y : y,
  });

  let outlines = tile.collision.map((outline) => moveOutline(outline, (point) => stretch(flip(point))));
  if (map.orientation === "isometric" || map.orientation === "staggered") outlines = [baseOf(map, width, height)];
  else if (outlines.length === 0) outlines = [rectangle(width, height)];
  const corner = { x: -pivot.x * width, y: -pivot.y * height };
  return {
    foot: draw({ x: stepInward(pivot.x, width, map.tilewidth), y: stepInward(pivot.y, height, map.tileheight) }),
    outlines: outlines.map((outline) => moveOutline(outline, (point) => draw(add(corner, point)))),
  };
}

/** The diamond that an isometric sprite stands on. The rest of its picture is height, and covers no ground. */
function baseOf({ tilewidth, tileheight }: TiledMap, width: number, height: number): Outline {
  const depth = Math.min(height, (width * tileheight) / tilewidth);
  const points = [
    { x: width / 2, y: height },
    { x: 0, y: height - depth / 2 },
    { x: width / 2, y: height - depth },
    { x: width, y: height - depth / 2 },
  ];
  return { points, isClosed: true };
}
