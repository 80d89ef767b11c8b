import { expect, test } from "vitest";
import { listOptions } from "../index.js";
import { defineRpg } from "./index.js";
import { battle, chances, game, mapping } from "./party.fixture.js";

const offered = (on, state) =>
  listOptions(on, state, state.fighters[0]).map(({ action, target }) => `${action.id} ${target.id}`);

test("each kind of skill is offered on its own kind of target", () => {
  const state = battle(["hit", "mend", "raise", "defend"], [{}, {}, { hp: 0 }], [{ hp: 0 }, {}]);
  expect(offered(game, state)).toEqual(["hit f1", "mend a0", "mend a1", "raise a2", "defend a0"]);
});

test("a foe with no hp is refused, not taken for fallen", () => {
  expect(() => offered(game, battle(["hit"], [{}], [{ hp: undefined }]))).toThrow(
    '"facts.unit.hp" must return a number',
  );
});

test.each([
  ["team", { team: undefined }],
  ["mp", { mp: undefined }],
])("a misspelt %s is refused", (name, own) => {
  expect(() => offered(game, battle(["fire"], [own]))).toThrow(`"facts.unit.${name}" must return`);
});

test.each([
  { id: "cure", kind: "heal", power: 5 },
  { id: "revive", kind: "revive", isItem: true },
])("the id $id is refused on a skill that lacks that tag, until it is spelt otherwise", (skill) => {
  const state = battle([skill], [{ hp: 50 }, { hp: 0 }]);
  expect(() => chances(state)).toThrow("cannot tell them apart");
  const action = { ...mapping.facts.action, id: ({ id }) => id.toUpperCase() };
  const on = defineRpg({ ...mapping, facts: { ...mapping.facts, action } });
  expect(chances(state, { on })[skill.id.toUpperCase()]).toBeCloseTo(1);
});

test("the stock brain dispels a foe, and heals to cure", () => {
  const dispel = { id: "dispel", kind: "cure", reach: "foe", cures: ["quick"] };
  const balm = { id: "balm", kind: "heal", power: 5, cures: ["poison"] };
  const state = battle([dispel, balm], [{ statuses: ["poison"] }], [{ statuses: ["quick"] }]);
  expect(chances(state)).toMatchObject({ "dispel f0": 0.5, "balm a0": 0.5 });
});

test("an all-target skill is one option, aimed at the most wounded", () => {
  const state = battle(["quake"], [{}], [{}, { hp: 30 }, { hp: 0 }]);
  const [self, ...foes] = state.fighters;
  expect(offered(game, state)).toEqual(["quake f1"]);
  expect(game.affected(state, self, listOptions(game, state, self)[0])).toEqual(foes.slice(0, 2));
});

test("canUse, canTarget and hostile narrow what is offered and affected", () => {
  const strict = defineRpg({
    ...mapping,
    canUse: (_user, skill) => skill.id !== "fire",
    canTarget: (_user, _skill, target) => !target.isHidden,
    hostile: (_self, other) => other.id !== "f0",
  });
  const state = battle(["hit", "fire", "quake"], [{}], [{}, { isHidden: true, hp: 1 }, {}]);
  expect(offered(strict, state)).toEqual(["hit f2", "quake f2"]);
  expect(chances(state, { on: strict })).toEqual(chances(battle(["hit", "quake"], [{}], [{ hp: 0 }, { hp: 0 }, {}])));
});

test("a mapping that returns the wrong thing says which, and null is as good as nothing", () => {
  const decide = (own, unit = {}, action = {}) => {
    const facts = { unit: { ...mapping.facts.unit, ...unit }, action: { ...mapping.facts.action, ...action } };
    const on = defineRpg({ ...mapping, facts, ...own });
    return chances(battle(["hit", "mend", "venom"], [{ hp: 50 }]), { on });
  };
  const nothing = () => undefined;
  expect(() => decide({ hitChance: () => 90 })).toThrow('"hitChance" must return a number from 0 to 1, not 90');
  expect(() => decide({ potency: () => 50 })).toThrow('"potency" must return');
  for (const name of ["damage", "healing", "skills"])
    expect(() => decide({ [name]: nothing })).toThrow(`"${name}" must return`);
  for (const name of ["hp", "maxHp"])
    expect(() => decide({}, { [name]: nothing })).toThrow(`"facts.unit.${name}" must return`);
  for (const held of [{ poison: 2 }, [{ id: "poison" }]])
    expect(() => decide({}, { statuses: () => held })).toThrow("ids in a list or a set, not a map");
  expect(() => decide({}, { role: () => "Boss" })).toThrow('Did you mean "boss"?');
  expect(decide({}, { statuses: () => null }, { status: (it) => it.status ?? null })).toEqual(decide({}));
});

test("a mapping that lacks something says what", () => {
  const { mp, ...unit } = mapping.facts.unit;
  expect(() => defineRpg({ ...mapping, damage: undefined, facts: { ...mapping.facts, unit } })).toThrow(
    "defineRpg needs a function for each of: damage, facts.unit.mp (since skills have a cost).",
  );
  const on = defineRpg({ ...mapping, healing: undefined });
  expect(() => chances(battle(["mend"], [{ hp: 5 }]), { on })).toThrow('needs a "healing" function');
  expect(() => chances(battle([{ id: "x", kind: "atack" }]))).toThrow('Did you mean "attack"?');
  expect(() => chances(battle([{ id: "x", kind: "attack", reach: "foes" }]))).toThrow('Did you mean "foe"?');
});

test("a misspelt key of the mapping is an error", () => {
  const { isArea, ...action } = mapping.facts.action;
  const withFact = (name) =>
    defineRpg({ ...mapping, facts: { ...mapping.facts, action: { ...action, [name]: isArea } } });
  expect(() => withFact("isAera")).toThrow('Did you mean "isArea"?');
  const { maxMp, ...unit } = mapping.facts.unit;
  const withoutMaxMp = defineRpg({ ...mapping, facts: { ...mapping.facts, unit: { ...unit, maxSp: () => 5 } } });
  expect(Object.keys(withoutMaxMp.facts.unit)).toEqual(expect.arrayContaining(["maxHp", "maxSp"]));
  expect(withFact("height").facts.action.height).toBe(isArea);
  expect(() => defineRpg({ ...mapping, hitchance: () => 1 })).toThrow('Did you mean "hitChance"?');
  expect(() => defineRpg({ ...mapping, personalty: () => "healer" })).toThrow('Did you mean "personality"?');
});

test("a mapping need not cover the skills of those who never decide", () => {
  const skills = (fighter) => fighter.skills.slice();
  const heroes = [{ skills: undefined, hp: 10 }, { skills: [{ kind: "attack" }] }];
  expect(chances(battle(["hit"], [{}], heroes), { on: defineRpg({ ...mapping, skills }) })["hit f0"]).toBeCloseTo(1);
});

test("a game may wrap the options, to drop some or to add its own", () => {
  const options = (state, self) => [
    ...listOptions(game, state, self).slice(1),
    { action: { id: "kick", kind: "attack", power: 60 }, target: state.fighters[1] },
  ];
  const state = battle(["hit"], [{}], [{}, {}]);
  expect(Object.keys(chances(state, { on: { ...game, options } }))).toEqual(["hit", "hit f1", "kick", "kick f0"]);
});

test("a reach of all takes in both sides", () => {
  const state = battle([{ id: "quake", kind: "attack", power: 5, reach: "all" }], [{ hp: 9 }, { hp: 0 }], [{}, {}]);
  const [self] = state.fighters;
  expect(offered(game, state)).toEqual(["quake f0"]);
  expect(game.affected(state, self, listOptions(game, state, self)[0]).map(({ id }) => id)).toEqual(["a0", "f0", "f1"]);
});
