import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { csvLayer, tmx } from "../formats/maps/maps.fixture.js";

const folder = mkdtempSync(join(tmpdir(), "turnwise-map-"));
afterAll(() => rmSync(folder, { recursive: true }));

const guide = readFileSync("docs/maps.md", "utf8");
const block = (language) => guide.split(`\`\`\`${language}\n`)[1].split("```")[0];
const save = (name, text) => writeFileSync(join(folder, name), text);
const node = (...words) =>
  spawnSync(process.execPath, words, { cwd: folder, encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } });
const map = (...words) => node(resolve("dist/cli/main.js"), "map", ...words);
save("ford.txt", block("text"));

test("the guide's code prints what its comments say", () => {
  const modules = { formats: "formats/maps/index.js", grid: "grid/index.js", node: "node/map.js" };
  save(
    "guide.mjs",
    block("js").replace(/turnwise\/(\w+)/g, (_, entry) => pathToFileURL(`dist/${modules[entry]}`).href),
  );
  const { stdout, stderr } = node("guide.mjs");
  expect(stdout.trim().split("\n"), stderr).toEqual(block("js").match(/(?<=\/\/ ).*/g));
});

test("the guide's command draws the map and its path", () => {
  const { stdout } = map(...block("sh").trim().split(" ").slice(2));
  expect(stdout).toContain("6 × 3, hex-odd-r");
  expect(stdout).toMatch(/\* +###/);
  expect(stdout).toContain("takes 7 steps and costs 7");
});

test("--json prints the layers, with a tileset found beside the map", () => {
  save("set.tsx", '<tileset><tile id="1" type="wall"/></tileset>');
  save("a.tmx", tmx({}, `<tileset firstgid="1" source="set.tsx"/>${csvLayer("a", [1, 0x80000002, 1, 1, 1, 0])}`));
  expect(
    JSON.parse(map("a.tmx", "--json", "--from", "0,0", "--to", "2,0", "--range", "1", "--view", "0").stdout),
  ).toMatchObject({
    shape: "square-4",
    width: 3,
    height: 2,
    layers: [{ name: "a", tiles: [1, 2, 1, 1, 1, 0] }],
    path: null,
    range: [
      { x: 0, y: 0, cost: 0 },
      { x: 0, y: 1, cost: 1 },
    ],
    view: [{ x: 0, y: 0 }],
  });
});

test("a large map is drawn around --from, and whole in SVG", () => {
  save("wide.txt", `${".".repeat(299)}#`);
  const asked = ["wide.txt", "--from", "298,0", "--to", "0,0"];
  expect(map(...asked).stdout).toMatch(/\* +A +###\n[\s\S]*from 172,0 to 299,0/);
  expect(map(...asked, "--svg", "wide.svg").stdout).toContain("costs 298");
  expect(readFileSync(join(folder, "wide.svg"), "utf8")).toContain(">B</text>");
});

test("a layer's name cannot drive the terminal", () => {
  save("loud.tmx", tmx({}, csvLayer("\u009b2J", [1, 1, 1, 1, 1, 1])));
  expect(map("loud.tmx").stdout).toContain("Layers: \\u009b2J");
});

test.each([
  [["gone.tmx"], /gone\.tmx.*no such file/],
  [["ford.txt", "--from", "6,0"], /6,0 is off the map/],
  [["ford.txt", "--view"], /need --from/],
  [["ford.txt", "--svg", "./ford.txt"], /ends in \.svg/],
  [["ford.txt", "--svg", "other.txt"], /ends in \.svg/],
])("%j fails with a message", (words, message) => {
  expect(map(...words)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
});
