import { expect, test } from "vitest";
import { createAgent } from "../index.js";
import { defineRpg, rpgBrain, rpgBrains } from "./index.js";
import { battle, mapping } from "./party.fixture.js";

/** What each of `choosers` does when all choose before anyone acts, each on a copy of the state. */
function plan(state, { choosers = [0, 1], brain = rpgBrain, seed = 0, ...own } = {}) {
  const orders = [];
  const agent = createAgent(defineRpg({ ...mapping, orders: () => orders, ...own }), brain, { seed });
  for (const index of choosers) {
    const copy = structuredClone(state);
    orders.push(agent.decide(copy, copy.fighters[index]));
  }
  return orders.map(({ action, target }) => `${action?.id} ${target?.id}`);
}

test("one kill is claimed once, by any brain", () => {
  const state = battle(["hit"], [{}, {}], [{ hp: 5 }, { hp: 25 }]);
  for (const brain of [rpgBrain, rpgBrains["rpg-executioner"]])
    for (let seed = 0; seed < 20; seed++) expect(plan(state, { brain, seed })).toEqual(["hit f0", "hit f1"]);
});

test("blows add up to a kill, and a long shot claims nothing", () => {
  const state = battle(["hit"], [{}, {}, {}], [{ hp: 40 }, {}]);
  expect(plan(state, { choosers: [0, 1, 2] })).toEqual(["hit f0", "hit f0", "hit f1"]);
  const wild = { id: "wild", kind: "attack", power: 20, accuracy: 0.3 };
  expect(plan(battle([wild], [{}, {}], [{ hp: 5 }, {}]))).toEqual(["wild f0", "wild f0"]);
});

test("the last foe is attacked although it is claimed", () => {
  expect(plan(battle(["hit", "defend"], [{}, {}], [{ hp: 5 }]))).toEqual(["hit f0", "hit f0"]);
});

test.each([
  ["heal", "elixir", { hp: 5 }],
  ["revival", "raise", { hp: 0 }],
  ["cure", "purify", { statuses: ["poison"] }],
])("one %s is claimed once", (_, skill, patient) => {
  const orders = plan(battle([skill, "defend"], [{}, {}, patient]), { stock: () => 5 });
  expect(orders).toEqual([`${skill} a2`, "defend a1"]);
});

test("one status is given once", () => {
  expect(
    plan(battle(["venom"], [{}, {}], [{}, {}]))
      .map((order) => order.split(" ")[1])
      .sort(),
  ).toEqual(["f0", "f1"]);
});

test("no more items are ordered than there are", () => {
  const state = battle(["potion"], [{ hp: 10 }, { hp: 10 }, { hp: 10 }]);
  const used = (own) => plan(state, { choosers: [0, 1, 2], ...own }).filter((order) => order.startsWith("potion"));
  expect(used({ stock: () => 2 })).toHaveLength(2);
  expect(used({})).toHaveLength(1);
});

test("a fighter with two actions does not spend its MP twice", () => {
  const state = battle(["fire", "defend"], [{ mp: 7 }]);
  expect(plan(state, { choosers: [0, 0] })).toEqual(["fire f0", "defend a0"]);
});

test("the foes' orders are not read", () => {
  const state = battle(["mend", "defend"], [{}], [{ hp: 10 }]);
  const [self, foe] = state.fighters;
  const order = { unit: foe, option: { action: { id: "hit", kind: "attack", power: 50 }, target: self } };
  expect(plan(state, { choosers: [0], orders: () => [order] })).toEqual(["defend a0"]);
});
