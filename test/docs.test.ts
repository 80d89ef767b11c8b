/** The code in the manual type-checks, runs, and prints what the page says. Guides to the kits have tests of their own. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkBrain } from "turnwise";
import { parseYaml } from "turnwise/formats";
import { readSource } from "turnwise/node";
import { expect, it } from "vitest";

const PROGRAMS = ["README.md", "docs/engine.md", "docs/rpg.md", "docs/search.md", "docs/army.md", "docs/army-game.md"];
const FOLDER = "test/generated";

const blocks = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(
    ([, code]) => code,
  );
const run = (...words) =>
  spawnSync(process.execPath, words, {
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
  });
const fileOf = (page) => join(FOLDER, `${page.replace(/\W/g, "-")}.ts`);

mkdirSync(FOLDER, { recursive: true });
writeFileSync(join(FOLDER, "my-game.ts"), readFileSync("examples/rpg/my-game.ts"));
for (const page of PROGRAMS) writeFileSync(fileOf(page), blocks(page, "ts").join("\n"));

it.each(PROGRAMS)("%s prints what it says", (page) => {
  const { stdout, stderr } = run("--import", "tsx", fileOf(page));
  expect(stdout, stderr).toBe(blocks(page, "text").join(""));
});

it("the programs type-check", () => {
  writeFileSync(
    join(FOLDER, "tsconfig.json"),
    JSON.stringify({ extends: "../../tsconfig.examples.json", include: ["."] }),
  );
  expect(run("node_modules/typescript/bin/tsc", "-p", FOLDER)).toMatchObject({ stdout: "", status: 0 });
});

it.each(["docs/brains.md", "docs/search.md", "docs/army.md"])("the brains in %s have no faults", (page) => {
  const resolve = (name) => readSource(`brains/${name}.yaml`);
  expect(blocks(page, "yaml").length).toBeGreaterThan(0);
  expect(blocks(page, "yaml").flatMap((text) => checkBrain(parseYaml(text, { resolve })))).toEqual([]);
});

it("the dialogue example speaks to the moment", () => {
  const lines = ["You owe me 10 crowns.", "Come in, and sit by the fire.", "Do you know the time?", ""];
  expect(run("--import", "tsx", "examples/dialogue.ts").stdout).toBe(lines.join("\n"));
});

it("every link leads to a file", () => {
  const pages = [
    "README.md",
    ...readdirSync("docs")
      .filter((file) => file.endsWith(".md"))
      .map((file) => join("docs", file)),
  ];
  const links = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => join(dirname(page), link)),
  );
  expect(links.filter((link) => !existsSync(link))).toEqual([]);
});

it("every export is named in the manual", async () => {
  const manual = readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => readFileSync(join("docs", file), "utf8"));
  const words = new Set(manual.join().match(/\w+/g));
  const modules = Object.values(JSON.parse(readFileSync("package.json", "utf8")).exports).flatMap(
    (entry) => entry.default ?? [],
  );
  const names = await Promise.all(
    modules.map(async (file) => Object.keys(await import(/* @vite-ignore */ join(process.cwd(), file)))),
  );
  expect(names.flat().filter((name) => !words.has(name))).toEqual([]);
}, 60_000);
