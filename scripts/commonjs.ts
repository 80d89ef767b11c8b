/**
 * Writes dist/cjs/, for loaders that cannot `require` an ES module: Jest, and Node before 20.19. All entries are in one
 * bundle, so that they share their classes, and each runs only once it is asked for.
 */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build, type Plugin } from "esbuild";
import { ENTRIES, INSTALLED, importPath } from "./manifest.js";

export const COMMONJS = "dist/cjs";
const BUNDLE = `${COMMONJS}/entries.js`;
/** It is an ES module alone, so it goes into the bundle. */
const TINYPOOL = "tinypool";

/** Modules find brains, threads and the like from their own place, which stays that of the ES module. */
const keepLocations: Plugin = {
  name: "keep locations",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
      const request = path.includes(TINYPOOL) ? TINYPOOL : importPath(BUNDLE, path);
      return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", `__urlOf("${request}")`) };
    }),
};

export async function bundleCommonJs(): Promise<void> {
  const getters = ENTRIES.map((entry) => `"${entry}": () => require("./${entry}.js")`);
  await build({
    stdin: { contents: `module.exports = { ${getters} };`, resolveDir: "dist" },
    outfile: BUNDLE,
    bundle: true,
    minify: true,
    lineLimit: 200,
    format: "cjs",
    platform: "node",
    target: "es2022",
    // Jest refuses `import()` unless Node is started with a flag.
    supported: { "dynamic-import": false },
    external: INSTALLED.filter((name) => name !== TINYPOOL),
    banner: { js: 'const __urlOf = (request) => require("node:url").pathToFileURL(require.resolve(request)).href;' },
    plugins: [keepLocations],
  });
  writeFileSync(`${COMMONJS}/package.json`, '{ "type": "commonjs" }\n');
  for (const entry of ENTRIES) {
    const file = `${COMMONJS}/${entry}.js`;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `module.exports = require("${importPath(file, BUNDLE)}")["${entry}"]();\n`);
  }
}
