import { describe, expect, test } from "vitest";
import { BOARD_KINDS, drawnGrid, forSeeds, naiveCosts, randomBoard } from "./boards.fixture.js";
import { createGrid, distanceField, distancesWithin, findPath, movementRange, Reach, SHAPES } from "./index.js";

const rounded = (costs) => Array.from(costs, (cost) => Math.round(cost * 1e6 + 0.123));

function costAlong(steps, cells) {
  const cheapest = (from, to) => Math.min(...steps.filter((s) => s.from === from && s.to === to).map((s) => s.cost));
  return cells.slice(1).reduce((total, to, index) => total + cheapest(cells[index], to), 0);
}

describe.each(BOARD_KINDS)("against a naive Dijkstra on %s", (kind) => {
  function setUp(seed) {
    const { board, steps, costs, random } = randomBoard(kind, seed);
    const some = (most) => Array.from({ length: random.below(most + 1) }, () => random.below(board.size));
    return { board, steps, costs, random, some, from: random.below(board.size), blocked: some(3) };
  }

  test("paths are legal and cheapest", () => {
    forSeeds(120, (seed) => {
      const { board, steps, random, some, from, blocked } = setUp(seed);
      const open = steps.filter(({ to }) => !blocked.includes(to));
      const expected = naiveCosts(board.size, open, [from]);
      for (const to of some(12)) {
        const limit = random.pick([Infinity, Infinity, 6.00005]);
        const path = findPath(board, from, to, { blocked, limit });
        if (expected[to] === Infinity || expected[to] > limit) expect(path).toBeNull();
        else {
          expect([path.cells[0], path.cells.at(-1)]).toEqual([from, to]);
          expect(rounded([path.cost, costAlong(open, path.cells)])).toEqual(rounded([expected[to], expected[to]]));
        }
      }
    });
  });

  test("ranges hold each cell within the budget that nobody stands on, with its path", () => {
    const into = new Reach();
    forSeeds(80, (seed) => {
      const { board, steps, random, some, from, blocked } = setUp(seed);
      const occupied = [from, ...some(4)];
      const budget = random.pick([0, 1, 3, 6.5, 2000]);
      const open = steps.filter(({ to }) => !blocked.includes(to));
      const expected = naiveCosts(board.size, open, [from]).map((cost, cell) =>
        cost > budget + 1e-9 || (cell !== from && occupied.includes(cell)) ? Infinity : cost,
      );
      const range = movementRange(board, from, budget, { blocked: new Set([from, ...blocked]), occupied, into });
      expect(rounded(expected.map((_, cell) => range.costAt(cell)))).toEqual(rounded(expected));
      expect(range.cells.length).toBe(expected.filter(Number.isFinite).length);
      const paths = range.cells.map((cell) => range.path(cell));
      expect(paths.map((path) => [path[0], path.at(-1)])).toEqual(range.cells.map((cell) => [from, cell]));
      expect(rounded(paths.map((path) => costAlong(open, path)))).toEqual(rounded(range.costs));
    });
  });

  test("fields give the cost of walking to the nearest goal", () => {
    forSeeds(80, (seed) => {
      const { board, steps, costs, some, blocked } = setUp(seed);
      const goals = some(3);
      const costsAround = (shut) => {
        const open = steps.filter(({ from }) => costs[from] < Infinity && !shut.includes(from));
        const back = open.map(({ from, to, cost }) => ({ from: to, to: from, cost }));
        return naiveCosts(board.size, back, goals);
      };
      expect(rounded(distanceField(board, goals))).toEqual(rounded(costsAround([])));
      const expected = costsAround(blocked);
      expect(rounded(distanceField(board, goals, { blocked }))).toEqual(rounded(expected));
      const near = expected.map((cost) => (cost > 4 + 1e-9 ? Infinity : cost));
      expect(rounded(distanceField(board, goals, { blocked, limit: 4 }))).toEqual(rounded(near));
      const within = distancesWithin(board, goals, 4, { blocked });
      expect(rounded(near.map((_, cell) => within.costAt(cell)))).toEqual(rounded(near));
      expect(rounded(within.cells.map((cell) => costAlong(steps, within.path(cell))))).toEqual(rounded(within.costs));
    });
  });
});

test.each(SHAPES)("long paths agree with the field on %s", (shape) => {
  for (const costs of [[1], [1, 2, 5], [0.3, 1, 1.1]]) {
    const hash = (x, y) => (x * x * 31 + y * y * 17 + x * y * 7) % 101;
    const cost = (x, y) => (hash(x, y) < 12 && x > 0 && y > 0 ? Infinity : costs[hash(y, x) % costs.length]);
    const grid = createGrid({ shape, width: 700, height: 30, cost });
    const field = distanceField(grid, [0]);
    for (const from of [699, 10_000, 20_299, 20_990].filter((cell) => grid.costAt(cell) < Infinity)) {
      expect(findPath(grid, from, 0)?.cost ?? Infinity).toBeCloseTo(field[from], 8);
    }
  }
});

test("floods with diagonals keep their order and their choice among equal paths", () => {
  const range = movementRange(drawnGrid("square-8", ["....", ".2.#", "...."]), 0, 4);
  expect(range.cells).toEqual([0, 1, 4, 5, 8, 9, 2, 6, 10, 3]);
  expect(range.path(10)).toEqual([0, 1, 6, 10]);
});

test.each(SHAPES)("a level %s board has the same steps as one whose elevation is 0 throughout", (shape) => {
  const cost = (x, y) => ((x * x * 31 + y * y * 17 + x * y * 7) % 101 < 25 ? Infinity : 1);
  const [level, measured] = [undefined, () => 0].map((elevation) => {
    const { outward, inward } = createGrid({ shape, width: 61, height: 40, cost, elevation }).stepTable();
    return [outward.masks.join(), inward.masks.join()];
  });
  expect(level).toEqual(measured);
});

test("a unit can stay on or leave a blocked cell, but nothing enters one", () => {
  const grid = drawnGrid("square-4", ["#3."]);
  expect(findPath(grid, 0, 0)).toEqual({ cells: [0], cost: 0 });
  expect(findPath(grid, 0, 2)).toEqual({ cells: [0, 1, 2], cost: 4 });
  expect(findPath(grid, 2, 0)).toBeNull();
  expect([...distanceField(grid, [1])]).toEqual([Infinity, 0, 3]);
  expect([...distanceField(grid, [0])]).toEqual([0, Infinity, Infinity]);
});

test("a path crosses allies and ends on nobody", () => {
  const grid = drawnGrid("square-4", ["..."]);
  expect(findPath(grid, 0, 2, { occupied: [0, 1] }).cells).toEqual([0, 1, 2]);
  expect(findPath(grid, 0, 1, { occupied: [0, 1] })).toBeNull();
});

test("three steps of 0.1 fit a budget of 0.3", () => {
  const grid = createGrid({ shape: "square-4", width: 9, height: 1, cost: () => 0.1 });
  expect(movementRange(grid, 0, 0.3).cells).toEqual([0, 1, 2, 3]);
});

test("later queries leave a kept result alone, unless it is handed in", () => {
  const grid = drawnGrid("square-4", ["....."]);
  const [range, field] = [movementRange(grid, 0, 1), distanceField(grid, [0])];
  movementRange(grid, 4, 2);
  distanceField(grid, [4]);
  expect([range.cells, range.path(1), range.path(4), [...field]]).toEqual([[0, 1], [0, 1], null, [0, 1, 2, 3, 4]]);
  expect(distanceField(grid, 4, { into: field, limit: 1 })).toBe(field);
  expect([...field]).toEqual([Infinity, Infinity, Infinity, 1, 0]);
});

test("a list of cells may itself run queries as it is read", () => {
  const grid = drawnGrid("square-4", ["....."]);
  function* foes() {
    yield findPath(grid, 4, 3).cells[1];
  }
  expect(movementRange(grid, 0, 9, { blocked: foes() }).cells).toEqual([0, 1, 2]);
  expect(findPath(grid, 0, 4, { blocked: foes() })).toBeNull();
});

test("bad arguments are named, and spoil no later query", () => {
  const grid = drawnGrid("square-4", ["..."]);
  expect(() => findPath(grid, 0, 3)).toThrow("A cell on this board must be a whole number from 0 to 2, not 3.");
  expect(() => findPath(grid, 0.5, 1)).toThrow("not 0.5");
  expect(() => findPath(grid, { x: 0, y: 0 }, 1)).toThrow("not an object");
  expect(() => movementRange(grid, undefined, 1)).toThrow("A cell on this board must be");
  expect(() => movementRange(grid, { x: 0, y: 0 }, 1)).toThrow("A cell on this board must be");
  expect(() => movementRange(grid, 0, Number.NaN)).toThrow("must be a number of 0 or more, not NaN");
  expect(() => movementRange(grid, 0, 1, { blocked: [1, -1] })).toThrow("not -1");
  expect(() => distanceField(grid, [0], { movement: "fly" })).toThrow('must be one of walk, not "fly"');
  expect(() => distanceField(grid, [0], { into: new Float64Array(2) })).toThrow("the board's size, 3, not 2");
  expect(findPath(grid, 0, 2).cost).toBe(2);
});
