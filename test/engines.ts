/** `npm run test:engines -- [BATTLES]`: the same choices and score bits on Node, Chromium, JavaScriptCore and SpiderMonkey. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { node, OTHER_HOSTS, shell } from "./engines/hosts.js";

const BATTLES = Number(process.argv[2] ?? 600);
const INTERPRETED = Math.ceil(BATTLES / 4);
const GAMES = ["rpg", "hex", "cover"];

const bundle = buildSync({
  entryPoints: [fileURLToPath(new URL("engines/battles.ts", import.meta.url))],
  bundle: true,
  globalName: "battles",
  write: false,
}).outputFiles[0].text;

const expected = await node(bundle, `battles.playBattles(${BATTLES})`);
const differences = (lines: readonly string[]): string[] => lines.filter((line, index) => line !== expected[index]);

test("Hard looks ahead in every game", () => {
  const searched = expected.filter((line) => /hard.* [1-9]\d* searches/.test(line));
  assert.deepEqual(new Set(searched.map((line) => line.split(",")[0])), new Set(GAMES));
});

test("a change in the last bit of a score shows, in every game", async () => {
  const changed = differences(await node(bundle, "battles.playBattles(3, 1 + Number.EPSILON)"));
  assert.deepEqual(
    changed.map((line) => line.split(",")[0]),
    GAMES,
  );
});

function expectSame(lines: readonly string[], count: number): void {
  assert.equal(lines.length, count);
  const [first, ...more] = differences(lines);
  assert.equal(first, expected[lines.indexOf(first)], `${more.length + 1} differ. The first is: ${first}`);
}

for (const [name, engine] of Object.entries(OTHER_HOSTS)) {
  test(`${name} plays ${BATTLES} battles as Node does, with generated code`, async () => {
    expectSame(await engine(bundle, `battles.playBattles(${BATTLES})`), BATTLES);
  });
}

for (const [name, engine] of Object.entries({ Node: node, ...OTHER_HOSTS })) {
  test(`${name} plays ${INTERPRETED} of them the same with none`, async () => {
    expectSame(
      await engine(bundle, `battles.setCodeGeneration("never") ?? battles.playBattles(${INTERPRETED})`),
      INTERPRETED,
    );
  });
}

test("Node plays them the same where it forbids generated code", async () => {
  const strict = shell(process.execPath, "console.log", ["--disallow-code-generation-from-strings"]);
  expectSame(await strict(bundle, `battles.playBattles(${INTERPRETED})`), INTERPRETED);
});
