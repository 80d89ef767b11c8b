/** Stack traces from a user's bundled module, turned back to their own files and lines. Node does this only for files on disk. */
import { SourceMap, type SourceMapping } from "node:module";
import { relative, resolve } from "node:path";
import { InputError, type Position } from "../brain/fault.js";

const bundles: { readonly map: string; readonly folder: string }[] = [];
const FRAME = /[^\s(]*\(bundle#(\d+)\):(\d+):(\d+)/g;

/** Returns the name that the bundle must give as its `sourceURL`. The map's paths start from `folder`. */
export function registerBundle(name: string, map: string, folder: string): string {
  return `${encodeURIComponent(name).replace(/[()]/g, "")}(bundle#${bundles.push({ map, folder }) - 1})`;
}

function original([, bundle, line, column]: readonly string[]): (Position & { file: string }) | undefined {
  if (!bundles[Number(bundle)]) return undefined;
  const { map, folder } = bundles[Number(bundle)];
  const found = new SourceMap(JSON.parse(map)).findEntry(
    Number(line) - 1,
    Number(column) - 1,
  ) as Partial<SourceMapping>;
  const { originalSource, originalLine = 0, originalColumn = 0 } = found;
  if (!originalSource) return undefined;
  return {
    file: relative(".", resolve(folder, decodeURIComponent(originalSource))),
    line: originalLine + 1,
    column: originalColumn + 1,
  };
}

export function originalStack(stack: string): string {
  return stack.replace(FRAME, (...frame: string[]) => Object.values(original(frame) ?? [frame[0]]).join(":"));
}

/** The innermost place in a user's module that an error came through. Bad input has places of its own. */
export function thrownAt(error: unknown): (Position & { file: string }) | undefined {
  if (error instanceof InputError) return undefined;
  const [frame] = String((error as Error | undefined)?.stack).matchAll(FRAME);
  return frame && original(frame);
}
