import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parseYaml } from "../formats/yaml.js";
import { testSituation } from "../lab/expectations.js";
import { readSituationFile } from "../lab/situation-file.js";
import { sandbox } from "./sandbox.fixture.js";

const { folder, node, turnwise, save, read } = sandbox();
mkdirSync(join(folder, "node_modules"));
symlinkSync(resolve("."), join(folder, "node_modules/turnwise"), "junction");

const blocks = (page, language) =>
  [...readFileSync(`docs/${page}.md`, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, kind, text]) =>
    kind === language ? text : [],
  );
const sessions = ["commands", "testing"]
  .flatMap((page) => blocks(page, "console"))
  .flatMap((text) => text.split("$ turnwise ").slice(1))
  .map((text) => text.split(/\n(.*)/s));

test.each(sessions)("turnwise %s prints what the guide shows", (command, shown) => {
  const { stdout, stderr } = turnwise(command);
  expect(stderr).toBe("");
  let from = 0;
  for (const piece of shown.split("…")) {
    expect(stdout.slice(from)).toContain(piece.trim());
    from = stdout.indexOf(piece.trim(), from);
  }
});

test.each(["situations", "testing"])("the code of docs/%s.md prints what its comments say", (page) => {
  const [code] = blocks(page, "js");
  save("guide.mjs", code);
  const { stdout, stderr } = node(["guide.mjs"]);
  expect(stdout.trim().split("\n"), stderr).toEqual(code.match(/(?<=\/\/ prints ).*/g));
});

test("the guides' situation loads, and their expectations hold", () => {
  expect(readSituationFile(parseYaml(blocks("situations", "yaml").join(""))).game.tags).toEqual(["potion", "heal"]);
  const situation = { ...parseYaml(read("situation.yaml")).data, ...parseYaml(blocks("testing", "yaml")[0]).data };
  expect(testSituation(parseYaml(read("brain.yaml")), situation).map(({ passed }) => passed)).toEqual([
    true,
    true,
    true,
  ]);
});

test("the code of docs/lab.md runs", () => {
  save("lab.mjs", blocks("lab", "ts")[0]);
  const { interval, rules } = JSON.parse(node(["lab.mjs"]).stdout);
  expect(interval[0]).toBeGreaterThan(0.5);
  expect(rules.some(({ chosen }) => chosen > 0)).toBe(true);
});

test("init points to the project's own schema", () => {
  const [, path] = /^# yaml-language-server: \$schema=(\.\/.*)/.exec(read("brain.yaml"));
  expect(JSON.parse(read(path)).title).toBe("Turnwise brain");
});
