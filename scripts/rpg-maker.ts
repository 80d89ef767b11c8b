/** Bundles the RPG Maker plugin: one classic script, for a JavaScript engine as old as MV 1.6's. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const licences = [
  "LICENSE",
  "node_modules/yaml/LICENSE",
  "node_modules/valibot/LICENSE.md",
  "node_modules/fastest-levenshtein/LICENSE.md",
].map((file) => `${file.split("/").at(-2) ?? "Turnwise"}\n\n${readFileSync(file, "utf8").trim()}`);

/** The package says that importing a module does nothing, which is true of all but this one. */
const keepShims: Plugin = {
  name: "keep shims",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/shims\.js$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, "shims.ts"),
      sideEffects: true,
    })),
};

const PLANES = 4;
const CHARACTERS = Array.from({ length: PLANES << 16 }, (_, code) =>
  code >= 0xd800 && code <= 0xdfff ? " " : String.fromCodePoint(code),
).join("");

/** The characters with a Unicode property, as the inside of a character class. */
function rangesOf(property: string): string {
  const runs = CHARACTERS.match(new RegExp(`${property}+`, "gu")) ?? [];
  const escaped = (character?: string): string => `\\u{${character?.codePointAt(0)?.toString(16)}}`;
  return runs
    .map((run) => [...run])
    .map((run) => `${escaped(run[0])}-${escaped(run.at(-1))}`)
    .join("");
}

/** Regular expressions had no `\p{…}` then, and esbuild does not rewrite it. */
const spellOutProperties: Plugin = {
  name: "spell out properties",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.(ts|m?js)$/ }, ({ path }) => {
      const text = readFileSync(path, "utf8");
      if (!text.includes("\\p{")) return undefined;
      const code = text.replace(/^\s*\* .*/gm, "*");
      const contents = code.replace(/\\p\{\w+\}/g, (property, at: number) =>
        code.lastIndexOf("[", at) > code.lastIndexOf("]", at) ? rangesOf(property) : `[${rangesOf(property)}]`,
      );
      return { contents, loader: path.endsWith(".ts") ? "ts" : "js" };
    }),
};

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
  plugins: [keepShims, spellOutProperties],
  banner: { js: readFileSync("src/rpg-maker/plugin/annotations.txt", "utf8").replace("{version}", version) },
  footer: { js: `/*\n${licences.join("\n\n")}\n*/` },
});
