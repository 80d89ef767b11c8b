/** Random boards, each with a plain description of its steps that shares no code with the library. */
import fc from "fast-check";
import { Random } from "../math/random.js";
import { EDGES } from "./grid.js";
import { createGraph, createGrid, SHAPES } from "./index.js";

const PALETTES = [
  [1],
  [1, 1, 2, 3],
  [2, 5, 9],
  [0.25, 0.5, 1, 1.5],
  [0.1, 0.7, 1.3],
  [0, 1, 2],
  [1, 1.001, 1.0001],
  [0.001, 1, 5000],
  [1, 40, 900],
  [1, 62, 63],
  [0.25, 15.75],
];

/** Neighbours as [dx, dy], clockwise, from the usual tables of offset coordinates. */
export function offsetsAt(shape, x, y) {
  const pairs = (text) => text.split(" ").map((pair) => [...pair].map((sign) => "-0+".indexOf(sign) - 1));
  if (shape === "square-4") return pairs("+0 0+ -0 0-");
  if (shape === "square-8") return pairs("+0 ++ 0+ -+ -0 -- 0- +-");
  const pushed = (shape.endsWith("r") ? y : x) % 2 === (shape.includes("odd") ? 1 : 0);
  if (shape.endsWith("r")) return pairs(pushed ? "+0 ++ 0+ -0 0- +-" : "+0 0+ -+ -0 -- 0-");
  return pairs(pushed ? "++ 0+ -+ -0 0- +0" : "+0 0+ -0 -- 0- +-");
}

export function randomGrid(shape, seed, largest = 12) {
  const random = new Random(seed);
  const [width, height] = [1 + random.below(largest), 1 + random.below(largest)];
  const size = width * height;
  const palette = random.pick(PALETTES);
  const density = random.pick([0, 0.1, 0.3]);
  const drawCost = () => (random.chance(density) ? Infinity : random.pick(palette));
  const costs = Array.from({ length: size }, drawCost);
  const opaque = costs.map(() => random.chance(density));
  const elevations = costs.map(() => random.pick([0, 0, 0, 1, 2]));
  const [climb, drop] = random.pick([
    [Infinity, Infinity],
    [Infinity, Infinity],
    [1, 2],
    [2, 0],
  ]);
  const at = (values) => (x, y) => values[y * width + x];
  const terrain = { cost: at(costs), opaque: at(opaque), elevation: at(elevations) };
  const board = createGrid({ shape, width, height, climb, drop, ...terrain });
  const cellAt = (x, y) => (x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1);
  const around = (cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return offsetsAt(shape, x, y).map(([dx, dy]) => ({ dx, dy, next: cellAt(x + dx, y + dy) }));
  };

  // Half of the boards then change in play.
  const barred = new Map();
  const screened = new Map();
  for (let changes = random.pick([0, size >> 1]); changes > 0; changes--) {
    const cell = random.below(size);
    const kind = random.below(5);
    if (kind === 0) {
      costs[cell] = drawCost();
      board.setCost(cell, costs[cell]);
    } else if (kind === 1) {
      elevations[cell] = random.below(3);
      board.setElevation(cell, elevations[cell]);
    } else if (kind === 2) {
      opaque[cell] = random.chance(density);
      board.setOpaque(cell, opaque[cell]);
    } else {
      const [side, edge] = [random.pick(board.sides), random.pick(EDGES)];
      const { next } = around(cell)[side];
      board.setEdge(cell, side, edge);
      barred.set(`${cell} ${next}`, ["wall", "fence", "no-entry"].includes(edge));
      barred.set(`${next} ${cell}`, ["wall", "fence", "one-way"].includes(edge));
      for (const key of [`${cell} ${next}`, `${next} ${cell}`]) screened.set(key, ["wall", "curtain"].includes(edge));
    }
  }

  const allows = (a, b) => {
    const rise = elevations[b] - elevations[a];
    return costs[b] < Infinity && !barred.get(`${a} ${b}`) && rise <= climb && -rise <= drop;
  };
  const steps = costs.flatMap((_, from) =>
    around(from).flatMap(({ dx, dy, next }) => {
      if (next < 0 || !allows(from, next)) return [];
      const corners = shape === "square-8" && dx && dy ? [from + dx, from + dy * width] : [];
      if (!corners.every((corner) => allows(from, corner) && allows(corner, next))) return [];
      return [{ from, to: next, cost: costs[next] * (corners.length > 0 ? Math.SQRT2 : 1) }];
    }),
  );
  return { board, steps, costs, opaque, screened, random };
}

export function randomGraph(seed) {
  const random = new Random(seed);
  const size = 1 + random.below(40);
  const points = Array.from({ length: size }, () => ({ x: random.below(9), y: random.next(), z: random.below(4) }));
  const palette = random.pick(PALETTES);
  const costs = points.map(() => (random.chance(0.1) ? Infinity : random.pick(palette)));
  const links = Array.from({ length: 2 * size }, () => ({
    from: random.below(size),
    to: random.below(size),
    oneWay: random.chance(0.3),
    length: random.chance(0.03) ? random.next() : undefined,
  }));
  const board = createGraph({ points, links, cost: (cell) => costs[cell] });
  const { from: a, to: b } = random.pick(links);
  const changed = random.pick([0.01, 30, Infinity]);
  board.setLength(a, b, changed);
  costs[a] = random.pick(palette);
  board.setCost(a, costs[a]);
  const steps = links.flatMap(({ from, to, oneWay, length }) => {
    const gaps = ["x", "y", "z"].map((axis) => points[from][axis] - points[to][axis]);
    const straight = Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0));
    const long = (from === a && to === b) || (from === b && to === a) ? changed : (length ?? straight);
    const step = (start, end) => ({ from: start, to: end, cost: long * costs[end] });
    return (oneWay ? [step(from, to)] : [step(from, to), step(to, from)]).filter(({ cost }) => cost < Infinity);
  });
  return { board, steps, costs, random };
}

export const BOARD_KINDS = [...SHAPES, "graph"];

export function randomBoard(kind, seed) {
  return kind === "graph" ? randomGraph(seed) : randomGrid(kind, seed);
}

/** Dijkstra's algorithm as in a textbook, with no queue. */
export function naiveCosts(size, steps, starts) {
  const costs = Array.from({ length: size }, (_, cell) => (starts.includes(cell) ? 0 : Infinity));
  const left = new Set(costs.keys());
  while (left.size > 0) {
    const cell = [...left].reduce((a, b) => (costs[b] < costs[a] ? b : a));
    left.delete(cell);
    for (const { from, to, cost } of steps) if (from === cell) costs[to] = Math.min(costs[to], costs[cell] + cost);
  }
  return costs;
}

export function forSeeds(numRuns, check) {
  fc.assert(fc.property(fc.noShrink(fc.nat()), check), { seed: 4, numRuns });
}

/** A grid from rows of text: `#` is rock, and a digit is a cost. */
export function drawnGrid(shape, rows, options = {}) {
  return createGrid({
    shape,
    width: rows[0].length,
    height: rows.length,
    cost: (x, y) => (rows[y][x] === "#" ? Infinity : Number(rows[y][x]) || 1),
    opaque: (x, y) => rows[y][x] === "#",
    ...options,
  });
}
