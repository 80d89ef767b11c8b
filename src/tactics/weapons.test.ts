/** Units unlike a rifleman: mortars, unarmed healers, and weapons that do nothing to some foes. */
import { describe, expect, test } from "vitest";
import { createAgent, listOptions } from "../index.js";
import { drawnBattle } from "./board.fixture.js";
import { coverBrain, hexBrain } from "./index.js";

const armed = (rows, action, options = {}) => drawnBattle(rows, { ...options, rules: { actions: { use: action } } });
const slow = { A: { movement: 1 } };
const longbow = { range: 6, minRange: 4, amount: 2 };

describe.each(
  [coverBrain, hexBrain].flatMap((brain) => ["easy", "moderate"].map((difficulty) => ({ brain, difficulty }))),
)("$brain.name on $difficulty", ({ brain, difficulty }) => {
  test("it backs away to its minimum range, and closes from afar", () => {
    expect(armed(["....AX"], longbow, { brain, stats: slow }).march({ difficulty })).toEqual(["3,0", "2,0"]);
    expect(armed(["A.............X"], longbow, { brain, stats: slow }).march({ difficulty })).toHaveLength(7);
  });

  test.each([
    { amount: ({ target }) => (target.id === "X" ? 0 : 1) },
    { amount: 1, chance: ({ target }) => (target.id === "X" ? 0 : 1) },
  ])("it never takes a shot that can do nothing", (odds) => {
    const { decide } = armed(["X.A.......Y"], { range: 3, ...odds }, { brain, stats: { X: { hp: 1 } } });
    expect(decide({ difficulty }).action).toBe("move");
  });

  test("it will cross a fire for a shot, but not die in one", () => {
    const stop = (hp) =>
      armed(["A.*..X"], { range: 3, amount: 1 }, { brain, stats: { A: { movement: 2, hp } } }).decide({ difficulty })
        .to;
    expect([stop(3), stop(2)]).toEqual(["2,0", "1,0"]);
  });

  test("an unarmed healer goes to the hurt, or else along with the fighters", () => {
    const rules = {
      actions: {
        gun: { range: 2, amount: 1, ready: (unit) => unit.id !== "A" },
        mend: { kind: "heal", range: 1, amount: 5 },
      },
    };
    const step = (hp) =>
      drawnBattle(["C......A...B.......X"], { brain, rules, stats: { ...slow, C: { hp } } }).decide({ difficulty }).to;
    expect([step(3), step(10)]).toEqual(["6,0", "8,0"]);
    expect(drawnBattle(["B...A.......X"], { brain, rules, stats: slow }).decide({ difficulty }).to).toBe("3,0");
  });
});

test("a foe is no threat inside its minimum range", () => {
  const { fact } = armed(["A...X."], longbow, { stats: { X: { movement: 1 } } });
  expect([0, 1, 2, 3].map((x) => fact("threats", x, 0))).toEqual([1, 1, 0, 0]);
});

test.each(["easy", "moderate"])("on %s a mortar shells a lone foe in the open, and is feared", (difficulty) => {
  const { decide, fact } = armed(["A.....X"], { kind: "blast", range: 6, amount: 2 });
  expect([decide({ difficulty }).target, fact("incoming", 0, 0)]).toEqual(["X", 2]);
});

test("a wall stops a blast", () => {
  const caught = (between) => {
    const rows = [`A...X${between}B`, "....Y.."];
    const { game, state, unit } = armed(rows, { kind: "blast", range: 6, radius: 2, amount: 2 }, { stats: slow });
    const brain = { rules: [{ do: "blast", score: { foes: "foesHit", allies: "1 + alliesHit" } }] };
    return createAgent(game, brain).explain(state, unit("A")).options[0].factors;
  };
  expect([caught("."), caught("#")]).toEqual([
    { foes: 2, allies: 2 },
    { foes: 2, allies: 1 },
  ]);
});

test("it makes for a firing point that no friend has taken", () => {
  const { march, decide } = drawnBattle(["..A.B~..", "...##~.X", ".....~.."], {
    stats: { A: { movement: 1, range: 3 } },
  });
  march();
  expect(decide()).toMatchObject({ target: "X", to: "4,2" });
});

test("facts read without listing options are of the battle as it is now", () => {
  const { game, state, unit } = drawnBattle(["A.X"]);
  listOptions(game, state, unit("A"));
  unit("X").hp = 4;
  const [self, foe] = game.units(state);
  expect(game.facts.unit.hpLeft(foe, state, self)).toBe(4);
});
