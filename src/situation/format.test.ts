import { expect, test } from "vitest";
import { explainSituation } from "../index.js";

const brain = { rules: [{ do: "hit", target: "foe" }] };
const situation = (one, other, more = {}) => ({
  self: "a",
  units: [
    { id: "a", team: one },
    { id: "b", team: other },
  ],
  options: [{ action: "hit", target: "b" }],
  ...more,
});

test.each([
  ["Goblins", "goblins"],
  ["goblins", "goblin"],
  ["goblins", "gobilns"],
  ["goblins", "gobblins"],
  ["red team", "red_team"],
  ["1", 1],
])("the teams %j and %j are one team spelt in two ways", (one, other) => {
  expect(() => explainSituation(brain, situation(one, other))).toThrow(
    `units[1].team: the team ${JSON.stringify(other)} is also spelt ${JSON.stringify(one)}`,
  );
});

test.each([
  ["team A", "team B"],
  ["party1x", "party2x"],
  ["allies", "aliens"],
  ["north", "south"],
  ["e", "s"],
  [1, -1],
  ["Red", "red", { recorded: true }],
  ["Red", "red", { hostile: ["b"] }],
])("the teams %j and %j are two", (one, other, more) => {
  expect(explainSituation(brain, situation(one, other, more)).choice.rule).toBeDefined();
});

test("a file that names its brain and what it expects is explained", () => {
  const file = situation("red", "blue", { turnwise: 1, brain: "../wolf.yaml", expect: [{ always: "hit" }] });
  expect(explainSituation(brain, file).choice.rule).toBeDefined();
});
