import { describe, expect, test } from "vitest";
import { createCoverGame, createHexGame, createRpgGame } from "../games/index.js";
import { checkGame } from "./conformance.js";
import { duel } from "./duel.fixture.js";

test.each([
  ["rpg", createRpgGame()],
  ["hex", createHexGame()],
  ["cover", createCoverGame()],
  ["cover in fog", createCoverGame({ fog: true })],
  ["a small sound game", duel()],
])("%s has no fault", (_, game) => {
  expect(checkGame(game, { battles: 2 }).filter(({ warning }) => !warning)).toEqual([]);
});

describe("each fault is found, alone", () => {
  const { start, apply } = duel().play;
  const kept = start(0);
  let calls = 0;
  const withFact = (read) => duel({}, { facts: { option: { power: read } } });

  test.each([
    ["not reproducible.*step 0", duel({ start: () => kept })],
    [
      "not reproducible.*step 1: .*hp is",
      duel({
        apply(state, ...rest) {
          apply(state, ...rest);
          state.units[0].hp -= ++calls / 1000;
        },
      }),
    ],
    [
      "copy shares state.*the same state.luck, state.units\\[\\d\\]",
      duel({ copy: (state) => ({ ...state, units: [...state.units] }) }),
    ],
    ["copy shares state.*on the side", duel({ copy: (state) => ({ ...structuredClone(state), luck: state.luck }) })],
    [
      "copy does not offer the same",
      duel({ copy: (state) => ({ ...structuredClone(state), units: state.units.toReversed() }) }),
    ],
    [
      "apply changes a view.*bob.hp became",
      duel(
        {
          view: (state) => structuredClone(state),
          apply(state, [choice], dice) {
            apply(state, [{ target: choice.victim }], dice);
          },
        },
        { options: ({ units }, self) => [{ action: "hit", victim: units.find((unit) => unit !== self) }] },
      ),
    ],
    ["copy cannot be made", duel({ copy: (state) => state.clone() })],
    [
      '"rest" of \\w+ cannot be applied \\(seed 1, step 2\\): tired',
      duel({
        apply(state, choices, ...rest) {
          if (choices[0].action === "rest") throw new Error("tired");
          apply(state, choices, ...rest);
        },
      }),
    ],
    ["power is NaN.*\\(rest, seed 1", withFact(({ target }) => target?.hp * 2)],
    ['power is the text "3"', withFact(() => "3")],
    ["power is a promise", withFact(async () => 3)],
    ["power never gives a value", withFact(({ state }) => state.stats.power)],
    ["reading the facts changes", withFact(({ state }) => state.luck.drawn++)],
    ["never ends.*10000 steps", duel({ outcome: () => undefined, copy: undefined })],
    ['the winner is "ann"', duel({ outcome: () => ({ winner: "ann" }) })],
    ["two sides", duel({}, { facts: { unit: { team: () => undefined } } })],
    ["two units have the id", duel({}, { facts: { unit: { id: () => "orc" } } })],
    ["cannot be started", duel({ start: () => undefined })],
    ['needs the function "outcome"', duel({ outcome: undefined })],
  ])("%s", (pattern, game) => {
    expect(checkGame(game)).toEqual([{ message: expect.stringMatching(pattern) }]);
  });

  test.each([
    ["undefined every time", withFact(() => undefined)],
    ["sometimes throws", withFact(({ target }) => target.hp)],
    ["ended at the turn limit", duel({ mostSteps: 2 })],
    ['no "play"', { options: () => [] }],
  ])("%s is a warning", (pattern, game) => {
    expect(checkGame(game)).toEqual([{ message: expect.stringMatching(pattern), warning: true }]);
  });
});

test("a name that the battles never show is a warning, if they show one like it", () => {
  const game = duel(
    {},
    { actions: undefined, facts: { unit: { hp: (unit) => unit.hp, ails: () => new Set(["venom"]) } } },
  );
  const warnings = (rule, changes) =>
    checkGame({ ...game, ...changes }, { battles: 1, brain: { rules: [rule] } }).map(({ message }) => message);
  expect(warnings({ do: "rset", when: 'has(self.ails, "venon")' })).toEqual([
    expect.stringContaining('"rset". Did you mean "rest"?'),
    expect.stringContaining('"venon". Did you mean "venom"?'),
  ]);
  expect(warnings({ do: ["rest", "summon"], when: 'has(self.ails, "venom") or has(self.ails, "sleep")' })).toEqual([]);
  expect(warnings({ do: "best" }, { tags: ["best"] })).toEqual([]);
});
