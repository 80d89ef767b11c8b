import { describe, expect, test } from "vitest";
import { parseYaml } from "../../formats/yaml.js";
import { createHexGame } from "../../games/index.js";
import { readSource } from "../../node/source.js";
import { createPlayer, fit as fitBrain, recordReplay, rewriteBrain, testSituation } from "../index.js";
import { readSituationFile } from "../situation-file.js";

const TEXT = `params:
  care: { value: 1, min: 0, max: 4 } # for friends
  fury: { value: 1, min: 0, max: 100 }
  nerve: { value: 0.1, min: 0, max: 1 }
  idle: { value: 0.5, min: 0, max: 1 }
rules:
  - { name: hit, do: hit, weight: 1 + params.fury / 100, score: { idle: 1 + 0 * params.idle } }
  - { name: heal, do: heal, when: self.mp > 0, weight: params.care, score: { need: 1 - target.hp } }
  - { name: flee, do: flee, rank: 1, when: self.hp < params.nerve }
  - { name: wait, do: wait, weight: 0.001 }
difficulty:
  easy: { pick: softmax, intelligence: params.care }
  hard: { params: { care: 2 } }
`;
const brain = parseYaml(TEXT);
const scene = (expectation, { hp = 1, mp = 1, friend = 0.5 } = {}) => ({
  turnwise: 1,
  self: "me",
  units: [
    { id: "me", team: 1, hp, mp },
    { id: "pal", team: 1, hp: friend, mp: 0 },
    { id: "foe", team: 2, hp: 1, mp: 0 },
  ],
  options: [
    { action: "hit", target: "foe" },
    { action: "heal", target: "pal" },
    { action: "flee" },
    { action: "wait" },
  ],
  expect: [expectation],
});
const teach = (...situations) => fitBrain(brain, { situations });
const moves = ({ params }) => Object.fromEntries(params.map(({ name, to }) => [name, to]));

describe("expectations", () => {
  test("are met by the smallest change, which holds as written", () => {
    const lesson = scene({ always: "heal" });
    const result = teach(lesson);
    // Healing wins from a care of 2.02 up.
    expect(moves(result)).toEqual({ care: expect.closeTo(2.025, 2) });
    const text = rewriteBrain(readSituationFile(lesson).game, { text: TEXT }, result);
    expect(text).toBe(TEXT.replace("care: { value: 1,", `care: { value: ${result.params[0].to},`));
    expect(testSituation(parseYaml(text), lesson)[0].passed).toBe(true);
  });

  test("that pass already move nothing", () => {
    expect(teach(scene({ always: "hit" }))).toMatchObject({ changed: false, params: [], broken: 0 });
  });

  test("can pin a threshold into a narrow window, and move it together with a weight", () => {
    const result = teach(
      scene({ always: "flee" }, { hp: 0.41 }),
      scene({ never: "flee" }, { hp: 0.42 }),
      scene({ always: "heal" }),
    );
    expect(moves(result)).toEqual({ nerve: expect.closeTo(0.412, 2), care: expect.closeTo(2.025, 2) });
    expect(result.expectations.map(({ passed }) => passed)).toEqual([true, true, true]);
  });

  test("may be of chances", () => {
    const { expectations } = teach(scene({ chooses: "heal", atLeast: "80%", atMost: "85%", difficulty: "easy" }));
    expect(expectations).toMatchObject([{ passedBefore: false, passed: true, chance: expect.closeTo(0.8, 2) }]);
  });

  test("that cannot be met say why, and the others are met all the same", () => {
    const { expectations, broken } = teach(
      scene({ always: "heal" }, { mp: 0 }),
      scene({ always: "wait" }),
      scene({ always: "flee" }, { hp: 0.3 }),
      scene({ name: "press on", always: "hit" }, { friend: 0.4 }),
      scene({ always: "heal" }, { friend: 0.6 }),
    );
    expect(expectations.map(({ passed, obstacle }) => obstacle?.kind ?? passed)).toEqual([
      "ruled out",
      "outscored",
      true,
      true,
      "contradiction",
    ]);
    expect(expectations[0].reasons.join()).toContain("self.mp > 0 is false");
    expect([expectations[4].obstacle, broken]).toMatchObject([{ with: [3], message: /"press on"/ }, 0]);
  });

  test("that passed are kept, however many new ones are against them", () => {
    const against = [0.5, 0.55, 0.6].map((friend) => scene({ always: "heal" }, { friend }));
    expect(teach(scene({ always: "hit" }, { friend: 0.4 }), ...against)).toMatchObject({ changed: false, broken: 0 });
  });

  test("go into the difficulty that is fitted, and not past one that has its own value", () => {
    const situations = [scene({ always: "heal", difficulty: "hard" }, { friend: 0.7 })];
    expect(fitBrain(brain, { situations }).expectations[0].passed).toBe(false);
    expect(fitBrain(brain, { situations }, { difficulty: "hard" }).params).toMatchObject([
      { name: "care", from: 2, to: expect.closeTo(3.37, 1) },
    ]);
  });

  test("refuse a misspelt name", () => {
    expect(() => teach(scene({ always: "heel" }))).toThrow('Did you mean "heal"?');
    expect(() => fitBrain(brain, { situation: [] })).toThrow('Did you mean "situations"?');
  });
});

describe("replays", () => {
  const [game, stock] = [createHexGame(), readSource("brains/hex.yaml")];
  const playerWith = (params) => createPlayer(game, { name: "", overlay: { params } });
  const person = playerWith({ shelter: 0.5, caution: 3, standoff: 2, flanking: 1.5, haste: 2, retreatBelow: 0.45 });
  const play = (seeds, players) =>
    seeds.map((seed) => ({ game, replay: recordReplay(game, [playerWith({}), person], seed, { players }) }));

  test("give a brain that plays like the person in battles that it has not seen", () => {
    const { overlay, imitation } = fitBrain(stock, { replays: play([1, 2, 3, 4, 5, 6], ["moderate", "human"]) });
    const fitted = parseYaml(JSON.stringify({ extends: "hex", ...overlay }));
    const unseen = fitBrain(fitted, { replays: play([7, 8, 9, 10], ["moderate", "human"]) }, { params: ["focus"] });
    expect([imitation.before < 0.8, unseen.imitation.before > 0.9]).toEqual([true, true]);
  });

  test("must say whose moves count, and be of the game as it is", () => {
    const [demonstration] = play([1], ["easy", "hard"]);
    expect(() => fitBrain(stock, { replays: [demonstration] })).toThrow("which side to learn from: red or blue");
    const changed = { ...demonstration, sides: ["red"], game: createHexGame({ unitsPerSide: 2 }), file: "a.json" };
    expect(() => fitBrain(stock, { replays: [changed] })).toThrow("a.json: the game has changed");
  });
});
