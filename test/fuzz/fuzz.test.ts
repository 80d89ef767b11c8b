/** Every input gives a result or a located error, never a crash or a hang. `npm run test:fuzz` goes on for longer. */
import { InputError } from "turnwise";
import { expect, it } from "vitest";
import { tmj } from "../../src/formats/maps/maps.fixture.js";
import { TARGETS } from "./targets.js";
import { trial } from "./trial.js";

const SEEDS = 80;

it.each(Object.keys(TARGETS))("survives a damaged %s", (name) => {
  const verdicts = Array.from({ length: SEEDS }, (_, seed) => trial(TARGETS[name], seed));
  expect(verdicts.flatMap((verdict, seed) => (verdict.failure ? { seed, ...verdict } : []))).toEqual([]);
  // Damage that is always refused, or never, would try only half of the code.
  expect(new Set(verdicts)).toEqual(new Set(["used", "refused"]));
});

it.each([
  ["a crash", () => JSON.parse("null").name, /TypeError/],
  [
    "a hang",
    () => {
      for (;;);
    },
    /timed out/,
  ],
  [
    "an error with no place",
    () => {
      throw new InputError([{ message: "somewhere" }]);
    },
    /somewhere/,
  ],
])("would notice %s", (_, use, failure) => {
  expect(trial({ write: () => ({}), use }, 0, 500).failure).toMatch(failure);
});

// Too rare a slip for the seeds above: JavaScript throws on making text of such a value.
const mute = { toString: 1, valueOf: 1 };

it.each([
  ["used", { infinite: mute }],
  ["used", { properties: [{ name: mute, value: 1 }] }],
  ["used", { layers: [{ type: "tilelayer", data: [1], properties: { solid: mute } }] }],
])("has %s a map with %j", (verdict, change) => {
  const text = tmj({ width: 1, height: 1, layers: [{ type: "tilelayer", data: [1] }], ...change });
  expect(trial({ ...TARGETS.map, write: () => ({ "a.tmj": text }) }, 0)).toBe(verdict);
});

it.each(["terrain", "spawn", "cover", "hazard"])("refuses a legend whose %s is a map", (key) => {
  const text = JSON.stringify({ legend: { x: { [key]: mute } }, map: ["x.........", ".........."] });
  expect(() => TARGETS["tactics scenario"].use({ "scenario-cover.yaml": text })).toThrow(`the ${key} of`);
});
