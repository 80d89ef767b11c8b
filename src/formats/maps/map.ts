/** What every map file is read into, and how large it may be. */
import { MAX_CELLS } from "../../grid/checks.js";
import { type Point, SHAPES } from "../../grid/index.js";
import type { Outline } from "./outlines.js";

/** Diamonds in shifted rows (`r`) or columns (`q`). They are stored like hexes, but each has four sides. */
const STAGGERED = ["staggered-odd-r", "staggered-even-r", "staggered-odd-q", "staggered-even-q"] as const;
export const MAP_SHAPES = [...SHAPES, ...STAGGERED] as const;
export type MapShape = (typeof MAP_SHAPES)[number];

export type Properties = Readonly<Record<string, unknown>>;

/** What a file says about a tile. */
export interface TileKind {
  /** From general to particular: an LDtk value's group comes before its own name. */
  readonly names: readonly string[];
  readonly properties: Properties;
}

export interface MapLayer {
  readonly name: string;
  /** Row by row, 0 for empty. */
  readonly tiles: Uint32Array;
  /** What holds for every tile in the layer. */
  readonly kind: TileKind;
  /** The tiles that the file says something about. */
  readonly kinds: ReadonlyMap<number, TileKind>;
}

/** A Tiled object, an LDtk entity or a marked symbol, at a column and row of the map. It may lie off the map. */
export interface Spawn {
  /** Tiled's `id` or LDtk's `iid`, by which other objects' properties refer to it. */
  readonly id?: number | string;
  readonly name: string;
  readonly kind: string;
  readonly layer: string;
  readonly x: number;
  readonly y: number;
  readonly properties: Properties;
  /** The columns and rows of a polyline's or polygon's corners. */
  readonly points?: readonly Point[];
}

/** The ground that an object covers, and what the file says about it. */
export interface Area {
  /** In columns and rows. The centre of a cell is at x + 0.5, y + 0.5, and half a cell further in a shifted line. */
  readonly outlines: readonly Outline[];
  /** How many of the map's layers lie under it. */
  readonly above: number;
  readonly layer: TileKind;
  readonly kind: TileKind;
  /** A tile object's number. */
  readonly tile?: number;
}

/** A point or a text has no area. */
export interface MapObject extends Spawn {
  readonly area?: Area;
}

export interface TileMap {
  readonly file?: string;
  readonly format: "tiled" | "ldtk" | "moving-ai" | "text";
  readonly shape: MapShape;
  readonly width: number;
  readonly height: number;
  /** Where the first cell lies in the editor. Only an infinite Tiled map starts anywhere but 0, 0. */
  readonly origin: Point;
  /** In file order: Tiled lists the bottom layer first, and LDtk the top one. */
  readonly layers: readonly MapLayer[];
  readonly spawns: readonly Spawn[];
  /** Every Tiled object or LDtk entity, including the walls that `spawns` leaves out. */
  readonly objects?: readonly MapObject[];
  readonly properties: Properties;
  /** The LDtk level that was read, and all the levels in its file. */
  readonly level?: string;
  readonly levels?: readonly string[];
  /** What was missing without stopping the map from being read. */
  readonly warnings: readonly string[];
}

/** In rows of symbols, a tile's number is its code point, but this one, ".", is stored as 0. */
export const DOT = 46;
export const ORIGIN: Point = { x: 0, y: 0 };
export const PLAIN_TILE: TileKind = { names: [], properties: {} };

/** From general to particular. */
export function mergeKinds(kinds: readonly TileKind[]): TileKind {
  return {
    names: [...new Set(kinds.flatMap(({ names }) => names).reverse())].reverse(),
    properties: Object.fromEntries(kinds.flatMap(({ properties }) => Object.entries(properties))),
  };
}

export function toSpawn({ area, ...spawn }: MapObject): Spawn {
  return spawn;
}

export const MAP_LIMITS = {
  /** In one file. */
  bytes: 64 * 1024 * 1024,
  cells: MAX_CELLS,
  /** Cells times layers, and also the cells that objects cover. */
  tiles: 2 * MAX_CELLS,
  /** In one XML file, not counting cells. */
  tags: 1_000_000,
  /** In a text or Moving AI file. */
  lines: 100_000,
  /** Groups within groups. */
  depth: 64,
} as const;

/** Makes the error for a fault at a place that the caller knows. */
export type Refuse = (message: string) => Error;

/** Call before making room for tiles. */
export function checkSize(width: number, height: number, layers: number, refuse: Refuse): void {
  const { cells, tiles } = MAP_LIMITS;
  const start = `the map is too large: it has ${width} × ${height} cells`;
  if (width * height > cells) throw refuse(`${start}, and the limit is ${cells} cells`);
  if (width * height * layers > tiles) throw refuse(`${start} in ${layers} layers, and the limit is ${tiles} tiles`);
}

/**
 * How far from a sprite's anchor to look for the cell that it stands in, along one axis: towards its middle, but by
 * no more than half a cell, so that a tall sprite is placed by its feet. `pivot` runs from 0 to 1 across the sprite.
 */
export function stepInward(pivot: number, spriteSize: number, cellSize: number): number {
  return Math.max(-cellSize / 2, Math.min(cellSize / 2, (0.5 - pivot) * spriteSize));
}

/** A property as text. A list or a map of values gives none, and `String` could throw on one. */
export function propertyText(value: unknown): string {
  return typeof value === "object" ? "" : String(value);
}
