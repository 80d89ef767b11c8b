/** Games whose objects are not as the examples' are. */
import { describe, expect, it } from "vitest";
import {
  Battle,
  brainPlayer,
  checkBrain,
  createAgent,
  defineGame,
  explainSituation,
  recordSituation,
  takeTurns,
} from "../index.js";
import { search } from "../search/index.js";

const unit = (id, team, more = {}) => ({ id, team, hp: 10, ...more });
const hitEach = (units) => units.map((target) => ({ action: "hit", target }));
const facts = { unit: { hp: (it) => it.hp, own: (it) => it.own } };
const bind = (changes = {}) => defineGame({ units: (units) => units, options: hitEach, facts, ...changes });
const hit = (more = {}) => ({ rules: [{ do: "hit", ...more }] });
const decide = (game, brain, units) => createAgent(game, brain).decide(units, units[0]);

describe("cells", () => {
  const going = (cells) => (state) => cells(state).map((cell) => ({ action: "go", cell }));

  it("are two if they share an x and a y but differ otherwise, in a recording too", () => {
    const options = going(() => [0, 2, 2].map((floor) => ({ x: 1, y: 1, floor })));
    const brain = { rules: [{ do: "go", score: { high: "1 + cell.floor" } }] };
    const agent = createAgent(bind({ options, facts: { cell: { floor: (cell) => cell.floor } } }), brain);
    const units = [unit("a", 0)];
    const recording = recordSituation(agent, units, units[0]);
    for (const { options } of [agent.explain(units, units[0]), explainSituation(brain, recording)])
      expect(options.map(({ cell, score }) => `${cell}: ${score}`)).toEqual(["1,1: 1", "1,1 #2: 3", "1,1 #2: 3"]);
  });

  it.each([
    [{}, { roof: true }],
    [{ floor: { level: 0 } }, { floor: { level: 1 } }],
  ])("are two with %j and %j", (...fields) => {
    const options = going(() => fields.map((own) => ({ x: 1, y: 1, ...own })));
    const units = [unit("a", 0)];
    const { options: rows } = createAgent(bind({ options }), { rules: [{ do: "go" }] }).explain(units, units[0]);
    expect(rows.map(({ cell }) => cell)).toEqual(["1,1", "1,1 #2"]);
  });

  it("are known by their fields, with no id or x, while a decision is held", () => {
    const state = { columns: [0, 1, 2] };
    const game = defineGame({
      options: going(({ columns }) => columns.map((q) => ({ q, r: 0 }))),
      facts: { cell: { q: (cell) => cell.q } },
    });
    const agent = createAgent(
      game,
      { rules: [{ do: "go", when: "cell.q == 1" }] },
      { hold: { interval: 9, now: () => 0 } },
    );
    agent.decide(state, "a");
    state.columns.shift();
    expect(agent.decide(state, "a").cell).toEqual({ q: 1, r: 0 });
  });

  it("are known by their fields in a search's copy that offers others too", () => {
    const game = defineGame({
      units: () => ["a", "b"],
      options: going(({ columns }) => columns.map((q) => ({ q, r: 0 }))),
      facts: { unit: { team: (side) => side } },
      play: {
        toMove: () => ["a"],
        apply: (state, [{ cell }]) => Object.assign(state, { winner: cell.q === 2 ? "a" : "b" }),
        outcome: ({ winner }) => winner && { winner },
        copy: (_, __, dice) => ({ columns: [0, 1, 2, 3], luck: dice.next() }),
      },
    });
    const agent = createAgent(game, { lookahead: 300, rules: [{ do: "go" }] }, { search });
    expect(agent.decide({ columns: [1, 2, 3] }, "a").cell.q).toBe(2);
  });
});

describe("options with a field that changes", () => {
  const units = [unit("a", 0), unit("b", 1), unit("c", 1)];
  let serial = 0;
  const game = bind({ options: () => hitEach(units).map((option) => ({ ...option, serial: serial++ })) });

  it("stay held", () => {
    const agent = createAgent(game, { pick: "weighted", ...hit() }, { hold: { interval: 9, now: () => 0 } });
    expect(new Set(Array.from({ length: 20 }, () => agent.decide(units, units[0]).index)).size).toBe(1);
  });

  it.each([(count) => count, (count) => `command ${count}`])("stay refused from the third time", (spell) => {
    const game = bind({ options: () => hitEach(units).map((option) => ({ ...option, serial: spell(serial++) })) });
    const offered = [];
    const accept = ({ target }) => offered.push(target.id) && target.id === "c";
    createAgent(game, hit()).decide(units, units[0], { accept });
    expect(offered.join("")).toBe("aaabbbc");
  });

  it.each([
    ["text", (name) => name],
    ["a number", (name) => name.length],
    ["an object", (name) => ({ name })],
  ])("are not mistaken for another card in their place, where a card is %s", (_, card) => {
    let hand = ["knight", "fox"];
    const options = () => hand.map((name) => ({ action: "play", card: card(name) }));
    const cards = defineGame({ options, facts: { option: { isSafe: ({ index }) => hand[index] !== "bomb" } } });
    const brain = { rules: [{ do: "play", when: "isSafe" }] };
    const holder = createAgent(cards, brain, { hold: { interval: 9, now: () => 0 } });
    holder.decide(null, "a");
    hand = ["bomb", "fox"];
    expect(holder.decide(null, "a").index).toBe(1);

    hand = ["dud", "bomb"];
    const accept = () => hand[0] !== "dud" || !hand.splice(0, 1, "knight");
    expect(createAgent(cards, brain).decide(null, "a", { accept }).option.card).toEqual(card("knight"));
  });

  it("do not pass a refusal on to a twin that takes their place", () => {
    const options = [true, false].map((isCharged) => ({ action: "hit", isCharged }));
    const accept = ({ option }) => !option.isCharged || !options.shift();
    const decision = createAgent(bind({ options: () => options }), hit()).decide(units, units[0], { accept });
    expect(decision.option.isCharged).toBe(false);
  });
});

describe("ids", () => {
  it("may be numbers, for actions", () => {
    const game = bind({ actions: [0, 1], options: () => [{ action: 0 }, { action: 1 }] });
    const brains = [{ rules: [{ do: 1 }] }, { rules: [{ do: "*", when: "action == 1" }] }, { fallback: 1, rules: [] }];
    expect(brains.map((brain) => decide(game, brain, [unit("a", 0)]).action)).toEqual([1, 1, 1]);
  });

  it("may be 0, in a recording too", () => {
    const units = [unit(0, 0), unit(1, 1), unit(2, 1)];
    units[2].own = units[0];
    const brain = hit({ when: ["target.own", "target.own == self", "target.own.hp == 10"] });
    const recording = recordSituation(createAgent(bind(), brain), units, units[0]);
    expect(explainSituation(brain, recording).choice.target).toBe(2);
  });

  it("may be the entity 0, in memory", () => {
    const game = defineGame({
      units: () => [0, 1],
      options: () => ["mark", "hit"].map((action) => ({ action, target: 0 })),
      facts: { unit: { name: (entity) => `entity ${entity}` } },
    });
    const rules = [
      { do: "hit", when: "memory.prey", say: "{memory.prey}" },
      { do: "mark", set: { prey: { of: "target" } } },
    ];
    const agent = createAgent(game, { pick: "first", memory: { prey: null }, rules });
    const turn = () => ({ ...recordSituation(agent, null, 1).memory, ...agent.decide(null, 1) });
    expect([turn(), turn()]).toMatchObject([{ action: "mark" }, { prey: 0, say: "entity 0" }]);
  });

  it("are refused when shared, by a unit that joins later or by one that is remembered", () => {
    const units = [unit("hero", 0), unit("slime", 1)];
    const agent = createAgent(bind(), hit({ when: "target == memory.lastAttacker" }));
    agent.decide(units, units[1]);
    units.push(unit("slime", 1));
    expect(() => agent.decide(units, units[2])).toThrow('Two units have the id "slime"');
    agent.observe({ type: "attack", attacker: units[2], target: units[0] });
    expect(() => agent.decide(units, units[0])).toThrow('Two units have the id "slime"');
  });

  it("are refused when a target that is no copy has another's", () => {
    const options = () => hitEach([{ id: 2, name: "potion" }]);
    expect(() => decide(bind({ options }), hit(), [unit(1, 0), unit(2, 1)])).toThrow('Two units have the id "2"');
  });

  it("find each of many targets, in any order, as itself, a copy or a stranger", () => {
    const units = Array.from({ length: 100 }, (_, id) => unit(id, id, { hp: 1 + id }));
    const order = units.map((_, at) => (at * 37) % 100);
    const strangers = order.map((id) => unit(`door ${id}`, -1, { hp: 1000 + id }));
    const targets = order.flatMap((id, at) => [units[id], { id: String(id) }, strangers[at], strangers[at >> 1]]);
    const agent = createAgent(bind({ options: () => hitEach(targets) }), hit({ score: { hp: "target.hp" } }));
    for (const state of [units, [...units].reverse()]) {
      const scores = agent.explain(state, units[0]).options.map(({ score }) => score);
      expect(scores).toEqual(targets.map(({ id, hp = 1 + Number(id) }) => hp));
    }
    expect(() => agent.decide([...units, unit(63, 0)], units[0])).toThrow('Two units have the id "63"');
  });

  it("are needed by a view that copies units, and a search needs plain teams", () => {
    const start = () => [{ team: 0 }, { team: 1 }];
    const play = { start, toMove: (units) => units, apply() {}, outcome() {}, copy: (units) => units };
    const hidden = bind({ play: { ...play, view: (units) => structuredClone(units) } });
    expect(() => new Battle(hidden, [brainPlayer(hidden, hit())], 1).step()).toThrow("needs ids");
    const units = [unit("a", {}), unit("b", {})];
    const agent = createAgent(bind({ play }), { lookahead: 50, ...hit() }, { search });
    expect(() => agent.decide(units, units[0])).toThrow("text or a number");
  });
});

describe("classes", () => {
  it("may be the game itself", () => {
    class Rules {
      #foe = "c";
      options(units) {
        return hitEach(units);
      }
      hostile(_, other) {
        return other.id === this.#foe;
      }
    }
    const units = [unit("a", 0), unit("b", 1), unit("c", 2)];
    expect(decide(defineGame(new Rules()), hit({ target: "foe" }), units).target.id).toBe("c");
  });

  it.each(["alive", "team", "id"])("do not have the method %s taken for a value", (name) => {
    const units = [unit("a", 0), unit("b", 1, { [name]: () => false })];
    expect(() => decide(bind(), hit({ target: "foe" }), units)).toThrow(`Add the fact ${name}: (it) => it.${name}()`);
  });
});

describe("facts", () => {
  const withOwn = (own) => [unit("a", 0, { own })];

  it.each([
    [() => false, "is a function"],
    [Promise.resolve(false), "is a promise"],
  ])("that would always hold are refused", (own, message) => {
    expect(() => decide(bind(), hit({ when: "self.own" }), withOwn(own))).toThrow(message);
  });

  it("may be a map, which holds if it has something, or a set, which is spoken", () => {
    expect(decide(bind(), hit({ when: "self.own" }), withOwn(new Map())).index).toBe(-1);
    expect(decide(bind(), hit({ say: "{self.own}" }), withOwn(new Set(["x", "y"]))).say).toBe("x, y");
  });

  it.each([
    ['has(self.own, "poison")', [{ id: "poison" }], 0],
    ['has(self.own, "poison")', new Map([["poison", 3]]), 0],
    ["self.own", new Map(), -1],
    ["action == self.own", { id: "hit" }, 0],
    ["action == self.own", { id: "miss" }, -1],
  ])("give the same for %s on %o, live and recorded", (when, own, index) => {
    const units = withOwn(own);
    const agent = createAgent(bind(), hit({ when }));
    const { choice } = explainSituation(hit({ when }), recordSituation(agent, units, units[0]));
    expect([agent.decide(units, units[0]).index, choice?.option ?? -1]).toEqual([index, index]);
  });

  it("are numbers again after they have been booleans", () => {
    const agent = createAgent(bind(), hit({ say: "{self.own}" }));
    const say = (units) => agent.decide(units, units[0]).say;
    expect([1, false, 1, 0, true].map(withOwn).map(say)).toEqual(["1", "false", "1", "0", "true"]);
  });

  it("that make NaN in a prefer are traced to the rule", () => {
    expect(() => decide(bind(), hit({ prefer: { lowest: "self.own / self.own" } }), withOwn(0))).toThrow(
      /rules\[0\].prefer.lowest: in rule .* is NaN, from 0 and 0/,
    );
  });
});

describe("immutable state", () => {
  it("lists options for the unit as it is now", () => {
    const options = (_, self) => [{ action: self.hp > 5 ? "hit" : "flee" }];
    const agent = createAgent(bind({ options }), { rules: [{ do: "*" }] });
    expect(agent.decide([unit("a", 0, { hp: 1 })], unit("a", 0)).action).toBe("flee");
  });

  it("shows each unit of takeTurns what the last one did", async () => {
    let units = [unit("a", 0), unit("b", 0), unit("c", 1), unit("d", 1)];
    const fell = ({ target }) => {
      units = units.map((it) => (it.id === target.id ? { ...it, alive: false } : it));
    };
    const decisions = await takeTurns(
      createAgent(bind(), hit({ target: "foe" })),
      () => units,
      units.slice(0, 2),
      fell,
    );
    expect(decisions.map(({ target }) => target.id)).toEqual(["c", "d"]);
  });
});

it("counts a decision once, however often it is committed", () => {
  const units = [unit("a", 0)];
  const agent = createAgent(bind(), hit({ limit: 2 }));
  agent.commit(agent.decide(units, units[0]));
  expect(agent.decide(units, units[0]).action).toBe("hit");
});

it("refuses an async accept, and a hold with no clock", () => {
  const units = [unit("a", 0)];
  expect(() => createAgent(bind(), hit()).decide(units, units[0], { accept: async () => false })).toThrow("takeTurn");
  const hold = { interval: 5, now: (state) => state.time };
  expect(() => createAgent(bind(), hit(), { hold }).decide(units, units[0])).toThrow('"now" that returns a number');
});

describe("a search", () => {
  const ask = (changes) => {
    const play = {
      toMove: (units) => [units[0]],
      apply(_, [{ target }]) {
        target.hp = 0;
      },
      outcome: (units) => ({ winner: units.find(({ hp }) => hp > 0).team }),
      copy: (units) => structuredClone(units),
      ...changes,
    };
    const units = [unit("a", "red"), unit("b", "blue"), unit("c", "blue", { hp: 0 })];
    const options = (now) => hitEach(now.slice(0, 2));
    return createAgent(bind({ play, options }), { lookahead: 50, ...hit() }, { search }).decide(units, units[0]);
  };

  it("finds the win", () => expect(ask({}).target.id).toBe("b"));

  it.each([
    [{ copy: (units) => units }, "must return a new state"],
    [{ copy: (units) => [...units], outcome: () => ({ winner: null }) }, "has changed the real battle"],
    [{ outcome: () => ({ winner: "a" }) }, "but the winner is a"],
    [{ outcome: () => "red" }, "must be { winner }"],
  ])("refuses a slip in copy or outcome", (changes, message) => {
    expect(() => ask(changes)).toThrow(message);
  });
});

it("warns of a param or define that was meant to replace an inherited one", () => {
  const base = {
    params: { caution: 1 },
    define: { crowding: 1 },
    ...hit({ score: { a: "params.caution * crowding" } }),
  };
  const faults = checkBrain({ extends: base, params: { cuation: 2, zeal: 1 }, define: { crowdnig: 2 } });
  expect(faults.map(({ message }) => message)).toEqual([
    'nothing reads "cuation". Did you mean "caution"?',
    'nothing reads "crowdnig". Did you mean "crowding"?',
  ]);
});

it("takes null from brainFor for no brain", () => {
  expect(decide(bind({ brainFor: () => null }), hit(), [unit("a", 0)]).action).toBe("hit");
});

it("refuses to store the word target for the target", () => {
  const [fault] = checkBrain({ memory: { prey: null }, ...hit({ set: { prey: "target" } }) });
  expect(fault.message).toContain("write { of: 'target' }");
});

it("finds slips in a situation that has a vocabulary, and passes over a recording's difficulty", () => {
  const typed = { self: "a", vocabulary: {}, options: [{ action: "hit", Target: "a" }] };
  expect(() => explainSituation(hit(), typed)).toThrow('Did you mean "target"?');
  const units = [unit("a", 0)];
  const agent = createAgent(bind(), { ...hit(), difficulty: { easy: {} } }, { difficulty: "easy" });
  expect(explainSituation(hit(), recordSituation(agent, units, units[0])).choice.action).toBe("hit");
});
