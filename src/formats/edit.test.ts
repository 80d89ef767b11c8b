import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { insertItem, moveItem, removeValue, renameKey, setValue } from "./edit.js";

const BRAIN = `# The wolf
name:   'wolf'   # its name
params:
  # How careful
  caution: { value: 1,   min: 0, max: 3 } # tuned
  greed: 2
  empty:

rules:
  # First bite
  - do: bite # hard
    when: [a > 1, "b < 2"]
    # nothing more

  - { do: howl }

  # Last
  - do: flee
    say: |
      Run!
      Now!
list:
- [
    1, # one
    2 # two
  ]
- - a
  - b
# The end
`;
const JSON_BRAIN = `${JSON.stringify(parse(BRAIN), null, "\t")}\n`;

describe("setValue", () => {
  test("changes the value's characters and no others", () => {
    expect(setValue(BRAIN, ["params", "caution", "value"], 1.25)).toBe(BRAIN.replace("value: 1,", "value: 1.25,"));
    expect(setValue(BRAIN, ["name"], "it's")).toBe(BRAIN.replace("'wolf'", "'it''s'"));
    expect(setValue(BRAIN, ["params", "empty"], 3)).toBe(BRAIN.replace("empty:", "empty: 3"));
    expect(setValue(BRAIN, ["params", "caution"], { value: 2, min: 0 })).toBe(
      BRAIN.replace("1,   min: 0, max: 3", "2,   min: 0"),
    );
    expect(setValue(BRAIN, [], parse(BRAIN))).toBe(BRAIN);
  });

  test("makes the maps on the way", () => {
    expect(setValue(BRAIN, ["difficulty", "easy", "within"], 0.5)).toBe(
      BRAIN.replace("# The end", "difficulty:\n  easy: { within: 0.5 }\n# The end"),
    );
    expect(setValue("# Empty", ["a"], 1)).toBe("# Empty\na: 1\n");
    expect(setValue("a: 1 # one", ["a"], { b: { c: 2 } })).toBe("a: # one\n  b: { c: 2 }");
  });

  test("quotes what YAML would misread", () => {
    expect(setValue("a: [x]\n", ["a", 0], "min(a, b)")).toBe('a: ["min(a, b)"]\n');
    expect(setValue("a: x\n", ["a"], "min(a, b)")).toBe("a: min(a, b)\n");
    expect(setValue("a: x\n", ["a"], "!dead")).toBe('a: "!dead"\n');
  });

  test("keeps a byte-order mark, Windows line ends and JSON's layout", () => {
    expect(setValue("\ufeffa:\r\n    b: 1\r\n", ["c", "d", "e"], 2)).toBe(
      "\ufeffa:\r\n    b: 1\r\nc:\r\n    d: { e: 2 }\r\n",
    );
    expect(setValue("a: 1 # one\rb: 2\r", ["c"], 3)).toBe("a: 1 # one\rb: 2\rc: 3\r");
    expect(setValue('{\n\t"a": 1\n}', ["b"], "x")).toBe('{\n\t"a": 1,\n\t"b": "x"\n}');
  });

  test("changes an alias's copy alone, and an anchor's value for all its aliases", () => {
    const shared = "a: &x { b: 1, c: 2 }\nd: *x\n";
    expect(setValue(shared, ["d", "b"], 5)).toBe("a: &x { b: 1, c: 2 }\nd: { b: 5, c: 2 }\n");
    expect(setValue(shared, ["a", "b"], 5)).toBe("a: &x { b: 5, c: 2 }\nd: *x\n");
    expect(setValue("a: &x 1\nb: [*x]\n", ["a"], 5)).toBe("a: &x 5\nb: [*x]\n");
    expect(removeValue("a: &x { b: 1, c: 2 }\nd: { <<: *x }\n", ["a", "b"])).toBe("a: &x { c: 2 }\nd: { <<: *x }\n");
  });

  test("never parts an alias from its anchor", () => {
    const rules = "rules:\n  - &first { do: hit }\n  - { <<: *first, weight: 2 }\n";
    expect(() => moveItem(rules, ["rules", 1], 0)).toThrow("Cannot change rules: an alias (*) needs its anchor");
    expect(() => removeValue(rules, ["rules", 0])).toThrow("an alias (*) needs its anchor");
  });

  test("refuses what it cannot do", () => {
    expect(() => setValue("a: [", ["a"], 1)).toThrow("syntax error");
    expect(() => setValue("a: 1", ["a"], Number.NaN)).toThrow("Cannot write NaN");
    expect(() => setValue("a: [1]", ["a", 5], 1)).toThrow("no place 5");
    expect(() => renameKey("a: 1\nb: 2", ["a"], "b")).toThrow('a key "b" already');
  });
});

test("an entry's comments go where it goes", () => {
  const bite = BRAIN.slice(BRAIN.indexOf("# First bite"), BRAIN.indexOf("\n\n  - { do: howl"));
  expect(removeValue(BRAIN, ["rules", 0])).toBe(BRAIN.replace(`${bite}\n\n  `, ""));
  expect(moveItem(BRAIN, ["rules", 0], 1)).toBe(
    BRAIN.replace(`${bite}\n\n  - { do: howl }`, `- { do: howl }\n\n  ${bite}`),
  );
  expect(removeValue(BRAIN, ["name"])).toBe(BRAIN.replace("name:   'wolf'   # its name\n", ""));
  expect(removeValue(BRAIN, ["list", 0, 0])).toBe(BRAIN.replace("    1, # one\n", ""));
  expect(removeValue(BRAIN, ["nothing", "here"])).toBe(BRAIN);
});

test("a new item is written like the one before it", () => {
  expect(insertItem(BRAIN, ["rules", 1], { do: "dig", weight: 2 })).toBe(
    BRAIN.replace("  - { do: howl }", "  - do: dig\n    weight: 2\n\n  - { do: howl }"),
  );
  expect(insertItem(BRAIN, ["rules", 2], { do: "dig" })).toBe(BRAIN.replace("howl }", "howl }\n\n  - { do: dig }"));
  expect(insertItem(BRAIN, ["list", 0, 2], 3)).toBe(BRAIN.replace("2 # two", "2, # two\n    3"));
  expect(renameKey(BRAIN, ["params", "greed"], "thrift")).toBe(BRAIN.replace("greed", "thrift"));
});

function paths(data, path = []) {
  const keys = typeof data === "object" && data ? Object.keys(data) : [];
  return keys.flatMap((name) => {
    const key = Array.isArray(data) ? Number(name) : name;
    return [[...path, key], ...paths(data[key], [...path, key])];
  });
}

test.each([
  ["YAML", BRAIN, parse],
  ["CRLF", BRAIN.replaceAll("\n", "\r\n"), parse],
  ["JSON", JSON_BRAIN, JSON.parse],
  ["one-line JSON", JSON.stringify(parse(BRAIN)), JSON.parse],
])("any run of edits to %s gives the data that it should", (_, start, read) => {
  const value = fc
    .oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("a, b", "x\ny", "# no", "- a", ""))
    .map((data) => JSON.parse(JSON.stringify(data)));
  const step = fc.tuple(fc.constantFrom("set", "remove", "insert", "move"), fc.nat(), fc.nat(), value);
  const property = fc.property(fc.array(step, { maxLength: 5 }), (steps) => {
    let text = start;
    const data = read(start);
    for (const [kind, pick, place, item] of steps) {
      const path = paths(data)[pick % paths(data).length];
      if (!path) break;
      const key = path.at(-1);
      const parent = path.slice(0, -1).reduce((inner, name) => inner[name], data);
      const isList = Array.isArray(parent);
      if (kind === "remove") {
        text = removeValue(text, path);
        if (isList) parent.splice(key, 1);
        else delete parent[key];
      } else if (kind === "move") {
        const to = place % Object.keys(parent).length;
        text = moveItem(text, path, to);
        if (isList) parent.splice(to, 0, ...parent.splice(key, 1));
      } else if (kind === "insert" && isList) {
        text = insertItem(text, path, item);
        parent.splice(key, 0, structuredClone(item));
      } else {
        const name = kind === "set" ? key : `key${place % 9}`;
        text = setValue(text, [...path.slice(0, -1), name], item);
        parent[name] = structuredClone(item);
      }
      expect(read(text)).toEqual(data);
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 40) });
});

test("a small map in braces is written out when it gains a list of maps", () => {
  const text = "personality:\n  meek: { replace: false } # shy\n  bold: { pick: best }\n";
  expect(insertItem(text, ["personality", "meek", "rules", 0], { name: "hide", weight: 2 })).toBe(
    "personality:\n  meek: # shy\n    replace: false\n    rules:\n      - name: hide\n        weight: 2\n  bold: { pick: best }\n",
  );
  expect(setValue(text, ["personality", "bold", "bounds"], [0, 1])).toContain("bold: { pick: best, bounds: [");
});
