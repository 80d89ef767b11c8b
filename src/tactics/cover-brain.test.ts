import { describe, expect, test } from "vitest";
import { drawnBattle } from "./board.fixture.js";
import { coverBrain, NO_COVER } from "./index.js";

const rooted = { movement: 0 };

describe("where to stand", () => {
  test("it takes the side of a wall that faces away from the foe", () => {
    expect(drawnBattle(["...A.....", ".........", "...%...X.", "........."]).decide().to).toBe("2,2");
    expect(drawnBattle([".....A...", ".........", ".X...%...", "........."]).decide().to).toBe("6,2");
  });

  test("cover scores 2 when full, 1.5 when half and 1 in the open, and a flanked cell is ruled out", () => {
    const { decide, grid } = drawnBattle([".%......", "........", "A.....X.", "........", ".=......"], {
      stats: { A: { range: 9 } },
    });
    const { explanation, to } = decide();
    const coverAt = (x, y) =>
      explanation.options.find(({ rule, cell }) => rule === "attack" && cell === grid.cellAt(x, y))?.factors[
        "position.cover"
      ];
    expect([coverAt(0, 0), coverAt(0, 4), coverAt(0, 2), coverAt(1, 1)]).toEqual([2, 1.5, 1, undefined]);
    expect(explanation.rejected).toContainEqual(
      expect.objectContaining({ cell: grid.cellAt(1, 1), factor: "position.cover" }),
    );
    expect(to).toBe("0,0");
  });

  test("it leaves cover that has been destroyed", () => {
    const { decide, state, grid } = drawnBattle(["A%...X", "......", ".=....", "......"]);
    expect(decide().to).toBe("0,0");
    state.cover.setObstacle(grid.cellAt(1, 0), NO_COVER);
    expect(decide().to).toBe("0,2");
  });

  test.each(["easy", "moderate"])("on %s it leaves fire, even fire behind full cover", (difficulty) => {
    const { decide, state } = drawnBattle(["......", "A%...X", "......"], { stats: { A: { on: "*" } } });
    expect(decide({ difficulty }).to).not.toBe("0,1");
    state.hazards.withdraw(6);
    expect(decide({ difficulty }).to).toBe("0,1");
  });

  test("it does not bunch up", () => {
    const rows = ["B=....", ".=....", "......", "A....X", "......", ".=....", ".=...."];
    expect(drawnBattle(rows).decide().to).toBe("0,5");
    expect(drawnBattle(rows.toReversed()).decide().to).toBe("0,1");
  });

  test("a friend behind a wall is no crowd", () => {
    const { fact } = drawnBattle([".B#..", "..#..", "A.#.X"]);
    expect([fact("crowd", 1, 1), fact("crowd", 3, 0)]).toEqual([expect.closeTo(2 / 3), 0]);
  });

  test("it holds a good position", () => {
    const { decide } = drawnBattle([".%....", "......", "A%..X.", "......", ".%...."]);
    expect(decide()).toMatchObject({ action: "shoot", to: "0,2" });
  });

  test("it goes round a foe's cover", () => {
    const { decide } = drawnBattle([".A......", "........", "...%X...", "........"]);
    const { to, decision } = decide();
    expect(to).toBe("4,0");
    expect(decision.explanation.options.find(({ probability }) => probability === 1).factors["angle.flank"]).toBe(1.1);
  });

  test("it keeps to its weapon's ideal range", () => {
    const at = (idealRange) => drawnBattle(["...A...X"], { stats: { A: { idealRange } } }).decide().to;
    expect([at(2), at(4), at(6)]).toEqual(["5,0", "3,0", "1,0"]);
  });

  test("it climbs, and scores a cell below its target under 1", () => {
    expect(drawnBattle(["h....", "A...X"]).decide().to).toBe("0,0");
    const { explanation } = drawnBattle(["A...X"], { stats: { X: { on: "h" } } }).decide();
    expect(explanation.options[0].factors["angle.height"]).toBeLessThan(1);
  });

  test("it still fires when every firing position is flanked", () => {
    expect(drawnBattle(["=A...X"], { stats: { A: rooted } }).decide()).toMatchObject({
      rule: "stand and fight",
      target: "X",
    });
  });
});

describe("whom to shoot", () => {
  const targetOn = (rows, stats = {}, options = {}) =>
    drawnBattle(rows, { stats: { A: rooted, ...stats } }).decide(options).target;

  test("the weaker, the less covered and the better placed", () => {
    expect(targetOn(["X...A...Y"], { Y: { hp: 3 } })).toBe("Y");
    expect(targetOn(["X=..A...Y"])).toBe("Y");
    expect(targetOn(["X.....A...Y"])).toBe("Y");
  });

  test("focus fire is a setting", () => {
    const rows = ["X...A...Y....B"];
    const stats = { X: { hp: 8 } };
    expect(targetOn(rows, stats, { params: { focus: 0 } })).toBe("X");
    expect(targetOn(rows, stats, { params: { focus: 0.8 } })).toBe("Y");
  });

  test("it throws a grenade at a crowd, but not where a friend would be caught", () => {
    const action = (rows) => drawnBattle(rows, { stats: { A: { grenades: 1, ...rooted } } }).decide().action;
    expect(action(["A...X.", "....Y."])).toBe("grenade");
    expect(action(["A...XB", "....Y."])).toBe("shoot");
    expect(action(["AX", ".Y"])).toBe("shoot");
    expect(action(["A...X.", "......"])).toBe("shoot");
  });
});

describe("one scale", () => {
  // Full cover, a flanking shot and the ideal range.
  const fine = ["A%..X=", "B....."];

  test("a fine shot does not drown out healing, nor a scratch the shot", () => {
    const decide = (hp) => drawnBattle(fine, { stats: { A: { medkits: 1 }, B: { hp } } }).decide();
    expect(decide(2)).toMatchObject({ action: "medkit", target: "B" });
    expect(decide(9).action).toBe("shoot");
  });

  test.each(["easy", "moderate"])("on %s a timid unit retreats when hurt, though only twice", (difficulty) => {
    const { decide, agent, state, unit, fact } = drawnBattle(
      ["......", ".#....", ".#A%.X", ".#...."].map((row) => `${row}=`),
      { stats: { A: { hp: 3, movement: 5 } } },
    );
    expect(decide({ difficulty }).action).toBe("shoot");
    const { action, to } = decide({ difficulty, personality: "timid" });
    expect([action, fact("incoming", ...to.split(",").map(Number))]).toEqual(["move", 0]);
    const timid = agent({ difficulty, personality: "timid" });
    expect([1, 2, 3].map(() => timid.decide(state, unit("A")).action)).toEqual(["move", "move", "shoot"]);
    unit("A").hp = 10;
    expect(decide({ difficulty, personality: "timid" }).action).toBe("shoot");
  });
});

describe("personalities", () => {
  test("a flanker leaves cover for an angle, and an ordinary unit does not", () => {
    const { decide } = drawnBattle(["......", "A%.=X.", "......"], { stats: { A: { movement: 6 } } });
    expect(decide().to).toBe("0,1");
    expect(decide({ personality: "flanker" }).to).toMatch(/^[45],/);
  });

  test("a sniper leaves half cover for its range, and an ordinary unit does not", () => {
    const { decide } = drawnBattle(["...A=.X"], { stats: { A: { idealRange: 6 } } });
    expect([decide().to, decide({ personality: "sniper" }).to]).toEqual(["3,0", "0,0"]);
  });

  test("an aggressive unit runs past cover that an ordinary one stops at", () => {
    const { decide } = drawnBattle(["A.=.............X", "................."], { stats: { A: { movement: 4 } } });
    expect(decide().to).toBe("1,0");
    expect(decide({ personality: "aggressive" }).to).toMatch(/^[34],/);
  });
});

describe("spoken lines", () => {
  const { define } = coverBrain;
  const linesOf = (factor) => factor.say.map((line) => line.replace("{target.name}", "X"));

  test.each([
    ["cover", ["A.%...X"], {}, define.cover],
    ["flanking", [".A......", "........", "...=X..."], { A: { idealRange: 2 } }, define.angle.score.flank],
    ["height", ["h....", "A...X"], {}, define.angle.score.height],
    ["a weak target", ["Y...A...X"], { A: rooted, X: { hp: 3 } }, define.prey.score.weakness],
  ])("a choice made for %s says so, in several ways", (_name, rows, stats, factor) => {
    const { decide } = drawnBattle(rows, { stats });
    const said = new Set(Array.from({ length: 12 }, (_, seed) => decide({ seed, params: { flanking: 1.5 } }).say));
    expect([...said].sort()).toEqual(linesOf(factor).sort());
  });
});
