/**
 * Files as users have stored them. Every later version must open them whole, so never edit one to pass this test.
 * A new format version gets a folder of its own beside fixtures/1/.
 */
import { readFileSync } from "node:fs";
import { checkBrain, createAgent, loadBrain, recordSituation, whyNot } from "turnwise";
import { createCoverGame, createRpgGame } from "turnwise/games";
import { openSituation, readReplay, testSituation, verifyReplay } from "turnwise/lab";
import { readSource } from "turnwise/node";
import { expect, it } from "vitest";
import { brawl } from "./brawl.js";

const locate = (name) => new URL(`fixtures/1/${name}`, import.meta.url);
const open = (name) => readSource(locate(name));
const openJson = (name) => JSON.parse(readFileSync(locate(name), "utf8"));
const brain = open("brain.yaml");

it("opens a brain, with its overlays and the keys that translators know its lines by", () => {
  expect(checkBrain(brain, brawl)).toEqual([]);
  const loaded = loadBrain(brawl, brain);
  expect(loaded).toMatchObject({ name: "brawler", difficulties: ["easy", "scripted"], personalities: ["timid"] });
  expect(loaded.outline()).toMatchObject({
    rules: [{ name: "rage" }, { name: "attack" }, { name: "patch up" }],
    switchedOff: [{ name: "sulk" }],
    params: { caution: { value: 0.5, min: 0, max: 2 }, spite: { value: 2 } },
    defines: ["health", "shelter"],
    lines: { "rage.cry": "Enough, {target.name}!" },
  });
  expect(loaded.outline({ difficulty: "scripted" }).lines).toMatchObject({ "hyah-18334b2": "Hyah!" });
});

it("opens brains of format 2, merged with what they extend", () => {
  const [veteran, heir] = [open("../2/brain.yaml"), open("../2/heir.yaml")];
  expect([veteran, heir].flatMap((source) => checkBrain(source, brawl))).toEqual([]);
  const rules = (source, setting) =>
    loadBrain(brawl, source)
      .outline(setting)
      .rules.map(({ name }) => name);
  const loaded = loadBrain(brawl, veteran);
  expect(loaded).toMatchObject({ difficulties: ["scripted", "hard", "blind"], personalities: ["meek"] });
  expect(loaded.outline().memory).toEqual(expect.arrayContaining(["phase", "grudge", "patience"]));
  expect(loaded.outline({ difficulty: "blind" }).memory).not.toContain("patience");
  expect(rules(veteran, { difficulty: "scripted", personality: "meek" })).toEqual(["jab", "smash", "breathe"]);
  expect(rules(heir, { difficulty: "hard", personality: "meek" })).toEqual(["rage", "patch up", "finish"]);
  expect(rules(heir, { difficulty: "scripted" })).toEqual(["rage", "attack", "patch up"]);
  expect(loadBrain(brawl, heir).outline({ difficulty: "hard" }).params.spite.value).toBe(4);
});

it("opens a situation, with the same scores and chances", () => {
  const source = open("situation.yaml");
  const { agent, data } = openSituation(brain, source);
  expect(data).toEqual(source.data);
  const [near, far, mend] = [2.5 * (4 / 8) ** 2 * 0.5 ** 2, 2.5 * (3 / 8) ** 2, (0.8 * (3 * 0.5 + 1)) / 4];
  const attacks = 1 / (1 + Math.exp(1.4 * (mend - far)));
  const row = (option, score, chance) => ({
    option,
    score: expect.closeTo(score, 12),
    probability: expect.closeTo(chance, 12),
  });
  expect(agent.explain(data, data.self).options).toMatchObject([
    row(0, near, (attacks * near) / (near + far)),
    row(1, far, (attacks * far) / (near + far)),
    row(3, mend, 1 - attacks),
  ]);
  expect(testSituation(brain, source).map(({ passed }) => passed)).toEqual([true, true, true]);
});

it("opens an RPG scenario", () => {
  const { scenario, fighters, parties } = createRpgGame({ scenario: open("scenario-rpg.yaml") }).play.start(1);
  expect(scenario).toMatchObject({ name: "The crypt", rounds: 30, variance: 0.1, progress: 0.5 });
  expect(scenario.skills).toMatchObject([
    { id: "strike", power: 20, accuracy: 0.9, statusChance: 0.3, status: { hpEachTurn: -0.1 }, tags: ["melee"] },
    { id: "blaze", name: "Blaze", isMagic: true, isArea: true, element: "fire", cost: 6, weight: 2 },
    { id: "gather", reach: "self", status: { attack: 1.5, defense: 0.8, magic: 1.2, speed: 1.1, silences: true } },
    { id: "unleash", needs: "focus" },
    { id: "lull", kind: "inflict", status: { turns: 2, stuns: true, endsWhenHit: true } },
    { id: "potion", kind: "heal", power: 40 },
    { id: "remedy", cures: ["poison", "sleep"] },
  ]);
  const ghoul = { team: "Undead", hp: 60, profile: { actionsPerTurn: 2, weak: ["fire"], immune: ["poison"] } };
  expect(fighters).toMatchObject([
    { id: "Zoë", hp: 90, mp: 30, attack: 8, defense: 9, magic: 15, speed: 12, profile: { resists: ["ice"] } },
    ghoul,
    ghoul,
  ]);
  expect(parties[0]).toMatchObject({ name: "Heroes", stock: [2, 1] });
});

it("opens a tactics scenario", () => {
  const game = createCoverGame({ scenario: open("scenario-cover.yaml") });
  const state = game.play.start(1);
  const { grid, terrain } = game.picture(state);
  expect(grid).toMatchObject({ shape: "square-8", width: 6, height: 3 });
  expect([2, 7, 10, 15].map((cell) => terrain[cell])).toEqual(["crate", "wall", "crate", "wall"]);
  const stats = { hp: 7, maxHp: 11, movement: 3, range: 6, idealRange: 2, sight: 8, grenades: 2, medkits: 1 };
  expect(state.units).toMatchObject([
    { id: "Zoë", team: "red", cell: 0, ...stats },
    { id: "Grub", team: "blue", cell: 17, kind: "marksman" },
  ]);
  expect(game.play.view, "the fog").toBeDefined();
});

it("opens a replay, and plays it again", () => {
  const replay = open("replay.json");
  expect(readReplay(replay)).toEqual(openJson("replay.json"));
  expect(verifyReplay(brawl, replay)).toBeUndefined();
  expect(verifyReplay(brawl, { ...openJson("replay.json"), seed: 12 })).toMatchObject({ cause: "game" });
});

it("plays a tactics replay again, although the kit now judges danger otherwise", () => {
  const game = createCoverGame({ scenario: open("scenario-cover.yaml") });
  const replay = openJson("../1-tactics/replay.json");
  expect(replay.start["world.incomingHere"]).toBeDefined();
  expect(verifyReplay(game, replay)).toBeUndefined();
  expect(verifyReplay(game, { ...replay, start: { "Zoë.hp": 1 } })).toMatchObject({ cause: "game" });
});

it("opens an agent's save, and decides on what it remembers", () => {
  const saved = openJson("agent.json");
  const agent = createAgent(brawl, brain, { saved });
  expect(agent.save()).toEqual(saved);
  const state = brawl.play.start(7);
  const snag = state.brawlers[3];
  expect(recordSituation(agent, state, snag)).toMatchObject({
    difficulty: "scripted",
    personality: "timid",
    memory: { grudge: "小夜", lastAttacker: "Zoë", lastAttackedWith: "smash", lastAction: "rest" },
    cooldowns: { smash: 1 },
    uses: { smash: 1 },
    cycle: { 0: "smash" },
  });
  expect(whyNot(agent.explain(state, snag), { rule: "smash" }).join()).toMatch(/cool/);
});
