/** Bundles a user's game for the browser, where the editor plays it. */
import { randomUUID } from "node:crypto";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { Bundler } from "../bundle/bundler.js";
import { createHost } from "../bundle/host.js";
import { describeProject } from "../bundle/project.js";
import { readProject } from "../bundle/vite-config.js";
import { ownPlace } from "../trace.js";
import { Refusal } from "./refusal.js";

export interface Bundle {
  readonly code: string;
  /** The first of these places in the bundle, each a line and a column, that lies in the user's own files. */
  locate(frames: readonly (readonly number[])[]): string | undefined;
}

/** Each of a page's threads loads the game for itself, and may then ask its own bundler for more. */
const bundlers = new Map<string, Bundler>();
const MOST_BUNDLERS = 64;
const hostOf = (id: string): string => `globalThis[Symbol.for("${id}")]`;

/** `code`, if given, is bundled in place of the file. */
export async function bundleGame(file: string, code?: string): Promise<Bundle> {
  const project = await (code === undefined ? readProject : describeProject)(resolve(file));
  const [id, bundler] = [randomUUID(), new Bundler(project, "browser")];
  const bundle = await bundler.bundle(file, code);
  bundlers.set(id, bundler);
  if (bundlers.size > MOST_BUNDLERS) bundlers.delete([...bundlers.keys()][0]);

  const root = JSON.stringify(pathToFileURL(join(project.root, "/")).href);
  const importBundle = `(request, from) => import("/api/import?" + new URLSearchParams({ id: "${id}", request, from }))`;
  // It comes last, so that the bundle's lines stay where its map has them.
  const host = `function __createHost() { return (${createHost})({ root: ${root}, importBundle: ${importBundle} }); }`;
  return {
    code: `const __host = ${hostOf(id)} = __createHost();${bundle.code}\n${host}`,
    locate(frames) {
      const place = frames.map((frame) => ownPlace(bundle.map, project.root, frame)).find(Boolean);
      return place && `${place.file}:${place.line}:${place.column}`;
    },
  };
}

/** A page may ask for the project's own files, but for none that are hidden or lie outside it, as with Vite. */
function isServed(root: string, file: string): boolean {
  const path = relative(root, file);
  return (
    !isAbsolute(path) &&
    !path
      .replace(/^.*node_modules/, "")
      .split(sep)
      .some((part) => part.startsWith("."))
  );
}

/** The code for an import that the game worked out as it ran. */
export async function bundleLate(query: URLSearchParams): Promise<string> {
  const [id, request, from] = ["id", "request", "from"].map((key) => query.get(key) ?? "");
  const bundler = bundlers.get(id);
  if (!bundler) throw new Refusal(404, "the game has been bundled again since: reload the page");
  const { code } = await bundler.bundleLate(request, from, (file) => isServed(bundler.project.root, file));
  return `const __host = ${hostOf(id)};${code}`;
}
