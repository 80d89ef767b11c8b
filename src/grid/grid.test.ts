import { describe, expect, test } from "vitest";
import { drawnGrid, forSeeds, naiveCosts, offsetsAt, randomGrid } from "./boards.fixture.js";
import { EDGES } from "./grid.js";
import { canSee, createGraph, createGrid, distanceField, findPath, NO_CELL, SHAPES } from "./index.js";

describe.each(SHAPES)("the geometry of %s", (shape) => {
  const grid = createGrid({ shape, width: 7, height: 6 });
  const cells = [...Array(grid.size).keys()];

  test("neighbours follow the usual offset tables, clockwise", () => {
    for (const cell of cells) {
      const [x, y] = [grid.xOf(cell), grid.yOf(cell)];
      for (const [direction, [dx, dy]] of offsetsAt(shape, x, y).entries()) {
        const next = grid.neighbour(cell, direction);
        expect(next).toBe(grid.contains(x + dx, y + dy) ? grid.cellAt(x + dx, y + dy) : NO_CELL);
        if (next === NO_CELL) continue;
        expect(grid.neighbour(next, grid.opposite(direction))).toBe(cell);
        expect(grid.facing(cell, direction, next)).toBe(1);
      }
    }
  });

  test("distances, areas, rings and lines count steps", () => {
    const steps = cells.flatMap((from) => grid.neighbours(from).map((to) => ({ from, to, cost: 1 })));
    for (const from of cells) {
      const expected = naiveCosts(grid.size, steps, [from]);
      expect(cells.map((cell) => grid.distance(from, cell))).toEqual(expected);
      expect(grid.area(from, 2.5)).toEqual(cells.filter((cell) => expected[cell] <= 2));
      expect(grid.area(from, Infinity)).toEqual(cells);
      expect(grid.ring(from, 3)).toEqual(cells.filter((cell) => expected[cell] === 3));
      const to = (from * 11 + 5) % grid.size;
      const line = grid.line(from, to);
      expect([line[0], line.at(-1), line.length]).toEqual([from, to, expected[to] + 1]);
      expect(line.slice(1).every((cell, index) => grid.distance(cell, line[index]) === 1)).toBe(true);
      expect(grid.line(to, from)).toEqual(line.toReversed());
    }
  });

  test("cube coordinates convert back, and a pixel belongs to the nearest centre", () => {
    for (const cell of cells) {
      const { q, r, s } = grid.cubeOf(cell);
      expect([grid.cellAtAxial(q, r), q + r + s]).toEqual([cell, 0]);
      const pixel = { x: 21 + ((cell * 37.3) % 70), y: 21 + ((cell * 11.7) % 60) };
      const gap = (other) => Math.hypot(grid.centreOf(other, 20).x - pixel.x, grid.centreOf(other, 20).y - pixel.y);
      expect(gap(grid.cellAtPixel(pixel, 20))).toBeCloseTo(Math.min(...cells.map(gap)));
    }
    for (const x of [-30, 2 ** 32]) expect(grid.cellAtPixel({ x, y: x })).toBe(NO_CELL);
  });
});

test("a line keeps close to the straight one", () => {
  const grid = createGrid({ shape: "square-8", width: 7, height: 3 });
  expect(grid.line(0, 20).map((cell) => grid.yOf(cell))).toEqual([0, 0, 1, 1, 1, 2, 2]);
});

test("a side faces what is in front, and is exactly 0 from the flank", () => {
  const grid = createGrid({ shape: "hex-odd-r", width: 5, height: 5 });
  expect([14, 2, 10, 12].map((other) => grid.facing(12, 0, other))).toEqual([1, 0, -1, 0]);
});

test("each kind of edge stops what it should, and reads back from both sides", () => {
  const grid = drawnGrid("square-4", [".."]);
  const effects = EDGES.map((edge) => {
    grid.setEdge(0, 0, edge);
    const passes = [findPath(grid, 0, 1), findPath(grid, 1, 0), canSee(grid, 0, 1)].map((yes) => (yes ? "y" : "n"));
    return `${grid.edgeAt(0, 0)} ${grid.edgeAt(1, 2)} ${passes.join("")}`;
  });
  expect(effects).toEqual([
    "open open yyy",
    "no-entry one-way nyy",
    "one-way no-entry yny",
    "fence fence nny",
    "curtain curtain yyn",
    "wall wall nnn",
  ]);
  for (const edge of EDGES) {
    grid.setEdge(0, 2, edge);
    expect(grid.edgeAt(0, 2)).toBe(edge);
  }
});

test("movement types have their own costs and limits", () => {
  const movements = { fly: { crossesEdges: true }, roll: { climb: 0 } };
  const grid = drawnGrid("square-4", [".5.."], { movements, elevation: (x) => (x === 2 ? 1 : 0) });
  const costs = () => ["walk", "fly", "roll"].map((movement) => findPath(grid, 0, 3, { movement })?.cost);
  expect(costs()).toEqual([7, 3, undefined]);
  grid.setElevation(2, 0);
  grid.setCost(1, 0.5, "fly");
  expect(costs()).toEqual([7, 2.5, 3]);
  grid.setEdge(0, 0, "wall");
  expect(costs()).toEqual([undefined, 2.5, undefined]);
});

test.each(SHAPES)("a copy of a %s grid and its original change apart", (shape) => {
  const stateOf = (grid) => {
    const cells = [...Array(grid.size).keys()];
    const terrain = cells.map((cell) => [grid.costAt(cell), grid.elevationAt(cell), canSee(grid, 0, cell)]);
    return JSON.stringify([terrain, [...distanceField(grid, [0])], cells.map((cell) => findPath(grid, 0, cell))]);
  };
  forSeeds(15, (seed) => {
    const { board, random } = randomGrid(shape, seed, 5);
    const boards = [board];
    for (let turn = 0; turn < 12; turn++) {
      if (random.chance(0.5)) boards.push(random.pick(boards).copy());
      const changed = random.pick(boards);
      const others = boards.filter((other) => other !== changed);
      const before = others.map(stateOf);
      const cell = random.below(board.size);
      random.pick([
        () => changed.setCost(cell, random.pick([Infinity, 0.5, 7])),
        () => changed.setOpaque(cell, !changed.isOpaque(cell)),
        () => changed.setElevation(cell, random.below(5)),
        () => changed.setEdge(cell, 0, random.pick(EDGES)),
      ])();
      expect(others.map(stateOf)).toEqual(before);
    }
  });
});

test("a change that is undone leaves ties broken as before", () => {
  const grid = createGrid({ shape: "square-8", width: 9, height: 9 });
  const paths = () => Array.from({ length: grid.size }, (_, cell) => findPath(grid, 3, cell));
  const before = paths();
  for (const cost of [0.1, 5000, Infinity, 1]) grid.setCost(40, cost);
  expect(paths()).toEqual(before);
});

test("a graph's doors open and shut, in one copy alone", () => {
  const points = [0, 3, 6].map((x, cell) => ({ x, y: 0, z: cell === 1 ? 4 : 0 }));
  const graph = createGraph({ points, links: [[0, 1], [1, 2], { from: 0, to: 2, oneWay: true }] });
  const copy = graph.copy();
  copy.setLength(0, 2, Infinity);
  copy.setCost(1, 2);
  expect([findPath(graph, 0, 2), findPath(graph, 2, 0), findPath(copy, 0, 2)].map(({ cost }) => cost)).toEqual([
    6, 10, 15,
  ]);
  copy.setLength(0, 2);
  expect(findPath(copy, 0, 2).cells).toEqual([0, 2]);
  expect(graph.nearest({ x: 4, y: 0, z: 3 })).toBe(1);
});

test.each([
  [
    { shape: "hex" },
    'must be one of square-4, square-8, hex-odd-r, hex-even-r, hex-odd-q, hex-even-q (for a staggered map, use gridFromMap), not "hex".',
  ],
  [{ width: 0 }, "A grid's width must be a whole number of 1 or more, not 0."],
  [{ height: "3" }, 'not "3"'],
  [{ width: 5000, height: 5000 }, "The size of a 5000 × 5000 grid must be at most 16777216"],
  [{ cost: (x, y) => (x === 2 && y === 1 ? -1 : 1) }, "The cost of (2, 1) must be a number of 0 or more, not -1."],
  [{ cost: () => Number.NaN }, "not NaN"],
  [{ cost: () => undefined }, "not undefined"],
  [{ cost: [1, 2] }, "cost must be a function"],
  [{ opaque: true }, "opaque must be a function"],
  [{ elevation: () => Infinity }, "The elevation of (0, 0) must be a finite number"],
  [{ climb: -1 }, "climb must be"],
  [{ movements: { fly: () => 1 } }, 'The movement type "fly" must be an object'],
])("a bad grid is refused: %o", (options, message) => {
  expect(() => createGrid({ shape: "square-4", width: 3, height: 3, ...options })).toThrow(message);
});

test("bad places and changes are refused", () => {
  const grid = drawnGrid("square-8", [".."]);
  expect(() => grid.cellAt(2, 0)).toThrow("(2, 0) is not on this 2 × 1 grid.");
  expect(() => grid.setCost(0, -2)).toThrow("The cost of cell 0 must be");
  expect(() => grid.setEdge(0, 1, "wall")).toThrow("one of 0, 2, 4, 6, not 1");
  expect(() => grid.setEdge(0, 0, "door")).toThrow('not "door"');
  expect(() => canSee(grid, 0, 2)).toThrow("from 0 to 1, not 2");
  const points = [{ x: 0, y: 0 }];
  expect(() => canSee(createGraph({ points, links: [] }), 0, 0)).toThrow("Sight needs a grid");
  expect(() => createGraph({ points, links: [[0, 1]] })).toThrow("Each end of link 0 must be");
  expect(() => createGraph({ points: [{ x: 0 }], links: [] })).toThrow("Each coordinate of point 0");
  expect(findPath(grid, 0, 1).cost).toBe(1);
});
