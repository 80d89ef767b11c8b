/** Tells the formats apart by content, since `.json` and `.map` each name several. */
import { checkText, type Reading, refuseIn } from "./files.js";
import { isLdtk, readLdtk } from "./ldtk.js";
import type { TileMap } from "./map.js";
import { isMovingAi, readMovingAi } from "./moving-ai.js";
import { readTextMap } from "./text.js";
import { readTiled } from "./tiled.js";
import { parseTiled } from "./tiled-xml.js";

export interface MapOptions {
  /** The LDtk level to read. By default, the first. */
  readonly level?: string;
}

export interface ReadMapOptions extends MapOptions {
  /** The map's own path, for messages and for finding the files that it names. */
  readonly file?: string;
  /** Gives the text of a tileset, template or level file, or throws. */
  readonly read?: (path: string) => string;
}

/** Reads a Tiled, LDtk, Moving AI or text map from its text. */
export function readMap(text: string, { file, level, read = noReader }: ReadMapOptions = {}): TileMap {
  const reading = readAny(text, file, level);
  let step = reading.next();
  while (!step.done) {
    const path = step.value;
    step = resume(
      reading,
      attempt(() => read(path)),
    );
  }
  return step.value;
}

export interface FetchMapOptions extends MapOptions {
  /** Gives any file's text. By default, `fetch` does. */
  readonly read?: (path: string) => Promise<string>;
}

/** Reads the map at a URL, and the files that it names. */
export async function fetchMap(url: string, { level, read = fetchText }: FetchMapOptions = {}): Promise<TileMap> {
  const reading = readAny(await read(url), url, level);
  let step = reading.next();
  while (!step.done) {
    const [answer] = await Promise.allSettled([read(step.value)]);
    step = resume(reading, answer);
  }
  return step.value;
}

function attempt(work: () => string): PromiseSettledResult<string> {
  try {
    return { status: "fulfilled", value: work() };
  } catch (reason) {
    return { status: "rejected", reason };
  }
}

function resume(reading: Reading<TileMap>, answer: PromiseSettledResult<string>): IteratorResult<string, TileMap> {
  return answer.status === "fulfilled" ? reading.next(answer.value) : reading.throw(answer.reason);
}

function noReader(): never {
  throw new Error("no `read` function was given to readMap");
}

async function fetchText(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status} ${response.statusText}`);
  return response.text();
}

function* readAny(raw: string, file: string | undefined, level: string | undefined): Reading<TileMap> {
  const text = checkText(raw, file);
  // A text map may start with "<" or "{" too, as a staircase, but not like this.
  const isMarkup =
    /^\s*(<(\?xml|!--|!DOCTYPE|[a-z]{3})|\{\s*("|\}|$))/i.test(text) || /\.(tmx|tmj|json|ldtkl?)$/i.test(file ?? "");
  const data = isMarkup ? parseTiled(text, file) : undefined;
  if (isLdtk(data)) return yield* readLdtk(data, file, level);
  if (level !== undefined) throw refuseIn(file)("only an LDtk file has levels to choose from");
  if (isMarkup) return yield* readTiled(data, file);
  return isMovingAi(text) ? readMovingAi(text, file) : readTextMap(text, file);
}
