import { describe, expect, it } from "vitest";
import { Battle, brainPlayer, createAgent, defineGame, randomPlayer, why, whyNot } from "../index.js";
import { search, think, thinkInSlices } from "./index.js";

/** A game of named sides, in which `step` says what a list of actions does. */
function smallGame({ sides = ["a", "b"], actions, start = {}, step, toMove, copy, ...play }) {
  return defineGame({
    units: () => sides,
    options: (state, self) =>
      (typeof actions === "function" ? actions(state, self) : actions).map((action) => ({ action })),
    facts: { unit: { team: (side) => side }, world: { lead: (state) => state.lead ?? 0.5 } },
    play: {
      start: () => ({ turn: 0, ...structuredClone(start) }),
      toMove: toMove ?? ((state) => [sides[state.turn % sides.length]]),
      apply(state, choices, dice) {
        step(
          state,
          choices.map((choice) => choice?.action),
          dice,
          sides[state.turn % sides.length],
        );
        state.turn++;
      },
      outcome: ({ winner }) => (winner === undefined ? undefined : { winner }),
      copy: copy ?? ((state) => structuredClone(state)),
      ...play,
    },
  });
}

const anything = (lookahead = 600, more = {}) => ({ lookahead, rules: [{ name: "any", do: "*" }], ...more });
const firstMove = (game, brain, options = {}) =>
  createAgent(game, brain, { search, ...options }).decide(game.play.start(0), "a");

/** Take 1 to 3 stones; whoever takes the last wins. */
const nim = (stones, sides) =>
  smallGame({
    sides,
    start: { stones },
    actions: (state) => ["1", "2", "3"].slice(0, state.stones),
    step(state, [taken], _, mover) {
      state.stones -= Number(taken);
      if (state.stones === 0) state.winner = mover;
    },
  });

describe("finding the best move", () => {
  it.each([5, 6, 7, 10, 11])("solves nim from %i stones", (stones) => {
    const { action, explanation } = firstMove(nim(stones), anything(20_000), { explain: true });
    expect(action).toBe(String(stones % 4));
    expect(explanation.search.candidates.some(({ isProven }) => isProven)).toBe(true);
  });

  it("expects a foe to make moves that its own brain never would", () => {
    expect(
      firstMove(nim(5), anything(20_000, { rules: [{ do: ["2", "1"], weight: 'if(action == "2", 2, 1)' }] })).action,
    ).toBe("1");
  });

  it("finds its options again though they carry closures and serial numbers", () => {
    let serial = 0;
    const game = nim(3);
    const options = (...given) =>
      game.options(...given).map((option) => ({ ...option, serial: serial++, run: () => {} }));
    expect(firstMove({ ...game, options }, anything()).action).toBe("3");
  });

  it("takes a stalled game for the draw that it is", () => {
    const step = (state, [action], dice) =>
      Object.assign(state, {
        end: action === "kill" && dice.chance(0.6) ? { winner: "a" } : { winner: null, stalled: true },
      });
    const game = smallGame({ actions: ["wait", "kill"], start: { lead: 0.95 }, step, outcome: ({ end }) => end });
    expect(firstMove(game, anything({ value: "world.lead" })).action).toBe("kill");
  });

  it("plays among three sides", () => {
    const game = nim(9, ["a", "b", "c"]);
    const wins = (player) =>
      Array.from(
        { length: 100 },
        (_, seed) => new Battle(game, [player, randomPlayer(game), randomPlayer(game)], seed).finish().winner,
      ).filter((winner) => winner === "a").length;
    expect(wins(brainPlayer(game, anything({ steps: 600, random: 1 }), { search }))).toBeGreaterThan(
      wins(randomPlayer(game)) + 20,
    );
  });

  it("weighs dice by their odds", () => {
    const odds = { long: 0.3, short: 0.7, even: 0.5 };
    const game = smallGame({
      actions: Object.keys(odds),
      step: (state, [bet], dice) => Object.assign(state, { winner: dice.chance(odds[bet]) ? "a" : "b" }),
    });
    const { action, explanation } = firstMove(game, anything(3000), { explain: true });
    expect(action).toBe("short");
    expect(explanation.search.candidates[0].value).toBeCloseTo(0.7, 1);
  });

  it("answers what the other side is likely to choose at the same time", () => {
    const beats = { rock: "scissors", paper: "rock", scissors: "paper" };
    const game = smallGame({
      actions: Object.keys(beats),
      toMove: () => ["b", "a"],
      step: (state, [theirs, ours]) =>
        Object.assign(state, { winner: ours === theirs ? null : beats[ours] === theirs ? "a" : "b" }),
    });
    expect(firstMove(game, anything()).action).toBe("paper");
  });

  it("plans a side's several moves in one turn, and judges by the designer's value", () => {
    const game = smallGame({
      actions: ["grab", "prepare"],
      toMove: (state) => [state.turn % 3 < 2 ? "a" : "b"],
      start: { lead: 0.5 },
      step(state, [action]) {
        if (state.turn < 2 && action === "grab") state.lead += state.isPrepared ? 0.4 : 0.1;
        state.isPrepared = action === "prepare";
      },
    });
    expect(firstMove(game, anything({ depth: 1, value: "world.lead" })).action).toBe("prepare");
    expect(
      firstMove(game, anything({ depth: 1, value: "1 - world.lead" }), { explain: true }).explanation.search.steps,
    ).toBeLessThanOrEqual(2002);
    expect(() => firstMove(game, anything({ value: "world.lead * 10" }))).toThrow("must be from 0 (lost) to 1 (won)");
  });

  it("ends a stand-off by following the brain", () => {
    const game = smallGame({
      actions: ["advance", "wait"],
      step: (state, [action], dice, mover) =>
        action === "advance" && Object.assign(state, { winner: (mover === "a") === dice.chance(0.1) ? "a" : "b" }),
    });
    const battle = new Battle(
      game,
      [brainPlayer(game, anything({ steps: 200, value: "world.lead", patience: 2 }), { search })],
      1,
    );
    expect(battle.finish().stalled).toBeUndefined();
    expect(battle.steps).toBeGreaterThan(4);
  });
});

describe("fair play", () => {
  const faces = ["1", "2", "3", "4", "5", "6"];

  it("calls a die at chance level", () => {
    const game = smallGame({
      actions: faces,
      step: (state, [call], dice) => Object.assign(state, { winner: dice.pick(faces) === call ? "a" : "b" }),
    });
    const player = brainPlayer(game, anything(60), { search });
    const wins = Array.from({ length: 1200 }, (_, seed) => new Battle(game, [player], seed).finish().winner).filter(
      (winner) => winner === "a",
    );
    expect(Math.abs(wins.length - 200)).toBeLessThan(45);
  });

  it("decides the same whatever is hidden", () => {
    const game = smallGame({
      actions: faces,
      step: (state, [call]) => Object.assign(state, { winner: state.secret === call ? "a" : "b" }),
      copy: (state, _, dice) => ({ ...state, secret: dice.pick(faces) }),
    });
    const agent = createAgent(game, anything(), { search });
    const [first, ...others] = faces.map((secret) => agent.explain(Object.freeze({ turn: 0, secret }), "a"));
    expect(first.search.playouts).toBe(600);
    for (const other of others) expect(other).toEqual(first);
  });

  it("never plays what the brain rules out, outranks or has cooling down", () => {
    const rules = (winning) => ({ pick: "weighted", rules: [{ do: ["2", "3"] }, { do: "1", ...winning }] });
    expect(firstMove(nim(5), anything(5000, rules({}))).action).toBe("1");
    for (const barred of [{ when: false }, { weight: 0 }, { rank: -1 }, { limit: 0 }]) {
      expect(firstMove(nim(5), anything(5000, rules(barred))).action).not.toBe("1");
    }
  });

  it("keeps to the rule that an ordered pick took, and to `within`", () => {
    const rules = [{ do: ["2", "3"] }, { do: "1", weight: 0.5 }];
    expect(firstMove(nim(5), anything(5000, { rules, within: 0.1 })).action).not.toBe("1");
    expect(
      firstMove(nim(5), anything(5000, { pick: "first", rules: [{ do: "1", chance: 0.001 }, rules[0]] })).action,
    ).not.toBe("1");
  });

  it("leaves the agent's memory alone, and resumes from a save", () => {
    const game = nim(30);
    const brain = anything({ steps: 300, value: "world.lead" }, { rules: [{ each: "*", cooldown: 1 }] });
    const agent = createAgent(game, brain, { search });
    const state = game.play.start(0);
    agent.decide(state, "a");
    const saved = agent.save();
    const explanation = agent.explain(state, "a");
    expect(agent.save()).toEqual(saved);
    expect(createAgent(game, brain, { search, saved }).explain(state, "a")).toEqual(explanation);
  });
});

describe("budgets", () => {
  const game = nim(60);
  const state = game.play.start(0);
  const agent = createAgent(game, anything(4000), { search, explain: true });

  it("gives the same decision in slices as at once, and a legal one at any time", async () => {
    const thinking = think(agent, state, "a");
    let slices = 0;
    do expect(["1", "2", "3"]).toContain(thinking.best().action);
    while (++slices && !thinking.run(0));
    expect(slices).toBeGreaterThan(10);
    expect(thinking.best().explanation).toEqual(agent.explain(state, "a"));
    expect((await thinkInSlices(agent, state, "a", { slice: 1 })).explanation).toEqual(agent.explain(state, "a"));
  });

  it("stops on a signal", async () => {
    const controller = new AbortController();
    const endless = createAgent(game, anything(1e12), { search, explain: true });
    const decision = await thinkInSlices(endless, state, "a", {
      slice: 0,
      signal: controller.signal,
      pause: async () => controller.abort(),
    });
    expect(decision.explanation.search.playouts).toBe(1);
    expect(decision.action).toBe("1");
  });

  it("keeps to a budget of steps, and says when it was too small", () => {
    const { explanation } = firstMove(game, anything(10), { explain: true });
    expect(explanation.search.steps).toBe(10);
    expect(why(explanation)).toContain("too little budget");
  });

  it("ends on a budget of time alone", () => {
    expect(["1", "2", "3"]).toContain(firstMove(game, anything({ milliseconds: 5 })).action);
  });
});

it("explains why it overruled the brain, and speaks for what it chose", () => {
  const rules = [
    { name: "greed", do: ["1", "3"], weight: 2, say: "Mine!" },
    { name: "cunning", do: "2", say: "Your move." },
  ];
  const { explanation, say, rule } = firstMove(nim(6), anything(5000, { rules }), { explain: true });
  expect([rule, say, explanation.say, explanation.choice.action]).toEqual(["cunning", "Your move.", "Your move.", "2"]);
  expect(why(explanation)).toMatch(
    /^cunning: looking ahead, it is worth 1 for certain; the brain's own choice, 1, is worth/,
  );
  expect(whyNot(explanation, { action: "3" })[0]).toMatch(/^3 \(greed\): looking ahead, it is worth/);
});

it("says at load what it lacks", () => {
  const game = nim(5);
  const uncopyable = { ...game, play: { ...game.play, copy: undefined } };
  expect(() => createAgent(uncopyable, anything(), { search })).toThrow('needs "play" with a "copy"');
  expect(() => firstMove({ ...game, facts: {} }, anything())).toThrow('need the fact "team"');
  expect(() => firstMove({ ...game, play: { ...game.play, apply: (state) => ({ ...state }) } }, anything())).toThrow(
    "return nothing",
  );
  expect(() => createAgent(game, anything())).toThrow("lookahead: this brain looks ahead, but no search is given");
  expect(() =>
    createAgent(game, anything(0, { difficulty: { hard: { lookahead: 9 } } })).configure({ difficulty: "hard" }),
  ).toThrow("no search");
  expect(firstMove(game, anything({ optional: true }), { search: undefined }).action).toBe("1");
});

describe("a plain move that wins at once", () => {
  const throne = smallGame({
    actions: ["attack", "step", "curse"],
    step(state, [action], _, side) {
      if (action !== "attack") state.winner = side;
    },
  });
  const brain = { lookahead: 50, rules: [{ do: "attack" }] };

  it("is taken if it is the fallback, although no rule proposes it", () => {
    expect(firstMove(throne, { ...brain, fallback: "step" }).action).toBe("step");
    expect(firstMove(throne, brain).action).toBe("attack");
  });

  it("is not offered again once the game has refused it", () => {
    const agent = createAgent(throne, { ...brain, fallback: "step" }, { search });
    expect(agent.decide(throne.play.start(0), "a", { accept: ({ action }) => action !== "step" }).action).toBe(
      "attack",
    );
  });
});
