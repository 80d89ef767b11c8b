import { expect, test } from "vitest";
import { parseYaml } from "../formats/yaml.js";
import { diffBrains } from "./diff.js";
import { testSituation } from "./expectations.js";

const BRAIN = `pick: weighted
difficulty: { hard: { pick: softmax, intelligence: 20 } }
rules:
  - { name: mend, do: heal, weight: 4 }
  - { name: fight, do: attack }
  - { name: run, do: flee, when: self.hp < 3 }`;
const SITUATION = `self: cleric
units: [{ id: cleric, hp: 5 }, { id: knight }]
actions: [{ id: cure, tags: [heal] }, { id: attack }, { id: flee }, { id: pray }]
options: [{ action: cure, target: knight }, { action: attack }, { action: flee }]
`;
const run = (line) =>
  testSituation(parseYaml(BRAIN), parseYaml(`${SITUATION}expect:\n  - { ${line} }`, { file: "f" }))[0];

test.each([
  ["chooses: { action: heal, target: knight }, atLeast: 80%", true],
  ["chooses: cure, atLeast: 0.8, atMost: 0.8", true],
  ["chooses: cure, atLeast: 80.1 %", false],
  ["chooses: { rule: fight }, atMost: 19.9%", false],
  ["chooses: { action: heal, target: cleric }, atLeast: 1%", false],
  ["never: flee", true],
  ["always: {}", true],
  ["always: heal", false],
  ["always: heal, difficulty: hard", false],
  ["never: attack, difficulty: hard", false],
])("%s is %s", (line, passed) => expect(run(line)).toMatchObject({ passed, file: "f", ...(!passed && { line: 6 }) }));

test("a failure says what happens instead, and what stops the wanted choice", () => {
  expect(run("always: flee").reasons).toEqual([
    "80%: cure → knight (mend)",
    "20%: attack (fight)",
    "flee (run): self.hp < 3 is false (self.hp is 5)",
  ]);
  expect(run("always: pray").reasons).toContain("the situation offers no such option");
});

test.each([
  ["never: flea", 'Did you mean "flee"'],
  ["never: { target: night }", 'Did you mean "knight"'],
  ["never: { rule: fihgt }", 'Did you mean "fight"'],
  ["never: flee, difficulty: hrad", 'Did you mean "hard"'],
  ["chooses: heal, atLeast: 80", "such as 80% or 0.8"],
  ["chooses: heal", 'needs "atLeast"'],
  ["never: heal, atMost: 5%", "takes no chance"],
  ["never: heal, always: flee", "expected one of"],
  ["chooses: heal, atLeast: 0.6, atMost: 0.5", "is above"],
])("%s is a fault", (line, message) => expect(() => run(line)).toThrow(new RegExp(`^f:6:\\d+: .*${message}`)));

test("a diff gives the chance that moved, and none for a renamed rule", () => {
  const diff = (changed) => diffBrains(parseYaml(BRAIN), parseYaml(changed), parseYaml(SITUATION));
  expect(diff(BRAIN.replace("mend", "help"))).toEqual({ shift: 0, changes: [] });
  expect(diff(BRAIN.replace("weight: 4", "weight: 1"))).toMatchObject({
    shift: expect.closeTo(0.3),
    changes: [
      { action: "attack", before: expect.closeTo(0.2), after: 0.5 },
      { action: "cure", before: expect.closeTo(0.8), after: 0.5 },
    ],
  });
  expect(diff("rules: []").shift).toBeCloseTo(1);
});
