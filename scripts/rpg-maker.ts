/** Bundles the RPG Maker plugin: one classic script, for a JavaScript engine as old as MV 1.6's. */
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const licences = ["LICENSE", "node_modules/yaml/LICENSE", "node_modules/fastest-levenshtein/LICENSE.md"].map(
  (file) => `${file.split("/").at(-2) ?? "Turnwise"}\n\n${readFileSync(file, "utf8").trim()}`,
);

await build({
  entryPoints: ["src/rpg-maker/plugin/main.ts"],
  outfile: "dist/rpg-maker/Turnwise.js",
  bundle: true,
  format: "iife",
  platform: "browser",
  target: ["node8.0", "chrome61"],
  // The editor searches a plugin for comments that hold annotations, so no others should stand in its way.
  minify: true,
  lineLimit: 200,
  ignoreAnnotations: true,
  banner: { js: readFileSync("src/rpg-maker/plugin/annotations.txt", "utf8").replace("{version}", version) },
  footer: { js: `/*\n${licences.join("\n\n")}\n*/` },
});
