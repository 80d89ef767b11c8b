/** The facts of the forecast, of danger and of goals, against values worked out by hand. */
import { describe, expect, test } from "vitest";
import { createAgent } from "../index.js";
import { drawnBattle } from "./board.fixture.js";
import { armyBrain } from "./index.js";

const sword = { range: 1, amount: ({ attacker }) => attacker.power ?? 3 };
const only = (id) => (unit) => unit.id === id;
const scene = (rows, stats = {}, rules = {}) =>
  drawnBattle(rows, { brain: armyBrain, stats, shape: "square-4", rules: { actions: { sword }, worth: 10, ...rules } });

/** An option fact for each of A's options with this action, by "cell target". */
function factOf({ game, state, unit }, action, name) {
  const brain = { rules: [{ do: action, score: { value: `1000 + ${name}` } }] };
  const { options } = createAgent(game, brain).explain(state, unit("A"));
  return Object.fromEntries(
    options.map((row) => [`${row.cell} ${row.target}`, +(row.factors.value - 1000).toFixed(6)]),
  );
}

function forecastOf({ game, state, unit }, action, target, more = {}) {
  return game.forecast(state, unit("A"), { action, target: unit(target), cell: unit("A").cell, ...more });
}

describe("danger", () => {
  const strong = { X: { movement: 5, power: 15 } };

  test("it follows real movement: round a pillar, and not across a river", () => {
    expect(scene(["...", "A#X"], strong).fact("incoming", 0, 1)).toBe(15);
    expect(["incoming", "threats"].map((name) => scene([".~.", "A~X"], strong).fact(name, 0, 1))).toEqual([0, 0]);
  });

  test("it is for the terrain of the cell being judged", () => {
    const { fact } = scene(["A..X"], {}, { actions: { sword: { range: 1, amount: ({ at }) => (at === 1 ? 2 : 4) } } });
    expect([0, 1, 2].map((x) => fact("incoming", x, 0))).toEqual([4, 2, 4]);
  });

  test("each foe needs a cell of its own, and none walks through the unit in a doorway", () => {
    const fast = { movement: 9 };
    const { fact } = scene([".#...X", "A....Y", ".#...Z"], { X: fast, Y: fast, Z: fast });
    expect([0, 1, 2].map((x) => fact("incoming", x, 1))).toEqual([3, 3, 9]);
  });

  test("friends bar the way, and so do their zones of control", () => {
    const incoming = (rows, rules) => scene(rows, { X: { movement: 6 } }, rules).fact("incoming", 0, 0);
    const rows = ["A....X", "..B..."];
    expect([incoming(["A.B.X"]), incoming(rows)]).toEqual([0, 3]);
    expect(incoming(rows, { zoneOfControl: true })).toBe(0);
    expect(incoming(rows, { zoneOfControl: true, ignoresZones: only("X") })).toBe(3);
  });

  test("a foe is judged by its next turn's movement, and may walk round cover", () => {
    expect(scene(["A...X"], { X: { movement: 0 } }, { fullMovement: 3 }).fact("incoming", 0, 0)).toBe(3);
    const incoming = (movement) =>
      drawnBattle(["..A=X", "....."], { stats: { X: { movement } } }).fact("incoming", 2, 0);
    expect([incoming(0), incoming(3)]).toEqual([2.25, 3]);
  });

  test("the chance of death is exact, and the risk after a kill leaves the fallen out", () => {
    const actions = {
      sword: { range: 1, amount: 5, chance: 0.5, strikes: ({ attacker }) => (attacker.id === "A" ? 1 : 2) },
    };
    expect(scene(["XAY"], {}, { actions }).fact("deathChance", 1, 0)).toBe(11 / 16);
    const duel = scene(["XAY.B"], { X: { hp: 3 }, A: { movement: 0 }, B: { movement: 0 } });
    expect(factOf(duel, "sword", "risk")).toEqual({ "1 X": 1.5, "1 Y": 3 });
  });

  test("a foe with two targets gives each half of its attention", () => {
    expect(scene(["A.X.B"]).fact("attention", 0, 0)).toBe(0.5);
  });
});

describe("the forecast", () => {
  test("blows alternate, the attacker's first, and the counter knows what it answers", () => {
    const actions = { sword: { range: 1, amount: ({ against }) => (against ? 10 : 5), chance: 0.5, strikes: 2 } };
    const forecast = forecastOf(scene(["AX"], {}, { actions, counter: () => "sword" }), "sword", "X");
    expect(forecast).toMatchObject({ from: 0, at: 1, killChance: 1 / 8, deathChance: 11 / 16 });
    expect(forecast.counter).toEqual({ action: "sword", amount: 10, chance: 0.5, strikes: 2 });
  });

  test("a game may give the outcomes itself", () => {
    const outcomes = () => [{ chance: 0.25, damage: 99, damageTaken: 2 }];
    const { effects } = forecastOf(scene(["AX"], {}, { actions: { sword: { ...sword, outcomes } } }), "sword", "X");
    expect(effects.map((effect) => effect.outcomes.map(({ hp, chance }) => `${hp}: ${chance}`))).toEqual([
      ["0: 0.25", "10: 0.75"],
      ["8: 0.25", "10: 0.75"],
    ]);
  });

  test("a vital unit is worth the battle, and a heal below 0 is a loss", () => {
    const battle = scene(["XAY"], { X: { hp: 3 }, Y: { hp: 3 } }, { isVital: only("Y") });
    expect(factOf(battle, "sword", "gain")).toEqual({ "1 X": 6.5, "1 Y": 66.5 });
    const actions = { mend: { kind: "heal", range: 1, amount: -4 } };
    expect(forecastOf(scene(["AB.X"], {}, { actions }), "mend", "B")).toMatchObject({ gain: 0, loss: 2 });
  });

  test("a push hurts where it lands in fire or is stopped, and a pit kills", () => {
    const actions = { shove: { range: 1, amount: 0, push: 1, collision: 4 } };
    const shoved = (row, rules) =>
      forecastOf(scene([row], {}, { actions, ...rules }), "shove", "X").effects.map(({ outcomes, pushedTo }) => [
        outcomes[0].hp,
        pushedTo,
      ]);
    expect(["AX.", "AX*", "AX#", "AXY"].map((row) => shoved(row))).toEqual([
      [[10, 2]],
      [[8, 2]],
      [[6, 1]],
      [
        [6, 1],
        [6, undefined],
      ],
    ]);
    expect(shoved("AX~", { hazards: () => new Map([[2, Infinity]]) })).toEqual([[0, 2]]);
  });

  test("an area may have any pattern, and may spare friends", () => {
    const beam = {
      range: 1,
      aimsAt: "cell",
      amount: 3,
      area: (aim, from) => [1, 2, 3].map((n) => from + n * (aim - from)),
    };
    const hit = (more) =>
      forecastOf(scene(["AXBYZ"], {}, { actions: { beam: { ...beam, ...more } } }), "beam", "X", {
        aim: 1,
      }).effects.map(({ unit }) => unit.id);
    expect([hit({}), hit({ sparesFriends: true })]).toEqual([
      ["X", "Y", "B"],
      ["X", "Y"],
    ]);
  });

  test("the last of an item is the dearest, and with none it is not offered", () => {
    const battle = (uses) => scene(["AX"], {}, { actions: { sword: { ...sword, uses } } });
    expect([1, 5].map((uses) => forecastOf(battle(uses), "sword", "X").loss)).toEqual([2.5, 0.5]);
    expect(
      battle(0)
        .options()
        .map(({ action }) => action),
    ).toEqual(["move"]);
  });

  test("friends who have yet to act join in, each from a cell of its own", () => {
    const battle = (rules) =>
      scene(["B..X", "##..", "##A#"], { X: { hp: 6 }, A: { movement: 2 }, B: { movement: 2 } }, rules);
    expect(factOf(battle({}), "sword", "jointKillChance")).toEqual({ "2 X": 0, "7 X": 1 });
    expect(factOf(battle({ canAct: only("A") }), "sword", "jointKillChance")).toEqual({ "2 X": 0, "7 X": 0 });
  });
});

describe("the shapes of a turn", () => {
  const turn = (more, stats = {}) =>
    scene(["B......A.X"], { A: { movement: 6 }, ...stats }, { actions: { bow: { range: 2, amount: 2, ...more } } });

  test("an action may have to come before the move, and a unit that has acted only moves", () => {
    expect(Object.keys(factOf(turn({ moveBefore: 0 }), "bow", "risk"))).toEqual(["7 X"]);
    expect(
      new Set(
        scene(["AX"], {}, { canAct: false })
          .options()
          .map(({ action }) => action),
      ),
    ).toEqual(new Set(["move"]));
  });

  test("a later move counts when the attack is chosen", () => {
    const riskWith = (more) => factOf(turn(more), "bow", "risk")["7 X"];
    expect([{}, { moveAfter: 1 }, { moveAfter: (left) => left }].map(riskWith)).toEqual([1, 1, 0]);
  });

  test("action points pay for steps and for repeats", () => {
    expect(factOf(turn({ cost: 3 }), "bow", "followUp")).toEqual({ "7 X": 1, "8 X": 0 });
  });
});

describe("paths", () => {
  const pathIn = (rows, to, rules = {}, stats = {}) => {
    const { game, state, unit } = scene(rows, { A: { movement: 4 }, ...stats }, rules);
    return game.path(state, unit("A"), to);
  };

  test("they keep out of fire where the move allows", () => {
    expect([pathIn(["A*", ".."], 3), pathIn(["A.", "*."], 3)]).toEqual([
      [0, 2, 3],
      [0, 1, 3],
    ]);
    expect(pathIn(["A*.", "..."], 2)).toEqual([0, 3, 4, 5, 2]);
    expect(pathIn(["A*.", "..."], 2, {}, { A: { movement: 3 } })).toEqual([0, 1, 2]);
  });

  test("they go round traps and overwatch, which fires once", () => {
    expect(pathIn(["A..", "..."], 2, { traps: () => new Map([[1, 5]]) })).toEqual([0, 3, 4, 5, 2]);
    const overwatch = () => "sword";
    expect(pathIn([".X.", "A..", "..."], 5, { overwatch })).toEqual([3, 6, 7, 8, 5]);
    expect(scene(["#X.", "A.."], {}, { overwatch }).fact("pathDamage", 2, 0)).toBe(3);
  });

  test("they end in a zone of control, and go round obstacles", () => {
    expect(pathIn(["#X##", "A..."], 6, { zoneOfControl: true })).toBeNull();
    expect(pathIn(["A..", "..."], 2, { obstacles: () => [1] })).toEqual([0, 3, 4, 5, 2]);
  });
});

describe("goals", () => {
  test("each village goes to one unit", () => {
    const goals = () => [0, 13].map((cell) => ({ kind: "take", cell }));
    const { decide } = scene(["....AB........", "#############X"], { X: { movement: 0 } }, { goals });
    expect([decide().to, decide({}, "B").to]).toEqual(["1,0", "8,0"]);
  });

  test("the hurt go to heal", () => {
    const step = (hp) => scene(["......A..........X"], { A: { hp } }, { healing: () => new Map([[0, 8]]) }).decide().to;
    expect([step(2), step(10)]).toEqual(["3,0", "9,0"]);
  });

  test("a sentry holds its post until it is hurt or a foe comes near", () => {
    const moves = (row, hp) => scene([row], { A: { hp } }).decide({ personality: "sentry" }).cell > 0;
    expect([moves("A.........X", 10), moves("A.........X", 9), moves("A...X", 10)]).toEqual([false, true, true]);
  });
});

test.each([
  [{ actions: { sword: { ...sword, chance: 90 } } }, 'The chance of "sword" must be from 0 to 1, not 90.'],
  [{ actions: { sword: { ...sword, strikes: () => 1.5 } } }, 'The strikes of "sword" must be a whole number'],
  [
    { actions: { sword: { ...sword, strike: 2 } } },
    'In the action "sword": unknown key "strike". Did you mean "strikes"?',
  ],
  [{ actions: { sword: { ...sword, aimsAt: "cells" } } }, 'Did you mean "cell"?'],
  [
    { actions: { sword: { ...sword, outcomes: () => [{ chance: 60, damage: 1 }] } } },
    'outcomes of "sword" must be at most 1',
  ],
  [{ counter: () => "swrod" }, 'In what "counter" returned: unknown action "swrod". Did you mean "sword"?'],
  [{ counter: "sword" }, 'needs "counter": a function'],
  [{ isVitall: true }, 'unknown key "isVitall". Did you mean "isVital"?'],
  [{ worth: (unit) => unit.gold }, "The worth of the unit A must be 0 or more, not undefined."],
  [{ size: 2 }, "The unit A, of size 2, hangs over the edge"],
  [
    { goals: () => [{ kind: "take", cell: 99 }] },
    "The cell of goal 1, to take, must be a cell of this 3 × 1 grid, not 99.",
  ],
  [{ goals: () => [{ kind: "seize", cell: 0 }] }, 'In goal 1: unknown kind "seize"'],
  [{ goals: () => [{ kind: "guard", cell: 0 }] }, 'Goal 1, to guard, needs a "unit"'],
])("nonsense is named: %#", (rules, message) => {
  expect(() => scene(["A.X"], {}, rules).decide()).toThrow(message);
});
