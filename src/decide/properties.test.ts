import fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import { createAgent, explainSituation, InputError, recordSituation, setCodeGeneration } from "../index.js";
import { scores } from "./battle.fixture.js";
import { binding, cases } from "./cases.fixture.js";
import { listByAction } from "./listing.js";
import { Reference } from "./reference.fixture.js";

afterEach(() => {
  setCodeGeneration("auto");
  vi.unstubAllGlobals();
});

const listed = { ...binding, options: (state) => state.options };
const addTo = (buffer, options) => {
  for (const { action, target, cell } of options) buffer.add(action, target, cell);
  return buffer;
};
const buffered = { ...binding, options: (state, _, buffer) => addTo(buffer, state.options) };
const optionsOf = (state, action) => state.options.filter((option) => option.action === action);
const byAction = {
  ...binding,
  options: listByAction({
    actionsOf: (state) => state.actions,
    addOptions: (state, _, action, buffer) => void addTo(buffer, optionsOf(state, action)),
  }),
};
const byTargets = {
  ...binding,
  actionsOf: (state) => state.actions,
  targetsOf: (state, _, action) => optionsOf(state, action).map(({ target }) => target),
};

/** The result, or else the error's message. */
function outcome(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Holds a test over random cases. A brain that is refused at load, as for a weight that is always negative, is no case. */
function holds(test, numRuns = 150) {
  const property = fc.property(cases, ([brain, states, seed]) => {
    fc.pre(typeof outcome(() => createAgent(listed, brain)) !== "string");
    test(brain, states, seed);
  });
  // A whole counterexample is megabytes long, so only its brain is shown.
  const { failed, counterexample, counterexamplePath, errorInstance } = fc.check(property, {
    seed: 2,
    numRuns,
    endOnFailure: true,
  });
  if (failed)
    throw new Error(`Case ${counterexamplePath}: ${JSON.stringify(counterexample?.[0][0])}`, { cause: errorInstance });
}

/** What an agent does over the states. */
function play(game, brain, states, options) {
  const agent = createAgent(game, brain, options);
  const decisions = states.map((state) =>
    outcome(() => {
      // Generated code gives up while buffers grow, and knows a list of actions only the second time.
      if (game === byTargets) for (const _ of [1, 2]) outcome(() => agent.consider(state, state.units[0]));
      const { index, rule, score, roll, say } = agent.decide(state, state.units[0]);
      return { index, rule, score, roll, say };
    }),
  );
  return { decisions, saved: agent.save() };
}

it("gives the scores, chances and errors of a plain reading of the rules", () => {
  const seen = { decisions: 0, live: 0, errors: 0, resting: 0, chances: 0 };
  const inOrder = (rows) => rows.sort((a, b) => a.rule.localeCompare(b.rule) || a.option - b.option);
  holds((brain, states, seed) => {
    const [agent, reference] = [createAgent(listed, brain, { seed, explain: true }), new Reference(brain)];
    for (const state of states) {
      const decision = outcome(() => agent.decide(state, state.units[0]));
      seen.decisions++;
      if (typeof decision === "string") {
        expect(() => reference.rows(state), decision).toThrow(/^(not a number|not an amount|infinite)$/);
        seen.errors++;
        continue;
      }
      const { options, rejected } = decision.explanation;
      const rows = inOrder(options.filter(({ rule, passedOver }) => rule !== null && !passedOver));
      const expected = inOrder(reference.rows(state));
      reference.commit(state, decision);
      // Such a score is all rounding, and may be 0 on the other side.
      if ([...rows, ...expected].some(({ score }) => score < 1e-6)) continue;
      expect(rows.map(({ rule, option }) => [rule, option])).toEqual(
        expected.map(({ rule, option }) => [rule, option]),
      );
      rows.forEach(({ score }, at) => void expect(score / expected[at].score, expected[at].rule).toBeCloseTo(1, 7));
      // Rounding may break a tie either way, so the chances are compared only where both sides have the same ties.
      const order = (all) => all.map(({ score }) => all.filter((other) => other.score < score).length).join();
      if (rows.length > 1 && order(rows) === order(expected)) {
        rows.forEach(({ probability }, at) => void expect(probability).toBeCloseTo(expected[at].probability, 6));
        seen.chances++;
      }
      if (rows.length > 0) seen.live++;
      if (rejected.some(({ cause }) => cause === "rationed")) seen.resting++;
    }
  }, 300);
  // The cases must stay worth running.
  expect(seen.live / seen.decisions).toBeGreaterThan(0.7);
  expect(seen.chances / seen.decisions).toBeGreaterThan(0.5);
  expect(seen.errors / seen.decisions).toBeGreaterThan(0.03);
  expect(seen.resting / seen.decisions).toBeGreaterThan(0.1);
});

it("gives the same bits, lines and errors with generated code as without, and reads no fact twice", () => {
  let generated = 0;
  vi.stubGlobal("Function", new Proxy(Function, { construct: (target, args) => ++generated && new target(...args) }));
  holds((brain, states, seed) => {
    const [interpreted, compiled] = ["never", "always"].map((when) => {
      setCodeGeneration(when);
      let reads = new Set();
      const once = (name, read) => (subject, state) => {
        const key = `${name} ${subject.id ?? subject.index ?? subject}`;
        if (reads.has(key)) expect.soft(key).toBe("read once");
        reads.add(key);
        return read(subject, state);
      };
      const { unit, cell, option } = binding.facts;
      const facts = {
        ...binding.facts,
        unit: { ...unit, hp: once("hp", unit.hp), mood: once("mood", unit.mood) },
        cell: { ...cell, height: once("height", cell.height) },
        option: { damage: once("damage", option.damage) },
      };
      const units = (state) => {
        reads = new Set();
        return state.units;
      };
      return play({ ...buffered, units, facts }, brain, states, { seed });
    });
    expect(compiled).toEqual(interpreted);
  }, 300);
  expect(generated).toBeGreaterThan(500);
});

it.each(["never", "always"])("decides the same however the game lists its options, generating code %s", (when) => {
  setCodeGeneration(when);
  holds((brain, all, seed) => {
    const sorted = all.map((state) => ({ ...state, options: state.actions.flatMap((it) => optionsOf(state, it)) }));
    const cellless = sorted.map((state) => ({ ...state, options: state.options.map(({ cell, ...option }) => option) }));
    expect(play(buffered, brain, all, { seed })).toEqual(play(listed, brain, all, { seed }));
    expect(play(byAction, brain, sorted, { seed })).toEqual(play(listed, brain, sorted, { seed }));
    expect(play(byTargets, brain, cellless, { seed })).toEqual(play(listed, brain, cellless, { seed }));
  }, 60);
});

it("has chances that sum to 1, a choice where they pass the roll, and a row for every option", () => {
  holds((brain, [given], seed) => {
    const state = { ...given, options: [...given.options, { action: given.actions[0], damage: 0 }] };
    const explanation = outcome(() => createAgent(listed, brain, { seed }).explain(state, state.units[0]));
    fc.pre(typeof explanation !== "string");
    const { options, rejected, roll, choice } = explanation;
    let total = 0;
    const [reached] = options.filter(({ probability }) => {
      total += probability;
      return total > roll;
    });
    expect(total).toBeCloseTo(1, 12);
    expect(reached).toMatchObject(choice);
    const live = new Set(options.map(({ rule, option }) => `${rule} ${option}`));
    expect(rejected.filter(({ rule, option }) => live.has(`${rule} ${option}`))).toEqual([]);
    expect(new Set([...options, ...rejected].map(({ option }) => option)).size).toBe(state.options.length);
  });
});

it("decides the same whether it explains or not, is asked first, or is saved and resumed between turns", () => {
  holds((brain, states, seed) => {
    let agent = createAgent(listed, brain, { seed });
    const decisions = states.map((state) => {
      const saved = agent.save();
      outcome(() => agent.explain(state, state.units[0]));
      expect(agent.save()).toEqual(saved);
      agent = createAgent(listed, brain, { saved: JSON.parse(JSON.stringify(saved)), explain: true });
      return outcome(() => {
        const { index, rule, score, roll, say, explanation } = agent.decide(state, state.units[0]);
        expect(explanation.choice?.option ?? -1).toBe(index);
        return { index, rule, score, roll, say };
      });
    });
    expect(decisions).toEqual(play(listed, brain, states, { seed }).decisions);
  }, 100);
});

it("leaves the game's objects untouched, and records faithfully", () => {
  const freeze = (value) => {
    if (typeof value === "object" && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(freeze);
  };
  holds((brain, states) => {
    const agent = createAgent(buffered, brain);
    for (const state of states) {
      freeze(state);
      const live = outcome(() => scores(agent.explain(state, state.units[0])));
      if (typeof live === "string") continue;
      expect(scores(explainSituation(brain, recordSituation(agent, state, state.units[0])))).toEqual(live);
      agent.decide(state, state.units[0]);
    }
  }, 60);
});

it("plans what it would decide, and keeps to that through a save", () => {
  holds((brain, [state], seed) => {
    const [self] = state.units;
    const decided = outcome(() => createAgent(listed, brain, { seed }).decide(state, self));
    fc.pre(typeof decided !== "string" && decided.index >= 0);
    const planner = createAgent(listed, brain, { seed });
    const { index, rule } = decided;
    expect(planner.plan(state, self)).toMatchObject({ index, rule });
    const resumed = createAgent(listed, brain, { saved: JSON.parse(JSON.stringify(planner.save())) });
    expect(resumed.decide(state, self)).toMatchObject({ index, rule });
    expect(resumed.save().units[0].intent).toBeUndefined();
  }, 100);
});
