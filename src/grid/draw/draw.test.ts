import { parseXml } from "@rgrove/parse-xml";
import { expect, test } from "vitest";
import { drawnGrid } from "../boards.fixture.js";
import { createGraph, createGrid, createInfluence, distanceField, movementRange, SHAPES } from "../index.js";
import { renderSvg, renderText } from "./index.js";

const lines = (board, options) => renderText(board, options).split("\n");
const textsOf = (svg) =>
  parseXml(svg)
    .root.children.filter((node) => node.name === "text")
    .map((node) => node.text);

test("terrain, paths, marks and highlights are told apart without colour", () => {
  const overlay = { title: "Yard", paths: [[0, 3, 4]], marks: [{ cell: 0, label: "Archer" }], highlight: [2, 5] };
  expect(lines(drawnGrid("square-4", [".#.", "..2"]), overlay)).toEqual(["Yard", "Arc ###  o", " *   *  (,)"]);
});

test("hex rows and columns are staggered as their shape says", () => {
  const drawn = (shape) => lines(drawnGrid(shape, ["..", ".."]), { heat: (cell) => cell });
  expect(drawn("hex-odd-r")).toEqual([" 0   1", "   2   3"]);
  expect(drawn("hex-even-r")).toEqual(["   0   1", " 2   3"]);
  expect(drawn("hex-odd-q")).toEqual([" 0", "     1", " 2", "     3"]);
  expect(drawn("hex-even-q")).toEqual(["     1", " 0", "     3", " 2"]);
});

test("fields, ranges and influence maps all serve as heat", () => {
  const grid = drawnGrid("square-4", ["..."]);
  const field = distanceField(grid, [0], { limit: 1 });
  for (const heat of [field, movementRange(grid, 0, 1), createInfluence(grid, field)]) {
    expect(lines(grid, { heat })).toEqual([" 0   1   ."]);
    expect(textsOf(renderSvg(grid, { heat }))).toEqual(["0", "1"]);
  }
});

test("a value is shortened to three characters without changing its size or sign", () => {
  const heat = [0.256, 1.25, 12.6, 999.7, -0.5, -12.4, 45_000, 1e9, -400, 0.001];
  const grid = createGrid({ shape: "square-4", width: heat.length, height: 1 });
  expect(renderText(grid, { heat }).trim().split(/ +/).join(" ")).toBe(".26 1.3 13 1k -.5 -12 45k +++ --- >0");
});

test.each(SHAPES)("on %s every edge is drawn, and hides no cell", (shape) => {
  const grid = createGrid({ shape, width: 4, height: 4 });
  for (const side of grid.sides) grid.setEdge(5, side, "wall");
  const text = renderText(grid, { heat: () => 888 });
  expect(text.match(/888/g).length).toBe(16);
  expect(text.match(/-+|\|/g).length).toBe(grid.sides.length);
  expect(renderSvg(grid).match(/stroke-width="4"/g).length).toBe(grid.sides.length);
});

test("a graph is drawn with every point, also where two share a place", () => {
  const points = [0, 0, 5].map((x, z) => ({ x, y: 0, z }));
  const graph = createGraph({
    points,
    links: [
      [0, 1],
      [1, 2],
    ],
  });
  expect(
    renderText(graph, { heat: [7, 8, 9] })
      .match(/\d/g)
      .sort(),
  ).toEqual(["7", "8", "9"]);
  expect(textsOf(renderSvg(graph, { heat: [7, 8, 9] }))).toEqual(["7", "8", "9"]);
});

test("labels stay text", () => {
  const grid = drawnGrid("square-4", [".."]);
  const overlay = { title: "<b>&\u001b[2J", marks: [{ cell: 0, label: '"<\n' }] };
  expect(textsOf(renderSvg(grid, overlay))).toEqual(["<b>& [2J", '"< ']);
  expect(lines(grid, overlay)).toEqual(["<b>& [2J", '"<   .']);
  expect(lines(grid, { marks: [{ cell: 0, label: "竜王" }] })).toEqual([" 竜  ."]);
  expect(renderText(grid, { color: true })).toContain("\u001b[48;2;");
  expect(() => renderSvg(grid, { marks: [{ cell: 0, label: "A", color: '"/>' }] })).toThrow("one of red, blue");
  expect(() => renderText(grid, { paths: [[2]] })).toThrow("from 0 to 1, not 2");
});
