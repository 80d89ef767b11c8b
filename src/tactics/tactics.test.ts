import { describe, expect, test } from "vitest";
import { canSee, createGraph, createGrid } from "../grid/index.js";
import { createAgent, explainSituation, listOptions, Random, recordSituation } from "../index.js";
import { drawnBattle } from "./board.fixture.js";
import {
  coverBrain,
  coverFromGrid,
  createCover,
  defineTactics,
  FULL_COVER,
  HALF_COVER,
  hexBrain,
  NO_COVER,
} from "./index.js";

const settings = [coverBrain, hexBrain].flatMap((brain) =>
  ["easy", "moderate"].map((difficulty) => ({ name: `${brain.name}, ${difficulty}`, brain, difficulty })),
);

test("options are every move, staying put first, and every action and target from each", () => {
  const { options, place } = drawnBattle([".AB.X.Y"], { stats: { A: { movement: 4, range: 3, medkits: 1 } } });
  expect(options().map(({ action, target, cell }) => `${place(cell)} ${action} ${target?.id ?? ""}`.trim())).toEqual([
    ...["1,0 move", "0,0 move", "3,0 move"],
    ...["1,0 shoot X", "3,0 shoot X", "3,0 shoot Y"],
    ...["1,0 medkit A", "1,0 medkit B", "0,0 medkit A", "3,0 medkit A", "3,0 medkit B"],
  ]);
});

test("path and forecast tell a game what the brain planned", () => {
  const { game, state, unit } = drawnBattle(["AB..=X"]);
  expect([game.path(state, unit("A"), 3), game.path(state, unit("A"), 1)]).toEqual([[0, 1, 2, 3], null]);
  const shot = game.forecast(state, unit("A"), { action: "shoot", target: unit("X"), cell: 3 });
  expect(shot).toMatchObject({ distance: 2, cover: HALF_COVER, chance: 0.75, amount: 3 });
});

describe.each(settings)("$name", ({ brain, difficulty }) => {
  test("it advances round walls, and never stops on a cell twice", () => {
    const rows = ["..........", ".#######..", "....A..#.X", "..=....#..", ".#######..", "....#....."];
    const stops = drawnBattle(rows, { brain, stats: { A: { range: 2, movement: 2 } } }).march({ difficulty });
    expect(stops.length).toBeGreaterThan(3);
    expect(stops.length).toBeLessThan(20);
    expect(new Set(stops).size).toBe(stops.length);
  });

  test("it finds a way that winds far beyond the straight line", () => {
    const side = ".".repeat(40);
    const { march } = drawnBattle([`A${side}`, `${"#".repeat(40)}.`, `X${side}`], {
      brain,
      stats: { A: { movement: 9 } },
    });
    expect(march({ difficulty }).length).toBeLessThan(60);
  });

  test("it goes round ground that costs more than a whole move", () => {
    const { march, grid } = drawnBattle(["A..X", ".##.", "...."], { brain, stats: { A: { movement: 1, range: 1 } } });
    grid.setCost(1, 2);
    expect(march({ difficulty })).toEqual(["0,1", "0,2", "1,2", "2,2", "3,2"]);
  });

  test("it walks up to a river to shoot across it", () => {
    const { march, unit } = drawnBattle(["A...........~..X"], { brain });
    expect(march({ difficulty }).length).toBeLessThan(10);
    expect(unit("A").cell).toBeGreaterThanOrEqual(6);
  });

  test("walled in or alone, it stays put", () => {
    for (const row of [".A.#X", ".A..."])
      expect(drawnBattle([row], { brain }).decide({ difficulty }).action).toBe("move");
    expect(drawnBattle(["A#X"], { brain }).decide({ difficulty }).to).toBe("0,0");
  });

  test("allies do not claim one cell, or shoot a foe that is doomed", () => {
    const { decide, state } = drawnBattle(["A.....", ".t...X", "B....Y"], { brain, stats: { X: { hp: 3 } } });
    expect(decide({ difficulty }, "B").target).toBe("X");
    state.orders.push(decide({ difficulty }).decision);
    const second = decide({ difficulty }, "B");
    expect([state.orders[0].target.id, second.target]).toEqual(["X", "Y"]);
    expect(second.explanation.options.map(({ cell }) => cell)).not.toContain(state.orders[0].cell);
  });

  test("a recorded decision scores the same without the game", () => {
    const { agent, state, unit } = drawnBattle(["A.=..X", "Bt..%Y"], {
      brain,
      stats: { A: { grenades: 1, medkits: 1, hp: 4 } },
    });
    const live = agent({ difficulty });
    const replayed = explainSituation(brain, recordSituation(live, state, unit("A")));
    const { options } = live.explain(state, unit("A"));
    expect(replayed.options).toEqual(options.map((row) => ({ ...row, score: expect.closeTo(row.score, 12) })));
  });
});

test("a foe's orders are not read, and an ally's blast dooms all that it catches", () => {
  const { game, state, unit, options } = drawnBattle(["AB...XY.Z"], {
    stats: { X: { hp: 3 }, Y: { hp: 3 }, Z: { hp: 3 } },
  });
  state.orders.push({ unit: unit("X"), option: { action: "move", cell: 3 } });
  state.orders.push({ unit: unit("B"), option: { action: "grenade", target: unit("X"), cell: 1 } });
  expect(options().map(({ cell }) => cell)).toContain(3);
  expect(["X", "Y", "Z"].map((id) => game.facts.unit.doomed(unit(id), state, unit("A")))).toEqual([true, true, false]);
});

test("the difficulty can change mid-battle", () => {
  const { agent, state, unit } = drawnBattle(["A.%...X"]);
  const enemy = agent({ difficulty: "easy" });
  expect(enemy.decide(state, unit("A"))).toMatchObject({ rule: "shoot the weakest", cell: 0 });
  enemy.configure({ difficulty: "moderate" });
  expect(enemy.decide(state, unit("A"))).toMatchObject({ rule: "attack", cell: 1 });
});

test.each([coverBrain, hexBrain])("the personalities of $name are only parameters", ({ personality }) => {
  expect(Object.keys(personality)).toEqual(["timid", "aggressive", "flanker", "sniper"]);
  for (const overlay of Object.values(personality)) expect(Object.keys(overlay)).toEqual(["params"]);
});

test("a designer can drop a layer, or replace it with one of the game's own", () => {
  const { game, state, unit } = drawnBattle(["....A%.X"], {
    rules: { facts: { cell: { smoke: (cell) => cell === 1 } } },
  });
  const cellWith = (define) => createAgent(game, { extends: "cover", define }).decide(state, unit("A")).cell;
  expect([cellWith({}), cellWith({ cover: 1, safety: 1 }), cellWith({ cover: "1 + 5 * cell.smoke" })]).toEqual([
    4, 3, 1,
  ]);
});

test("a game may filter and reorder the options", () => {
  const { game, state, unit, options } = drawnBattle(["A..=X..Y"], { stats: { Y: { hp: 5 } } });
  const rowsOf = (variant) =>
    createAgent(variant, coverBrain)
      .explain(state, unit("A"))
      .options.filter(({ cell }) => cell !== 0)
      .map(({ rule, cell, target, score }) => `${rule} ${cell} ${target} ${score}`);
  const fussy = {
    ...game,
    options: () =>
      options()
        .filter(({ cell }) => cell !== 0)
        .reverse(),
  };
  expect(rowsOf(fussy).sort()).toEqual(rowsOf(game).sort());
});

describe("cover", () => {
  const grid = createGrid({ shape: "square-8", width: 5, height: 5 });
  const around = (cover) => [14, 4, 2, 10].map((from) => cover.against(12, from));

  test("it shields from the side that it stands on, and ground shields from all", () => {
    expect(around(createCover(grid).setObstacle(13, FULL_COVER))).toEqual([2, 2, 0, 0]);
    expect(around(createCover(grid).setEdge(13, 4, HALF_COVER))).toEqual([1, 1, 0, 0]);
    expect(around(createCover(grid).setGround(12, HALF_COVER).setObstacle(7, FULL_COVER))).toEqual([1, 2, 2, 1]);
  });

  test("destroying a crate leaves the fence beside it, and a copy, as they were", () => {
    const cover = createCover(grid).setEdge(12, 0, HALF_COVER).setObstacle(13, FULL_COVER);
    const copy = cover.copy();
    cover.setObstacle(13, NO_COVER);
    expect([cover.against(12, 14), copy.against(12, 14)]).toEqual([HALF_COVER, FULL_COVER]);
  });

  test("by default it comes from the grid's walls and fences, as they are now", () => {
    const { fact, grid: board } = drawnBattle(["A....X"], { rules: { cover: undefined } });
    expect(fact("cover", 0, 0)).toBe(NO_COVER);
    board.setEdge(0, 0, "fence");
    expect(fact("cover", 0, 0)).toBe(HALF_COVER);
    expect(coverFromGrid(drawnBattle(["~.#"]).grid).bestAt(1)).toBe(FULL_COVER);
  });
});

test.each(["square-4", "square-8", "hex-odd-r", "hex-even-q"])(
  "on %s, nothing stale is kept as the terrain changes",
  (shape) => {
    const rows = ["A.......", "...t....", ".......X", "B.......", ".....t.Y"];
    const { game, state, unit } = drawnBattle(rows, { shape });
    const random = new Random(4);
    const layers = {
      rules: [{ do: "*", score: { seenBy: "1 + cell.seenBy", shelter: "1 + min(cell.shelterCost, 99)" } }],
    };
    const explain = (variant) => createAgent(variant, layers).explain(state, unit("A")).options;
    for (let change = 0; change < 40; change++) {
      const cell = random.below(state.grid.size);
      if (random.chance(0.2)) state.grid = state.grid.copy();
      const { grid, cover } = state;
      random.pick([
        () => grid.setOpaque(cell, !grid.isOpaque(cell)),
        () => grid.setCost(cell, 1 + random.below(3)),
        () => grid.setEdge(cell, random.pick(grid.sides), random.pick(["wall", "curtain", "open"])),
        () => cover.setGround(cell, random.below(2)),
      ])();
      expect(explain(game)).toEqual(explain(drawnBattle(rows, { shape }).game));
      for (const { target, cell: from } of listOptions(game, state, unit("A"))) {
        if (target) expect(canSee(grid, from, target.cell)).toBe(true);
      }
    }
  },
);

test("mistakes in a binding are named", () => {
  const bound = (rules) => () => drawnBattle(["A.X"], { rules }).decide();
  const shoot = { range: 3, amount: 1 };
  expect(() => defineTactics({})).toThrow('A tactics game needs "grid": a function.');
  expect(bound({ actions: { shoot: { range: 3, damage: 1 } } })).toThrow('The action "shoot" needs "amount"');
  expect(bound({ actions: { bomb: { ...shoot, kind: "blats" } } })).toThrow(/"bomb".*"blast"/);
  expect(bound({ actions: { heal: shoot } })).toThrow('needs kind: "heal"');
  expect(bound({ actions: { move: shoot } })).toThrow("the kit's own action");
  expect(bound({ actions: { shoot: { ...shoot, chance: 75 } } })).toThrow(
    'chance of "shoot" must be from 0 to 1, not 75',
  );
  expect(bound({ actions: [shoot] })).toThrow('Give "actions" by id');
  expect(bound({ actions: { shoot: { ...shoot, minRange: 4 } } })).toThrow("must be at most its range, 3, not 4");
  expect(bound({ grid: () => createGraph({ points: [{ x: 0, y: 0 }], links: [] }) })).toThrow('needs "canSee"');
  expect(bound({ grid: () => [[0]] })).toThrow("must come from createGrid or createGraph");
  expect(bound({ fog: { sightings: () => [] } })).toThrow('Fog needs "sight"');
  expect(bound({ fog: { sight: (unit) => unit.eyes, sightings: () => [] } })).toThrow("The sight of a unit must be");
  expect(bound({ cell: () => 99 })).toThrow("The unit A is at 99, which is not a cell of this 3 × 1 grid.");
  expect(bound({ team: () => undefined })).toThrow('Units need a "team"');
  expect(bound({ hp: (unit) => unit.health })).toThrow("The HP of the unit A must be a number, not undefined.");
  expect(bound({ movement: (unit) => unit.speed })).toThrow("The movement of the unit A must be");
});
