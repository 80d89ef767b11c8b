import { statSync } from "node:fs";
import { resolve } from "node:path";
import { MAP_LIMITS, type MapOptions, readMap, type TileMap } from "../formats/maps/index.js";
import { readText } from "./text.js";

/** Reads a Tiled, LDtk, Moving AI or text map from disk, with the files that it names. */
export function loadMap(file: string, options: MapOptions = {}): TileMap {
  // A level file finds its project by the name of its folder, which a relative path may leave out.
  const path = /\.ldtkl$/i.test(file) ? resolve(file) : file;
  return readMap(readText(file, MAP_LIMITS.bytes), { ...options, file: path, read: readNamedFile });
}

/** A map could name a pipe or a device, which would never end. */
function readNamedFile(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error("it is not a file");
  return readText(path, MAP_LIMITS.bytes);
}
