import { expect, test } from "vitest";
import { createGraph } from "../grid/index.js";
import { createAgent } from "../index.js";
import { drawnBattle } from "./board.fixture.js";
import { coverBrain, createCover, defineTactics, FULL_COVER, hexBrain } from "./index.js";

/**
 *   0 - 1 - 2 - 3 - 4 - 5, each 2 from the next, and 0 linked straight to 4.
 *           6 on a ledge, south of 2.
 */
function waypoints(rules = {}) {
  const points = [...[0, 2, 4, 6, 8, 10].map((x) => ({ x, y: 0 })), { x: 4, y: 1, z: 1 }];
  const links = [...[0, 1, 2, 3, 4].map((from) => [from, from + 1]), [2, 6], { from: 0, to: 4, length: 5 }];
  const graph = createGraph({ points, links });
  const [me, foe] = [0, 5].map((cell, index) => ({ id: `unit ${index}`, team: index, cell, hp: 9 }));
  const state = { sightings: [] };
  const game = defineTactics({
    grid: () => graph,
    canSee: () => true,
    units: () => [me, foe],
    cell: (unit) => unit.cell,
    hp: (unit) => unit.hp,
    maxHp: 9,
    movement: 2,
    actions: { bow: { range: 2, amount: 1 } },
    ...rules,
  });
  function march(brain = coverBrain) {
    const agent = createAgent(game, brain);
    const stops = [];
    while (stops.length < 9) {
      state.sightings = game.look(state);
      const { cell, target } = agent.decide(state, me);
      me.cell = cell;
      stops.push(cell);
      if (target) break;
    }
    return stops;
  }
  return { graph, game, state, me, foe, march };
}

test.each([coverBrain, hexBrain])("$name crosses a graph by the links that it can pay for", (brain) => {
  expect(waypoints().march(brain)).toEqual([1, 2, 3, 4]);
});

test("a change to a graph is noticed", () => {
  const { graph, me, march } = waypoints();
  march();
  me.cell = 0;
  graph.setLength(0, 4, 2);
  expect(march()).toEqual([4]);
});

test("under fog it searches a graph", () => {
  expect(
    waypoints({ fog: { sight: 3, sightings: (state) => state.sightings } })
      .march()
      .at(-1),
  ).toBe(4);
});

test("a waypoint has height, and cover that has a direction", () => {
  const { graph, game, state, me, foe } = waypoints({ cover: () => cover });
  const cover = createCover(graph).setEdge(3, 4, FULL_COVER).setEdge(2, 2, FULL_COVER);
  foe.cell = 3;
  const shotFrom = (cell) => game.forecast(state, me, { action: "bow", target: foe, cell });
  expect(shotFrom(6)).toMatchObject({ cover: FULL_COVER, height: 1, distance: Math.sqrt(6) });
  expect(shotFrom(4)).toMatchObject({ flanking: true, height: 0, distance: 2 });
  expect([6, 1, 3].map((from) => cover.against(2, from))).toEqual([FULL_COVER, 0, 0]);
  expect(() => cover.setObstacle(1, FULL_COVER)).toThrow("Use setEdge");
});

test("a game's own sight replaces the grid's", () => {
  const targets = (canSee) =>
    new Set(
      drawnBattle(["A#X.Y"], { rules: { canSee } })
        .options()
        .flatMap(({ target }) => target?.id ?? []),
    );
  expect([targets(undefined), targets((a, b) => a !== 4 && b !== 4)]).toEqual([new Set(), new Set("X")]);
});
