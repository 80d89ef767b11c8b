import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { kindOf, kindOfFile, sureKindOf } from "./kind.js";

test.each([
  ["brains", "brain"],
  ["scenarios", "scenario"],
])("each file in %s is a %s", (folder, kind) => {
  const kinds = readdirSync(folder).map((name) => kindOfFile(readFileSync(`${folder}/${name}`, "utf8")));
  expect(new Set(kinds)).toEqual(new Set([kind]));
});

test.each([
  ["brain", { extends: "rpg" }],
  ["scenario", { turnwise: 1, game: "army", rules: { doubling: 4 } }],
  ["brain", { extends: "rpg", params: {}, difficulty: {}, personality: {} }],
  ["brain", { memory: {}, params: {}, difficulty: {}, rules: [{ do: "hit" }] }],
  ["situation", { self: "a", options: [], params: {}, difficulty: "easy", personality: "shy" }],
  ["situation", { slef: "a", options: [], expect: [] }],
  ["scenario", { game: "hex" }],
  ["scenario", { game: "hex", map: "..", units: [] }],
  ["replay", { turnwise: 1, game: "hex", map: "a.txt", seed: 1, start: {}, steps: [] }],
])("a %s: %j", (kind, data) => expect([kindOf(data), sureKindOf(data)]).toEqual([kind, kind]));

test.each([
  { extends: "./base.json", compilerOptions: {} },
  { rules: { semi: "error" } },
  { game: "Dungeon Quest" },
  { steps: [{ run: "make" }], seed: 1 },
  { turnwise: 1, random: { seed: 1, drawn: 0 }, difficulty: "easy", units: [] },
  [1, 2],
])("%j is not taken for one of ours", (data) => expect(sureKindOf(data)).toBeUndefined());
