/** Scenes in which a player would call one move silly. Every stock brain must get each of them right on Moderate. */
import { describe, expect, test } from "vitest";
import { drawnBattle } from "./board.fixture.js";
import { armyBrain, coverBrain, hexBrain } from "./index.js";

const sword = { range: 1, amount: ({ attacker }) => attacker.power ?? 3 };
const only = (id) => (unit) => unit.id === id;

describe.each([armyBrain, coverBrain, hexBrain])("$name", (brain) => {
  const scene = (rows, stats, rules = {}) =>
    drawnBattle(rows, { brain, stats, shape: "square-4", rules: { actions: { sword }, ...rules } });
  const rooted = { movement: 0 };

  test("with 4 HP it strikes a cart, and not a pikeman who strikes back for 9", () => {
    const counter = ({ target }) => (target.id === "X" ? "sword" : undefined);
    const { decide } = scene(["XAY"], { A: { hp: 4 }, X: { power: 9, hp: 5 }, Y: { power: 0 } }, { counter });
    expect(decide().target).toBe("Y");
  });

  test("hurt and timid, it outruns a swordsman, and does not hide behind a pillar", () => {
    const rows = ["............", "......A#X...", "............"];
    const { decide, fact } = scene(rows, { A: { hp: 4, movement: 5 }, X: { movement: 5, power: 15 } });
    expect(fact("incoming", 6, 1)).toBe(15);
    expect(fact("incoming", ...decide({ personality: "timid" }).to.split(",").map(Number))).toBe(0);
  });

  test("of two foes that it can kill, it kills the one that hits harder", () => {
    for (const row of ["XAY", "YAX"])
      expect(scene([row], { X: { hp: 3, power: 1 }, Y: { hp: 3, power: 10 } }).decide().target).toBe("Y");
  });

  test("it shoots a bow rather than blast the immune, or its own boss", () => {
    const actions = {
      fire: { kind: "blast", range: 5, amount: ({ target }) => (target.team === "them" ? 0 : 10), ready: only("A") },
      bow: { range: 5, amount: 5 },
    };
    for (const rows of [
      ["A..XY", "...Z."],
      ["A..XB", "...Z."],
    ])
      expect(scene(rows, { A: rooted }, { actions, isVital: only("B") }).decide().action).toBe("bow");
  });

  test("it throws no grenade that would kill itself or a friend to scratch three foes", () => {
    const actions = { bomb: { kind: "blast", range: 4, radius: 2, amount: 3, ready: only("A") }, sword };
    const stats = { A: { hp: 3, movement: 0 }, B: { hp: 3 }, X: { hp: 12 }, Y: { hp: 12 }, Z: { hp: 12 } };
    for (const rows of [
      ["AX", "YZ"],
      ["A...BX", "....YZ"],
    ])
      expect(scene(rows, stats, { actions, maxHp: 12 }).decide().action).not.toBe("bomb");
  });

  test("it goes round a fire that it could not cross in one move", () => {
    const rows = ["A..****...........X", "...****............", "..................."];
    const { march, state, unit } = scene(rows, { A: { movement: 4 }, X: rooted });
    march({}, () => expect(state.hazards.map.get(unit("A").cell) ?? 0).toBe(0));
    expect(unit("A").cell).toBeGreaterThan(12);
  });

  test("it walks to the shore of the lake that the only foe stands in", () => {
    const { march } = scene(["A........~~~X~"], { X: { on: "~" } });
    expect(march().at(-1)).toBe("8,0");
  });

  test("among forests, a healer heals a friend at 6 HP", () => {
    const actions = {
      sword: { ...sword, ready: (unit) => unit.id !== "A" },
      mend: { kind: "heal", range: 1, amount: 10, ready: only("A") },
    };
    const rows = ["t..........", "...A.B..X..", "..........t"];
    const { decide } = scene(rows, { A: { movement: 5, hp: 20 }, B: { hp: 6 }, X: { hp: 20 } }, { actions, maxHp: 20 });
    expect(decide()).toMatchObject({ action: "mend", target: "B" });
  });

  test("it takes the worse of two cells, so that a friend can finish the foe from the better", () => {
    const { decide } = scene(["B.tX", "##..", "##A#"], {
      A: { movement: 2 },
      B: { movement: 2 },
      X: { hp: 6 },
    });
    expect(decide()).toMatchObject({ target: "X", to: "3,1" });
  });

  test("an ogre that a door is too narrow for takes the wide gap", () => {
    const rows = ["....#.....", "A........X", "....#.....", "....#.....", "..........", ".........."];
    const { march, decide } = scene(rows, { X: rooted }, { size: (unit) => (unit.id === "A" ? 2 : 1) });
    expect(march().length).toBeLessThan(12);
    expect(decide().target).toBe("X");
  });

  test("orders given in a clone of the state still hold their cells", () => {
    const { decide, state, unit } = scene(["A..", ".tX", "B.."], {});
    const { cell, action } = decide();
    state.orders.push({ unit: { ...unit("A") }, option: { action, cell, target: { ...unit("X") } } });
    expect(decide({}, "B").explanation.options.map((row) => row.cell)).not.toContain(cell);
  });

  test("it aims a spell at the empty cell between two foes, and names each aim", () => {
    const actions = { spell: { range: 5, aimsAt: "cell", amount: 4, ready: only("A") }, sword };
    const { decision, explanation } = scene(["....X", "A....", "....Y"], { A: rooted }, { actions }).decide();
    expect(decision.option).toMatchObject({ action: "spell", aim: 9, label: "spell on 4,1 from 0,1" });
    const labels = explanation.options.filter(({ action }) => action === "spell").map(({ label }) => label);
    expect(new Set(labels).size).toBeGreaterThan(2);
  });

  test("it takes the throne that wins, though it could attack", () => {
    const goals = () => [{ kind: "reach", cell: 0, wins: true }];
    expect(scene(["..AX"], { X: { hp: 4 } }, { goals }).decide().to).toBe("0,0");
  });

  test("it goes to its goal, and a guard keeps up with its ward", () => {
    const held = scene(["........A.........X"], { X: rooted }, { goals: () => [{ kind: "hold", cell: 0 }] });
    expect(held.march().at(-1)).toBe("0,0");
    const goals = ({ units }) => [{ kind: "guard", unit: units[1] }];
    expect(scene(["B.......A.........X"], { X: rooted }, { goals }).march().at(-1)).toBe("1,0");
  });
});
