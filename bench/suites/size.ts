/** What each entry adds to a game's download: all of it, bundled with what it imports, minified and gzipped. */
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { report } from "../measure.js";

function reportSize(entries: readonly string[], atMost?: number): void {
  const stdin = { contents: entries.map((entry) => `export * from "${entry}";`).join(""), resolveDir: "." };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false });
  const work = `${entries.map((entry) => `\`${entry}\``).join(" with ")}, minified and gzipped`;
  report({ work, value: gzipSync(outputFiles[0].contents).length / 1000, unit: "kB", atMost });
}

reportSize(["turnwise"], 25);
reportSize(["yuka"]);
reportSize(["turnwise/grid"], 12);
reportSize(["turnwise/grid", "turnwise/grid/draw"]);
reportSize(["rot-js"]);
