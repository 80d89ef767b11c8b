import { expect, test } from "vitest";
import { Random } from "../math/random.js";
import { drawnGrid, forSeeds } from "./boards.fixture.js";
import {
  add,
  createGraph,
  createGrid,
  createInfluence,
  createSharedLayer,
  distanceField,
  movementRange,
  multiply,
  rangeLayer,
  weightedMean,
} from "./index.js";

const row = drawnGrid("square-4", ["....."]);
const _ = undefined;
const layer = (...values) => createInfluence(row, values);
const valuesOf = (map) => Array.from({ length: map.board.size }, (_, cell) => map.get(cell));
const ranked = (map, count) => map.best(count).map(({ cell }) => cell);

test("combining agrees with working out each cell alone", () => {
  const board = createGrid({ shape: "hex-odd-r", width: 13, height: 11 });
  const cells = [...Array(board.size).keys()];
  const spare = createInfluence(board);
  forSeeds(150, (seed) => {
    const random = new Random(seed);
    const plans = Array.from({ length: 1 + random.below(4) }, () => {
      const [first, end, share] = [random.below(70), 70 + random.below(90), random.pick([0, 0.1, 1, 1])];
      const isIn = (cell) => cell >= first && cell < end && random.chance(share);
      const values = cells.map((cell) => (isIn(cell) ? random.pick([0, 0.5, 1, 2, -3]) : _));
      return { values, isRange: random.chance(0.25), weight: random.pick([0, 1, 2]) };
    });
    const weights = plans.map(({ weight }) => weight);
    const total = (terms) => terms.reduce((sum, { value, weight }) => sum + value * weight, 0);
    const share = (terms) => terms.reduce((sum, { weight }) => sum + weight, 0);
    for (const [run, expected] of [
      [multiply, (terms) => terms.reduce((product, { value }) => product * value, 1)],
      [(layers, options) => add(layers, { weights, ...options }), total],
      [(layers, options) => weightedMean(layers, weights, options), (terms) => total(terms) / share(terms)],
    ]) {
      const layers = plans.map(({ values, isRange }) => {
        const inside = cells.filter((cell) => values[cell] !== _);
        return isRange ? rangeLayer(board, inside, (cell) => values[cell]) : createInfluence(board, values);
      });
      const wanted = cells
        .filter((cell) => plans.some(({ values }) => values[cell] !== _))
        .map((cell) => {
          const terms = plans.map(({ values, isRange, weight }) => ({
            value: values[cell] ?? (isRange ? 0 : _),
            weight,
          }));
          return [cell, expected(terms.filter(({ value }) => value !== _))];
        })
        .filter(([, value]) => !Number.isNaN(value));
      const result = run(layers, { into: random.pick([_, spare, layers.at(-1)]) });
      expect([...result]).toEqual(wanted);
      const squared = multiply([result, result, createInfluence(board, () => 2)]);
      expect(cells.map((cell) => squared.get(cell))).toEqual(cells.map((cell) => 2 * (result.get(cell) ?? 1) ** 2));
      const count = random.pick([0, 1, 3, 20, Infinity]);
      const order = wanted.filter(([, value]) => run !== multiply || value !== 0).sort((a, b) => b[1] - a[1]);
      expect(result.best(count).map(({ cell, value }) => [cell, value])).toEqual(order.slice(0, count));
    }
  });
});

test("in a product zero culls, silence is neutral, and a cell that no layer mentions is never picked", () => {
  const product = multiply([layer(2, 0, _, 0.5, _), layer(1.5, 9, 0.7, _, _)]);
  expect(valuesOf(product)).toEqual([3, 0, 0.7, 0.5, _]);
  expect(ranked(product, 5)).toEqual([0, 2, 3]);
  expect(ranked(product.normalise(), 5)).toEqual([0, 2, 3]);
});

test("a range layer is 0 outside its range, also through a product of products", () => {
  const range = rangeLayer(row, movementRange(row, 0, 1));
  expect(valuesOf(range)).toEqual([1, 1, 0, 0, 0]);
  expect(ranked(multiply([multiply([range]), layer(1, 2, 3, 4, 5)]), 5)).toEqual([1, 0]);
  expect(ranked(multiply([range.invert(), layer(1, 2, 3, 4, 5)]), 5)).toEqual([4, 3, 2]);
});

test("stamps add up, fall off, and leave no rim of zeros", () => {
  const stamped = (options) => valuesOf(createInfluence(row).stamp(0, { radius: 3, ...options }));
  expect(stamped({ strength: 4 })).toEqual([4, 3, 2, 1, _]);
  expect(stamped({ strength: 16, falloff: "quadratic" })).toEqual([16, 9, 4, 1, _]);
  expect(stamped({ falloff: (distance) => distance })).toEqual([0, 1, 2, 3, _]);
  const flat = { radius: 1, falloff: "flat" };
  expect(valuesOf(createInfluence(row).stamp(0, flat).stamp(2, flat))).toEqual([1, 2, 1, 1, _]);
});

test("a stamp passes through walls, and a spread flows around them", () => {
  const grid = drawnGrid("square-4", [".#.", "..."]);
  const options = { radius: 4, strength: 5 };
  expect(createInfluence(grid).stamp(0, options).get(2)).toBeCloseTo(3);
  const spread = valuesOf(createInfluence(grid).spread(0, options));
  expect(spread.map((value) => value && Math.round(value))).toEqual([5, _, 1, 4, 3, 2]);
});

test("a graph has influence maps too", () => {
  const points = [0, 1, 3].map((z) => ({ x: 0, y: 0, z }));
  const graph = createGraph({ points, links: [[0, 2]] });
  expect(valuesOf(createInfluence(graph).stamp(0, { radius: 3 }))).toEqual([1, 0.75, 0.25]);
  expect(valuesOf(createInfluence(graph).spread(0, { radius: 3 }))).toEqual([1, _, 0.25]);
});

test("normalise, invert and curves make new maps", () => {
  const map = layer(1, 2, _, 4, 0);
  expect(valuesOf(map.normalise())).toEqual([0.25, 0.5, _, 1, 0]);
  expect(valuesOf(map.normalise().invert())).toEqual([0.75, 0.5, _, 0, 1]);
  expect(valuesOf(map.map({ to: 2, power: 2 }))).toEqual([0.25, 1, _, 1, 0]);
  expect(valuesOf(layer(-2, 0, 2, _, _).normalise())).toEqual([0, 0.5, 1, _, _]);
  expect(valuesOf(layer(0, 0, _, _, _).normalise())).toEqual([0, 0, _, _, _]);
  expect(valuesOf(map)).toEqual([1, 2, _, 4, 0]);
});

test("a distance field becomes a map that is silent where there is no way", () => {
  expect(valuesOf(createInfluence(row, distanceField(row, [0], { limit: 2 })))).toEqual([0, 1, 2, _, _]);
});

test("a source that withdraws from a shared layer leaves no trace", () => {
  const threat = createSharedLayer(row).write("fire", layer(0.1, 0.1, _, _, _));
  const before = threat.copy();
  threat.write("gas", layer(_, _, _, 1, _)).write("gas", layer(_, 0.2, 0.2, _, _));
  expect(valuesOf(threat.map)).toEqual([0.1, 0.1 + 0.2, 0.2, _, _]);
  expect(valuesOf(before.map)).toEqual([0.1, 0.1, _, _, _]);
  expect([threat.withdraw("gas"), threat.withdraw("gas")]).toEqual([true, false]);
  expect(valuesOf(threat.map)).toEqual([0.1, 0.1, _, _, _]);
  expect(JSON.stringify(threat.entries())).toBe('[["fire",[[0,0.1],[1,0.1]]]]');

  const safety = createSharedLayer(row, { overlap: "multiply" })
    .write(1, [[0, 0.5]])
    .write(2, [[0, 0]]);
  expect(safety.map.get(0)).toBe(0);
  safety.withdraw(2);
  expect(safety.map.get(0)).toBe(0.5);
});

test("bad values are refused, and change nothing", () => {
  const map = layer(1, _, _, _, _);
  const shared = createSharedLayer(row).write("fire", map);
  expect(() => map.set(1, Number.NaN)).toThrow("The influence on cell 1 must be a finite number, not NaN.");
  expect(() => map.stamp(0, { radius: 2, falloff: (distance) => 1 / (1 - distance) })).toThrow("not Infinity");
  expect(() => map.stamp(0, { radius: 2, falloff: "cubic" })).toThrow("one of flat, linear, quadratic");
  expect(() => map.spread(0, {})).toThrow("A radius must be a number of 0 or more, not undefined.");
  expect(() => shared.write("fire", [[5, 1]])).toThrow("from 0 to 4, not 5");
  expect(() => layer(1)).toThrow("the board's size, 5, not 1");
  expect(() => multiply([])).toThrow("1 or more");
  expect(() => multiply([map, createInfluence(drawnGrid("square-4", ["."]))])).toThrow("the same, 5, not 1");
  expect(() => weightedMean([map], [1, 2])).toThrow("one a layer");
  expect([[...map], [...shared.map]]).toEqual([[[0, 1]], [[0, 1]]]);
});
