import { afterEach, describe, expect, it } from "vitest";
import {
  createAgent,
  defineGame,
  explainSituation,
  listOptions,
  recordSituation,
  setCodeGeneration,
  why,
} from "../index.js";

afterEach(() => setCodeGeneration("auto"));

const units = [9, 4, 7].map((hp, id) => ({ id, team: Math.min(id, 1), hp }));

describe.each(["never", "always"])("options by action, generating code %s", (when) => {
  const setUp = (rules, changes = {}) => {
    setCodeGeneration(when);
    const asked = [];
    const game = defineGame({
      units: () => units,
      actionsOf: () => ["hit", "zap", "wait"],
      targetsOf: (_, __, action) => asked.push(action) && (action === "wait" ? [undefined] : units.slice(1)),
      facts: { unit: { hp: (unit) => unit.hp } },
      ...changes,
    });
    const agent = createAgent(game, { pick: "first", fallback: "wait", rules });
    // The buffers take their size in the first decision.
    const next = () => [1, 2, 3].map(() => asked.splice(0) && agent.decide(null, units[0])).at(-1);
    return { game, agent, asked, next };
  };

  it("lists only what the rules come to, and each once", () => {
    const { asked, next } = setUp([
      { do: "zap", when: "target.hp > 99" },
      { do: "zap", when: "target.hp > 5" },
      { do: "hit" },
    ]);
    const decision = next();
    expect([decision.action, decision.target.id, asked]).toEqual(["zap", 2, ["zap"]]);
    expect({ ...decision }.index).toBe(3);
  });

  it("does not list for a rule that is cooling down, and finds the fallback", () => {
    const { asked, next } = setUp([{ do: "zap", cooldown: 5 }]);
    expect([next().action, asked]).toEqual(["wait", ["wait"]]);
  });

  it("explains, records and lists them in the game's order", () => {
    const rules = [{ do: "zap", prefer: { highest: "target.hp" } }];
    const { game, agent } = setUp(rules);
    const { choice } = agent.explain(null, units[0]);
    expect(listOptions(game, null, units[0])[choice.option]).toMatchObject({ action: "zap", target: units[2] });
    expect(explainSituation({ rules }, recordSituation(agent, null, units[0])).choice).toEqual(choice);
  });

  it.each(["actionsOf", "targetsOf"])("refuses a %s that gives no array", (key) => {
    expect(setUp([{ do: "hit" }], { [key]: () => undefined }).next).toThrow(`"${key}" must return an array`);
  });
});

describe("an option's own id and label", () => {
  let serial = 0;
  const cards = (ids) => ids.map((id) => ({ action: "play", id, label: `card ${id}`, note: `deal ${serial++}` }));
  const game = defineGame({ options: (hand) => cards(hand) });
  const brain = { rules: [{ name: "any", do: "play" }] };

  it("keep it refused and held, whatever else changes", () => {
    const hand = ["a", "b", "c"];
    const offered = [];
    const accept = ({ option }) => offered.push(option.id) > 9 || !hand.reverse();
    createAgent(game, brain).decide(hand, "me", { accept });
    expect(offered).toEqual(["a", "c", "b"]);

    const hold = { interval: 9, now: () => 0 };
    const holder = createAgent(game, brain, { hold });
    holder.decide(["a", "b"], "me");
    const resumed = createAgent(game, brain, { hold, saved: holder.save() });
    expect(
      [
        ["b", "a"],
        ["c", "b"],
      ].map((now) => resumed.decide(now, "me").option.id),
    ).toEqual(["a", "c"]);
  });

  it("name it in explanations, recorded ones too", () => {
    const agent = createAgent(game, brain);
    const recorded = explainSituation(brain, recordSituation(agent, ["a", "b"], "me"));
    for (const { options } of [agent.explain(["a", "b"], "me"), recorded])
      expect(options.map(({ label }) => label)).toEqual(["card a", "card b"]);
    const twoRules = {
      rules: [{ name: "any", do: "play", weight: 2, when: ({ index }) => index === 0 }, { do: "play" }],
    };
    expect(why(createAgent(game, twoRules).explain(["a", "b"], "me"))).toContain("card b");
  });
});
