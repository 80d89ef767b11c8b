import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createCurve } from "./curve.js";
import { exp, log, pow } from "./portable.js";
import { deriveSeed, Random } from "./random.js";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 5000 });
const near = (actual, expected, tolerance) => Math.abs(actual - expected) <= tolerance * Math.abs(expected);

describe("portable functions", () => {
  it("agree with the built-in ones", () => {
    holds(fc.integer({ min: -7e6, max: 7e6 }), (x) => near(exp(x / 1e4), Math.exp(x / 1e4), 1e-15));
    holds(between(Number.MIN_VALUE, Number.MAX_VALUE), (x) => near(log(x), Math.log(x), 1e-15));
    holds(between(1e-6, 100), between(0, 20), (x, y) => near(pow(x, y), x ** y, 1e-13));
  });

  it("are exact at the ends", () => {
    expect([exp(0), exp(-Infinity), exp(1000), exp(Number.NaN)]).toEqual([1, 0, Infinity, Number.NaN]);
    expect([log(1), log(0), log(-1), pow(0, 1.5), pow(0, 0)]).toEqual([0, -Infinity, Number.NaN, 0, 1]);
  });
});

describe("curves", () => {
  it.each([
    [{}, [-1, 0.25, 2], [0, 0.25, 1]],
    [{ from: 12, to: 2, power: 2 }, [13, 7, 2], [0, 0.25, 1]],
    [{ step: 0.5 }, [0.49, 0.5], [0, 1]],
    [{ logistic: 8 }, [0, 1], [0, 1]],
    [{ bell: 0.25 }, [0.5], [1]],
  ])("%j", (curve, inputs, outputs) => {
    expect(inputs.map(createCurve(curve))).toEqual(outputs);
  });

  it("joins points with lines, flat beyond the ends", () => {
    const points = [0, 5, 15].map((input, index) => [input, [0.5, 1, 0][index]]);
    expect([-3, 2.5, 5, 10, Infinity].map(createCurve({ points }))).toEqual([0.5, 0.75, 1, 0.5, 0]);
  });
});

describe("Random", () => {
  const chiSquare = (draw) => {
    const counts = new Array(100).fill(0);
    for (let index = 0; index < 100_000; index++) counts[Math.floor(draw(index) * 100)]++;
    return counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0);
  };

  it("is uniform along a stream, in pairs, and across neighbouring seeds", () => {
    const random = new Random(1);
    const limit = 149; // the 99.9th percentile at 99 degrees of freedom
    expect(chiSquare(() => random.next())).toBeLessThan(limit);
    expect(chiSquare(() => (random.below(10) + random.next()) / 10)).toBeLessThan(limit);
    for (const drawn of [0, 1, 2, 3]) expect(chiSquare((seed) => new Random(seed, drawn).next())).toBeLessThan(limit);
    expect(chiSquare((seed) => new Random(deriveSeed(seed, 1)).next())).toBeLessThan(limit);
    expect(chiSquare((stream) => new Random(deriveSeed(7, stream)).next())).toBeLessThan(limit);
  });

  it("resumes from its saved state", () => {
    const random = new Random(2 ** 40 + 3);
    random.next();
    const { seed, drawn } = JSON.parse(JSON.stringify(random.save()));
    expect(new Random(seed, drawn).next()).toBe(random.next());
  });

  it("refuses a seed that is not a whole number", () => {
    expect(() => new Random(0.5)).toThrow("whole number");
  });
});
