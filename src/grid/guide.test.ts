/** Runs the code in docs/grid.md. After changing a picture, `npx vitest run src/grid/guide -u` redraws it. */
import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import * as draw from "./draw/index.js";
import * as grid from "./index.js";

test("the guide's code gives the results and pictures that it shows", async () => {
  const guide = readFileSync(new URL("../../docs/grid.md", import.meta.url), "utf8");
  const blocks = (language) =>
    Array.from(guide.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\n\`\`\``, "gs")), ([, body]) => body);
  const source = blocks("ts")
    .join("\n")
    .replace(/^const (\w+) = (.*); (\/\/ → .*)$/gm, "const $1 = $2;\n$1; $3")
    .replace(
      /^(.*); \/\/ → (.*)$/gm,
      (line, code, value) => `expect.soft(${code}, ${JSON.stringify(line)}).toEqual(${value});`,
    );
  const pictures = new Map();
  const printed = [];
  const modules = {
    "turnwise/grid": grid,
    "turnwise/grid/draw": draw,
    "node:fs": { writeFileSync: (name, svg) => pictures.set(name, svg) },
  };
  const { code } = transformSync(source, { loader: "ts", format: "cjs" });
  new Function("require", "expect", "console", code)((name) => modules[name], expect, {
    log: (text) => printed.push(text),
  });

  expect(printed).toEqual(blocks("text"));
  expect([...pictures.keys()]).toEqual(Array.from(guide.matchAll(/\(images\/(.*?)\)/g), ([, name]) => name));
  for (const [name, svg] of pictures) await expect(svg).toMatchFileSnapshot(`../../docs/images/${name}`);
});
