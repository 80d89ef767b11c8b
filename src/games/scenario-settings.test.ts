import { Battle, defineGame, randomPlayer, withSettings } from "turnwise";
import { createRpgGame } from "turnwise/games";
import { balance } from "turnwise/lab";
import { loadGame, readSource } from "turnwise/node";
import { expect, it } from "vitest";

const start = (game) => new Battle(game, [randomPlayer(game)], 1).state;
const parts = {
  options: () => [],
  settings: { bossHp: { value: 300, min: 50, max: 2000 }, level: { value: 5, min: 1, max: 99 } },
  play: { start: (_seed, settings) => settings, toMove: () => [], apply() {}, outcome: () => undefined },
};

it("hands a game the values of its settings", () => {
  const game = defineGame(parts);
  expect(start(withSettings(withSettings(game, { level: 7 }), { bossHp: 350 }))).toEqual({ bossHp: 350, level: 7 });
  expect(start(game)).toEqual({ bossHp: 300, level: 5 });
  expect(() => withSettings(game, { bosHp: 1 })).toThrow('Did you mean "bossHp"?');
  expect(() => withSettings(game, { level: 100 })).toThrow("must be from 1 to 99, not 100");
});

it("keeps the methods of a game that is a class instance", () => {
  class Lair {
    #moves = [{ action: "bite" }];
    settings = parts.settings;
    options() {
      return this.#moves;
    }
  }
  expect(withSettings(new Lair(), { level: 2 }).options()).toEqual([{ action: "bite" }]);
});

it("makes a setting of every number in a scenario", async () => {
  const lair = await loadGame("scenarios/rpg-lair.yaml");
  const hpOf = (game, type) => start(game).fighters.find(({ profile }) => profile.type === type).hp;
  const changed = withSettings(withSettings(lair, { "knight.hp": 7 }), { "fighters.goblin.hp": 9 });
  expect([hpOf(changed, "knight"), hpOf(changed, "goblin"), hpOf(lair, "knight")]).toEqual([7, 9, 170]);
  expect(changed.settings["fighters.knight.hp"].value).toBe(7);
  expect(() => withSettings(lair, { hp: 1 })).toThrow("could be any of: fighters.knight.hp");
  expect(() => withSettings(lair, { "knigt.hp": 1 })).toThrow('Did you mean "knight.hp"?');
  expect(() => withSettings(lair, { "knight.hp": -1 })).toThrow(/rpg-lair.yaml:\d+:\d+: .*whole number/);
});

it("plays a fighter's changed numbers just as if they had been in the file", async () => {
  const source = readSource("scenarios/rpg-lair.yaml");
  const data = structuredClone(source.data);
  Object.assign(data.fighters.dragon, { hp: 800, magic: 20 });
  data.parties.Heroes.items.potion = 0;
  const changes = { "dragon.hp": 800, "dragon.magic": 20, "items.potion": 0 };
  const games = [withSettings(createRpgGame({ scenario: source }), changes), createRpgGame({ scenario: data })];
  const [changed, written] = await Promise.all(games.map((game) => balance(game, { battles: 20 })));
  expect(changed).toEqual(written);
});
