import { expect, test } from "vitest";
import { createAgent } from "../index.js";
import { rpgBrains } from "./index.js";
import { battle, chances, game } from "./party.fixture.js";

test("the gambler heals when dying, but sometimes gambles on a kill", () => {
  const at = (hp, foeHp) =>
    chances(battle(["hit", "mend"], [{ hp }], [{}, { hp: foeHp }]), { brain: rpgBrains["rpg-gambler"] });
  expect(at(50, 10)).toEqual({ hit: 1, "hit f0": 0.5, "hit f1": 0.5 });
  expect(at(20, 21)).toEqual({ mend: 1, "mend a0": 1 });
  expect(at(20, 20)).toEqual({ hit: 0.3, "hit f1": 0.3, mend: 0.7, "mend a0": 0.7 });
});

test("the executioner attacks only a nearly dead foe", () => {
  const at = (...foes) => chances(battle(["hit", "defend"], [{}], foes), { brain: rpgBrains["rpg-executioner"] });
  expect(at({}, { hp: 30 }).defend).toBe(1);
  expect(at({}, { hp: 29 }, { hp: 25 })["hit f2"]).toBe(1);
});

test("the avenger strikes back once, and only at its attacker", () => {
  const state = battle(["hit", "defend"], [{}], [{ hp: 1 }, {}]);
  const [self, , attacker] = state.fighters;
  const agent = createAgent(game, rpgBrains["rpg-avenger"]);
  expect(agent.decide(state, self).action.id).toBe("defend");
  agent.observe({ type: "attack", attacker, target: self });
  expect(agent.decide(state, self).target).toBe(attacker);
  expect(agent.decide(state, self).action.id).toBe("defend");
});
