/** Lays a Tiled map's tile layers out on one box. A finite layer is a single chunk. */
import type { Point } from "../../grid/index.js";
import { check, within } from "./files.js";
import { checkSize, MAP_LIMITS, type Refuse } from "./map.js";
import { decodeTiles, type Encoding } from "./tile-data.js";
import { type TiledMap, tileLayerSchema } from "./tiled-schema.js";
import { TILE_ID } from "./tiled-tilesets.js";

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

interface PackedChunk extends Box, Encoding {
  readonly data?: unknown;
  readonly refuse: Refuse;
}

interface Chunk extends Box {
  readonly tiles: Uint32Array;
}

interface LayerSource {
  readonly data: unknown;
  readonly refuse: Refuse;
}

/** Every size is checked before anything is unpacked. */
export function layOutTiles(
  map: TiledMap,
  layers: readonly LayerSource[],
  refuse: Refuse,
): { box: Box; tiles: Uint32Array[] } {
  if (!map.infinite) {
    if (map.width * map.height === 0) throw refuse(`the map has no cells: its size is ${map.width} × ${map.height}`);
    checkSize(map.width, map.height, layers.length, refuse);
  }
  const packed = layers.map((layer) => listChunks(map, layer));
  const total = packed.flat().reduce((sum, { width, height }) => sum + width * height, 0);
  if (total > MAP_LIMITS.tiles) {
    throw refuse(`the map is too large: it has ${total} tiles, and the limit is ${MAP_LIMITS.tiles}`);
  }
  const chunks = packed.map((layer) => layer.map(unpack));
  const box = map.infinite ? boxAroundTiles(chunks.flat()) : { x: 0, y: 0, width: map.width, height: map.height };
  checkSize(box.width, box.height, layers.length, refuse);
  return { box, tiles: chunks.map((layer) => paste(layer, box)) };
}

function listChunks(map: TiledMap, { data, refuse }: LayerSource): PackedChunk[] {
  const { chunks, width = map.width, height = map.height, ...layer } = check(tileLayerSchema, data, refuse);
  const isBlank = typeof layer.data === "string" ? !layer.data.trim() : !(layer.data as unknown[] | undefined)?.length;
  const whole = map.infinite && isBlank ? [] : [{ ...layer, width, height, refuse }];
  const listed =
    chunks?.map((chunk) => ({ ...layer, ...chunk, refuse: within(refuse, `chunk at ${chunk.x},${chunk.y}`) })) ?? whole;
  for (const { x, y, width, height, refuse } of listed) {
    checkSize(width, height, 1, refuse);
    if (!map.infinite && (x < 0 || y < 0 || x + width > map.width || y + height > map.height)) {
      throw refuse(`its ${width} × ${height} cells at ${x},${y} do not fit the map's ${map.width} × ${map.height}`);
    }
  }
  return listed;
}

function unpack(chunk: PackedChunk): Chunk {
  const { x, y, width, height } = chunk;
  const tiles = decodeTiles(chunk.data, chunk, width * height, chunk.refuse);
  for (let index = 0; index < tiles.length; index++) tiles[index] &= TILE_ID;
  return { x, y, width, height, tiles };
}

function boxAroundTiles(chunks: readonly Chunk[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height, tiles } of chunks) {
    for (let row = 0; row < height; row++) {
      let first = 0;
      let last = width - 1;
      while (first < width && tiles[row * width + first] === 0) first++;
      if (first === width) continue;
      while (tiles[row * width + last] === 0) last--;
      left = Math.min(left, x + first);
      right = Math.max(right, x + last);
      top = Math.min(top, y + row);
      bottom = Math.max(bottom, y + row);
    }
  }
  if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

function paste(chunks: readonly Chunk[], box: Box): Uint32Array {
  const fillsBox = ({ x, y, width, height }: Box): boolean =>
    x === box.x && y === box.y && width === box.width && height === box.height;
  if (chunks.length === 1 && fillsBox(chunks[0])) return chunks[0].tiles;
  const pasted = new Uint32Array(box.width * box.height);
  for (const { x, y, width, height, tiles } of chunks) {
    for (let row = 0; row < height; row++) {
      const start = (y + row - box.y) * box.width + x - box.x;
      for (let column = 0; column < width; column++) {
        const tile = tiles[row * width + column];
        if (tile !== 0) pasted[start + column] = tile;
      }
    }
  }
  return pasted;
}
