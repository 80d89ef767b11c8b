import { expect, test } from "vitest";
import { withSettings } from "../play/settings.js";
import { BOSS_BRAIN, boss } from "./boss.fixture.js";
import { arena, balance, playJob } from "./index.js";

const lair = (bossHp) => ({ name: `${bossHp}`, game: withSettings(boss, { bossHp }) });
const withPlay = (name, play) => ({ name, game: { ...boss, play: { ...boss.play, ...play } } });

test("gives the win rate, the length, what was left and who fell", async () => {
  const scripted = withPlay("scripted", {
    apply(state) {
      const [ann, bob, , ogre] = state.fighters;
      [ann.hp, bob.hp, ogre.hp] = [ann.hp - 25, bob.hp - 5, ogre.hp - 50];
      state.round++;
    },
  });
  const [{ side, results }] = (await balance([scripted], { battles: 10 })).encounters;
  expect(side).toBe("heroes");
  expect(results).toMatchObject([{ winRate: 1, rounds: 3, left: { hp: 0.583 }, fell: [{ unit: "ann", share: 1 }] }]);
});

test("finds the lowest level that meets the target, outside the values shown too", async () => {
  const { encounters } = await balance([lair(300), lair(800), lair(2000)], {
    across: "level",
    values: [2, 8],
    target: 0.7,
    battles: 200,
  });
  for (const [index, bossHp] of [300, 800].entries()) {
    const level = encounters[index].target.value;
    const winsAt = async (level) =>
      (await arena(withSettings(boss, { bossHp, level }), "stock", "stock", { side: "heroes", battles: 200 })).wins;
    expect([(await winsAt(level - 1)) >= 140, (await winsAt(level)) >= 140]).toEqual([false, true]);
  }
  expect([encounters[1].target.value > 8, encounters[2].target]).toEqual([true, null]);
});

test("points out spikes, walkovers and stalls, and goes on past an encounter that fails", async () => {
  const endless = withPlay("endless", { outcome: () => undefined, mostSteps: 3 });
  const broken = withPlay("broken", { apply: () => [].no.such });
  const { encounters } = await balance([broken, endless, lair(800), lair(150), lair(800), lair(50)], {
    across: "level",
    values: [10],
    battles: 40,
  });
  expect(encounters.map(({ results, failure }) => (failure ? "failed" : results[0].flags.join()))).toEqual([
    "failed",
    "stall",
    "",
    "",
    "spike",
    "walkover",
  ]);
});

test("goes across the opponent's difficulties", async () => {
  const text = `${BOSS_BRAIN}difficulty:\n  easy: { pick: softmax, intelligence: 0 }\n  hard: {}\n`;
  const result = await balance(lair(280).game, {
    across: "difficulty",
    battles: 200,
    opponent: { name: "ogre", brain: { text } },
  });
  const [easy, hard] = result.encounters[0].results;
  expect([result.values, easy.interval[0] > hard.interval[1]]).toEqual([["easy", "hard"], true]);
});

test("gives the same result however it is cut into jobs, and across an interruption", async () => {
  const [games, options] = [[lair(250), lair(400)], { across: "level", range: [3, 9], target: 0.5, battles: 30 }];
  const runner = { width: 5, run: async (job) => ({ ...playJob(boss, structuredClone(job)), milliseconds: 40 }) };
  const [stop, journal] = [new AbortController(), []];
  const onProgress = ({ battles }) => battles > 100 && stop.abort();
  expect((await balance(games, { ...options, runner, journal, signal: stop.signal, onProgress })).interrupted).toBe(
    true,
  );
  const resumed = await balance(games, { ...options, runner, journal: JSON.parse(JSON.stringify(journal)) });
  expect(resumed).toEqual(await balance(games, options));
});

test("names the encounter that lacks the setting or the side", async () => {
  await expect(balance([lair(60)], { across: "levl" })).rejects.toThrow(
    '60: unknown setting "levl". Did you mean "level"?',
  );
  await expect(balance([lair(60)], { side: "hero" })).rejects.toThrow('60: unknown side "hero"');
});
