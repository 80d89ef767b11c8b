import { expect, test } from "vitest";
import { createAgent, Random, recordSituation } from "../index.js";
import { drawnBattle } from "./board.fixture.js";
import { coverBrain, hexBrain } from "./index.js";

const fog = { sight: (unit) => unit.sight, sightings: (state) => state.sightings };

function inFog(rows, options = {}) {
  const battle = drawnBattle(rows, { ...options, rules: { fog } });
  const look = () => {
    battle.state.sightings = battle.game.look(battle.state);
  };
  look();
  return { ...battle, look };
}

const nosy = {
  name: "a brain that pries",
  rules: [{ do: "move", score: { pry: "1 + cell.moveCost * sum(units, it.hp) % 7 + count(foes)" } }],
  difficulty: { easy: {}, moderate: {} },
};

test.each([coverBrain, hexBrain, nosy])("what is hidden changes nothing for $name", (brain) => {
  const random = new Random(1);
  for (const seenFoe of ["X", "."]) {
    const { game, state, unit, look, grid } = inFog([`A.#.........Y`, `..#...=......`, `B...${seenFoe}.......Z`], {
      brain,
      stats: { A: { grenades: 1 } },
    });
    const hidden = [...Array(grid.size).keys()].filter(
      (cell) => grid.costAt(cell) === 1 && !game.sees(state, "us", cell),
    );
    const agents = ["easy", "moderate"].map((difficulty) => createAgent(game, brain, { difficulty }));
    const thoughts = () =>
      agents.map((agent) => [agent.explain(state, unit("A")), recordSituation(agent, state, unit("A"))]);
    const before = thoughts();
    for (let trial = 0; trial < 12; trial++) {
      for (const id of "YZ")
        Object.assign(unit(id), { cell: random.pick(hidden), hp: random.below(11), range: random.below(20) });
      look();
      expect(thoughts()).toEqual(before);
    }
  }
});

test("it shoots what an ally sees, and not what none does", () => {
  const stats = { A: { range: 9 } };
  expect(inFog(["A.......X"], { stats }).decide().action).toBe("move");
  expect(inFog(["A....B..X"], { stats }).decide().target).toBe("X");
});

test.each([coverBrain, hexBrain])("$name goes to look where it last saw a foe, then searches on", (brain) => {
  const { state, unit, look, march } = inFog(["X....A..............", "#.##################", "...................."], {
    brain,
    stats: { A: { range: 1, movement: 1 } },
  });
  unit("X").cell = 59;
  look();
  expect(state.sightings[0].leads).toEqual([{ id: "X", cell: 0, isCold: true }]);
  const stops = march({}, look);
  expect(stops.slice(0, 4)).toEqual(["4,0", "3,0", "2,0", "1,0"]);
  expect(stops.length).toBeLessThan(60);
  expect(JSON.parse(JSON.stringify(state.sightings))).toEqual(state.sightings);
});

test("a foe seen to fall leaves no lead", () => {
  const { state, unit, look } = inFog(["A...X.........Y"]);
  unit("X").hp = 0;
  look();
  expect(state.sightings[0].leads).toEqual([]);
});

test("forgetting to look is an error that says so", () => {
  expect(() => drawnBattle(["A.........X"], { rules: { fog } }).decide()).toThrow("call look(state)");
});

test("taking a hidden foe off the board gives nothing away, but one seen to go leaves no lead", () => {
  const leadsAfter = (hasHidden) => {
    const { state, unit, look } = inFog(["A...X.........Y"]);
    if (hasHidden) {
      unit("X").cell = 12;
      look();
    }
    state.units = state.units.filter(({ id }) => id !== "X");
    look();
    return state.sightings[0].leads.map(({ cell }) => cell);
  };
  expect([leadsAfter(true), leadsAfter(false)]).toEqual([[4], []]);
});

test("the search is not held up by ground that is too dear to enter, or by a turret on an island", () => {
  const swamp = inFog(["A......X......"], { stats: { A: { sight: 2 } } });
  swamp.grid.setCost(13, 5);
  const island = inFog(["A.......X.....~.......B"], { stats: { A: { sight: 2 }, B: { sight: 2, movement: 0 } } });
  for (const { look, march, decide } of [swamp, island]) {
    look();
    march({}, look);
    expect(decide().target).toBe("X");
  }
});
