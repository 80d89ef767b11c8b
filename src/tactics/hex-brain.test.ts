import { expect, test } from "vitest";
import { drawnHexBattle } from "./board.fixture.js";
import { hexBrain } from "./index.js";

const factorsAt = ({ options }, cell) => options.find((row) => row.rule === "shoot" && row.cell === cell).factors;

test("shelter is 1 − the walk to the nearest defensive hex over twice the movement", () => {
  const { explanation, to, say } = drawnHexBattle(["t..A.X"]).decide();
  expect([0, 1, 2, 3, 4].map((cell) => factorsAt(explanation, cell).shelter)).toEqual(
    [0, 1, 2, 3, 4].map((walk) => 1 - walk / 6),
  );
  expect(to).toBe("0,0");
  expect(hexBrain.define.shelter.say).toContain(say);
});

test("the walk to shelter goes round water", () => {
  const { fact } = drawnHexBattle(["t ~ A X", " . . . ."]);
  expect(fact("shelterCost", 2, 0)).toBe(3);
});

test("it holds a forest that it can shoot from", () => {
  expect(drawnHexBattle(["..A.tX"], { stats: { A: { on: "t" } } }).decide()).toMatchObject({
    action: "shoot",
    to: "2,0",
  });
});

test("exposure matters more as health falls", () => {
  const seenBy = (hp) => {
    // From the forest both foes are in sight, and from the hex below it only one.
    const { decide, fact } = drawnHexBattle(["Y . . . . t . . . X", " # # # # # A . . . ."], {
      stats: { A: { hp, movement: 1 }, Y: { movement: 6 } },
    });
    const [x, y] = decide({ params: { shelter: 1, stealth: 2, caution: 0 } }).to.split(",");
    return fact("seenBy", Number(x), Number(y));
  };
  expect([seenBy(10), seenBy(2)]).toEqual([2, 1]);
});

test("it shoots the most vulnerable foe, and the nearer of two equals", () => {
  const targetOn = (rows, stats) => drawnHexBattle(rows, { stats: { A: { movement: 0 }, ...stats } }).decide().target;
  expect(targetOn(["X.A...Y"], { Y: { hp: 4 } })).toBe("Y");
  expect(targetOn(["X.A...Y"], { X: { on: "t" } })).toBe("Y");
  expect(targetOn(["X...A.Y"])).toBe("Y");
  expect(targetOn(["X.A...Y"])).toBe("X");
});

test("it leaves the best shelter if that is the only way to a shot", () => {
  expect(drawnHexBattle(["A........X"], { stats: { A: { on: "t" } } }).decide()).toMatchObject({
    action: "shoot",
    to: "3,0",
  });
});

test("with no shot it advances, even out of shelter", () => {
  expect(drawnHexBattle(["A..............X"], { stats: { A: { on: "t" } } }).decide().rule).toBe("advance");
});

test("it leaves a burning forest", () => {
  const { decide, state } = drawnHexBattle(["A...X"], { stats: { A: { on: "t" } } });
  state.hazards.write("fire", [[0, 2]]);
  expect(decide().to).not.toBe("0,0");
});

test("a timid mech retreats when hurt", () => {
  const { decide } = drawnHexBattle(["....A......X"], { stats: { A: { hp: 3 } } });
  expect(decide().action).toBe("shoot");
  expect(decide({ personality: "timid" })).toMatchObject({ rule: "retreat", to: "1,0" });
});

test("a sniper stands off, and a flanker keeps away from its friends", () => {
  const sniping = drawnHexBattle(["...At.X"], { stats: { A: { idealRange: 6 } } });
  expect([sniping.decide().to, sniping.decide({ personality: "sniper" }).to]).toEqual(["4,0", "0,0"]);
  const flanking = drawnHexBattle(["BtA...X"]);
  expect([flanking.decide().to, flanking.decide({ personality: "flanker" }).to]).toEqual(["1,0", "3,0"]);
});
