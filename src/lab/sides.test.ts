import { describe, expect, test } from "vitest";
import { createRpgGame } from "../games/index.js";
import { withSettings } from "../play/settings.js";
import { BOSS_BRAIN, boss } from "./boss.fixture.js";
import { arena, calibrate, coverage, playJob, recordReplay, roundRobin, tune, verifyReplay } from "./index.js";

const ogre = { name: "ogre", brain: { text: BOSS_BRAIN } };
const tough = withSettings(boss, { bossHp: 260 });
/** Like a thread, it has a game of its own, which no setting has been given to. */
const runner = { width: 2, run: async (job) => playJob(boss, structuredClone(job)) };

describe("sides", () => {
  test("a player stays on its side, or else gets a score for each", async () => {
    const fixed = await arena(withSettings(boss, { bossHp: 50 }), ogre, "stock", { side: "boss", battles: 100 });
    expect(fixed).toMatchObject({ side: "boss", wins: 0, sides: [] });
    expect(fixed.interval[1]).toBeCloseTo(0.037, 3);
    const swapped = await arena(withSettings(boss, { bossHp: 50 }), ogre, "stock", { battles: 100 });
    expect(swapped.sides.map(({ team, wins, battles }) => [team, wins, battles])).toEqual([
      ["heroes", 50, 50],
      ["boss", 0, 50],
    ]);
    await expect(arena(boss, ogre, "stock", { side: "Boss" })).rejects.toThrow(
      'unknown side "Boss". Did you mean "boss"?',
    );
  });

  test("sides are told by name where the game lists its units in a new order each battle", async () => {
    const start = (seed, settings) => {
      const state = boss.play.start(seed, settings);
      if (seed % 2) state.fighters.reverse();
      return state;
    };
    const shuffled = { ...boss, play: { ...boss.play, start } };
    const { sides } = await arena(shuffled, "stock", "stock", { battles: 60 });
    expect(Object.fromEntries(sides.map(({ team, wins }) => [team, wins]))).toEqual({ heroes: 30, boss: 0 });
    expect((await coverage(shuffled, ogre, { side: "heroes", battles: 30 })).wins).toBe(30);
  });

  test("a team that is an object goes by its id", async () => {
    const outcome = (state) => boss.play.outcome(state) && { winner: { id: boss.play.outcome(state).winner } };
    const facts = { unit: { ...boss.facts.unit, team: ({ team }) => ({ id: team }) } };
    const game = withSettings({ ...boss, facts, play: { ...boss.play, outcome } }, { bossHp: 50 });
    expect((await arena(game, "stock", "stock", { side: "heroes", battles: 4 })).wins).toBe(4);
  });

  test("in a round robin, the first player keeps its side against each of the others", async () => {
    const { matches } = await roundRobin(boss, ["stock", ogre, "random"], { side: "heroes", battles: 10 });
    expect(matches.map(({ players, wins }) => [...players, wins])).toEqual([
      ["stock", "ogre", 10],
      ["stock", "random", 10],
    ]);
  });

  test.each([
    [boss, "heroes wins"],
    [tough, "heroes starts with 3 units, and boss with 1"],
  ])("tuning and calibration ask for the side, even of a close fight", async (game, reason) => {
    const question = new RegExp(`${reason}.*heroes or boss\\?`);
    await expect(tune(game, ogre, { battles: 100 })).rejects.toThrow(question);
    await expect(calibrate(game, ogre, { targets: { normal: 0.3 }, opponent: "stock" })).rejects.toThrow(question);
    expect((await tune(game, ogre, { battles: 100, swap: true })).after.battles).toBeGreaterThan(0);
  });

  test("tuning on a side gains on that side", async () => {
    const scattered = { name: "scattered", brain: { text: BOSS_BRAIN.replace("value: 1", "value: -0.3") } };
    const result = await tune(tough, scattered, { side: "boss", opponents: ["stock"], battles: 2000, runner });
    expect([result.improved, result.params[0].to > 0]).toEqual([true, true]);
  });
});

describe("calibration by a setting", () => {
  const options = { targets: { normal: 0.3 }, opponent: "stock", side: "boss", battles: 6000, runner };

  test("finds what no dial of the brain can", async () => {
    expect((await calibrate(boss, ogre, { ...options, battles: 1000 })).difficulties[0].status).toBe("out of reach");
    const [found] = (await calibrate(boss, ogre, { ...options, by: "bossHp" })).difficulties;
    expect(found).toMatchObject({ status: "reached", dial: "settings.bossHp", value: Math.round(found.value) });
    const fresh = await arena(withSettings(boss, found.settings), ogre, "stock", {
      side: "boss",
      battles: 4000,
      seed: 9,
    });
    expect(Math.abs(fresh.score - 0.3)).toBeLessThan(0.03);
  });

  test("offers the nearest name, and needs a side", async () => {
    await expect(calibrate(boss, ogre, { ...options, by: "bosHp" })).rejects.toThrow('Did you mean "bossHp"?');
    const equal = { targets: { normal: 0.3 }, opponent: "stock", by: "knight.hp", battles: 10 };
    await expect(calibrate(createRpgGame(), "stock", equal)).rejects.toThrow("Which side does the brain play");
  });
});

test("a replay keeps the settings that it was played with", () => {
  const first = () => ({ decide: (state, unit) => ({ option: boss.options(state, unit)[0] }) });
  const replay = recordReplay(tough, [first], 1);
  expect([replay.settings, verifyReplay(boss, replay)]).toEqual([{ bossHp: 260 }, undefined]);
});

test("a file stands in for the unit's own brain that it is named after, or extends", async () => {
  const idler = { name: "ogre", rules: [{ do: "taunt" }] };
  const game = { ...tough, brainFor: ({ id }) => (id === "ogre" ? idler : undefined) };
  const wins = async (text, parent) =>
    (await arena(game, { name: "new", brain: { text, parent } }, "stock", { side: "boss", battles: 20 })).wins;
  const named = await wins(`name: ogre\n${BOSS_BRAIN}`);
  expect(named).toBeGreaterThan(0);
  expect(await wins("extends: ogre.yaml", { text: `name: ogre\n${BOSS_BRAIN}` })).toBe(named);
  expect(await wins(`name: imp\n${BOSS_BRAIN}`)).toBe(0);
});
