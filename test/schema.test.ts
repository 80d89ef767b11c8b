import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { checkBrain } from "../src/index.js";

const schema = JSON.parse(readFileSync("dist/brain.schema.json", "utf8"));
const validate = new Ajv({ strict: true }).compile(schema);

test.each(readdirSync("brains"))("the stock brain %s is valid", (file) => {
  validate(parse(readFileSync(`brains/${file}`, "utf8")));
  expect(validate.errors).toBeNull();
});

test.each([
  "rules: [{ do: [a, b], when: [x, true], limit: { turn: 1 }, say: { hi: Hello } }]",
  "rules: [{ each: a, score: { g: { score: { f: { of: x, curve: { points: [[0, 1], [1, 0]] } } } } } }]",
  "{ rules: [], params: { a: 1, b: { value: 1, min: 0, max: 2 } }, difficulty: { hard: { lookahead: 10 } } }",
  "{ turnwise: 1, rules: [] }",
  "{ turnwise: 2, rules: [], replace: memory, personality: { a: { replace: true }, b: { replace: [rules], enabled: true } } }",
])("the schema and the engine both take %s", (text) => {
  expect([validate(parse(text)), checkBrain(parse(text))]).toEqual([true, []]);
});

test.each([
  "{ rules: [], pik: best }",
  "{ rules: [], pick: bset }",
  "{ rules: [], turnwise: 3 }",
  "{ rules: [], replace: true }",
  "{ rules: [], difficulty: { easy: { replace: [params] } } }",
  "{ rules: [], within: 2 }",
  "{ rules: [], bounds: [1] }",
  "{ rules: [], params: { a: { min: 0 } } }",
  "{ rules: [], difficulty: { easy: { inteligence: 1 } } }",
  "rules: { do: a }",
  "rules: [{ do: a, target: enemy }]",
  "rules: [{ do: a, when: { x: 1 } }]",
  "rules: [{ do: a, cooldown: 1.5 }]",
  "rules: [{ do: a, score: { f: [x] } }]",
  "rules: [{ do: a, score: { g: { score: { f: { of: x, curve: { powr: 2 } } } } } }]",
])("the schema and the engine both refuse %s", (text) => {
  expect([validate(parse(text)), checkBrain(parse(text)).length > 0]).toEqual([false, true]);
});

test("every key has a description", () => {
  const keys = [];
  JSON.stringify(schema, (_, value) => {
    keys.push(...Object.entries(value?.properties ?? {}));
    return value;
  });
  expect(keys.length).toBeGreaterThan(50);
  expect(keys.filter(([, { description }]) => !description).map(([key]) => key)).toEqual([]);
});
