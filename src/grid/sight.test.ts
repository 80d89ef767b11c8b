import { describe, expect, test } from "vitest";
import { drawnGrid, forSeeds, randomGrid } from "./boards.fixture.js";
import { canSee, createGrid, fieldOfView, SHAPES } from "./index.js";

const ascending = (cells) => cells.toSorted((a, b) => a - b);

/** Sight worked out from pixels: samples the line between two centres, a little to either side. */
function seesByPixels({ board, opaque, screened }, a, b) {
  const [from, to] = [board.centreOf(a), board.centreOf(b)];
  const [x, y] = [to.x - from.x, to.y - from.y];
  const samples = board.shape.startsWith("hex") ? board.distance(a, b) : Math.abs(x) + Math.abs(y);
  return [1e-6, -1e-6].some((nudge) => {
    const cells = Array.from({ length: samples }, (_, index) => {
      const t = (index + 1) / samples;
      return board.cellAtPixel({ x: from.x + x * t - y * nudge, y: from.y + y * t + x * nudge });
    });
    const isOpen = (cell, index) => !screened.get(`${cells[index - 1] ?? a} ${cell}`) && (cell === b || !opaque[cell]);
    return cells.every((cell, index) => cell >= 0 && isOpen(cell, index));
  });
}

describe.each(SHAPES)("%s", (shape) => {
  test("sight is symmetric for every pair, and the field of view agrees with it", () => {
    forSeeds(40, (seed) => {
      const { board, random } = randomGrid(shape, seed, 14);
      const cells = [...Array(board.size).keys()];
      const into = [];
      const faults = cells.filter((from) => {
        const radius = random.pick([Infinity, Infinity, 0, 1, 2.5, 5]);
        const seen = cells.filter((cell) => canSee(board, cell, from) && board.distance(from, cell) <= radius);
        const lopsided = cells.some((cell) => canSee(board, from, cell) !== canSee(board, cell, from));
        return lopsided || String(ascending(fieldOfView(board, from, radius, { into }))) !== String(seen);
      });
      expect(faults).toEqual([]);
    });
  });

  test("sight follows the straight line between centres", () => {
    forSeeds(60, (seed) => {
      const made = randomGrid(shape, seed);
      const from = made.random.below(made.board.size);
      const cells = [...Array(made.board.size).keys()];
      const expected = cells.filter((cell) => seesByPixels(made, from, cell));
      expect(cells.filter((cell) => canSee(made.board, from, cell))).toEqual(expected);
    });
  });

  test("all of an empty board is in view", () => {
    for (const [width, height] of [
      [1, 9],
      [9, 1],
      [2, 7],
      [40, 31],
    ]) {
      const grid = createGrid({ shape, width, height });
      for (const from of [0, 1, width, grid.size - 1].filter((cell) => cell < grid.size)) {
        expect(fieldOfView(grid, from).length).toBe(grid.size);
      }
    }
  });
});

test("a line may graze one corner, but not slip between two", () => {
  expect(canSee(drawnGrid("square-8", [".#", ".."]), 0, 3)).toBe(true);
  expect(canSee(drawnGrid("square-8", [".#", "#."]), 0, 3)).toBe(false);
});

test("a wall can be seen, but not past", () => {
  expect(fieldOfView(drawnGrid("square-4", ["..#."]), 0)).toEqual([0, 1, 2]);
});
