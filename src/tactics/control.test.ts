import { expect, it } from "vitest";
import { drawnBattle } from "./board.fixture.js";
import { armyBrain } from "./index.js";

const swords = { actions: { sword: { range: 1, amount: 3 } }, worth: 10 };
const battleWith = (rows, goals) => drawnBattle(rows, { brain: armyBrain, rules: { ...swords, goals: () => goals } });

it("gives a cell to the side with more force near it", () => {
  const { fact } = drawnBattle(["A B . . . . . . . . . . . . U V W"], { rules: swords });
  expect(fact("control", 0, 0)).toBeGreaterThan(0.9);
  expect(fact("control", 13, 0)).toBeCloseTo(0.29, 1);
  expect(drawnBattle(["A . . . U"], { rules: swords }).fact("control", 0, 0)).toBeCloseTo(2 / 3);
});

it("takes a village on its own ground before a nearer one among the foes", () => {
  const rows = [". . . . . . . . . A . . . . . . . . U V W"];
  const battle = battleWith(
    rows,
    [0, 17].map((cell) => ({ kind: "take", cell })),
  );
  expect(battle.decide().to).toBe("6,0");
});

it("shares one foe's threat among the cells that it could reach", () => {
  const worthOfCorner = (cells) =>
    battleWith(
      [". A .", ". . .", ". U ."],
      cells.map((cell) => ({ kind: "deny", cell, worth: 6 })),
    ).fact("goalWorth", 0, 0);
  expect([worthOfCorner([0]), worthOfCorner([0, 2])]).toEqual([6, 3]);
});

it("denies a cell only while a foe could get there", () => {
  const deny = [{ kind: "deny", cell: 0, worth: 20 }];
  expect(battleWith([". . A", ". . .", ". . .", "U . ."], deny).decide().to).toBe("0,0");
  expect(battleWith([". . A . . . . . . . . . . . . U"], deny).decide().to).toBe("5,0");
});
