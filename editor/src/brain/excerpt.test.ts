import { readFileSync } from "node:fs";
import { parseYaml, setValue } from "turnwise/formats";
import { expect, test } from "vitest";
import { readAgain, setInExcerpt } from "./excerpt.js";

const pathsIn = (data, path = []) =>
  Object.entries(typeof data === "object" ? (data ?? {}) : {}).flatMap(([key, inner]) => {
    const deeper = [...path, Array.isArray(data) ? Number(key) : key];
    return [deeper, ...pathsIn(inner, deeper)];
  });

const outcome = (edit) => {
  try {
    return edit();
  } catch (error) {
    return error.message;
  }
};

const TEXTS = [
  ["a stock brain", readFileSync("brains/rpg-boss.yaml", "utf8")],
  ["a list with no indent", "pick: best # é\nrules:\n- do: a\n# stray\n  say: |\n    - do: x\n\n# next\n- do: b"],
  ["a dash on its own line", "rules:\n  -\n    do: a\n  - { do: b,\n      weight: 2 }\n"],
  ["brackets", "rules: [\n  { do: a },\n  { do: b }\n  ]\n"],
  ["braces", "{\nrules: [{ do: a }],\nfallback: b\n}\n"],
  ["JSON", JSON.stringify({ pick: "best", rules: [{ do: "a" }] }, null, 2)],
  ["anchors", "rules: &all\n  - do: a\ndifficulty:\n  easy: { rules: *all }\n"],
];

test.each(TEXTS)("in %s, every edit comes out as it does on the whole text", (_, text) => {
  const source = { ...parseYaml(text), text };
  const paths = [...pathsIn(source.data), ["within"], ["rules", 0, "score", "new"]];
  expect(paths.length).toBeGreaterThan(4);
  for (const path of paths)
    for (const value of ["min(a, b)", { of: 1, curve: { to: 2 } }])
      expect(outcome(() => setInExcerpt(source, path, value))).toBe(outcome(() => setValue(text, path, value)));
});

test.each(TEXTS.slice(1))("%s reads the same after any small change, by its excerpt or whole", (_, text) => {
  const last = { ...parseYaml(text, { file: "f" }), text };
  const gist = ({ data, faults }) => JSON.stringify([data, faults]);
  for (let at = 0; at <= text.length; at += 2) {
    for (const [removed, typed] of [
      [1, ""],
      [0, " "],
      [0, "x"],
      [0, "\n"],
      [0, '"'],
      [0, "\n- "],
      [0, "\nx: 1\n"],
      [0, "#"],
    ] as const) {
      const edited = text.slice(0, at) + typed + text.slice(at + removed);
      expect(gist(readAgain(last, edited, "f")), edited).toBe(gist(parseYaml(edited, { file: "f" })));
    }
  }
});

test("a change to one rule leaves the others unread", () => {
  const text = "rules:\n  - do: a\n  - do: b\n";
  const last = { ...parseYaml(text), text };
  const read = readAgain(last, text.replace("b", "c"), "f");
  expect(read.data.rules[0]).toBe(last.data.rules[0]);
  expect(read.locate(["rules", 1, "do"])).toEqual({ line: 3, column: 9 });
});
