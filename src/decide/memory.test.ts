/** Memory for a side and about each target, their limits, and intents: live, saved, recorded and typed. */
import { describe, expect, it } from "vitest";
import {
  checkBrain,
  createAgent,
  defineGame,
  explainSituation,
  loadBrain,
  recordSituation,
  why,
  whyNot,
} from "../index.js";

const binding = {
  units: (state) => state.units,
  options: (state) => state.actions.flatMap((action) => state.units.map((target) => ({ action, target }))),
  facts: { unit: { hp: (it) => it.hp, alive: (it) => it.hp > 0 } },
};
const game = defineGame(binding);
const withRounds = defineGame({ ...binding, turn: (state) => state.round });

function start() {
  const units = ["orc", "imp", "knight", "mage"].map((id, at) => ({ id, team: at < 2 ? "evil" : "good", hp: 10 + at }));
  return {
    state: { units, actions: ["roar", "hit"], round: 1 },
    ...Object.fromEntries(units.map((it) => [it.id, it])),
  };
}
const roarOrHit = (roar, rest = {}) => ({
  pick: "first",
  rules: [
    { name: "roar", do: "roar", target: "foe", ...roar },
    { name: "hit", do: "hit", target: "foe" },
  ],
  ...rest,
});

/** Decides for each unit in turn. Before each, the agent is saved, resumed, forked and recorded, and all must agree. */
function play(on, brain, state, units) {
  let agent = createAgent(on, brain);
  return units.map((unit) => {
    if (unit === "next round") return state.round++ && "|";
    agent = createAgent(on, brain, { saved: JSON.parse(JSON.stringify(agent.save())) });
    const recorded = explainSituation(brain, recordSituation(agent, state, unit)).choice;
    const before = agent.save();
    const forked = agent.fork(0).decide(state, unit);
    expect(agent.save()).toEqual(before);
    const { action, target } = agent.decide(state, unit);
    expect([recorded.action, recorded.target, forked.action]).toEqual([action, target.id, action]);
    return brain.memory?.hits ? target.id : action;
  });
}

describe("memory", () => {
  const alarm = roarOrHit(
    { when: "not memory.alarm", set: { alarm: true } },
    { memory: { alarm: { value: false, shared: true } } },
  );
  const spread = (shared) => ({
    memory: { hits: { value: 0, perTarget: true, shared } },
    rules: [{ do: "hit", target: "foe", prefer: { lowest: "target.hits" }, set: { hits: { of: "target.hits + 1" } } }],
  });

  it("is shared by a side, and not by the other", () => {
    const { state, orc, imp, knight, mage } = start();
    expect(play(game, alarm, state, [orc, imp, knight, mage])).toEqual(["roar", "hit", "roar", "hit"]);
  });

  it("stays shared when an overlay gives it another starting value", () => {
    const { state, orc, imp } = start();
    const brain = { extends: alarm, memory: { alarm: 0 } };
    expect(play(game, brain, state, [orc, imp])).toEqual(["roar", "hit"]);
  });

  it("is kept about each target, by one unit or by its side", () => {
    const { state, orc, imp } = start();
    expect(play(game, spread(false), state, [orc, imp, orc, orc])).toEqual(["knight", "knight", "mage", "knight"]);
    expect(play(game, spread(true), state, [orc, imp, orc, orc])).toEqual(["knight", "mage", "knight", "mage"]);
  });

  it("about a target is read of any unit", () => {
    const { state, orc } = start();
    const { memory, rules } = spread(false);
    const roar = {
      do: "roar",
      rank: 1,
      when: ["all(foes, it.hits > 0)", "memory.lastTarget.hits == 1", "self.hits == 0"],
    };
    const agent = createAgent(game, { memory, rules: [roar, ...rules] });
    expect([1, 2, 3].map(() => agent.decide(state, orc).action)).toEqual(["hit", "hit", "roar"]);
    expect(checkBrain({ memory, rules: [{ do: "hit", when: "memory.hits" }] }, game)[0].message).toMatch("target.hits");
  });

  it("of a side outlasts one unit's, and ends with the battle", () => {
    const { state, orc } = start();
    const agent = createAgent(game, alarm);
    agent.decide(state, orc);
    agent.forget(orc);
    expect(agent.consider(state, orc).action).toBe("hit");
    agent.forget();
    expect(agent.consider(state, orc).action).toBe("roar");
  });

  it("can be typed in a situation", () => {
    const units = [
      { id: "orc", team: 1 },
      { id: "knight", team: 2, hits: 2 },
      { id: "mage", team: 2 },
    ];
    const options = ["roar", "hit"].flatMap((action) => ["knight", "mage"].map((target) => ({ action, target })));
    const choice = (brain, own) => explainSituation(brain, { self: "orc", units, options, ...own }).choice;
    expect(choice(spread(true)).target).toBe("mage");
    expect(choice(alarm, { memory: { alarm: true } }).action).toBe("hit");
    const limited = roarOrHit({ limit: { side: 2, sideTurn: 1, inARow: 2 } });
    expect(choice(limited, { sideUses: { roar: 1 }, usesInARow: { roar: 1 } }).action).toBe("roar");
    for (const own of [{ sideUses: { roar: 2 } }, { sideUsesThisTurn: { roar: 1 } }, { usesInARow: { roar: 2 } }])
      expect(choice(limited, own).action).toBe("hit");
    expect(choice(alarm, { intent: { action: "hit", target: "mage" } })).toMatchObject({
      action: "hit",
      target: "mage",
    });
    expect(() => choice(alarm, { intent: { action: "hitt" } })).toThrow('Did you mean "hit"?');
    expect(() => choice(limited, { sideUses: { rooar: 1 } })).toThrow('Did you mean "roar"?');
  });
});

describe("a limit", () => {
  it("keeps an entry from coming three times running", () => {
    const { state, orc } = start();
    const played = play(game, roarOrHit({ limit: { inARow: 2 } }), state, Array(6).fill(orc));
    expect(played.join(" ")).toBe("roar roar hit roar roar hit");
  });

  it("holds for a whole side", () => {
    const { state, orc, imp, knight } = start();
    const played = play(game, roarOrHit({ limit: { side: 2 } }), state, [orc, imp, orc, knight]);
    expect(played.join(" ")).toBe("roar roar hit roar");
  });

  it.each([game, withRounds])("holds for a side's turn, whether or not the game names it", (on) => {
    const { state, orc, imp } = start();
    const order = [orc, "next round", orc, imp, "next round", imp, orc];
    expect(play(on, roarOrHit({ limit: { sideTurn: 1 } }), state, order).join(" ")).toBe("roar | roar hit | roar hit");
  });

  it.each([
    [{ inARow: 1 }, "its limit of 1 in a row is reached", "at most 1 in a row"],
    [{ side: 1 }, "its side's limit of uses is reached", "at most 1 a battle for its side"],
  ])("%j is explained", (limit, reason, note) => {
    const { state, orc } = start();
    const agent = createAgent(game, roarOrHit({ limit }));
    agent.decide(state, orc);
    expect(whyNot(agent.explain(state, orc), { action: "roar", target: "mage" })[0]).toMatch(reason);
    expect(loadBrain(game, roarOrHit({ limit })).outline().rules[0].description).toMatch(note);
  });
});

describe("an intent", () => {
  const brain = roarOrHit(
    {
      when: ["self.hp == 10", "not memory.roared"],
      score: { weak: "1 / target.hp" },
      set: { roared: true },
      say: "Grr",
    },
    { memory: { roared: false } },
  );
  const planned = () => {
    const scene = start();
    const agent = createAgent(game, brain);
    expect(agent.plan(scene.state, scene.orc)).toMatchObject({ action: "roar", target: scene.knight, say: "Grr" });
    return { ...scene, agent };
  };

  it("is kept although things change, once, and across a save, a fork and a recording", () => {
    const { state, orc, knight, agent } = planned();
    orc.hp = 1;
    const kept = { action: "roar", target: knight, rule: "roar" };
    expect(explainSituation(brain, recordSituation(agent, state, orc)).choice).toMatchObject({
      ...kept,
      target: "knight",
    });
    expect(agent.fork(1).decide(state, orc)).toMatchObject(kept);
    const resumed = createAgent(game, brain, { saved: JSON.parse(JSON.stringify(agent.save())) });
    expect(resumed.plan(state, orc)).toMatchObject(kept);
    expect(resumed.decide(state, orc)).toMatchObject(kept);
    expect(resumed.decide(state, orc).action).toBe("hit");
  });

  it("is explained", () => {
    const { state, orc, agent } = planned();
    const explanation = agent.explain(state, orc);
    expect(why(explanation)).toBe("roar: it keeps the intent that it showed");
    expect(whyNot(explanation, { action: "hit", target: "mage" })).toEqual(["hit → mage: it has shown another intent"]);
  });

  it("turns to the best other target when its own falls", () => {
    const { state, orc, knight, agent } = planned();
    knight.hp = 0;
    state.units.push({ id: "page", team: "good", hp: 2 });
    expect(agent.decide(state, orc)).toMatchObject({ action: "roar", target: { id: "page" } });
  });

  it("is dropped when its action is gone or refused, or on request", () => {
    const gone = planned();
    expect(gone.agent.decide({ ...gone.state, actions: ["hit"] }, gone.orc).action).toBe("hit");
    expect(gone.agent.decide(gone.state, gone.orc).action).toBe("hit");
    const { state, orc, agent } = planned();
    expect(agent.fork(0).decide(state, orc, { accept: ({ action }) => action !== "roar" }).action).toBe("hit");
    expect(agent.plan(state, orc, { isFresh: true }).action).toBe("hit");
    expect(agent.decide(state, orc).action).toBe("hit");
  });

  it("counts once, and at once, so that two units do not plan what their side may do once", () => {
    const { state, orc, imp } = start();
    const agent = createAgent(withRounds, roarOrHit({ cooldown: 1, limit: { sideTurn: 1 } }));
    const rounds = [1, 2, 3].map(() => {
      const shown = [orc, imp].map((unit) => agent.plan(state, unit).action);
      state.round++;
      expect([orc, imp].map((unit) => agent.decide(state, unit).action)).toEqual(shown);
      return shown.join();
    });
    expect(rounds).toEqual(["roar,hit", "hit,roar", "roar,hit"]);
  });
});

it("a fallback define gives way to the game's own fact", () => {
  const { state, orc } = start();
  const brain = { define: { gain: { of: 2, fallback: true } }, rules: [{ do: "hit", score: { gain: "gain" } }] };
  const withGain = defineGame({ ...binding, facts: { option: { gain: () => 5 } } });
  expect([game, withGain].map((on) => createAgent(on, brain).decide(state, orc).score)).toEqual([2, 5]);
});
