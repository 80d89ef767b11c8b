import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { sandbox } from "../cli/sandbox.fixture.js";
import { loadGame } from "./game.js";

const { folder, save, node, turnwise } = sandbox();
const load = (name, text) => {
  save(name, text);
  return loadGame(join(folder, name));
};

test.each([
  ["a.ts", 'export default { name: "it" as string, options: () => [] };'],
  ["b.mjs", '#!/usr/bin/env node\nexport const game = await { name: import.meta.url && "it", options: () => [] };'],
  ["c.cjs", 'module.exports = { name: require("node:path").basename("/it"), options: () => [] };'],
  ["d.js", 'exports.game = { name: "it", options: () => [] };'],
  [
    "e.ts",
    'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);\nexport default { name: require("node:path").basename("/it"), options() {} };',
  ],
])("%s gives its game", async (name, text) => expect((await load(name, text)).name).toBe("it"));

test("in a thread, a module finds turnwise, its packages and its own place, and leaves nothing behind", () => {
  save("game/node_modules/dice/index.js", "exports.sides = 6;");
  save("game/deep/place.ts", "export const place: string = import.meta.url;");
  save(
    "game/game.ts",
    `import { defineGame } from "turnwise"; import { sides } from "dice"; import { place } from "./deep/place.js";
    export default defineGame({ name: [sides, place, import.meta.url].join(), options: () => [] });`,
  );
  save(
    "thread.mjs",
    `import { loadGame } from "${pathToFileURL("dist/node/game.js")}"; console.log((await loadGame("game/game.ts")).name);`,
  );
  const list = () => readdirSync(folder, { recursive: true });
  const before = list();
  const { stdout, stderr } = node(["-e", 'new (require("node:worker_threads").Worker)("./thread.mjs")']);
  const urls = ["deep/place.ts", "game.ts"].map((name) => pathToFileURL(join(folder, "game", name)));
  expect(stdout.trim(), stderr).toBe([6, ...urls].join());
  expect(list()).toEqual(before);
});

test.each([
  ["syntax.ts", "const é = import.meta.url; let x = ;", /syntax.ts:1:36: Unexpected ";"/],
  ["import.ts", '\nimport "nowhere";', /import.ts:2:8: Could not resolve "nowhere"/],
  ["empty.ts", "export const x = 1;", /empty.ts:1:1: this module exports no game/],
  ["blank.yaml", "game:", /blank.yaml:1:\d+: "game" needs the name of a game/],
  ["other.yaml", "name: x", /other.yaml:1:1: this is not a scenario/],
  ["brain.yaml", "rules: [{ do: hit }]", /brain.yaml:1:1: expected a scenario, but this is a brain/],
])("%s is refused with its place", (name, text, message) => expect(load(name, text)).rejects.toThrow(message));

test("an error that a module throws is shown at its own line", () => {
  save("my game/throws.ts", 'type A = 1;\n\nthrow new Error("no");');
  save("main.ts", 'import "./my game/throws.js";');
  expect(turnwise("play main.ts").stderr).toBe(`${join("my game", "throws.ts")}:3:7: no\n`);
});

test("reference games load by name and by scenario, on a map where they have a board", async () => {
  save("field.txt", `${".".repeat(9)}\n`.repeat(8));
  const map = join(folder, "field.txt");
  const game = await loadGame("hex", { map });
  expect(game.picture(game.play.start(1)).grid.width).toBe(9);
  expect((await loadGame("scenarios/rpg.yaml")).name).toBe("rpg");
  await expect(loadGame("rpg", { map })).rejects.toThrow("map file");
});
