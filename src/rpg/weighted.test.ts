import { describe, expect, test } from "vitest";
import { createAgent, loadBrain } from "../index.js";
import { rpgBrain, rpgBrains } from "./index.js";
import { battle, chances, expectRising, game, SKILLS } from "./party.fixture.js";

describe("damage", () => {
  test("a weakness is favoured, a resistance avoided and an immunity ruled out", () => {
    const odds = chances(battle(["hit", "fire", "ice"], [{}], [{ fire: 2, ice: 0.5 }]));
    // A spell takes 4 of 10 MP, and so costs a tenth of what it brings. Scores run from 0.3 to 3, at intelligence 6.
    const [hit, fire, ice] = [20, 36, 9].map((net) => Math.exp(6 * (0.3 + (2.7 * net) / 36)));
    expect(odds.fire).toBeCloseTo(fire / (hit + fire + ice), 12);
    expectRising([odds.ice, odds.hit, odds.fire]);
    expect(chances(battle(["hit", "fire"], [{}], [{ fire: 0 }])).fire).toBeUndefined();
  });

  test("it counts current HP and the chance to hit, but not overkill", () => {
    const odds = chances(battle(["hit"], [{}], [{}, { hp: 40 }, { hp: 20 }, { hp: 1 }]));
    expectRising([odds["hit f0"], odds["hit f1"], odds["hit f2"]]);
    expect(odds["hit f3"]).toBeCloseTo(odds["hit f2"], 12);
    const wild = { id: "wild", kind: "attack", power: 40, accuracy: 0.5 };
    expect(chances(battle(["hit", wild])).wild).toBeCloseTo(0.5, 12);
  });

  test("an all-target attack gains with each foe, and loses by one that absorbs it", () => {
    expectRising([1, 2, 3, 4].map((foes) => chances(battle(["hit", "quake"], [{}], Array(foes).fill({}))).quake));
    const blaze = { id: "blaze", ...SKILLS.quake, element: "fire" };
    expect(chances(battle(["hit", blaze], [{}], [{}, { fire: -1, hp: 50 }])).blaze).toBeUndefined();
  });

  test("a status on an attack counts while the target lacks it", () => {
    expect(chances(battle(["hit", "sting"])).sting).toBeGreaterThan(0.9);
    expect(chances(battle(["hit", "sting"], [{}], [{ statuses: ["poison"] }])).sting).toBeCloseTo(0.5, 12);
  });
});

describe("healing", () => {
  test("it is ruled out when nobody is hurt, and rises as HP falls", () => {
    const at = (hp) => chances(battle(["hit", "mend"], [{}, { hp }])).mend;
    expect(at(100)).toBeUndefined();
    expectRising([99, 90, 75, 60, 45, 30, 15, 1].map(at));
    expect(at(90)).toBeLessThan(0.2);
    expect(at(15)).toBeGreaterThan(0.95);
  });

  test("a potion is preferred for a small wound, and an elixir for a grave one", () => {
    const at = (hp) => chances(battle(["potion", "elixir"], [{ hp }]));
    expect(at(75).potion).toBeGreaterThan(0.7);
    expect(at(10).elixir).toBeGreaterThan(0.7);
  });

  test("a group heal is preferred only when several are hurt", () => {
    const at = (...hps) => {
      const party = hps.map((hp) => ({ hp }));
      return chances(battle(["mend", "prayer"], party)).prayer;
    };
    expect(at(50, 100, 100)).toBeLessThan(0.2);
    expect(at(50, 50, 50)).toBeGreaterThan(0.7);
  });

  test.each(["raise", "feather"])("%s is ruled out when nobody is down, and rises with the fallen share", (skill) => {
    const at = (down) => {
      const party = Array.from({ length: 8 }, (_, index) => ({ hp: index >= 8 - down ? 0 : 100 }));
      return chances(battle(["hit", skill], party, [{ hp: 50 }, { hp: 0 }]))[skill];
    };
    expect(at(0)).toBeUndefined();
    expectRising([1, 2, 3].map(at));
  });
});

describe("other moves", () => {
  test("statuses go only to those who lack them and are not immune", () => {
    const them = [{ statuses: ["slowed"] }, { poison: 0 }];
    const odds = chances(battle(["haste", "slow", "venom"], [{ statuses: ["quick"] }, {}], them));
    expect(Object.keys(odds).filter((key) => key.includes(" "))).toEqual(["haste a1", "slow f1", "venom f0"]);
  });

  test.each(["purify", "antidote"])("%s goes only to an ally with a status that it cures", (cure) => {
    const party = [{ statuses: ["slowed"] }, { statuses: new Set(["poison"]) }];
    expect(Object.keys(chances(battle([cure], party, [{ statuses: ["poison"] }])))).toEqual([cure, `${cure} a1`]);
  });

  test("guarding rises with danger, but the last one standing fights on", () => {
    expectRising([90, 50, 10].map((hp) => chances(battle(["hit", "defend"], [{ hp }, {}])).defend));
    expect(chances(battle(["hit", "defend"], [{ hp: 10 }])).defend).toBeUndefined();
  });

  test("with nothing useful to do, it guards", () => {
    expect(chances(battle(["fire", "mend", "defend"], [{}], [{ fire: 0 }])).defend).toBe(1);
  });

  test("a fuller bag does not make items likelier", () => {
    const [one, two] = [["potion"], ["potion", "tonic"]].map((bag) => chances(battle(["hit", ...bag], [{ hp: 60 }])));
    expect(two.hit).toBeCloseTo(one.hit, 12);
    expect(two.tonic).toBeCloseTo(one.potion / 2, 12);
  });

  test("what cannot be paid for is never chosen", () => {
    const at = (mp) => chances(battle(["hit", "fire"], [{ mp }], [{ fire: 4 }])).fire;
    expect(at(3)).toBeUndefined();
    expect(at(4)).toBeGreaterThan(0.99);
  });

  test("one action can be weighted, in the brain or on the skill", () => {
    const byBrain = chances(battle(["hit", "fire"]), { brain: { extends: "rpg", strategy: { fire: 1.3 } } });
    const bySkill = chances(battle(["hit", { id: "fire", ...SKILLS.fire, weight: 1.3 }]));
    expect(byBrain.fire).toBeGreaterThan(0.75);
    expect(bySkill.fire).toBeCloseTo(byBrain.fire, 12);
  });
});

const party = [{ hp: 55 }, { hp: 70, statuses: ["poison"] }, { hp: 0 }];

describe("personalities", () => {
  const state = battle(["hit", "mend", "defend", "haste"], party, [{ hp: 70 }]);
  const names = ["balanced", "aggressive", "defensive", "healer"];
  const mixes = Object.fromEntries(names.map((personality) => [personality, chances(state, { personality })]));

  test("balanced is the brain as it is", () => expect(mixes.balanced).toEqual(chances(state)));

  test.each([
    ["aggressive", "hit"],
    ["defensive", "defend"],
    ["defensive", "haste"],
    ["healer", "mend"],
  ])("%s uses %s more than any other does", (personality, action) => {
    const oddsOf = (name) => mixes[name][action] / (1 - mixes[name][action]);
    const others = names.filter((name) => name !== personality).map(oddsOf);
    expect(oddsOf(personality)).toBeGreaterThan(2 * Math.max(...others));
  });
});

describe("intelligence", () => {
  test("near 0 it is a fair draw among the valid actions, however many targets each has", () => {
    const valid = ["hit", "quake", "mend", "raise", "haste", "slow", "venom", "purify", "defend", "dance", "potion"];
    const state = battle([...valid, "fire"], [{ ...party[0], mp: 0 }, ...party.slice(1)], [{}, { hp: 5 }, {}]);
    const odds = chances(state, { brain: { extends: "rpg", intelligence: 1e-6 } });
    for (const action of valid) expect(odds[action], action).toBeCloseTo(1 / valid.length, 5);
  });

  const sharpness = (self, world, difficulty = "easy") =>
    chances(battle(["hit", "fire"], [self], [{ fire: 2 }], world), { difficulty }).fire;

  test("it follows the difficulty, progress and role", () => {
    expectRising(["easy", "moderate", "hard"].map((difficulty) => sharpness({}, {}, difficulty)));
    expectRising([0, 0.5, 1].map((progress) => sharpness({}, { progress })));
    expectRising(["mob", "boss", "ally"].map((role) => sharpness({ role }, {})));
  });
});

test("every stock rule has lines, and every rule of the weighted brain speaks one", () => {
  for (const { rules } of Object.values(rpgBrains)) for (const { name, say } of rules) expect(say, name).toBeTruthy();
  const spoken = new Set();
  for (const skill of Object.keys(SKILLS)) {
    const state = battle([skill], party);
    const { rule, say } = createAgent(game, rpgBrain).decide(state, state.fighters[0]);
    expect(say, skill).toMatch(/^[^{}]+$/);
    spoken.add(rule);
  }
  const { rules } = loadBrain(game, rpgBrain).outline();
  expect(spoken).toEqual(new Set(rules.map(({ name }) => name)));
});
