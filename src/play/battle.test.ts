import { expect, it } from "vitest";
import { Battle, brainPlayer, createAgent, defineGame, randomPlayer } from "../index.js";
import { search } from "../search/index.js";

/** Two duellists choose at once. Each has a secret that the other's view hides. */
const duel = defineGame({
  units: (state) => state.units,
  options: (state, self) => [
    { action: "rest" },
    { action: "hit", target: state.units.find(({ id }) => id !== self.id) },
  ],
  facts: { unit: { secret: (unit) => unit.secret } },
  play: {
    start: () => ({ units: ["red", "blue"].map((team) => ({ id: team, team, hp: 10, secret: 1 })) }),
    toMove: (state) => state.units,
    apply(state, choices, dice, report) {
      choices.forEach((choice, side) => {
        if (choice?.action !== "hit") return;
        state.units[1 - side].hp -= dice.below(4);
        report({ type: "attack", attacker: state.units[side], target: state.units[1 - side] });
      });
    },
    outcome: ({ units }) =>
      units.some(({ hp }) => hp <= 0) ? { winner: units.find(({ hp }) => hp > 0)?.team ?? null } : undefined,
    view: (state, team) => ({
      units: state.units.map((unit) => ({ ...unit, secret: unit.team === team ? unit.secret : 0 })),
    }),
    mostSteps: 50,
  },
});

const hitting = (when) => brainPlayer(duel, { fallback: "rest", rules: [{ do: "hit", when }] });

it("plays the same battle from the same seed, and another from another", () => {
  const ends = [1, 1, 2].map((seed) => {
    const battle = new Battle(duel, [randomPlayer(duel)], seed);
    return JSON.stringify([battle.finish(), battle.state, battle.steps]);
  });
  expect(ends[1]).toBe(ends[0]);
  expect(ends[2]).not.toBe(ends[0]);
});

it("shows each side only its view", () => {
  expect(new Battle(duel, [hitting("target.secret"), hitting("self.secret")], 1).finish()).toEqual({ winner: "blue" });
});

it("has a choice that was made on a view hit the battle's own unit, in a search too", () => {
  const apply = (_, choices) => {
    for (const choice of choices) if (choice?.target) choice.target.hp -= 5;
  };
  const game = { ...duel, play: { ...duel.play, apply, copy: (state) => structuredClone(state) } };
  const brain = { lookahead: 200, rules: [{ do: "rest" }, { do: "hit" }] };
  const players = [brainPlayer(game, brain, { search }), hitting(false)];
  const battle = new Battle(game, players, 1);
  expect([battle.finish(), battle.steps]).toEqual([{ winner: "red" }, 2]);
});

it.each([
  [(state) => ({ ...state }), "in a holder"],
  [async () => {}, "cannot be async"],
])("refuses an apply whose work would be lost", (apply, message) => {
  expect(() => new Battle({ ...duel, play: { ...duel.play, apply } }, [hitting(true)], 1).step()).toThrow(message);
});

it("plays no battle of a game with no start, which may still look ahead", () => {
  const { start, ...play } = { ...duel.play, copy: (state) => structuredClone(state) };
  const game = { ...duel, play };
  expect(() => new Battle(game, [hitting(true)], 1)).toThrow('needs "play": { start');
  const state = start();
  const agent = createAgent(game, { lookahead: 500, rules: [{ do: "rest" }, { do: "hit" }] }, { search });
  expect(agent.decide(state, state.units[0]).action).toBe("hit");
});

it("tells a side what befalls it", () => {
  const battle = new Battle(duel, [hitting(true), hitting("target == memory.lastAttacker")], 1);
  expect([battle.step(), battle.step()].map((moves) => moves[1].choice.option.action)).toEqual(["rest", "hit"]);
});

it("stops a battle that does not end, and says so", () => {
  const battle = new Battle(duel, [hitting(false)], 1);
  expect([battle.finish(), battle.steps]).toEqual([{ winner: null, stalled: true }, 50]);
});
