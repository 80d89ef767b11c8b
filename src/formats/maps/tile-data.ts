/** A layer's tile numbers, from a list, CSV or base64. */
import { showValue } from "../../brain/shape.js";
import { type Compression, decompress } from "./compression.js";
import { reasonFor } from "./files.js";
import type { Refuse } from "./map.js";

export interface Encoding {
  readonly encoding?: "csv" | "base64";
  readonly compression?: Compression;
}

const LARGEST_TILE = 0xffffffff;
const [SPACE, COMMA, ZERO, NINE] = [32, 44, 48, 57];

/** Exactly `count` tiles, with their flag bits. */
export function decodeTiles(data: unknown, how: Encoding, count: number, refuse: Refuse): Uint32Array {
  try {
    if (Array.isArray(data)) return fromList(data, count);
    if (typeof data !== "string") throw new Error(`expected tile data, but found ${showValue(data)}`);
    return how.encoding === "base64" ? fromBase64(data, how, count) : fromCsv(data, count);
  } catch (error) {
    throw refuse(reasonFor(error));
  }
}

function checkCount(found: number, count: number): void {
  if (found !== count) throw new Error(`the data has ${found} tiles, and its width and height call for ${count}`);
}

function notATile(index: number, value: unknown): Error {
  return new Error(`tile ${index + 1} should be a number from 0 to ${LARGEST_TILE}, but is ${showValue(value)}`);
}

function fromList(list: readonly unknown[], count: number): Uint32Array {
  checkCount(list.length, count);
  const tiles = new Uint32Array(count);
  for (let index = 0; index < count; index++) {
    const tile = list[index];
    if (typeof tile !== "number" || tile >>> 0 !== tile) throw notATile(index, tile);
    tiles[index] = tile;
  }
  return tiles;
}

/** One pass with no strings made, since a large layer has millions of numbers. A last comma is let through. */
function fromCsv(csv: string, count: number): Uint32Array {
  const tiles = new Uint32Array(count);
  let found = 0;
  for (let at = 0; ; at++) {
    while (at < csv.length && csv.charCodeAt(at) <= SPACE) at++;
    if (at >= csv.length) break;
    const start = at;
    let tile = 0;
    for (; at < csv.length; at++) {
      const code = csv.charCodeAt(at);
      if (code < ZERO || code > NINE) break;
      tile = tile * 10 + code - ZERO;
    }
    while (at < csv.length && csv.charCodeAt(at) <= SPACE) at++;
    if (at === start || tile > LARGEST_TILE || (at < csv.length && csv.charCodeAt(at) !== COMMA)) {
      throw notATile(found, csv.slice(start, start + 40).split(",")[0]);
    }
    tiles[found++] = tile;
  }
  checkCount(found, count);
  return tiles;
}

function fromBase64(base64: string, { compression }: Encoding, count: number): Uint32Array {
  let binary: string;
  try {
    binary = atob(base64);
  } catch {
    throw new Error("the data is not valid base64");
  }
  const packed = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) packed[at] = binary.charCodeAt(at);
  const bytes = compression ? decompress(packed, compression, count * 4) : packed;
  checkCount(bytes.length / 4, count);
  // The file is little-endian, as is every machine that runs a browser.
  return new Uint32Array(bytes.buffer);
}
