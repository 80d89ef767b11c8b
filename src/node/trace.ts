/** Stack traces from a user's bundled module, turned back to their own files and lines. Node does this only for files on disk. */
import { SourceMap, type SourceMapping } from "node:module";
import { join, relative, resolve } from "node:path";
import { InputError, type Position } from "../brain/fault.js";
import { INSTALLED } from "./names.js";
import { PACKAGE } from "./version.js";

const bundles: { readonly map: string; readonly folder: string }[] = [];
const FRAME = /[^\s(]*\(bundle#(\d+)\):(\d+):(\d+)/g;
const NOT_ON_DISK = /^(<|%3C|(added|written|stand-in):)/;

/** Returns the name that the bundle must give as its `sourceURL`. The map's paths start from `folder`. */
export function registerBundle(name: string, map: string, folder: string): string {
  return `${encodeURIComponent(name).replace(/[()]/g, "")}(bundle#${bundles.push({ map, folder }) - 1})`;
}

type Place = Position & { file: string };

/** A stack has many frames, and a large map is slow to read. */
let latest: { readonly map: string; readonly read: SourceMap } | undefined;

function placeOf(map: string, folder: string, [line, column]: readonly number[]): Place | undefined {
  if (latest?.map !== map) latest = { map, read: new SourceMap(JSON.parse(map)) };
  const found = latest.read.findEntry(line - 1, column - 1) as Partial<SourceMapping>;
  const { originalSource, originalLine = 0, originalColumn = 0 } = found;
  if (!originalSource || NOT_ON_DISK.test(originalSource)) return undefined;
  const file = relative(".", resolve(folder, decodeURIComponent(originalSource)));
  return { file, line: originalLine + 1, column: originalColumn + 1 };
}

/** Where a line and a column of a bundle came from, if that is one of the user's own files. */
export function ownPlace(map: string, folder: string, frame: readonly number[]): Place | undefined {
  const place = placeOf(map, folder, frame);
  const isOwn = place && !INSTALLED.test(resolve(place.file)) && !resolve(place.file).startsWith(join(PACKAGE, "dist"));
  return isOwn ? place : undefined;
}

function original([, bundle, ...frame]: readonly string[], find = placeOf): Place | undefined {
  const found = bundles[Number(bundle)];
  return found && find(found.map, found.folder, frame.map(Number));
}

export function originalStack(stack: string): string {
  return stack.replace(FRAME, (...frame: string[]) => Object.values(original(frame) ?? [frame[0]]).join(":"));
}

/** The innermost place in a user's module that an error came through. Bad input has places of its own. */
export function thrownAt(error: unknown): Place | undefined {
  if (error instanceof InputError) return undefined;
  const frames = [...String((error as Error | undefined)?.stack).matchAll(FRAME)];
  return [ownPlace, placeOf].flatMap((find) => frames.map((frame) => original(frame, find))).find(Boolean);
}
