import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { formatFault } from "../brain/fault.js";
import { checkBrain } from "../decide/compile/check.js";
import { formatJson } from "./json.js";
import { LONGEST_TEXT, parseYaml } from "./yaml.js";

const faultsIn = (text) => parseYaml(text, { file: "f" }).faults.map(formatFault);
/** All that a designer is told about a brain whose rule has this line, on line 3. */
const toldOf = (line) => checkBrain(parseYaml(`rules:\n  - do: hit\n    ${line}\n`, { file: "f" })).map(formatFault);

describe("a trap gets one error, which shows the mend", () => {
  test.each([
    ["when: ! target.poisoned", "3:11", "'! target.poisoned', or write: not target.poisoned"],
    ["when: !target.poisoned", "3:11", "'!target.poisoned', or write: not target.poisoned"],
    ["when: !a && b", "3:11", "'!a && b'"],
    ["when: ! a && b", "3:11", "'! a && b'"],
    ["when: !a and b", "3:11", "'!a and b'"],
    ["when: !a || b", "3:11", "'!a || b'"],
    ["when: !!a and b", "3:11", "'!!a and b'"],
    ["when: !(a or b)", "3:11", "'!(a or b)'"],
    ["when: ! (a or b) # note", "3:11", "'! (a or b)'"],
    ['when: !has(self.statuses, "x")', "3:11", `'!has(self.statuses, "x")'`],
    ["when: ! 'a'", "3:11", "drops a leading"],
    ["when: [! a, b]", "3:12", "'! a'"],
    ["when: [a, !b]", "3:15", "'!b'"],
    ["when:\n      - a\n      - ! b", "5:9", "'! b'"],
    ["when:\n      ! a", "4:7", "'! a'"],
    ["score: { x: ! a }", "3:17", "'! a'"],
    ["score:\n      x:\n        of: !a or b", "5:13", "'!a or b'"],
    ["when:\n      - a\n      - && b", "5:9", "'&& b'"],
    ["when: [min(a, b) > 1]", "3:12", "'min(a, b) > 1'"],
    ["when: [min(a,b)>1]", "3:12", "'min(a,b)>1'"],
    ["when: [x, clamp(a, 0, 1) > max(b, c), y]", "3:15", "'clamp(a, 0, 1) > max(b, c)'"],
    ["when: [min(a, max(b, c)) > 1]", "3:12", "'min(a, max(b, c)) > 1'"],
    ['when: [has(self.statuses, "x")]', "3:12", `'has(self.statuses, "x")'`],
    ['when: [self.name == "a, b"]', "3:12", `'self.name == "a, b"'`],
    ["prefer: { lowest: min(a, b) }", "3:23", "'min(a, b)'"],
    ["score: { x: lerp(1, 2, a), y: b }", "3:17", "'lerp(1, 2, a)'"],
    ["when: [a < 0,5]", "3:12", "a < 0.5"],
    ["score: { x: 1,5 }", "3:17", "1.5"],
    ["say: [Hold on, friend]", "3:11", "'Hold on, friend'"],
    ["say: You're #1 now", "3:10", "'You''re #1 now'"],
    ["when: > 3", "3:13", "quotes"],
    ['when: "a" == b', "3:15", "quotes"],
    ["say: Look: a foe", "3:10", "quotes"],
    ["do: miss", "3:5", 'the key "do" is written twice'],
  ])("%s", (line, place, mend) => {
    const told = toldOf(line);
    expect(told).toEqual([expect.stringContaining(mend)]);
    expect(told[0]).toContain(`f:${place}: `);
  });

  test.each([
    "when: * 2",
    "weight: !a * 2",
    "when: *a",
    "say: {target.name} falls",
    "say: {target.name}",
    "when: !",
    "when: != 3",
    "when: || b",
    "when: &a",
  ])("%s does not pass", (line) => expect(toldOf(line)[0]).toMatch(/^f:3:/));

  test.each([
    "when: '! a && b'",
    "when: a && !b",
    "when: a != b",
    "when: a\n      && b",
    "when: min(a, b) > 1",
    'when: ["min(a, b) > 1", (a + b) > 1, c]',
    "when: >-\n      ! a",
    "score: { x: { of: a, curve: { points: [[0,1],[1,0]] } }, y: 1,z: 2 }",
    "say: [Ha, Take that, 'Hold on, friend'] # 1 of 3",
    "name: !!str 12",
  ])("%s is no trap", (line) => expect(toldOf(line)).toEqual([]));
});

describe("reading", () => {
  test("any data comes back the same from YAML and from JSON", () => {
    const word = fc.string({ unit: "grapheme-ascii" });
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof({ depthSize: "small" }, word, fc.integer(), fc.boolean(), fc.array(tie("value")), tie("map")),
      map: fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), tie("value"), { noNullPrototype: true }),
    }));
    const same = (item) => {
      const data = { item };
      for (const text of [stringify(data), JSON.stringify(data, null, "\t"), formatJson(data)]) {
        expect(parseYaml(text)).toMatchObject({ data, faults: [] });
      }
    };
    fc.assert(fc.property(value, same), { seed: 1 });
  });

  test("no text makes it throw", () => {
    const piece = fc.constantFrom(..."[]{},:-!&*?|>#'\"a1( \n\t", "<<: ", "- ", "a: ", "---\n");
    const read = (pieces) => {
      const { data, faults, locate } = parseYaml(pieces.join(""));
      expect(data !== undefined || faults.length > 0).toBe(true);
      expect(locate(["a", 0], 1).line).toBeGreaterThan(0);
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 16, size: "max" }), read), { seed: 1, numRuns: 1000 });
  });

  test.each([
    ["a byte-order mark", "\ufeffa: é\nb: [1]"],
    ["Windows line ends", "a: é\r\nb: [1]\r\n"],
    ["old Mac line ends", "a: é\rb: [1]\r"],
    ["a decomposed accent", "a: e\u0301\nb: [1]"],
    ["document marks", "---\na: é\nb: [1]\n---\n"],
    ["JSON with a comment and a last comma", '{ "a": "é", # note\n "b": [1,], }'],
  ])("%s changes nothing", (_, text) => {
    expect(parseYaml(text)).toMatchObject({ data: { a: "é", b: [1] }, faults: [] });
  });

  test("anchors and merges work", () => {
    expect(parseYaml("a: &x { p: 1, q: 2 }\nb: { <<: *x, q: 3 }\nc: *x").data).toMatchObject({
      b: { p: 1, q: 3 },
      c: { q: 2 },
    });
  });

  test("positions reach inside quotes and folded lines, in JSON too", () => {
    const { locate } = parseYaml('a:\n  - "x + y"\n  - >-\n    x +\n    y\n');
    expect([locate(["a"], "key"), locate(["a", 0], 4), locate(["a", 1], 4)]).toEqual([
      { line: 1, column: 1 },
      { line: 2, column: 10 },
      { line: 5, column: 5 },
    ]);
    expect(parseYaml('{\n\t"a": [1, 2]\n}').locate(["a", 1])).toEqual({ line: 2, column: 11 });
  });

  test.each([
    ['{ "a": "\\":", "b": { "c": 1, "c": 2 } }', 'f:1:30: the key "c" is written twice'],
    ["a:\n\tb: 1", "f:2:1: a tab cannot indent"],
    ["a:\u00a01\nb: 2", "f:1:1: this line has a no-break"],
    ["```yaml\na: 1", "f:1:1: this line is a Markdown code fence"],
    ['// note\n{ "a": 1 }', 'f:1:1: a comment starts with "#"'],
    ['{\n\t"a": 1\n\t"b": 2\n}', "f:2:8: a comma is missing"],
    ["a: { hp:30, mp: 1 }", "Put a plain space after the colon: hp: 30"],
    ["a: { hp:\u00a030 }", "Put a plain space after the colon: hp: 30"],
    ["a: 1\n---\nb: 2", "f:2:1: a file holds one document"],
    ["a: &x [*x]", "f:1:8: YAML reads"],
  ])("%j is refused", (text, message) => expect(faultsIn(text)).toEqual([expect.stringContaining(message)]));
});

describe("limits", () => {
  const tower = (level) =>
    Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} ${level(`*a${at}`)}`).join("\n");

  test.each([
    ["too long a text", " ".repeat(LONGEST_TEXT + 1), "characters"],
    ["too many values", `[${"1,".repeat(1_000_001)}]`, "values"],
    ["too many items", "- 1\n".repeat(1_000_001), "values"],
    ["too many keys", "a:\n".repeat(1_000_001), "values"],
    ["too many lists", `{"steps":[${"[[[[[[]]]]]],".repeat(200_000)}0]}`, "values"],
    ["nested lists", "[".repeat(1_000_000), "nested"],
    ["nested lists with items", "[a, ".repeat(100_000), "nested"],
    ["nested block lists", "- ".repeat(100_000), "nested"],
    ["nested keys", "? ".repeat(100_000), "nested"],
    ["nested indentation", Array.from({ length: 2000 }, (_, depth) => `${" ".repeat(depth)}a:`).join("\n"), "nested"],
    ["nested JSON", `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`, "nested"],
    ["an alias bomb", `a0: &a0 x\n${tower((alias) => `[${alias}, ${alias}]`)}`, "values"],
    ["a merge bomb", `a0: &a0 { x: 1 }\n${tower((alias) => `{ <<: [${alias}, ${alias}] }`)}`, "values"],
    ["a bomb in keys", `a0: &a0 x\n${tower((alias) => `{ ${alias} : 1, [${alias}] : 2 }`)}`, "plain name"],
  ])("%s is refused", (_, text, word) => {
    expect(faultsIn(text)[0]).toContain(word);
  });

  test("many uses of one anchor are fine", () => {
    expect(parseYaml(`a: &x [1]\nb: [${"*x, ".repeat(20_000)}]`).data.b).toHaveLength(20_000);
  });
});
