/** Notes what is read while a game loads, so that its fingerprint covers exactly that. */
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import fs from "node:fs";
import modules from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { INSTALLED } from "./names.js";

/** By each file's full path, a digest of its content. */
export type Loaded = Map<string, string>;

let loading: Loaded | undefined;

export function digest(content: unknown): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 16);
}

/** For what goes into the game's bundle, which is noted as a whole. */
export const readUnnoted = fs.readFileSync;

/** A byte-order mark and line ends are left out, since Git and editors change them from one machine to the next. */
export function noteRead(path: string, content: string): void {
  loading?.set(resolve(path), digest(content.replace(/^\ufeff|\r(?=\n)/g, "")));
}

/** Installed packages are noted when they are imported, and the stock brains go with Turnwise's version. */
function noteOwnRead(file: unknown, content: string | Buffer): void {
  const path = file instanceof URL ? fileURLToPath(file) : file;
  if (typeof path === "string" && !INSTALLED.test(path))
    noteRead(path, content.toString(typeof content === "string" || isUtf8(content) ? "utf8" : "latin1"));
}

/** A module may read its data with `fs`, so that is listened to as well. Only for a thread that does nothing else. */
export async function watchReads<Result>(loaded: Loaded, load: () => Promise<Result>): Promise<Result> {
  const [{ readFileSync }, { readFile }] = [fs, fs.promises];
  const noting = <Content extends string | Buffer>(file: unknown, content: Content): Content => {
    noteOwnRead(file, content);
    return content;
  };
  const use = (now: unknown, later: unknown): void => {
    Object.assign(fs, { readFileSync: now });
    Object.assign(fs.promises, { readFile: later });
    // Deno has no such thing, so there only reads through `fs` itself are heard.
    if (!("Deno" in globalThis)) modules.syncBuiltinESMExports();
  };
  loading = loaded;
  use(
    (...given: Parameters<typeof readFileSync>) => noting(given[0], readFileSync(...given)),
    async (...given: Parameters<typeof readFile>) => noting(given[0], await readFile(...given)),
  );
  try {
    return await load();
  } finally {
    use(readFileSync, readFile);
    loading = undefined;
  }
}

/** Past this, reading a package would slow every start, so its package.json, with its version, stands for it. */
const MOST_PACKAGE_FILES = 300;
const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** Notes the installed package that holds `script`. */
export function notePackage(script: string): void {
  const [folder] = PACKAGE_FOLDER.exec(script) ?? [];
  if (!folder || !loading || loading.has(folder)) return;
  const names = (fs.readdirSync(folder, { recursive: true }) as string[]).filter(
    (name) => /\.([cm]?js|json)$/.test(name) && !name.includes("node_modules"),
  );
  const paths = (names.length > MOST_PACKAGE_FILES ? ["package.json"] : names).map((name) => resolve(folder, name));
  const files = paths.filter((path) => fs.statSync(path, { throwIfNoEntry: false })?.isFile());
  noteRead(folder, digest(files.map((file) => digest(fs.readFileSync(file, "latin1"))).sort()));
}
