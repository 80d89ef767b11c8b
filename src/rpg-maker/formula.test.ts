import { expect, it } from "vitest";
import { sideEffectOf, variablesOf } from "./formula.js";

it.each([
  "a.atk * 4 - b.def * 2",
  "b.isStateAffected(4) ? a.mat * 3 : Math.max(a.mat - b.mdf, 1)",
  "if (b.hpRate() <= 0.5 && a.level >= 3 || v[2] === 1) { 100 } else { $gameVariables.value(3) }",
  "a.friendsUnit().aliveMembers().filter((it) => it.hp != 1).length * 20 // b.addState(2)",
  'b.name() == "x.die()" ? 1 : Math.randomInt(50)',
  "var d = a.atk; d *= 2; d",
])("runs %s", (formula) => expect(sideEffectOf(formula)).toBeUndefined());

it.each([
  ["b.addState(4); a.atk", "calls addState"],
  ["a.setHpRate(0); 1", "calls setHpRate"],
  ["a['gainHp'](5)", "calls a function"],
  ["v[3] += 1; 5", "sets a value"],
  ["b._hp = 1", "sets a value"],
  ["a.combo++", "sets a value"],
  ["++v[1]", "sets a value"],
  ["delete a._states[0]", "uses delete"],
  ["while (true) {}", "calls while"],
])("does not run %s", (formula, reason) => expect(sideEffectOf(formula)).toBe(reason));

it("runs the functions that the maker trusts", () => {
  expect([sideEffectOf("a.slash(b)"), sideEffectOf("a.slash(b)", ["slash"])]).toEqual(["calls slash", undefined]);
});

it("finds the variables that a formula may leave behind", () => {
  expect(variablesOf("d = a.atk; n++; ++m; if (d == 2) b.hp; d")).toEqual(["d", "n", "m"]);
});
