import { expect, test } from "vitest";
import { readCondition, splitConditions, writeCondition } from "./condition.js";

test.each([
  ["self.hp / self.maxHp < 0.3", { subject: "self.hp / self.maxHp", test: "<", value: "0.3" }],
  ["(self.hp + 1) * 2 >= min(a, b)", { subject: "(self.hp + 1) * 2", test: ">=", value: "min(a, b)" }],
  ["not target.doomed", { subject: "target.doomed", test: "false" }],
  ["flanking", { subject: "flanking", test: "true" }],
  ['not has(target.statuses, "poison")', { subject: "target.statuses", test: "lacks", value: '"poison"' }],
])("%s goes into the menus and comes back the same", (text, condition) => {
  expect(readCondition(text)).toEqual(condition);
  expect(writeCondition(condition)).toBe(text);
});

test.each(["a or b", "not a < 1", "(a < b) == c", "any(foes, it.hp < 3)", "self.hp <"])(
  "%s stays a formula",
  (text) => {
    expect(readCondition(text)).toBeUndefined();
  },
);

test("conditions are split only at an outermost and", () => {
  expect(splitConditions(["a and (b or c) && d", "e or f and g", "h <"])).toEqual([
    "a",
    "b or c",
    "d",
    "e or f and g",
    "h <",
  ]);
});
