import { describe, expect, it } from "vitest";
import {
  checkBrain,
  createAgent,
  defineGame,
  explainSituation,
  formatFault,
  loadBrain,
  loadSituation,
} from "../../index.js";
import { chances, game, setUp, yaml } from "../battle.fixture.js";

const faults = (text, options) => checkBrain(yaml(text, options), game).map(formatFault);

describe("faults in a brain", () => {
  it("are all reported at once, each at its place", () => {
    const text = `turnwise: 1
pick: bset
fallback: wiat
stratgy: {}
rules:
  - do: atack
    target: enemy
    when: self.hp < 10 and target.maxhp > 3
    cooldown: soon
  - doo: fire
  - do: fire
    weight: -1
    score:
      a: { of: damage +, curve: { power: 2, step: 0.5 } }
    set: { phase: 2 }
    say: "Hello, {target.nmae}"
`;
    expect(faults(text)).toEqual([
      'brain.yaml:2:7: unknown pick "bset". Did you mean "best"?',
      'brain.yaml:3:11: unknown action or tag "wiat". Did you mean "wait"?',
      'brain.yaml:4:1: unknown key "stratgy". Did you mean "strategy"?',
      'brain.yaml:6:9: unknown action or tag "atack". Did you mean "attack"?',
      expect.stringMatching(/^brain.yaml:7:13: unknown target "enemy".*self, ally, foe, fallen/),
      'brain.yaml:8:35: unknown unit fact "maxhp". Did you mean "maxHp"?',
      'brain.yaml:9:15: expected a whole number from 0 up, but found "soon"',
      'brain.yaml:10:5: unknown key "doo". Did you mean "do"?',
      "brain.yaml:12:13: the weight is -1, but it must be finite and not negative",
      "brain.yaml:14:24: expected a number, a name or a bracket, but found the end",
      'brain.yaml:14:33: a curve cannot have both "power" and "step"',
      expect.stringMatching(/^brain.yaml:15:12: unknown memory "phase"/),
      'brain.yaml:16:26: unknown unit fact "nmae". Did you mean "name"?',
    ]);
    expect(() => loadBrain(game, yaml(text))).toThrow(faults(text).join("\n"));
  });

  it.each([
    ["turnwise: 3\nfuture: true", "1:11: this file has format version 3"],
    ["", "1:1: expected a map of keys and values, but found nothing"],
    ["- do: wait", "but found a list"],
    ["name: idle", 'the key "rules" is missing'],
    ["rules: []\ndefine: { a: b + 1, b: a }", '"define" is circular: a → b → a'],
    ["rules: []\nintelligence: target.hp", "cannot read target.hp"],
    ["rules: [{ do: wait, chance: 0.5 }]", "only with pick: first or cycle"],
    ["pick: first\nrules: [{ do: wait, chance: 60 }]", "from 0 to 1"],
    ["rules: [{ do: wait, each: wait }]", "not both"],
    ["rules: [{ name: a, do: wait }, { name: a, do: fire }]", 'another rule is named "a"'],
    ["rules:\n  - do: wait\n    when:", "3:5: expected an expression"],
    ["rules: []\nparams: { a: { value: 9, max: 3 } }", "outside its range"],
    ["rules: []\nparams: { zeal: 1 }\npersonality: { shy: { params: { zael: 0 } } }", 'Did you mean "zeal"?'],
    ["rules: []\ndifficulty: { easy: { intelligence: world.rond } }", 'Did you mean "round"?'],
    ["rules: []\nmemory: { __proto__: 1 }", "cannot be used as a name"],
    ["memory: { n: 0 }\nrules: [{ do: wait, set: { n: memory.n + 1 } }]", "write { of: 'memory.n + 1' }"],
    ["rules: []\nwithin: 0,1", "Write decimals with a point"],
    ["rules: [{ do: wait, say: 'Hi {self.name' }]", "has no partner"],
  ])("%j", (text, message) => {
    expect(faults(text)).toEqual([expect.stringContaining(message)]);
  });

  it("name the path in a brain written in code, and refuse a cyclic one", () => {
    expect(() => createAgent(game, { rules: [{ do: "wait", when: ["true", "nope"] }] })).toThrow(
      'rules[0].when[1]: unknown name "nope"',
    );
    const score = {};
    score.again = { score };
    expect(() => createAgent(game, { rules: [{ do: "wait", score }] })).toThrow("nested more than 64");
  });

  it("refuse definitions that multiply or chain past the limits", () => {
    const chain = (length, define) => ({
      rules: [],
      define: Object.fromEntries(Array.from({ length }, (_, n) => [`d${n}`, n ? define(`d${n - 1}`) : 1])),
    });
    expect(() =>
      loadBrain(
        game,
        chain(40, (last) => ({ score: { a: last, b: last } })),
      ),
    ).toThrow("up to 2000 factors");
    expect(() =>
      loadBrain(
        game,
        chain(5000, (last) => `${last} + self.hp`),
      ),
    ).toThrow("steps deep");
  });

  it("with no game, are found in all but the names of facts", () => {
    const brain = { rules: [{ do: "anything", when: ["target.mood > luck", "params.zeal"] }] };
    expect(checkBrain(brain).map(({ message }) => message)).toEqual([expect.stringContaining('unknown param "zeal"')]);
  });
});

describe("the warning of a rule that can never fire", () => {
  it.each([
    ["pick: first\nrules: [{ do: attack }, { do: fire, target: foe, when: damage > 3 }]", 1],
    ["pick: first\nrules: [{ do: fire, when: self.hp < 9 }, { do: fire, when: damage > 1 and self.hp < 9 }]", 1],
    ["rules: [{ do: fire }, { do: fire, rank: 1 }]", 1],
    ["rules: [{ do: fire, weight: 2 }, { do: fire }]", 1],
    ["pick: first\nrules: [{ do: fire }, { do: attack }]", 0],
    ["pick: first\nrules: [{ do: fire, target: foe }, { do: fire }]", 0],
    [
      "pick: first\nrules: [{ do: fire, chance: 0.5 }, { do: fire, cooldown: 1 }, { do: fire, score: { a: damage } }, { do: fire }]",
      0,
    ],
    ["pick: first\ndifficulty: { easy: { pick: weighted } }\nrules: [{ do: fire }, { do: fire }]", 0],
  ])("%j", (text, count) => {
    expect(faults(text)).toEqual(Array(count).fill(expect.stringMatching(/warning: the rule .* can never fire/)));
  });
});

it.each([
  ['not (self.hp > 1 and memory.lastAction == "frie")', 1],
  ['"frie" != action', 1],
  ['has(action.tags, "frie")', 1],
  ['action == "fire" or has(action.tags, "spell") or self.team == "frie"', 0],
])("warns of a misspelt action in %s", (when, count) => {
  expect(faults(`rules:\n  - do: "*"\n    when: '${when}'`)).toEqual(
    Array(count).fill(expect.stringMatching(/:3:\d+: warning: unknown action or tag "frie". Did you mean "fire"/)),
  );
});

it("warns of a share that is compared with a percentage", () => {
  const warnings = (when) => checkBrain({ rules: [{ do: "hit", when }] }).map(({ message }) => message);
  expect(warnings("not (self.hpShare < 50)")).toEqual(["a share goes from 0 to 1. For 50 percent, write 0.5"]);
  expect(warnings("self.hpShare <= 1 and self.hpShare * 100 < 50")).toEqual([]);
});

describe("extends", () => {
  const files = {
    "base.yaml": `pick: weighted
params: { a: { value: 1, min: 0, max: 9 }, b: 1 }
rules:
  - { name: one, do: wait, weight: params.a }
  - { name: two, do: mend, target: self, weight: params.b }
  - { name: three, do: fire, target: self, when: self.hp < 0 }
  - { name: four, do: strike, target: self }`,
    "broken.yaml": "rules:\n  - { do: wiat }",
    "loop.yaml": "extends: brain.yaml",
    "brain.yaml": "extends: loop.yaml",
  };
  const resolve = (file) => files[file] && yaml(files[file], { file, resolve });

  it("merges params by key and rules by name", () => {
    const text = `extends: base.yaml
params: { a: 2 }
rules:
  - { name: two, weight: 5 }
  - { name: three, do: fire, target: self }
  - { name: four, enabled: false }
  - { do: fire, target: foe, prefer: { lowest: target.hp }, weight: 2 }`;
    const { agent, explain } = setUp(yaml(text, { resolve }));
    expect(chances(explain())).toEqual({ wait: 0.2, "mend ogre": 0.5, "fire ogre": 0.1, "fire mage": 0.2 });
    expect(agent.brain.outline().params.a).toEqual({ value: 2, min: 0, max: 9 });
  });

  it("takes a game's stock brain by name, and in code the brain itself", () => {
    const idle = { rules: [{ do: "wait" }] };
    expect(setUp({ extends: "idle" }, {}, { brains: { idle } }).next()).toBe("wait");
    expect(setUp({ extends: { extends: yaml("rules: [{ do: wait }]") } }).next()).toBe("wait");
  });

  it.each([
    ["extends: broken.yaml", 'broken.yaml:2:11: unknown action or tag "wiat"'],
    ["extends: loop.yaml", 'loop.yaml:1:10: "extends" is circular: brain.yaml → loop.yaml → brain.yaml'],
    ["extends: nowhere", 'brain.yaml:1:10: unknown stock brain "nowhere"'],
    ["extends: base.yaml\nrules: [{ name: tow, weight: 2 }]", 'Did you mean "two"?'],
  ])("%j is a fault in the right file", (text, message) => {
    expect(faults(text, { resolve })).toEqual([expect.stringContaining(message)]);
  });
});

it("reports every fault in a situation", () => {
  const text = `self: hero
units:
  - { id: hreo, hp: 1 }
  - id: x
    hp: 1,5
  - { id: hreo }
actions: [{ id: hit }]
options:
  - { action: hti, target: orc }
option: []`;
  const lines = [
    /1:7: unknown unit "hero"/,
    /5:9: .*decimals/,
    /6:11: another/,
    /9:15: .*"hit"\?/,
    /9:28: unknown unit/,
    /10:1: .*"options"\?/,
  ];
  expect(() => loadSituation(yaml(text))).toThrow(new RegExp(lines.map(({ source }) => source).join(".*\n.*")));
});

it.each([
  [{ cooldowns: { each: 2 } }, 'unknown entry "each"'],
  [{ cycle: { 1: "each" } }, "unknown rule of rank 1"],
  [{ memory: { lastAtacker: "a" } }, 'Did you mean "lastAttacker"?'],
  [{ options: [{ action: "hit", taget: "c" }] }, 'Did you mean "target"?'],
  [{ units: [{ id: "a", team: "red" }, { id: "c" }] }, '"team" is missing'],
  [{ units: [{ id: "a", params: { zeal: 1 } }, { id: "c" }] }, 'unknown param "zeal"'],
])("finds the slip in a situation with %j", (change, message) => {
  const situation = { self: "a", units: [{ id: "a" }, { id: "c" }], options: [{ action: "hit", at: "3,4" }] };
  const brain = { rules: [{ name: "each", each: "hit" }] };
  expect(
    explainSituation(brain, yaml(JSON.stringify({ ...situation, cooldowns: { "each/hit": 0 } }))).choice.action,
  ).toBe("hit");
  expect(() => explainSituation(brain, { ...situation, ...change })).toThrow(message);
});

it("says what is wrong with a binding", () => {
  expect(() => defineGame({ options: () => [], facts: { units: {} } })).toThrow('Did you mean "unit"?');
  expect(() => defineGame({ options: () => [], facts: { unit: { hp: 3 } } })).toThrow("unit.hp must be a function");
  expect(setUp({ rules: [] }, {}, { options: () => [{ move: "x" }] }).next).toThrow('Every option needs an "action"');
  const { next, battle } = setUp({ rules: [{ do: "fire", target: "foe" }] });
  for (const fighter of battle.fighters) fighter.team = undefined;
  expect(next).toThrow('needs the unit fact "team"');
});
