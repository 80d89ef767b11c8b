/** Bundles a user's game for the browser, where the editor plays it. */
import { SourceMap, type SourceMapping } from "node:module";
import { join, relative, resolve } from "node:path";
import { type BuildFailure, build, type Plugin } from "esbuild";
import { InputError } from "../../brain/fault.js";
import { PACKAGE, toFault } from "../module.js";

const NODE_HINT = "The editor plays the game in a browser, where Node's own modules are not to be had.";

/** `turnwise` means this copy, whether or not they have installed it. */
const ownPackage: Plugin = {
  name: "own package",
  setup(bundler) {
    bundler.onResolve({ filter: /^turnwise(\/|$)/ }, ({ path, kind, pluginData: isRepeat }) =>
      isRepeat ? undefined : bundler.resolve(path, { kind, resolveDir: PACKAGE, pluginData: true }),
    );
  },
};

export interface Bundle {
  readonly code: string;
  /** The first of these places in the bundle, each a line and a column, that lies in the user's own files. */
  locate(frames: readonly (readonly number[])[]): string | undefined;
}

function locate(map: string, [line, column]: readonly number[]): string | undefined {
  const entry = new SourceMap(JSON.parse(map)).findEntry(line - 1, column - 1) as Partial<SourceMapping>;
  const { originalSource, originalLine = 0, originalColumn = 0 } = entry;
  const path = resolve(decodeURIComponent(originalSource ?? ""));
  const isOwn = originalSource && !path.startsWith(join(PACKAGE, "dist")) && !/node_modules|<stdin>/.test(path);
  return isOwn ? `${relative(".", path)}:${originalLine + 1}:${originalColumn + 1}` : undefined;
}

/** `code`, if given, is bundled in place of the file. */
export async function bundleGame(file: string, code?: string): Promise<Bundle> {
  const { outputFiles } = await build({
    ...(code === undefined ? { entryPoints: [resolve(file)] } : { stdin: { contents: code, resolveDir: PACKAGE } }),
    bundle: true,
    write: false,
    format: "esm",
    platform: "browser",
    keepNames: true,
    sourcemap: "external",
    sourcesContent: false,
    outfile: resolve("game.js"),
    logLevel: "silent",
    plugins: [ownPackage],
  }).catch(({ errors, message }: BuildFailure) => {
    const faults = (errors ?? []).map((error) => {
      const needsNode = error.notes.some(({ text }) => text.includes("built into node"));
      return toFault(file, needsNode ? { ...error, text: `${error.text}. ${NODE_HINT}` } : error);
    });
    throw new InputError(faults.length > 0 ? faults : [{ file, message }]);
  });
  const [map, script] = [".map", ".js"].map((end) => outputFiles.find(({ path }) => path.endsWith(end))?.text ?? "");
  return { code: script, locate: (frames) => frames.map((frame) => locate(map, frame)).find(Boolean) };
}
