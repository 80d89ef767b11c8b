import { expect, test } from "vitest";
import { refuseUnknownKeys, unknownName } from "./nearest.js";

test("a near name is offered, and a far one is not", () => {
  expect(unknownName("key", "nmae", ["name", "rules"])).toBe('unknown key "nmae". Did you mean "name"?');
  expect(unknownName("key", "phases", ["name", "rules"])).toBe('unknown key "phases". Expected one of: name, rules');
  expect(unknownName("key", "phases", [])).toBe('unknown key "phases". There are none here.');
});

test("an object from code may have only the known keys", () => {
  const known = ["personality", "seed"];
  expect(() => refuseUnknownKeys("the agent's options", { seed: 1 }, known)).not.toThrow();
  expect(() => refuseUnknownKeys("the agent's options", { seed: 1, personalty: "timid" }, known)).toThrow(
    new TypeError(`In the agent's options: unknown key "personalty". Did you mean "personality"?`),
  );
});
