/** Scenes in which a player would call one move silly. Every stock brain must get each of them right on Moderate. */
import { describe, expect, test } from "vitest";
import { createAgent, defineGame } from "../index.js";
import { search } from "../search/index.js";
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

  test("it does not walk into a counter that is sure to kill it, though it has nowhere to hide", () => {
    const { decide } = scene(["A.X..", "....B"], { A: { hp: 4 }, X: { power: 9 } }, { counter: () => "sword" });
    expect(decide().action).toBe("move");
  });

  test("it kills the foe that would end the battle, and not the stronger one", () => {
    const stats = { B: { hp: 3, ...rooted }, X: { hp: 3, movement: 1 }, Y: { hp: 3, power: 4, movement: 1 } };
    expect(scene(["B.X..", "..A..", "....Y"], stats, { isVital: only("B") }).decide().target).toBe("X");
    const goals = (_, team) => (team === "them" ? [{ kind: "take", cell: 0, wins: true }] : []);
    expect(scene([".X...", "..A..", "....Y"], stats, { goals }).decide().target).toBe("X");
  });

  test("it strikes the first of the two blows that stop a foe from winning, and passes up a great prize", () => {
    const goals = (_, team) => (team === "them" ? [{ kind: "take", cell: 0, wins: true }] : []);
    const stats = { A: rooted, B: rooted, X: { hp: 6, movement: 2, power: 1 }, Y: { hp: 3, power: 6, ...rooted } };
    expect(scene([".XB.", ".AY."], stats, { goals }).decide().target).toBe("X");
  });

  test("a cell that it only denies to the foe is no victory", () => {
    const goals = () => [{ kind: "deny", cell: 0, wins: true }];
    const { to, rule } = scene(["..A", "...", ".X."], {}, { goals }).decide();
    expect([to, rule === "win"]).toEqual(["0,0", false]);
  });

  test("it stands in the door through which a foe would reach its lord", () => {
    const stats = { B: { hp: 3, ...rooted }, X: { movement: 8 } };
    const { to } = scene([".A.#....", "B......X", "...#...."], stats, { isVital: only("B") }).decide();
    expect(to).toMatch(/^[34],1$/);
  });

  test("it takes an even chance of winning over a sure kill", () => {
    const actions = { sword: { ...sword, chance: ({ target }) => (target.id === "Y" ? 0.5 : 1) } };
    const { decide } = scene(["XAY", ".B."], { X: { hp: 3 }, Y: { hp: 3 } }, { actions, isVital: only("Y") });
    expect(decide().target).toBe("Y");
  });

  test("a lord does not strike a blow that it would not outlive, and a cart runs", () => {
    const stats = { A: { hp: 3, movement: 4 }, X: { power: 5, movement: 2 } };
    expect(scene([".....A.X", "B......."], stats, { isVital: only("A") }).decide().action).toBe("move");
    const cart = scene(["......A.X"], stats, { actions: { sword: { ...sword, ready: only("X") } } });
    expect(cart.fact("incoming", cart.decide().cell, 0)).toBe(0);
  });

  test.each([
    ["a sleep", { range: 1, amount: 0, status: 0.8 }],
    ["a likely death", { range: 1, amount: 0, outcomes: () => [{ chance: 0.8, damage: 99 }] }],
    ["a push into a pit", { range: 1, amount: 0, push: 1 }],
  ])("it prefers %s to a scratch", (_, trick) => {
    const rules = { actions: { sword, trick: { ...trick, ready: only("A") } }, hazards: () => new Map([[0, 99]]) };
    expect(scene([".XA....Y"], { A: { power: 1 }, X: { power: 9 } }, rules).decide().action).toBe("trick");
  });

  test("of two friends who are as badly hurt, it heals the one that hits harder", () => {
    const actions = { sword, mend: { kind: "heal", range: 1, amount: 5, ready: only("A") } };
    for (const row of ["BAC.......X", "CAB.......X"])
      expect(scene([row], { B: { hp: 4, power: 1 }, C: { hp: 4, power: 8 } }, { actions }).decide().target).toBe("C");
  });

  test("it does not leave a goal of much worth for a scratch", () => {
    const goals = () => [{ kind: "hold", cell: 0, worth: 10 }];
    expect(scene(["A...X"], { X: rooted }, { goals }).decide().to).toBe("0,0");
  });

  test("it strikes the foe that a friend can finish, and leaves a friend the kill that the friend can make", () => {
    const slow = { A: { movement: 1, power: 3 }, B: { movement: 1 } };
    expect(scene(["B.X.A.Y"], { ...slow, X: { hp: 6 }, Y: { hp: 5 } }).decide().target).toBe("X");
    expect(
      scene(["B.X.A.Y"], { ...slow, A: { movement: 1, power: 8 }, X: { hp: 1 }, Y: { hp: 8 } }).decide().target,
    ).toBe("Y");
  });

  test("on Hard it kills the foe whose fall wins, although only the game's outcome says so", () => {
    const { game, state, unit } = scene([".....", ".XA.Y", "....."], {
      X: { hp: 3, power: 5 },
      Y: { hp: 3, power: 1 },
    });
    const play = {
      start: () => state,
      toMove: ({ units }) => [units[0]],
      apply(_, [{ target }]) {
        if (target) target.hp -= 3;
      },
      outcome: ({ units }) => (units[2].hp <= 0 ? { winner: "us" } : units[1].hp <= 0 ? { winner: "them" } : undefined),
      copy: (battle) => ({ ...battle, units: battle.units.map((each) => ({ ...each })) }),
    };
    const hard = { extends: brain, lookahead: { steps: 20, candidates: 2 } };
    expect(createAgent(defineGame({ ...game, play }), hard, { search }).decide(state, unit("A")).target.id).toBe("Y");
  });
});

test("the mapping's id names the units", () => {
  const { decide } = drawnBattle(["A.X"], { rules: { id: (unit) => `unit ${unit.id}` } });
  expect(decide().explanation.options[0].target).toBe("unit X");
});

describe("danger", () => {
  const incoming = (rows, stats, rules) =>
    drawnBattle(rows, { stats, shape: "square-4", rules }).fact("incoming", rows[0].indexOf("A"), 0);

  test("counts a push, from the side on which it does most", () => {
    const actions = { shove: { range: 1, amount: 1, push: 1, collision: 2 } };
    expect(incoming(["..A..", "...X."], {}, { actions })).toBe(3);
    expect(incoming(["..A..", "...X."], { X: { movement: 4 } }, { actions, hazards: () => new Map([[3, 7]]) })).toBe(8);
  });

  test("leaves out the blows of a foe that a counter has killed", () => {
    const rules = { actions: { sword: { range: 1, amount: 2, strikes: 3 } }, counter: () => "sword" };
    expect([2, 4, 5].map((hp) => incoming(["A.X"], { X: { hp } }, rules))).toEqual([2, 4, 6]);
  });

  test("has such a foe use its bow instead", () => {
    const actions = { sword: { range: 1, amount: 2, strikes: 3 }, bow: { range: 2, minRange: 2, amount: 5 } };
    const counter = ({ distance }) => (distance === 1 ? "sword" : undefined);
    expect(incoming(["A.X"], { X: { hp: 2 } }, { actions, counter })).toBe(5);
  });
});
