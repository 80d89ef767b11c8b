import fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import { createAgent, setCodeGeneration } from "../../index.js";
import { host } from "./host.js";

afterEach(() => {
  setCodeGeneration("auto");
  host.isForbidden = false;
  vi.unstubAllGlobals();
});

/** A list that fills with the text of each function that is made. With an `error`, making one throws that. */
function watch(error) {
  const texts = [];
  const construct = (target, args) => {
    texts.push(args.at(-1).replace(/\/\/ \d+/, ""));
    if (error) throw error;
    return new target(...args);
  };
  vi.stubGlobal("Function", new Proxy(Function, { construct }));
  return texts;
}

const units = [3, 9, 5].map((hp, id) => ({ id, team: id, hp }));
const listings = {
  "as a list": (actions) => ({
    options: () => actions.flatMap((action) => units.map((target) => ({ action, target }))),
  }),
  "by action": (actions) => ({ actionsOf: () => actions, targetsOf: () => units }),
};
const game = { units: () => units, facts: { unit: { hp: (unit) => unit.hp } }, ...listings["by action"](["hit"]) };
const brain = { params: { zeal: 1 }, rules: [{ do: "hit", score: { hp: "target.hp * params.zeal" } }] };
const targets = (agent, turns) => [
  ...new Set(Array.from({ length: turns }, () => agent.decide(null, units[0]).target.id)),
];

it("generates a rule only once it has run often, and never when told not to", () => {
  const texts = watch();
  const agent = createAgent(game, brain);
  expect([targets(agent, 1000), texts.length]).toEqual([[1], 0]);
  expect([targets(agent, 3000), texts.length]).toEqual([[1], 1]);
  setCodeGeneration("never");
  expect([targets(createAgent(game, brain), 3000), texts.length]).toEqual([[1], 1]);
  expect(() => setCodeGeneration(false)).toThrow('"never"');
});

it("generates it sooner where there are thousands of options", () => {
  const texts = watch();
  const crowd = Array.from({ length: 5000 }, (_, id) => ({ id, hp: id }));
  const agent = createAgent({ ...game, units: () => crowd, targetsOf: () => crowd }, brain);
  expect([targets(agent, 2), texts.length]).toEqual([[4999], 0]);
  expect([targets(agent, 100), texts.length]).toEqual([[4999], 1]);
});

it("shares that code among settings that differ only in their params", () => {
  const texts = watch();
  const agent = createAgent(game, { ...brain, personality: { keen: { params: { zeal: 2 } } } });
  targets(agent, 3000);
  agent.configure({ personality: "keen" });
  targets(agent, 3000);
  expect([agent.decide(null, units[0]).score, texts.length]).toEqual([18, 1]);
});

it("tries once where the host forbids it", () => {
  const texts = watch(new EvalError("forbidden"));
  expect([1, 2].map(() => targets(createAgent(game, brain), 3000))).toEqual([[1], [1]]);
  expect(texts.length).toBe(1);
});

it.each(Object.keys(listings))("prints the same text whatever the names and strings, with options %s", (listing) => {
  setCodeGeneration("always");
  const texts = watch();
  const printed = ([action, rule, factor, text, line], name) => {
    texts.length = 0;
    const facts = { unit: { [name]: (unit) => unit.hp }, option: { [name]: () => text }, world: { [name]: () => 2 } };
    const quoted = `"${text.replaceAll('"', "")}"`;
    const rules = [
      {
        name: rule,
        do: action,
        when: [`${name} != 0 or ${name} == ${quoted}`, () => true],
        score: { [factor]: { of: `target.${name} + world.${name} + params.${name}`, curve: { to: 99 } } },
        weight: `1 + memory.${name}`,
        limit: 9,
        say: line.replace(/[{}]/g, ""),
      },
    ];
    const hostile = { params: { [name]: 1 }, memory: { [name]: 0 }, strategy: { [action]: 2 }, rules };
    const agent = createAgent({ units: () => units, facts, ...listings[listing]([action]) }, hostile);
    expect(targets(agent, 3)).toEqual([1]);
    return texts.join();
  };
  const plain = printed(["a", "b", "c", "d", "e"], "f");
  expect(plain).toContain("function step");
  const attacks = fc.constantFrom(
    "`",
    "$\u007b",
    "'",
    '"',
    "\\",
    "*/",
    "//",
    "\n",
    "\u2028",
    "});",
    "globalThis.x = 1",
    "</script>",
  );
  const hostileText = fc
    .array(fc.oneof(attacks, fc.string({ unit: "grapheme" })), { maxLength: 4 })
    .map((parts) => `x${parts.join("")}`);
  const names = fc.constantFrom("eval", "process", "turn", "k0", "found", "table", "λόγος", "this");
  const texts5 = fc.array(hostileText, { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(texts5, names, (strings, name) => void expect(printed(strings, name)).toBe(plain)),
    { seed: 1 },
  );
});

it("keeps code for each of a few lists of actions, and notices a tag that has changed", () => {
  const texts = watch();
  const [hit, zap] = [{ id: "hit" }, { id: "zap", tags: ["spell"] }];
  const rules = [{ do: "spell", weight: 2 }, { do: "hit" }, { do: "big", weight: 3 }];
  const agent = createAgent({ ...game, actionsOf: (actions) => actions }, { rules });
  const choices = () => [[hit], [hit, zap], [zap, hit]].map((actions) => agent.decide(actions, units[0]).action.id);
  for (let turn = 0; turn < 3000; turn++) expect(choices()).toEqual(["hit", "zap", "zap"]);
  expect(texts.filter((text) => text.includes("takes")).length).toBe(3);
  const last = () => agent.decide([zap, hit], units[0]).action.id;
  zap.tags[0] = "song";
  expect(last()).toBe("hit");
  zap.tags[0] = "spell";
  for (let turn = 0; turn < 3000; turn++) last();
  hit.tags = ["big"];
  expect(last()).toBe("hit");
});

it.each(["never", "always"])("drops a whole action at a condition that fails for all its targets: %s", (when) => {
  setCodeGeneration(when);
  const seen = [];
  const facts = { unit: { hp: (unit) => unit.hp, alive: (unit) => seen.push(unit.id) } };
  const agent = createAgent({ ...game, facts }, { rules: [{ do: "hit", when: "self.hp > 5" }] });
  for (const _ of [1, 2, 3]) seen.splice(0) && agent.decide(null, units[0]);
  expect(seen).toEqual([0]);
  expect(agent.explain(null, units[0]).rejected.length).toBe(3);
});

it("follows a game whose actions, targets and sizes keep changing", () => {
  setCodeGeneration("always");
  const changing = {
    units: (state) => state.units,
    actionsOf: (state) => state.actions,
    targetsOf: (state, _, action) => [
      ...state.units.slice(action.length % 3),
      { id: `door ${action}`, hp: action.length },
    ],
    facts: game.facts,
  };
  const agent = createAgent(changing, { rules: [{ do: "*", when: "target.hp < 40", score: { hp: "target.hp" } }] });
  for (let turn = 0; turn < 300; turn++) {
    const crowd = Array.from({ length: 1 + ((turn * 7) % 60) }, (_, id) => ({ id, hp: 1 + ((id * 13 + turn) % 50) }));
    const state = { units: crowd, actions: ["a", "bb", "ccc", "dddd", "eeeee"].slice(turn % 4, 5 - (turn % 2)) };
    const all = state.actions.flatMap((action) =>
      changing.targetsOf(state, 0, action).map(({ hp }) => (hp < 40 ? hp : 0)),
    );
    const { index, score } = agent.decide(state, crowd[0]);
    expect([index, score]).toEqual([all.indexOf(Math.max(...all)), Math.max(...all)]);
  }
});
