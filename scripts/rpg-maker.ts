/** Bundles the RPG Maker plugin: one classic script, for a JavaScript engine as old as MV 1.6's. */
import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import { bundleClassic } from "./classic.js";
import { VERSION } from "./manifest.js";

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

await bundleClassic("dist/rpg-maker/Turnwise.js", {
  entryPoints: ["src/rpg-maker/plugin/main.ts"],
  target: ["node8.0", "chrome61"],
  plugins: [spellOutProperties],
  banner: { js: readFileSync("src/rpg-maker/plugin/annotations.txt", "utf8").replace("{version}", VERSION) },
});
