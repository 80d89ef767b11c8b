/** Leaves to Node the installed scripts that it can load. They may be large, or load native code or files by computed names. */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { notePackage, readUnnoted } from "../loaded.js";
import { INSTALLED } from "../names.js";

const MODULE_SYNTAX =
  /(^|[;}])\s*(import\s*["'{*]|import \w+(,| from)|export\s*[{*]|export (default|const|let|var|function|class|async) )/m;

/** Many modules are written for bundlers alone, and import styles or leave out endings. Only trying shows which. */
async function reexport(file: string): Promise<string | undefined> {
  const url = JSON.stringify(pathToFileURL(file).href);
  const exports = await import(pathToFileURL(file).href).catch(() => undefined);
  if (!exports) return undefined;
  return `export { ${Object.keys(exports).map((name) => JSON.stringify(name))} } from ${url};`;
}

/** By the nearest package.json, as Node decides. */
function holdsModules(folder: string): boolean {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest)) return /"type":\s*"module"/.test(readUnnoted(manifest, "utf8"));
  return basename(folder) !== "node_modules" && holdsModules(dirname(folder));
}

async function standIn(file: string): Promise<string | undefined> {
  const isScript = file.endsWith(".js");
  if (file.endsWith(".mjs") || (isScript && holdsModules(dirname(file)))) return reexport(file);
  const isCommonJs = /\.(cjs|node)$/.test(file) || (isScript && !MODULE_SYNTAX.test(readUnnoted(file, "utf8")));
  return isCommonJs ? `module.exports = __host.require(${JSON.stringify(file)});` : undefined;
}

/** The code that stands for `file` in the bundle, or undefined if the file itself must go in. */
export async function leaveToNode(file: string): Promise<string | undefined> {
  const code = INSTALLED.test(file) ? await standIn(file) : undefined;
  if (code) notePackage(file);
  return code;
}
