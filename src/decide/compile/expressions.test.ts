import { describe, expect, it } from "vitest";
import { checkBrain, createAgent, defineGame } from "../../index.js";
import { evaluate, game, rules, setUp } from "../battle.fixture.js";

describe("expressions", () => {
  it.each([
    ["1 + 2 * 3 - 8 / 4", 5],
    ["10 - 3 - 2", 5],
    ["-2 * -3 + 7 % 4", 9],
    ["true + true + .5 + 1e1", 12.5],
    ["not target.hp < 60", 0],
    ["not 0 and 0", 0],
    ["1 or 0 and 0", 1],
    ["!(1 > 2) && !world.zero || false", 1],
    ["(!world.zero) == 1", 1],
    ["min(4, 2, 3) + max(1, 5) + abs(-1) + floor(1.9) + ceil(1.1)", 11],
    ["clamp(9, 0, 2) + lerp(10, 20, 0.25) + lerp(0, 1, 7)", 15.5],
    ["min(1 / world.zero, 3)", 3],
    ['if(damage > 2, "x", "y") == \'x\'', 1],
    ['has(self.statuses, "poison") + has(target.statuses, "poison") * 2 + has(affected, target) * 4', 5],
    ["count(allies) * 100 + count(foes) * 10 + count(fallen)", 221],
    ["count(units, it.hp < target.hp)", 2],
    ["any(foes, it.aimingAt == self) + all(foes, it.hp > 2) * 2", 1],
    ["sum(affected, min(it.hp, damage + 2))", 9],
    ["lowest(units, it.hp) * 100 + highest(foes, it.hp)", 207],
    ["count(foes, any(it.friends, it.hp > target.hp))", 1],
    ["sum(allies, count(foes, it.hp >= damage) + it.hp)", 16],
    ["target == memory.lastAttacker and target.aimingAt == self", 1],
    ["memory.lastAttacker.aimingAt.hp", 10],
    ['action == "hit" and world.word != "sun"', 1],
    ["world.none == world.none", 0],
    ["world.none != world.none", 1],
    ["target == memory.lastTarget or memory.lastTarget.hp == 0 or world.none", 0],
    ["world.none and world.none + 1", 0],
    ["if(world.zero, 0 / 0, 2)", 2],
  ])("%s is %d", (expression, value) => {
    expect(evaluate(expression)).toBe(value);
  });

  it.each([
    ["world.none + 1", "world.none is absent"],
    ["world.none < 1", "world.none is absent"],
    ["world.word * 2", 'world.word is "fog", not a number'],
    ["world.zero / world.zero", "is NaN, from 0 and 0"],
    ["min(1, world.zero / world.zero) < 2", "world.zero / world.zero is NaN, from 0 and 0"],
    ["world.zero / world.zero == 1", "is NaN, from 0 and 0"],
    ["not world.none + 1", "world.none is absent"],
    ["if(damage, target.hp % world.zero, 1) == 1", "is NaN, from 7 and 0"],
    ["count(foes, it.hp < world.word)", 'world.word is "fog", not a number'],
    ["1 / world.zero", "the score is infinite"],
    ["count(damage)", "damage is 3, not a list"],
    ["sum(self.statuses, it.hp)", "needs a list of units"],
  ])("%s fails, naming the rule, the factor and the option", (expression, cause) => {
    expect(() => evaluate(expression)).toThrow('in rule "test", factor "value", option 0 (hit → c): ');
    expect(() => evaluate(expression)).toThrow(cause);
  });

  it.each([
    ["!self.hp < 3", "Write: not self.hp < 3"],
    ["1 < self.hp < 3", "Write: 1 < self.hp and self.hp < 3"],
    ["self.hp = 3", 'Write "=="'],
    ["self.hp < 0,5", "self.hp < 0.5"],
    ["self.hp < 30%", "0.3 for 30%"],
    ["self.hp < 3 AND true", 'write "and"'],
    ["self.hp < 30% and true", "0.3 for 30%"],
    ["False", "Write false"],
    ["self.team == undead", 'write "undead" in quotes'],
    ["min(1 2)", 'expected "," or ")"'],
    ["", "found the end"],
    ["self.constructor", "is not a fact"],
    ["self.__proto__", "is not a fact"],
    ["self.toString", 'unknown unit fact "toString"'],
    ["valueOf", 'unknown name "valueOf"'],
    ["toString(1)", 'unknown function "toString"'],
    ["memory.hasOwnProperty", "unknown memory"],
    ['self["hp"]', "square brackets"],
    ["self.hp.toFixed(1)", "expected an operator"],
    ["target.maxhp", 'Did you mean "maxHp"?'],
    ["hp < 3", "Did you mean self.hp or target.hp?"],
    ["clamp(1, 2)", "expected clamp(x, low, high), but found 2 arguments"],
    ["it.hp", "only inside a function over a list"],
    ["foes > 1", "expected a number, but foes is a list"],
    ['"self.hp < 3"', "expected a condition"],
    [`${"(".repeat(100)}1${")".repeat(100)}`, "nested more than 64 deep"],
    [`1${"+1".repeat(1500)}`, "steps deep"],
    ["1".repeat(5000), "up to 4000 characters"],
  ])("%.40s is refused at load", (when, message) => {
    expect(checkBrain({ rules: [{ do: "wait", when }] }, game).map((fault) => fault.message)).toEqual([
      expect.stringContaining(message),
    ]);
  });
});

describe("reading facts", () => {
  const counting = (brain) => {
    const reads = [];
    const hp = (unit) => reads.push(unit.id) && unit.hp;
    const damage = ({ action, target }) => reads.push(`${action.id} ${target.id}`);
    setUp(brain, {}, { facts: { unit: { hp, alive: rules.facts.unit.alive }, option: { damage } } }).next();
    return reads;
  };

  it("reads a target's fact once, however many options and rules share it", () => {
    const rule = { each: "attack", target: "foe", when: "target.hp > 1", score: { a: "target.hp" } };
    expect(counting({ rules: [rule, { ...rule, weight: 2 }] })).toEqual(["knight", "mage"]);
  });

  it("reads nothing more for an option that a condition rejects", () => {
    const rule = { do: "fire", target: "foe", when: ["target.hp < 20", "damage > 0"], score: { a: "damage" } };
    expect(counting({ rules: [rule] })).toEqual(["knight", "mage", "fire mage"]);
  });

  it("passes over a rejected target that lies between two others, for which the arithmetic would fail", () => {
    const rule = {
      do: "fire",
      when: "target.hp != 60",
      score: { a: "(target.hp - 60) / (target.hp - 60) * target.hp" },
    };
    expect(
      setUp({ rules: [rule] })
        .explain()
        .options.map(({ score }) => score),
    ).toEqual([80, 20, 15]);
  });

  it("carries nothing over as decisions grow and shrink past blocks of 32", () => {
    const crowd = defineGame({
      units: (units) => units,
      options: (units) =>
        units.flatMap((target, at) => [
          { action: `a${at}`, target, cell: at },
          { action: "b", target },
        ]),
      facts: { unit: { hp: (unit) => unit.hp }, cell: { height: (cell) => cell % 7 } },
    });
    const score = { a: "target.hp * (1 + count(units, it.hp < target.hp))", b: "if(cell == cell, 2 + cell.height, 1)" };
    const agent = createAgent(crowd, { rules: [{ each: "*", when: "target.hp % 3 > 0", score }] });
    for (const size of [3, 70, 20, 33, 200, 2, 64]) {
      const units = Array.from({ length: size }, (_, id) => ({ id, hp: 1 + ((id * size * 7 + id) % 50) }));
      const expected = units.flatMap(({ hp }, at) => {
        const a = hp * (1 + units.filter((other) => other.hp < hp).length);
        return hp % 3 > 0 ? [a * (2 + (at % 7)), a] : [];
      });
      const rows = [...agent.explain(units, units[0]).options].sort((x, y) => x.option - y.option);
      expect(rows.map((row) => row.score)).toEqual(expected);
    }
  });

  it("stops at the first live rule, or rank", () => {
    const later = { do: "fire", when: "damage > 0" };
    expect(counting({ pick: "first", rules: [{ do: "wait" }, later] })).toEqual([]);
    expect(counting({ rules: [later, { do: "wait", rank: 1 }] })).toEqual([]);
  });

  it("names the option for which a game's own reader throws", () => {
    const { next } = setUp("rules:\n  - { name: any, do: '*', when: damage > 0 }");
    expect(next).toThrow(/brain.yaml:2:33: in rule "any", option 15 \(wait\): Cannot read/);
  });

  it("takes entity numbers as units, 0 among them", () => {
    const hp = [5, 9, 3];
    const entities = defineGame({
      units: () => [0, 1, 2],
      options: () => [0, 2].map((target) => ({ action: "hit", target })),
      facts: { unit: { hp: (unit) => hp[unit], team: (unit) => unit % 2, name: (unit) => `entity ${unit}` } },
    });
    const rule = {
      do: "hit",
      target: "foe",
      when: ["memory.lastAttacker", "target == memory.lastAttacker"],
      say: "{target}: {target.hp} of {foes}",
    };
    const agent = createAgent(entities, { rules: [rule] });
    agent.observe({ type: "attack", attacker: 0, target: 1 });
    expect(agent.decide(null, 1)).toMatchObject({ target: 0, say: "entity 0: 5 of entity 0, entity 2" });
  });
});
