/** The commands on unequal fights, and what a saved run notices of an edit. */
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { BOSS_BRAIN } from "../../lab/boss.fixture.js";
import { makeFolder, raceWith, start } from "./command.fixture.js";

const scenario = (hp, extra = "") => `turnwise: 1
game: rpg
skills: { strike: { kind: attack, power: 20 } }
fighters:
  hero: { hp: 100, skills: [strike] }
  rat: { hp: ${hp}, skills: [strike]${extra} }
parties: { Heroes: { members: [hero] }, Rats: { members: [rat] } }
`;
const folder = makeFolder({
  "boss.ts": `export { default } from ${JSON.stringify(resolve("src/lab/boss.fixture.ts"))};`,
  "boss.yaml": BOSS_BRAIN,
  "throws.ts": raceWith("if (state.round === 2) throw new Error('no')"),
  "art.svg": "<svg/>",
  "tiny.txt": "..\n..\n",
  "rats.yaml": scenario(50),
  "heir.yaml": "extends: rpg\n",
});
const run = (line) => start(folder, `${line}${/^(map|play|replay|fit|test)/.test(line) ? "" : " --threads 1"}`).done;
const read = (file) => readFileSync(join(folder, file), "utf8");
function write(file, text) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text);
}
afterAll(() => rmSync(folder, { recursive: true }));

test("calibrate asks for the side and writes nothing, and then finds the setting", async () => {
  const line = "calibrate boss.ts boss.yaml normal=30% --against moderate --battles 3000";
  const { status, stderr } = await run(line);
  expect([status, existsSync(join(folder, "turnwise-run.json"))]).toEqual([1, false]);
  expect(stderr).toContain("Give --side heroes or --side boss");
  const { stdout } = await run(`${line} --side boss --by bossHp --set level=8 --json --report found.html`);
  const [{ value }] = JSON.parse(stdout).difficulties;
  expect([value > 350 && value < 450, read("boss.yaml")]).toEqual([true, BOSS_BRAIN]);
  expect(read("found.html")).toMatch(/as boss · level = 8.*for boss.yaml.*Nothing was written/s);
});

test("a battle with a side and a setting can be played, and played again", async () => {
  const { stdout } = await run(
    "play rats.yaml random moderate --side Rats --set rat.hp=900 --seed 1 --replay rats.json",
  );
  expect(stdout).toMatch(/Heroes \(moderate\) against Rats \(random\).*a win for Rats/s);
  expect((await run("replay rats.json")).stdout).toContain("The same as recorded");
});

test("balance takes a folder's scenarios in order, and draws their curve", async () => {
  for (const [name, hp] of Object.entries({ "1-rat": 10, "2-ogre": 900, "10-wolf": 40 }))
    write(`act/${name}.yaml`, scenario(hp));
  write("act/brain.yaml", BOSS_BRAIN);
  const { stdout } = await run("balance act --across hero.hp=100,300 --battles 20 --report act.html");
  expect(stdout).toMatch(/1-rat.yaml.*2-ogre.yaml.*10-wolf.yaml.*Spike: 2-ogre.yaml/s);
  expect(read("act.html")).toContain("The difficulty curve");
});

test.each([
  [
    "a fighter's brain file",
    "pet.yaml",
    "rules: [{ do: strike, weight: 1 }]",
    "pets.yaml",
    scenario(9, ", brain: ./pet.yaml"),
  ],
  ["a workspace package", "packages/ai/index.js", "export const n = 1;", "a.ts", 'export { n } from "ai";'],
  ["an installed package", "node_modules/rival/n.js", "exports.n = 1;", "b.ts", 'export { n } from "rival";'],
  ["imported data", "n.json", "[1]", "c.ts", 'export { default as n } from "./n.json";'],
  ["data that it reads", "n.txt", "1", "d.ts", 'import { readFileSync } from "fs"; readFileSync("n.txt");'],
])("a saved run is refused after an edit to %s", async (_, file, text, game, code) => {
  write(file, text);
  write(game, game.endsWith(".ts") ? `${code}\n${raceWith("")}` : code);
  write("node_modules/rival/index.js", 'exports.n = require("./n.js").n;');
  if (file.startsWith("packages"))
    symlinkSync(join(folder, "packages/ai"), join(folder, "node_modules/ai"), "junction");
  const line = `arena ${game} random random --battles 2 --resume ${game}.json`;
  expect([(await run(line)).stderr, (await run(line)).stderr]).toEqual(["", ""]);
  write(file, text.replace("1", "2"));
  expect((await run(line)).stderr).toContain("the game has changed since");
});

test("a saved run is refused for another side or setting", async () => {
  const line = "arena boss.ts random random --battles 2 --resume sides.json";
  await run(line);
  for (const more of ["--side boss", "--set level=2"])
    expect((await run(`${line} ${more}`)).stderr).toContain("other players or options");
});

test("coverage gives no score for no battle, and one line for inherited rules that the game cannot use", async () => {
  expect((await run("coverage throws.ts race.yaml")).stdout).toBe("No battle was finished.\n");
  const { stdout } = await run("coverage rats.yaml heir.yaml --battles 4");
  expect(stdout).toMatch(/^Inherited rules for kinds of action that were never on offer: .*heal/m);
  expect(stdout).not.toContain("Never live");
});

test.each(["map tiny.txt", "play hex --seed 1 --step 1"])("%s replaces its own picture, and no other", async (line) => {
  expect([(await run(`${line} --svg art.svg`)).status, read("art.svg")]).toEqual([1, "<svg/>"]);
  expect([(await run(`${line} --svg new.svg`)).status, (await run(`${line} --svg new.svg`)).status]).toEqual([0, 0]);
});

test("fit writes what meets a lesson, and names the one that it cannot meet", async () => {
  const lesson = (expectation) => `self: ogre
units: [{ id: ogre, team: a }, { id: ann, team: b, hp: 9, maxHp: 9 }, { id: bob, team: b, hp: 1, maxHp: 9 }]
options: [{ action: strike, target: bob }, { action: strike, target: ann }, { action: taunt }]
expect: [${expectation}]
`;
  write("pupil.yaml", BOSS_BRAIN);
  write("lessons/proud.yaml", lesson("{ always: { target: ann } }"));
  write("lessons/vain.yaml", lesson("{ always: taunt }"));
  const { status, stdout } = await run("fit pupil.yaml lessons");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/meets 1 of 2.*vain.yaml:4:10: always chooses taunt/s)]);
  expect(read("pupil.yaml")).toMatch(/focus: { value: -0.00\d, min/);
  expect((await run("test pupil.yaml lessons/proud.yaml")).status).toBe(0);
});
