/** What a mapping may say beyond damage and healing. */
import { describe, expect, test } from "vitest";
import { createAgent, recordSituation } from "../index.js";
import { defineRpg, rpgBrain } from "./index.js";
import { battle, chances, expectRising, mapping } from "./party.fixture.js";

const attack = (id, power, own) => ({ id, kind: "attack", power, ...own });
const on = defineRpg({
  ...mapping,
  potency: (_user, _skill, target, _state, status) => target[status] ?? 1,
  strikes: (_user, skill) => skill.strikes ?? 1,
  variance: (_user, skill) => skill.variance ?? 0,
  drain: (_user, skill) => skill.drain ?? 0,
  reflection: (_user, skill, target) => (skill.element ? (target.mirror ?? 0) : 0),
  counter: (_user, skill, target) => (skill.element ? undefined : target.riposte),
  counterChance: (_user, _skill, target) => target.alertness ?? 1,
  summons: (_user, skill) => skill.helpers,
  statusEffect: (status, _bearer, state) => state.effects?.[status],
});
const odds = (state) => chances(state, { on });
const factsOf = (state) => recordSituation(createAgent(on, rpgBrain), state, state.fighters[0]).options;

test("the chance to kill is exact, over several blows and over a spread", () => {
  const skills = [attack("flurry", 10, { strikes: 3, accuracy: 0.5 }), attack("swing", 16, { variance: 0.5 })];
  const [flurry, swing] = factsOf(battle(skills, [{}], [{ hp: 20 }]));
  expect(flurry.killChance).toBeCloseTo(0.5, 12);
  expect(swing.killChance).toBeCloseTo(0.25, 12);
});

test("a drain counts while its user is hurt, and recoil counts against", () => {
  const at = (hp, drain) => odds(battle(["hit", attack("bite", 20, { drain })], [{ hp }])).bite;
  expect(at(100, 1)).toBeCloseTo(0.5, 9);
  expect(at(40, 1)).toBeGreaterThan(0.9);
  expect(at(100, -0.5)).toBeLessThan(0.1);
});

test("a spell is not cast at a mirror, nor a curse", () => {
  const curse = { id: "curse", kind: "inflict", status: "poison", element: "dark" };
  const found = odds(battle(["fire", curse], [{}], [{ mirror: 1, hp: 5 }, {}]));
  expect(Object.keys(found).filter((key) => key.includes(" "))).toEqual(["fire f1", "curse f1"]);
});

describe("a counter", () => {
  const riposte = attack("riposte", 40);

  test("turns an attack to another foe or another skill, unless the blow kills first", () => {
    expect(odds(battle(["hit"], [{}], [{ riposte, hp: 60 }, {}]))["hit f1"]).toBeGreaterThan(0.99);
    expect(odds(battle(["hit", "fire"], [{}], [{ riposte }])).fire).toBeGreaterThan(0.99);
    expect(factsOf(battle(["hit"], [{}], [{ riposte, hp: 20 }]))[0].loss).toBe(0);
  });

  test("comes only if the target stands", () => {
    const wild = attack("wild", 20, { accuracy: 0.75 });
    const [facts] = factsOf(battle([wild], [{ hp: 30 }], [{ riposte, hp: 20, alertness: 0.5 }]));
    expect(facts.friendDeathChance).toBeCloseTo(0.125, 12);
  });

  test("does not stop a fighter who has nothing better", () => {
    expect(odds(battle(["hit", "defend"], [{}], [{ riposte }])).hit).toBe(1);
  });
});

describe("a status that the game describes", () => {
  const hex = { id: "hex", kind: "inflict", status: "hexed" };
  const gainOf = (hexed, foe = {}) => factsOf(battle([hex, "hit"], [{}], [foe], { effects: { hexed } }))[0].gain;

  test("is worth more the longer it lasts, the more it drains and the more it takes away", () => {
    expectRising([1, 2, 3].map((turns) => gainOf({ turns, stops: true })));
    expectRising([-1, -5, -10].map((hpEachTurn) => gainOf({ turns: 3, hpEachTurn })));
    expectRising([{ dealt: 0.8 }, { dealt: 0.8, taken: 1.2 }, { stops: true }].map((its) => gainOf(its)));
    expectRising([true, 0.5, false].map((endsWhenHit) => gainOf({ turns: 2, stops: true, endsWhenHit })));
  });

  test("may not have a misspelt key", () => {
    expect(() => odds(battle(["slow"], [{}], [{}], { effects: { slowed: { turn: 2 } } }))).toThrow(
      'Did you mean "turns"?',
    );
  });

  test("silence is for the mage", () => {
    const silence = { stops: ({ element }) => element !== undefined };
    expect(gainOf(silence, { skills: [attack("axe", 20)] })).toBe(0);
    expect(gainOf(silence, { skills: [attack("staff", 2), attack("bolt", 20, { element: "air" })] })).toBeGreaterThan(
      0,
    );
  });

  test("a sleeping foe can wait, and is not woken", () => {
    const foes = [{ statuses: ["sleep"] }, {}];
    const at = (endsWhenHit) =>
      odds(battle(["hit"], [{}], foes, { effects: { sleep: { turns: 3, stops: true, endsWhenHit } } }))["hit f0"] ?? 0;
    expectRising([at(true), at(false), 0.1]);
  });

  test("the last foe is not put to sleep only to be woken, nor left asleep", () => {
    const effects = { hexed: { turns: 3, stops: true, endsWhenHit: true } };
    expect(odds(battle([hex, "hit"], [{}], [{}], { effects })).hit).toBe(1);
    expect(factsOf(battle(["hit"], [{}], [{ statuses: ["hexed"] }], { effects }))[0].loss).toBe(0);
  });

  test("the worse ailment is cured first, and a blessing never", () => {
    const cure = { id: "wash", kind: "cure", cures: ["itch", "stone", "might"] };
    const effects = { itch: { hpEachTurn: -1 }, stone: { stops: true }, might: { dealt: 2 } };
    const party = [{ statuses: ["might"] }, { statuses: ["itch"] }, { statuses: ["stone"] }];
    const found = odds(battle([cure, attack("poke", 1)], party, [{}], { effects }));
    expect(found["wash a2"]).toBeGreaterThan(0.9);
    expect(found["wash a0"]).toBeUndefined();
  });

  test("each of a skill's statuses counts", () => {
    const breath = { id: "breath", kind: "inflict", status: ["blind", "poison"] };
    const gains = factsOf(battle([breath], [{}], [{ blind: 0, poison: 0 }, { statuses: ["blind"] }, {}]));
    expectRising(gains.map(({ gain }) => gain));
  });
});

test("a summons is worth what its helpers can do, and more to a side in need", () => {
  const gainOf = (power, hp, count = 1) => {
    const helper = { id: "imp", team: "a", hp: 50, mp: 0, statuses: [], skills: [attack("claw", power)] };
    const call = { id: "call", kind: "special", helpers: Array(count).fill(helper) };
    return factsOf(battle([call, "hit"], [{ hp }]))[0].gain;
  };
  expectRising([gainOf(20, 100, 0), gainOf(2, 100), gainOf(20, 100), gainOf(20, 10), gainOf(20, 10, 2)]);
});

test.each([
  ["strikes", 1.5],
  ["variance", 20],
  ["reflection", 50],
  ["drain", undefined],
  ["worth", -1],
])("%s may not be %s", (name, value) => {
  const faulty = defineRpg({ ...mapping, [name]: () => value });
  expect(() => chances(battle(["hit"]), { on: faulty })).toThrow(`"${name}" must return`);
});
