/** Moves that players call silly. Each scene is tried with several sets of numbers, on Moderate and on Hard. */
import { describe, expect, test } from "vitest";
import { createAgent } from "../index.js";
import { defineRpg, rpgBrain } from "./index.js";
import { battle, chances, game, mapping } from "./party.fixture.js";

const attack = (id, power, own) => ({ id, kind: "attack", power, ...own });
const armed = (power, own) => ({ skills: [attack("blow", power)], ...own });
const withUndead = defineRpg({ ...mapping, healing: (_user, { power }, { isUndead }) => (isUndead ? -power : power) });

describe.each(["moderate", "hard"])("on %s", (difficulty) => {
  const odds = (state, on = game) => chances(state, { difficulty, on });

  test.each([5, 50, 200])("it wins the battle rather than heal, against blows of %i", (blow) => {
    const state = battle(["hit", { id: "regrow", kind: "heal", power: 100 }], [{ hp: 5 }], [armed(blow, { hp: 1 })]);
    expect(odds(state).hit).toBeGreaterThan(0.99);
  });

  test("it fells a vital foe rather than a dangerous one, and heals a vital friend first", () => {
    const on = defineRpg({ ...mapping, isVital: ({ isKing }) => isKing });
    const foes = [armed(60, { hp: 5 }), armed(1, { hp: 5, isKing: true })];
    expect(odds(battle(["hit"], [{}], foes), on)["hit f1"]).toBeGreaterThan(0.99);
    const party = [{}, { hp: 10 }, { hp: 15, isKing: true }];
    expect(odds(battle(["mend"], party, [armed(20)]), on)["mend a2"]).toBeGreaterThan(0.99);
  });

  test("the last one standing heals rather than take a long shot", () => {
    const skills = [attack("fling", 20, { accuracy: 0.1 }), "elixir"];
    expect(odds(battle(skills, [{ hp: 5 }], [armed(20, { hp: 10 })])).elixir).toBeGreaterThan(0.9);
  });

  test.each([
    [1, 10, 60],
    [1, 2, 60],
    [5, 10, 5],
    [5, 5, 12],
  ])("a rat with %i HP gets a free jab, not a spell of %i MP and %i damage", (hp, cost, power) => {
    const state = battle([attack("jab", 5), attack("nova", power, { cost })], [{}], [armed(3, { hp }), armed(20)]);
    expect(odds(state)["nova f0"] ?? 0).toBeLessThan(0.1);
    expect(odds(state)["jab f0"]).toBeGreaterThan(9 * (odds(state)["nova f0"] ?? 0));
  });

  test("it spends all its MP where only that kills", () => {
    const state = battle([attack("jab", 5), attack("nova", 60, { cost: 10 })], [{}], [{ hp: 30 }, {}]);
    expect(odds(state)["nova f0"]).toBeGreaterThan(0.9);
  });

  test.each([
    [1, 100, 100],
    [1, 30, 100],
    [10, 30, 25],
  ])("of foes that hit for %i and %i, it kills the second, at %i HP", (weak, strong, hp) => {
    const state = battle(["hit"], [{ hp }], [armed(weak, { hp: 5 }), armed(strong, { hp: 20 })]);
    expect(odds(state)["hit f1"]).toBeGreaterThan(0.9);
  });

  test("a healer counts for more than a page, and a game may say otherwise", () => {
    const healer = { hp: 5, skills: [{ id: "mend", kind: "heal", power: 40 }] };
    const state = battle(["hit"], [{}], [armed(2, { hp: 5 }), healer]);
    expect(odds(state)["hit f1"]).toBeGreaterThan(0.9);
    const on = defineRpg({ ...mapping, worth: ({ id }) => (id === "f0" ? 500 : 100) });
    expect(odds(state, on)["hit f0"]).toBeGreaterThan(0.9);
  });

  test.each([100, 30, 29])("an area heal never kills an undead friend, who has %i HP", (hp) => {
    const wave = { id: "wave", kind: "heal", power: Math.max(hp, 40), isArea: true };
    const state = battle([wave], [{ hp: 5 }, { hp, isUndead: true, skills: [] }]);
    expect(odds(state, withUndead)).toEqual({});
  });

  test("a heal is turned on an undead foe, where the game allows it", () => {
    const skills = [attack("jab", 5), { id: "holy", kind: "heal", power: 40, reach: "foe" }];
    expect(odds(battle(skills, [{}], [{ hp: 50 }, { isUndead: true }]), withUndead)["holy f1"]).toBeGreaterThan(0.9);
  });

  test("a quake that hits both sides is used only where the foes come off worse", () => {
    const quake = attack("quake", 25, { reach: "all" });
    const at = (us, them) => odds(battle([quake], us, them)).quake;
    expect(at([{ hp: 20 }, { hp: 20 }], [{}])).toBeUndefined();
    expect(at([{ hp: 20 }], [{ hp: 20 }])).toBeUndefined();
    expect(at([{}, { hp: 20 }], [{}, {}, {}])).toBeUndefined();
    expect(at([{}, {}], [{ hp: 20 }, { hp: 20 }, {}])).toBe(1);
  });

  test("it is as sharp against a foe with 100,000 HP as against one with 100", () => {
    const at = (hp) => odds(battle(["hit", attack("poke", 15)], [{}], [{ hp }])).hit;
    expect(at(100_000)).toBeCloseTo(at(100), 9);
  });

  test("a summoner calls for help no less when it needs it", () => {
    const scoreAt = (hp) => {
      const state = battle(["hit", "mend", "dance"], [{ hp }]);
      const { options } = createAgent(game, rpgBrain, { difficulty }).explain(state, state.fighters[0]);
      return options.find(({ action }) => action === "dance").score;
    };
    expect(scoreAt(5)).toBeGreaterThan(scoreAt(100));
    expect(odds(battle(["hit", "dance"], [{}], [{ hp: 20 }, {}])).dance).toBeLessThan(0.01);
  });
});

test("a special that nothing describes is still used", () => {
  expect(chances(battle(["hit", "dance"])).dance).toBeGreaterThan(0.25);
});

test("easy stays careless", () => {
  const easy = (state) => chances(state, { difficulty: "easy" });
  const foes = [armed(1, { hp: 5 }), armed(100, { hp: 5 })];
  expect(easy(battle(["hit"], [{}], foes))["hit f0"]).toBeCloseTo(0.5, 9);
  expect(easy(battle(["hit", "fire"], [{}], foes)).fire).toBeCloseTo(0.5, 9);
});
