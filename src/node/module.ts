/**
 * Imports a user's TypeScript or JavaScript module. Their own files are bundled in memory, so nothing is written to
 * disk. Packages stay outside the bundle, and `turnwise` always means this copy, whether or not they have installed it.
 */

import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type BuildFailure, build, type Loader, type Message, type Plugin, transform } from "esbuild";
import { type Fault, InputError } from "../brain/fault.js";
import { messageOf } from "../lab/thrown.js";
import { isWatchingReads, notePackage, noteRead } from "./loaded.js";
import { CODE_FILE } from "./names.js";
import { registerBundle, thrownAt } from "./trace.js";

export const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));
const OWN_ENTRY = /^turnwise(\/|$)/;
const INSTALLED_SCRIPT = /[\\/]node_modules[\\/].*\.([cm]?js|node)$/;

const outsidePackages: Plugin = {
  name: "outside packages",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, importer, resolveDir, pluginData: isRepeat }) => {
      if (isRepeat || isBuiltin(path)) return undefined;
      const isOwn = OWN_ENTRY.test(path);
      const from = isOwn ? { resolveDir: PACKAGE } : { resolveDir, importer };
      const found = await bundler.resolve(path, { ...from, kind, pluginData: true });
      if (found.errors.length > 0 || !(isOwn ? found.path.endsWith(".js") : INSTALLED_SCRIPT.test(found.path))) {
        return found;
      }
      if (!isOwn) notePackage(found.path);
      return { path: kind.startsWith("require") ? found.path : pathToFileURL(found.path).href, external: true };
    });
  },
};

/** Notes a script less its comments and layout, which change no battle. */
async function noteScript(path: string, text: string, loader: Loader): Promise<void> {
  // The build itself reports a script that does not compile.
  const bare = await transform(text, { loader, minifyWhitespace: true, legalComments: "none" }).catch(() => undefined);
  noteRead(path, bare?.code ?? text);
}

/** Reads the bundle's files. In a bundle they would share one location, so each that asks for its own is given it. */
const ownFiles: Plugin = {
  name: "own files",
  setup(bundler) {
    bundler.onLoad({ filter: /./, namespace: "file" }, async ({ path }) => {
      const text = readFileSync(path, "utf8");
      noteRead(path, text);
      if (!CODE_FILE.test(path)) return undefined;
      const loader = extname(path)
        .toLowerCase()
        .replace(/^\.[cm]?/, "") as Loader;
      if (isWatchingReads()) await noteScript(path, text, loader);
      if (!/import\.meta|__dirname|__filename/.test(text)) return { contents: text, loader: "default" };
      const location = JSON.stringify({ url: pathToFileURL(path).href, filename: path, dirname: dirname(path) });
      return { contents: `var __location = ${location};${text.replace(/^\ufeff?#!/, "//")}`, loader };
    });
  },
};

export function toFault(entry: string, { text, location }: Message): Fault {
  if (!location) return { file: entry, line: 1, column: 1, message: text };
  // esbuild counts bytes, and counts what `ownFiles` put before the first line.
  const before = Buffer.from(location.lineText).subarray(0, location.column).toString();
  const column = before.replace(/^var __location = \{.*?"\};/, "").length + 1;
  const file = resolve(location.file) === resolve(entry) ? entry : relative(".", location.file);
  return { file, line: location.line, column, message: text };
}

/** The module's exports. What does not compile is an `InputError` with file, line and column. */
export async function importModule(file: string): Promise<Record<string, unknown>> {
  const url = pathToFileURL(file).href;
  const folder = dirname(resolve(file));
  const { outputFiles } = await build({
    entryPoints: [resolve(file)],
    absWorkingDir: process.cwd(),
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    target: `node${process.versions.node}`,
    // Packages are found as Node finds them.
    conditions: [],
    keepNames: true,
    logLevel: "silent",
    define: { "import.meta": "__location", __dirname: "__location.dirname", __filename: "__location.filename" },
    banner: { js: `const require = (await import("node:module")).createRequire(${JSON.stringify(url)});` },
    sourcemap: "external",
    sourcesContent: false,
    outdir: folder,
    plugins: [outsidePackages, ownFiles],
  }).catch((error: BuildFailure) => {
    throw error.errors ? new InputError(error.errors.map((message) => toFault(file, message))) : error;
  });
  const [map, code] = [".map", ".js"].map(
    (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "",
  );
  const named = `${code}//# sourceURL=${registerBundle(basename(file), map, folder)}`;
  try {
    return await import(`data:text/javascript;base64,${Buffer.from(named).toString("base64")}`);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const message = messageOf(error).replace(/data:text\/javascript;base64,[\w+/=]*/g, file);
    throw new InputError([{ file, line: 1, column: 1, ...thrownAt(error), message }]);
  }
}
