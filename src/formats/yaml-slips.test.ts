import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseDocument } from "yaml";
import { checkBrain, formatFault } from "../index.js";
import { parseYaml } from "./yaml.js";

const BRAIN = `pick: softmax
params:
  mercy: { value: 2, min: 0, max: 5 }
rules:
  - name: strike
    target: foe
    when: [damage > 0, target.hp > 1]
    score:
      finishing: min(damage / target.hp, 1)
    each: attack
    say: "Take that, {target.name}!"

  - name: mend
    do: heal
    say: ["Hold on, {target.name}!", "Not today."]
    weight: params.mercy
difficulty:
  easy: { intelligence: 0.2 }
`;

const told = (text) => checkBrain(parseYaml(text)).map(formatFault);

test.each([
  ["target: foe", "target foe", '6:11: a colon and a space are missing after "target"'],
  ["target: foe", "target:foe", '6:11: a colon and a space are missing after "target"'],
  ["target: foe", "target = foe", "6:11: a colon and a space"],
  ["rules:", "rules", '4:6: a colon is missing after "rules"'],
  ["easy: {", "easy {", '18:7: a colon and a space are missing after "easy"'],
  [
    "finishing:",
    "finishing",
    '9:7: expected a map of keys and values, but found "finishing min(damage / target.hp, 1)". Are a colon',
  ],
  ["    target", "   target", "6:4: this line has 1 space too few. Line it up with the line above"],
  ["    target", "      target", "6:7: this line has 2 spaces too many. Line it up with the line above"],
  ["  - name: mend", " - name: mend", "13:2: this line has 1 space too few. Line it up with line 5"],
  ["  - name: mend", "  -  name: mend", "13:3: leave one space after the dash"],
  ['name}!"\n', "name}!\n", '11:10: this " is never closed'],
  ['!", "Not', '!, "Not', '15:11: this " is never closed'],
  ["> 1]", "> 1", '7:11: this "[" is never closed'],
  ['today."]', 'today."', '15:10: this "[" is never closed'],
  ["max: 5 }", "max: 5", '3:10: this "{" is never closed'],
  ["0.2 }", "0.2 ]", '18:9: this "{" is never closed'],
  ["{ value", "value", '3:35: this "}" closes nothing'],
  ["2, min", "2 min", "3:20: a comma is missing"],
  ["- name: mend", "-name: mend", "13:3: a space is missing after the dash"],
  ["- name: mend", "• name: mend", '13:3: an item starts with "- "'],
  ["- name: mend", "  name: mend", '13:5: the key "name" is written twice. If a new item starts here'],
  ["- name: strike", "  name: strike", '5:5: an item of the list starts here, so it needs "- "'],
  ["when: [damage > 0, target.hp > 1]", "when:\n      -damage > 0", "8:7: a space is missing after the dash"],
  ['"Take that, {target.name}!"', "'It's late'", "11:14: inside 'single quotes', write an apostrophe twice"],
  ["max: 5", "max: 1,000", "3:35: YAML splits this at the comma. Write a number with no grouping: 1000"],
  ["    each: attack", "      cooldown: 2\n    each: attack", '10:7: warning: this is a factor named "cooldown"'],
])("%j typed as %j is one fault", (right, wrong, message) => {
  expect(told(BRAIN.replace(right, wrong)).map((fault) => fault.slice(0, message.length))).toEqual([message]);
});

test("several slips are each reported", () => {
  const text = BRAIN.replace("target: foe", "target foe")
    .replace("- name: mend", "-name: mend")
    .replace("0.2 }", "0.2");
  expect(parseYaml(text).faults.map(({ line }) => line)).toEqual([6, 13, 18]);
});

test.each([
  ['"a": 1,', '"a": 1', "2:9: a comma is missing"],
  ['"b": [', '"b: [', '3:3: this " is never closed'],
  ["  ],", "  ,", '3:8: this "[" is never closed'],
])("in JSON, %j typed as %j is one fault", (right, wrong, message) => {
  const text = JSON.stringify({ a: 1, b: ["x", "y"], c: { d: "e" } }, null, 2).replace(right, wrong);
  expect(parseYaml(text).faults.map(formatFault)).toEqual([expect.stringContaining(message)]);
});

const SLIPS = [
  [/^([ -]*\w+):/, "$1"],
  [/^([ -]*\w+): /, "$1:"],
  [/^ /, ""],
  [/^/, "  "],
  [/^( *)- /, "$1-"],
  [/"([^"]*)$/, "$1"],
  [/[\]}]$/, ""],
];

test("a slip on any line of a real file is one fault, on that line", () => {
  const lines = readFileSync("test/stored/fixtures/1/situation.yaml", "utf8").split("\n");
  const slipped = lines
    .flatMap((text, index) => SLIPS.map((slip) => [lines.with(index, text.replace(...slip)).join("\n"), index + 1]))
    .filter(([text]) => parseDocument(text).errors.length > 0);
  expect(slipped.length).toBeGreaterThan(100);
  expect(slipped.map(([text]) => parseYaml(text).faults.map(({ line }) => line))).toEqual(
    slipped.map(([, line]) => [line]),
  );
}, 30_000);
