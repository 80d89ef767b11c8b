/**
 * Copies what dist/ uses of each small library into dist/vendor/, and points the imports there. Installed whole,
 * with their types, maps and second builds, these libraries would be larger than Turnwise itself.
 */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { builtinModules, isBuiltin } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";
import { INSTALLED, importPath } from "./manifest.js";

const FOLDER = "dist/vendor";
/** An import of a package, on one line as TypeScript prints it. */
const IMPORT = /^import (.+) from "([^."][^"]*)";$/gm;
/** A CommonJS library asks for Node's own modules with `require`, which an ES module lacks. */
const COMMONJS_SCOPE = `import { createRequire } from "node:module";
const [require, __filename] = [createRequire(import.meta.url), import.meta.url];`;

const fileOf = (library: string): string => join(FOLDER, `${library.replace(/^@.*\//, "")}.js`);

/** The names that an import takes. For `* as v`, those are what follows each `v.` in the code. */
function importedNames(clause: string, code: string): string[] {
  const [, namespace] = /^\* as (\w+)$/.exec(clause) ?? [];
  if (namespace) return code.match(new RegExp(`(?<=\\b${namespace}\\.)\\w+`, "g")) ?? [];
  return [...(/^\w/.test(clause) ? ["default"] : []), ...(clause.match(/(?<=\{ |\{.*, )\w+/g) ?? [])];
}

/** Returns the files that it was made from. */
async function copyLibrary(library: string, names: Iterable<string>): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export { ${[...names].sort()} } from "${library}";`, resolveDir: "." },
    bundle: true,
    write: false,
    metafile: true,
    minify: true,
    format: "esm",
    // Some of them go on into a game's own bundle, so none may be a build for Node alone.
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["node:*", ...builtinModules],
    target: "es2022",
  });
  const needsNode = Object.values(metafile.outputs)[0].imports.length > 0;
  writeFileSync(fileOf(library), `${needsNode ? COMMONJS_SCOPE : ""}${outputFiles[0].text}`);
  return Object.keys(metafile.inputs);
}

export async function vendorLibraries(): Promise<void> {
  const used = new Map<string, Set<string>>();
  for (const name of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".js")) continue;
    const file = join("dist", name);
    const code = readFileSync(file, "utf8");
    const pointed = code.replace(IMPORT, (line, clause, library) => {
      if (isBuiltin(library) || INSTALLED.includes(library)) return line;
      used.set(library, new Set([...(used.get(library) ?? []), ...importedNames(clause, code)]));
      return `import ${clause} from "${importPath(file, fileOf(library))}";`;
    });
    if (pointed !== code) writeFileSync(file, pointed);
  }
  mkdirSync(FOLDER);
  const sources = await Promise.all([...used].map(([library, names]) => copyLibrary(library, names)));
  writeFileSync(join(FOLDER, "licences.txt"), `${licencesOf(sources.flat())}\n`);
}
