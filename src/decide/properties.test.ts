import fc from "fast-check";
import { expect, it } from "vitest";
import { createAgent, defineGame, explainSituation, loadSituation, recordSituation, situationAgent } from "../index.js";
import { scores } from "./battle.fixture.js";
import { brains, referenceRows, situations } from "./reference.fixture.js";

const holds = (test, numRuns = 400) => fc.assert(fc.property(brains, situations, fc.nat(), test), { seed: 2, numRuns });
const inOrder = (rows) =>
  rows.filter(({ rule }) => rule !== null).sort((a, b) => a.rule.localeCompare(b.rule) || a.option - b.option);

function deepFreeze(value) {
  for (const part of Object.values(value)) if (typeof part === "object" && part) deepFreeze(part);
  return Object.freeze(value);
}

/** The situation as a live game with objects of its own, its options given through the buffer. */
const liveGame = defineGame({
  units: (state) => state.units,
  options(state, _, buffer) {
    const find = (items, id) => items.find((item) => item.id === id);
    for (const { action, target, cell } of state.options)
      buffer.add(find(state.actions, action), find(state.units, target), cell);
    return buffer;
  },
  facts: {
    unit: { hp: (unit) => unit.hp },
    action: { power: (action) => action.power },
    cell: { cover: { values: () => Float64Array.from({ length: 300 }, (_, cell) => (cell / 7) % 3) } },
    option: { damage: ({ state, index }) => state.options[index].damage },
  },
});

it("gives the scores and chances of a plain reading of the rules", () => {
  holds((brain, situation) => {
    const rows = inOrder(explainSituation(brain, situation).options);
    const expected = referenceRows(brain, situation);
    expect(rows.map(({ rule, option }) => [rule, option])).toEqual(expected.map(({ rule, option }) => [rule, option]));
    rows.forEach(({ score, probability }, index) => {
      expect(score / expected[index].score).toBeCloseTo(1, 11);
      // Rounding may break a tie between scores either way.
      const isTied = expected.some((other) => other.score !== score && Math.abs(other.score / score - 1) < 1e-12);
      const mayTurn = isTied || rows.some((row, at) => row.score !== expected[at].score);
      if (!mayTurn) expect(probability).toBeCloseTo(expected[index].probability, 9);
    });
  }, 800);
});

it("has chances that sum to 1, and a choice where they pass the roll", () => {
  holds((brain, situation, seed) => {
    const withFallback = {
      ...situation,
      options: [...situation.options, { action: "a0", target: "u0", cell: 0, damage: 0 }],
    };
    const { options, roll, choice } = explainSituation(brain, withFallback, { seed });
    let total = 0;
    const [reached] = options.filter(({ probability }) => {
      total += probability;
      return total > roll;
    });
    expect(total).toBeCloseTo(1, 12);
    expect(reached).toMatchObject(choice);
  });
});

it("never takes an option that its rule ruled out, and accounts for every option", () => {
  holds((brain, situation, seed) => {
    const { choice, options, rejected } = explainSituation(brain, situation, { seed });
    const live = new Set(options.map(({ rule, option }) => `${rule} ${option}`));
    expect(rejected.filter(({ rule, option }) => live.has(`${rule} ${option}`))).toEqual([]);
    if (choice) expect(live).toContain(`${choice.rule} ${choice.option}`);
    expect(new Set([...options, ...rejected].map(({ option }) => option)).size).toBe(situation.options.length);
  });
});

it("decides the same whether or not it explains, speaks or is asked first", () => {
  holds((brain, situation, seed) => {
    const loaded = loadSituation(situation);
    const [silent, asked] = [{ speak: false }, { explain: true }].map((manner) =>
      situationAgent(loaded, brain, { seed, ...manner }),
    );
    for (let turn = 0; turn < 4; turn++) {
      const before = asked.save();
      asked.explain(situation, "u0");
      asked.consider(situation, "u0");
      expect(asked.save()).toEqual(before);
      const [a, b] = [silent, asked].map((agent) => agent.decide(situation, "u0"));
      expect([b.index, b.rule, b.score, b.explanation.choice?.option ?? -1]).toEqual([
        a.index,
        a.rule,
        a.score,
        a.index,
      ]);
    }
  }, 150);
});

it("leaves the game's objects untouched, carries nothing over between decisions, and records faithfully", () => {
  const test = (brain, states) => {
    const agent = createAgent(liveGame, brain);
    for (const state of states.map(deepFreeze)) {
      const live = scores(agent.explain(state, state.units[0]));
      expect(scores(explainSituation(brain, state))).toEqual(live);
      expect(scores(explainSituation(brain, recordSituation(agent, state, state.units[0])))).toEqual(live);
      agent.decide(state, state.units[0]);
    }
  };
  fc.assert(fc.property(brains, fc.array(situations, { minLength: 4, maxLength: 4 }), test), { seed: 3, numRuns: 40 });
});
