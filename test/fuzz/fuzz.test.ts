/** Every input gives a result or a located error, never a crash or a hang. `npm run test:fuzz` goes on for longer. */
import { InputError } from "turnwise";
import { expect, it } from "vitest";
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
