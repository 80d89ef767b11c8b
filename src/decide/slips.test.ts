/** Slips in a game's code that must not pass in silence, saves that must load, and costs that must stay in bounds. */
import fc from "fast-check";
import { afterEach, describe, expect, it } from "vitest";
import {
  Battle,
  brainPlayer,
  checkBrain,
  createAgent,
  defineGame,
  explainSituation,
  setCodeGeneration,
  takeTurn,
  why,
} from "../index.js";

afterEach(() => setCodeGeneration("auto"));

const party = () => [9, 4, 7].map((hp, id) => ({ id, team: id < 2 ? "orcs" : "elves", hp }));
const hitEach = (units) => units.map((target) => ({ action: "hit", target }));
const facts = { unit: { hp: (unit) => unit.hp } };
const bind = (changes = {}) => defineGame({ units: (units) => units, options: hitEach, facts, ...changes });
const hit = (more = {}) => ({ rules: [{ do: "hit", ...more }] });
const decide = (game, brain, units = party()) => createAgent(game, brain).decide(units, units[0]);

describe("a misspelt name from code", () => {
  const brain = { params: { p: 1 }, personality: { timid: {} }, difficulty: { hard: {} }, ...hit() };

  it.each([
    [{ personality: () => "Timid" }, 'Did you mean "timid"?'],
    [{ difficulty: () => "hrad" }, 'Did you mean "hard"?'],
    [{ params: () => ({ P: 0 }) }, 'Did you mean "p"?'],
    [{ params: () => ({ p: "2" }) }, '"p" must be a number'],
    [{ hostle: () => true }, 'Did you mean "hostile"?'],
    [{ play: { veiw() {} } }, 'Did you mean "view"?'],
  ])("is an error: %#", (changes, message) => {
    expect(() => decide(bind(changes), brain)).toThrow(message);
  });

  it("is none if another of the game's brains has it", () => {
    const boss = { personality: { proud: {} }, params: { rage: 1 }, ...hit() };
    const own = { personality: () => "proud", params: () => ({ rage: 2 }) };
    for (const changes of [{ brains: { boss } }, { brainFor: ({ id }) => (id === 2 ? boss : undefined) }])
      expect(decide(bind({ ...own, ...changes }), brain).action).toBe("hit");
  });

  it("is an error among an agent's options", () => {
    const [units, agent] = [party(), createAgent(bind(), brain)];
    expect(() => createAgent(bind(), brain, { personalty: "timid" })).toThrow('Did you mean "personality"?');
    expect(() => agent.configure({ dificulty: "hard" })).toThrow('Did you mean "difficulty"?');
    expect(() => agent.decide(units, units[0], { acept: () => true })).toThrow('Did you mean "accept"?');
  });
});

describe.each(["never", "always"])("generating code %s", (when) => {
  /** Code is generated once the buffers have their size. */
  const warmed = (game, brain) => {
    setCodeGeneration(when);
    const [agent, units] = [createAgent(game, brain), party()];
    const next = () => agent.decide(units, units[0]);
    for (let turn = 0; turn < 3; turn++) {
      try {
        next();
      } catch {}
    }
    return { agent, units, next };
  };

  it.each([
    { facts: { unit: { alive: async () => false } } },
    { facts: { unit: { team: async (unit) => unit.team } } },
    { hostile: async () => false },
  ])("an async alive, team or hostile is refused: %#", (changes) => {
    expect(warmed(bind(changes), hit({ target: "foe" })).next).toThrow("cannot be async");
  });

  it("teams that are equal objects are one", () => {
    const game = bind({ facts: { unit: { team: (unit) => ({ id: unit.team }) } } });
    expect(warmed(game, hit({ target: "foe" })).next().target.id).toBe(2);
  });

  it("a unit's fact is read once, as self, target, it or a held unit", () => {
    const reads = [];
    const unit = { hp: (it) => reads.push(it.id) && it.hp, rival: (_, units) => units[2] };
    const score = { all: "self.hp + target.hp + sum(units, it.hp) + self.rival.hp" };
    const { next } = warmed(bind({ facts: { unit } }), hit({ score }));
    reads.length = 0;
    expect([next().score, reads.sort()]).toEqual([45, [0, 1, 2]]);
  });

  it("the values of all cells are asked for once", () => {
    let calls = 0;
    const cells = Array.from({ length: 1000 }, (_, cell) => cell);
    const options = () => cells.map((cell) => ({ action: "hit", cell }));
    const { next } = warmed(
      bind({ options, facts: { cell: { height: { values: () => ++calls && cells } } } }),
      hit({ score: { a: "cell.height" } }),
    );
    calls = 0;
    expect([next().cell, calls]).toEqual([999, 1]);
  });

  it("a throw twelve decisions down costs one call at each level, and asking for ever is refused", () => {
    let [calls, depth, deepest] = [0, 0, 12];
    const ask = ({ state, self }) => {
      calls++;
      if (depth === deepest) throw new Error("too deep");
      depth++;
      try {
        return scene.agent?.consider(state, self).score ?? 1;
      } finally {
        depth--;
      }
    };
    const scene = {};
    Object.assign(scene, warmed(bind({ facts: { option: { ask } } }), hit({ score: { a: "1 + ask" } })));
    calls = 0;
    expect(scene.next).toThrow("too deep");
    expect(calls).toBe(13);
    deepest = Infinity;
    expect(scene.next).toThrow("up to 64 deep");
  });
});

it("has one side in a battle for teams that are equal objects", () => {
  const play = { start: party, toMove: (units) => units, apply() {}, outcome() {} };
  const game = bind({ play, facts: { unit: { team: (unit) => ({ id: unit.team }) } } });
  const battle = new Battle(game, [brainPlayer(game, hit({ target: "foe" }))], 1);
  expect(battle.teams).toEqual([{ id: "orcs" }, { id: "elves" }]);
  expect(battle.step().map(({ choice }) => choice.option.target.id)).toEqual([2, 2, 0]);
});

it('keeps one memory for the ids 1 and "1"', () => {
  const [units, agent] = [party(), createAgent(bind(), hit({ when: "target == memory.lastAttacker" }))];
  agent.observe({ type: "attack", attacker: "2", target: "1" });
  expect(agent.decide(units, units[1]).target).toBe(units[2]);
  expect(agent.save().units).toHaveLength(1);
  agent.forget(units[1]);
  expect(agent.save().units).toEqual([]);
});

it("speaks a boolean that has been through an if", () => {
  const game = bind({ facts: { unit: { f: () => true } } });
  expect(decide(game, hit({ say: "{if(self.f, self.f, self.f)} {if(self.f, 1 < 2, 3)}" })).say).toBe("true true");
});

it("says that two options tied", () => {
  const cells = [
    { id: 1, progress: 1, cover: 2 },
    { id: 2, progress: 2, cover: 1 },
  ];
  const situation = { self: "a", cells, options: cells.map(({ id }) => ({ action: "move", cell: id })) };
  const brain = { rules: [{ name: "go", do: "move", score: { progress: "cell.progress", cover: "cell.cover" } }] };
  expect(why(explainSituation(brain, situation))).toBe("go: score 2; it tied with move at 2 (2)");
});

it("asks for a number where a word stands for one, and allows exactly 2,000 factors", () => {
  const [{ message }] = checkBrain(hit({ weight: "three" }), bind());
  expect([/a number is needed/.test(message), /quotes/.test(message)]).toEqual([true, false]);
  const scored = (count) =>
    hit({ score: Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, "target.hp > 0"])) });
  setCodeGeneration("always");
  const [agent, units] = [createAgent(bind(), scored(2000)), party()];
  expect([1, 2, 3].map(() => agent.decide(units, units[0]).score)).toEqual([1, 1, 1]);
  expect(() => decide(bind(), scored(2001))).toThrow("up to 2000 factors");
});

it("offers 800 options in turn, best first, and reads the game only a few times for them", async () => {
  let listings = 0;
  const options = () => ++listings && Array.from({ length: 800 }, (_, cell) => ({ action: "hit", cell }));
  const agent = createAgent(
    bind({ options, facts: { cell: { at: (cell) => cell } } }),
    hit({ score: { a: "1 + cell.at" } }),
  );
  const units = party();
  for (const turn of [
    (accept) => agent.decide(units, units[0], { accept }),
    (act) => takeTurn(agent, units, units[0], act),
  ]) {
    const offered = [];
    listings = 0;
    expect((await turn(({ cell }) => !offered.push(cell))).index).toBe(-1);
    expect(offered).toEqual(Array.from({ length: 800 }, (_, at) => 799 - at));
    expect(listings).toBeLessThan(32);
  }
});

describe("a save", () => {
  const resume = (agent, brain, options) =>
    createAgent(agent.game, brain, { saved: JSON.parse(JSON.stringify(agent.save())), ...options });

  it("keeps a rule with no name spent through an edit to it, and passes that to no other", () => {
    const once = (when) => ({ do: "hit", target: "self", when, limit: 1 });
    const [units, brain] = [party(), (...rules) => ({ pick: "first", rules })];
    const agent = createAgent(bind(), brain(once("self.hp < 40"), once("self.hp < 5")));
    agent.decide(units, units[0]);
    const fires = (...rules) => resume(agent, brain(...rules)).decide(units, units[0]).rule !== null;
    expect(fires(once("self.hp < 41"), once("self.hp < 5"))).toBe(false);
    expect(fires(once("self.hp < 5"), { ...once(["self.hp <= 40", "true"]), weight: 2 })).toBe(false);
    units[0].hp = 1;
    expect(fires(once("self.hp < 5"))).toBe(true);
  });

  it("resumes without a personality that the brain has lost, when told to", () => {
    const agent = createAgent(bind(), { ...hit(), personality: { shy: {} } }, { personality: "shy" });
    expect(resume(agent, hit(), { personality: undefined }).save().personality).toBeUndefined();
    expect(() => resume(agent, hit())).toThrow('unknown personality "shy"');
    expect(resume(agent, agent.brain, { personality: undefined }).save().personality).toBe("shy");
  });

  it("is not spoilt by an event with no unit, an id that is a symbol, or a turn that is no id", () => {
    const units = party();
    expect(() => createAgent(bind(), hit()).observe({ type: "attack", attacker: units[0], target: undefined })).toThrow(
      '"target"',
    );
    expect(() => decide(bind(), hit(), [{ id: Symbol("imp") }])).toThrow("text or a number");
    for (const turn of [null, true, Number.NaN, [], {}])
      expect(() => decide(bind({ turn: () => turn }), hit())).toThrow('"turn" must return text or a number');
  });

  it("always loads", () => {
    const odd = fc.oneof(
      fc.nat(3),
      fc.string({ maxLength: 1 }),
      fc.anything({ withBigInt: true, maxDepth: 1 }),
      fc.constant(Symbol("odd")),
    );
    const brain = {
      pick: "cycle",
      memory: { note: null },
      ...hit({ cooldown: 1, set: { note: { of: "target.note" } } }),
    };
    const event = fc.record({
      type: fc.constantFrom("attack", "act", "skip"),
      attacker: odd,
      target: odd,
      unit: odd,
      action: odd,
    });
    let saves = 0;
    const orNothing = (work) => {
      try {
        return work();
      } catch {}
    };
    const test = (ids, turn, note, events, isHeld) => {
      const units = ids.map((id) => ({ id, note }));
      const game = bind({ turn: () => turn, facts: { unit: { note: (unit) => unit.note } } });
      const agent = createAgent(game, brain, { hold: isHeld ? { interval: 1, now: () => 0 } : undefined });
      for (const unit of units) orNothing(() => agent.decide(units, unit));
      for (const it of events) orNothing(() => agent.observe(it));
      const saved = orNothing(() => JSON.stringify(agent.save()));
      if (saved === undefined) return;
      if (JSON.parse(saved).units.length > 0) saves++;
      expect(JSON.stringify(createAgent(game, brain, { saved: JSON.parse(saved) }).save())).toBe(saved);
    };
    fc.assert(
      fc.property(fc.array(odd, { maxLength: 2 }), odd, odd, fc.array(event, { maxLength: 2 }), fc.boolean(), test),
      { seed: 4, numRuns: 1500 },
    );
    expect(saves).toBeGreaterThan(200);
  });
});
