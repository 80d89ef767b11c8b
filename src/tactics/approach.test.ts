/** StepTable to get stuck: steps too dear to pay for, friends in the way, and foes that cannot be reached or hurt. */
import { describe, expect, test } from "vitest";
import { drawnBattle } from "./board.fixture.js";
import { coverBrain, hexBrain } from "./index.js";

const SWORD = { range: 1, movement: 2 };

describe.each(
  [coverBrain, hexBrain].flatMap((brain) => ["easy", "moderate"].map((difficulty) => ({ brain, difficulty }))),
)("$brain.name on $difficulty", ({ brain, difficulty }) => {
  const battle = (rows, stats, options) => drawnBattle(rows, { brain, stats, shape: "square-4", ...options });

  /** Whom A strikes at the end of its march, and from where. */
  function strike({ march, decide }) {
    march({ difficulty });
    const { target, to } = decide({ difficulty });
    return `${target} from ${to}`;
  }

  test.each([1, 2])("with a movement of %i it goes round a diagonal that it cannot pay for", (movement) => {
    const rows = [".......", "...h...", "...h...", "..Ah...", "hhh....", ".......", ".....X."];
    const hills = battle(rows, { A: { movement, range: 1 } }, { shape: "square-8" });
    for (const [cell, symbol] of [...rows.join("")].entries()) if (symbol === "h") hills.grid.setCost(cell, 3);
    hills.grid.setCost(hills.grid.cellAt(3, 4), movement);
    expect(strike(hills)).toMatch(/^X/);
  });

  test.each([3, Infinity])("it walks out of a cell that costs %d to enter", (cost) => {
    for (const range of [1, 3]) {
      const mire = battle(["A.........X"], { A: { movement: 2, range } });
      mire.grid.setCost(0, cost);
      expect(strike(mire)).toMatch(/^X/);
    }
  });

  test("it makes for a near foe on ground that it cannot enter, and not for a far one", () => {
    for (const range of [1, 3])
      expect(strike(battle(["Y..............A......X"], { A: { movement: 2, range }, X: { on: "~" } }))).toMatch(/^X/);
  });

  test("among many foes far off, it makes for the nearest", () => {
    const crowd = battle([`${"Y".repeat(20)}${".".repeat(30)}A${".".repeat(25)}X`], { A: { movement: 2, range: 3 } });
    expect(strike(crowd)).toMatch(/^X/);
  });

  test("it passes over a foe on an island for one that it can reach", () => {
    for (const range of [1, 3])
      expect(strike(battle(["Y..........A.~~~~X"], { A: { movement: 2, range } }))).toMatch(/^Y/);
  });

  test("it leaves a foe that it cannot hurt for one that it can", () => {
    const rules = { actions: { hit: { range: 1, amount: ({ target }) => (target.id === "X" ? 0 : 1) } } };
    expect(strike(battle(["XA.........Y"], { A: SWORD }, { rules }))).toBe("Y from 10,0");
  });

  test("with a friend in the doorway, a swordsman goes round by the other door", () => {
    const rows = ["..###.", ".ABX..", "..###.", "..###.", "......"];
    expect(strike(battle(rows, { A: SWORD, B: SWORD }))).toBe("X from 4,1");
  });

  test("it goes round to a foe whose near side is a deadly fire", () => {
    const rows = ["..###.", ".A*X..", "..###.", "......"];
    expect(strike(battle(rows, { A: { ...SWORD, hp: 2 } }))).toBe("X from 4,1");
  });

  test("with no other way, it queues up", () => {
    const corridor = battle(["A.......BX"], { A: SWORD, B: SWORD });
    expect(corridor.march({ difficulty }).at(-1)).toBe("7,0");
  });

  test("it steps round a friend that it is too slow to walk through", () => {
    expect(strike(battle(["AB......X", "........."], { A: { movement: 1, range: 3 }, B: { movement: 0 } }))).toMatch(
      /^X/,
    );
  });

  test.each([true, false])("an unarmed unit gives way to a fighter, whether or not it can heal (%s)", (ready) => {
    const actions = {
      hit: { range: 1, amount: 1, ready: (unit) => unit.id !== "A" },
      mend: { kind: "heal", range: 1, amount: 5, ready },
    };
    expect(battle(["..BAX"], {}, { rules: { actions } }).decide({ difficulty }).to).toBe("1,0");
  });
});
