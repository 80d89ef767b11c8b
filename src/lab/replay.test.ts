import { expect, test } from "vitest";
import { parseYaml } from "../formats/yaml.js";
import { brainPlayer, randomPlayer } from "../play/players.js";
import { duel } from "./duel.fixture.js";
import { race } from "./games.fixture.js";
import { formatReplay, readReplay, recordReplay } from "./replay.js";
import { verifyReplay } from "./replayer.js";

const game = duel();
const hitter = (when = "true") => brainPlayer(game, { fallback: "rest", rules: [{ name: "hit", do: "hit", when }] });
const replay = recordReplay(game, [hitter()], 4);

test("a replay survives its file, with or without the players", () => {
  const source = parseYaml(formatReplay(replay));
  expect(readReplay(source)).toEqual(replay);
  expect(verifyReplay(game, source)).toBeUndefined();
  expect(verifyReplay(game, source, [hitter()])).toBeUndefined();
});

test("options that differ only in their own fields are told apart, in turns taken at once", () => {
  const longest = () => ({ decide: () => ({ option: { action: "run", length: 1 } }) });
  const recorded = recordReplay(race, [longest, randomPlayer(race)], 2);
  expect(recorded.steps[0].moves).toMatchObject([{ unit: 0, option: 5 }, { unit: 1 }]);
  expect(verifyReplay(race, recorded)).toBeUndefined();
  expect(verifyReplay(race, recorded, [randomPlayer(race)])).toMatchObject({ cause: "player" });
});

test("a changed brain is named at the first step that it alters", () => {
  expect(verifyReplay(game, replay, [hitter("self.hp == 20")])).toEqual({
    step: 2,
    cause: "player",
    message: "bob chooses rest, not hit → ann (hit)",
  });
});

test.each([
  [0, "ann.hp is 21, not 20", duel({}, { facts: { unit: { hp: (unit) => unit.hp + 1 } } })],
  [1, "ann is not offered hit → bob", duel({}, { options: () => [{ action: "rest" }] })],
  [2, "it is the turn of ann, not of bob", duel({ toMove: ({ units }) => [units[0]] })],
  [3, "the battle is a draw at the turn limit, but was not over", duel({ mostSteps: 3 })],
  [replay.steps.length, "the battle is not over", duel({ outcome: () => undefined })],
])("a changed game differs at step %i: %s", (step, message, changed) => {
  expect(verifyReplay(changed, replay)).toEqual({ step, cause: "game", message: expect.stringContaining(message) });
});

test("a new fact does not spoil an old replay, and a newer format is refused", () => {
  expect(verifyReplay(duel({}, { facts: { unit: { ...game.facts.unit, mp: () => 1 } } }), replay)).toBeUndefined();
  expect(() => readReplay({ ...replay, turnwise: 2 })).toThrow("format version 2");
});
