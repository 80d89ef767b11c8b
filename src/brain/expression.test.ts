import { unknown } from "valibot";
import { expect, test } from "vitest";
import { parseYaml } from "../formats/yaml.js";
import { checkBrain } from "../index.js";
import { parseExpression } from "./expression.js";
import { checkShape } from "./shape.js";

test.each([
  ["target.hp < 30% target.maxHp", "write a percentage as a fraction"],
  ["target.hp < 30%target.maxHp", "write a percentage as a fraction"],
  ["hp < 12.5% (a + b)", "write a percentage as a fraction"],
  ["hp < 30% - 1", "write a percentage as a fraction"],
  ["hp < 30 % of maxHp", "write a percentage as a fraction"],
  ["hp < 30 %", "write a percentage as a fraction"],
  ["target.hp == 1 or 2", "Write: target.hp == 1 or target.hp == 2"],
  ["a and not hp + 1 != 1 && -2", "Write: a and not hp + 1 != 1 and hp + 1 != -2"],
  ["hp != 1 or 2", "Write: hp != 1 and hp != 2"],
  ["1 – hp", 'write "-"'],
  ['name == "a" || "b"', 'Write: name == "a" || name == "b"'],
  ["if(hp == 1 or 2, 3, 4)", "Write: if(hp == 1 or hp == 2, 3, 4)"],
  ["hp == (1 or 2)", "Write: hp == 1 or hp == 2"],
  ["hp == (1 or 2 or 3)", "Write: hp == 1 or hp == 2 or hp == 3"],
  ["hp > 1 and < 5", "Write: hp > 1 and hp < 5"],
  ["hp < 1,000", /no grouping: hp < 1000$/],
  ["hp < 1,000,000", /no grouping: hp < 1000000$/],
  ["hp < 1,125", "hp < 1125, or with a decimal point: hp < 1.125"],
  ["hp < 0,125", "Write decimals with a point: hp < 0.125"],
  ["hp < 1 000", "hp < 1000"],
  ["min(hp, 1,000)", "min(hp, 1000)"],
  ["min(hp,1,000)", "min(hp,1000)"],
  ["max(0,5, hp)", "max(0.5, hp)"],
])("%s is a fault", (text, message) => expect(() => parseExpression(text)).toThrow(message));

test.each([
  "turn % 2 == 0",
  "turn%2",
  "10%3",
  "12 % turn",
  "hp == 1 or 2 == mp",
  "hp == 1 or poisoned",
  "hp == 1 or true",
  "(hp == 1) or 2",
  "if(hp == 1, 2, 3)",
  "min(1,2,3)",
  "clamp(hp,0,100)",
])("%s is no fault", (text) => expect(parseExpression(text).kind).toBe("call"));

test("a remainder that looks like a percentage gets a warning", () => {
  expect(checkBrain({ rules: [{ do: "a", when: "self.hp < 30 % self.maxHp" }] })).toMatchObject([
    { warning: true, message: expect.stringContaining("0.3 * self.maxHp") },
  ]);
});

const rule = (when) => ({ rules: [{ do: "a", when }] });
const range = (count) => Array.from({ length: count }, (_, index) => index);
const nested = (depth) => faultsIn(`${"[".repeat(depth)}1${"]".repeat(depth)}`);

function faultsIn(text) {
  const faults = [];
  try {
    checkShape(unknown(), parseYaml(text), faults);
  } catch (error) {
    return error.faults;
  }
  return faults;
}

test.each([
  ["brackets", 64, (count) => checkBrain(rule(`${"(".repeat(count)}self.hp${")".repeat(count)}`))],
  ["negated brackets", 64, (count) => checkBrain(rule(`${"-(".repeat(count)}self.hp${")".repeat(count)}`))],
  ["calls", 64, (count) => checkBrain(rule(`${"abs(".repeat(count)}self.hp${")".repeat(count)}`))],
  ["characters in an expression", 4000, (count) => checkBrain(rule(`self.${"a".repeat(count - 5)}`))],
  ["rules", 10_000, (count) => checkBrain({ rules: range(count).map(() => ({ do: "a", enabled: false })) })],
  ["brains extended", 32, (count) => checkBrain(range(count).reduce((parent) => ({ extends: parent }), rule(true)))],
  ["levels of lists", 64, nested],
  [
    "levels of keys",
    64,
    (count) =>
      parseYaml(
        `${range(count)
          .map((depth) => `${" ".repeat(depth)}a:`)
          .join("\n")} 1`,
      ).faults,
  ],
  ["characters in a file", 8_000_000, (count) => parseYaml('{ "a": 1 }'.padEnd(count)).faults],
  ["values in a file", 1_000_000, (count) => faultsIn(JSON.stringify({ a: range(count - 2) }))],
])(
  "the limit on %s is exactly %i",
  (_, limit, faultsAt) => {
    expect(faultsAt(limit)).toEqual([]);
    expect(faultsAt(limit + 1)).toHaveLength(1);
  },
  60_000,
);

test("a long run of signs is a fault, and no crash", () => {
  for (const sign of ["-", "!"]) expect(checkBrain(rule(`${sign.repeat(3990)}self.hp`))[0].message).toContain("deep");
});
