import type { TileMap } from "./map.js";
import { gridFromMap } from "./map-grid.js";
import { type ReadMapOptions, readMap } from "./read.js";
import type { TerrainTable } from "./terrain.js";

export function tmx(attributes: Record<string, string | number>, body: string): string {
  const all = { orientation: "orthogonal", width: 3, height: 2, tilewidth: 16, tileheight: 16, ...attributes };
  const written = Object.entries(all).map(([key, value]) => `${key}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${written.join(" ")}>\n${body}\n</map>\n`;
}

export function csvLayer(name: string, tiles: readonly number[], inner = ""): string {
  return `<layer name="${name}">${inner}<data encoding="csv">\n${tiles.join(",")}\n</data></layer>`;
}

export function tmj(map: object): string {
  return JSON.stringify({ orientation: "orthogonal", width: 3, height: 2, tilewidth: 16, tileheight: 16, ...map });
}

export function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("base64");
}

export function bytesOf(tiles: readonly number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(tiles).buffer);
}

/** A zstd frame with no stated size: stored bytes, or runs of so many zeros. */
export function zstd(blocks: readonly (Uint8Array | number)[], window = 0x50): Uint8Array {
  const body = blocks.flatMap((block, index) => {
    const isRun = typeof block === "number";
    const header = (isRun ? block * 8 + 2 : block.length * 8) + (index === blocks.length - 1 ? 1 : 0);
    return [header & 255, (header >> 8) & 255, header >> 16, ...(isRun ? [0] : block)];
  });
  return Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0, window, ...body]);
}

/** Reads the first of these files, with the others at hand. */
export function readFiles(files: Record<string, string>, options: ReadMapOptions = {}) {
  const [file] = Object.keys(files);
  const read = (path: string): string => {
    const found = files[new URL(path, "file:///").pathname.slice(1)];
    if (found === undefined) throw new Error("no such file");
    return found;
  };
  return readMap(files[file], { file, read, ...options });
}

/** Row by row: "#" blocks, "." costs 1, and any other cost is its number. */
export function drawCosts(map: TileMap, terrain?: TerrainTable): string {
  const { grid, cellAt } = gridFromMap(map, { terrain });
  const sign = (cost: number): string => (cost === Infinity ? "#" : cost === 1 ? "." : String(cost));
  const row = (y: number): string[] => Array.from({ length: map.width }, (_, x) => sign(grid.costAt(cellAt(x, y))));
  return Array.from({ length: map.height }, (_, y) => row(y).join("")).join(" ");
}
