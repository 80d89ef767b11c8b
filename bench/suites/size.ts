/** What each entry adds to a game's download: all of it, bundled with what it imports, minified and gzipped. */
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { report } from "../measure.js";

function reportCode(what: string, contents: string, atMost?: number): void {
  const stdin = { contents, resolveDir: "." };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false });
  const value = gzipSync(outputFiles[0].contents).length / 1000;
  report({ work: `${what}, minified and gzipped`, value, unit: "kB", atMost });
}

function reportSize(entries: readonly string[], atMost?: number): void {
  const contents = entries.map((entry) => `export * from "${entry}";`).join("");
  reportCode(entries.map((entry) => `\`${entry}\``).join(" with "), contents, atMost);
}

reportSize(["turnwise"]);
reportCode("`defineGame` and `createAgent` alone", 'export { createAgent, defineGame } from "turnwise";', 36.6);
reportSize(["yuka"]);
reportSize(["turnwise/grid"], 15);
reportSize(["turnwise/grid", "turnwise/grid/draw"]);
reportSize(["rot-js"]);
