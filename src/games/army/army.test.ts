import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseYaml, readRows } from "../../formats/index.js";
import { Battle, brainPlayer, listOptions, Random, randomPlayer } from "../../index.js";
import { checkGame, recordReplay, verifyReplay } from "../../lab/index.js";
import { createArmyGame, generateArmyScenario } from "../index.js";

const unit = (name, kind, x, y, more) => ({ name, team: name < "M" ? "red" : "blue", kind, at: [x, y], ...more });
const ALWAYS = { chance: () => true };

/** A battle on a small map, with moves made by hand and blows that always hit. */
function scene(map, units, more) {
  const game = createArmyGame({ scenario: { map, units, ...more } });
  const state = game.play.start(1);
  const { grid } = state.field;
  const named = (id) => state.units.find((it) => it.id === id);
  const options = (id) => listOptions(game, state, named(id));
  return {
    game,
    state,
    named,
    cells: (id) => [...new Set(options(id).map(({ cell }) => `${grid.xOf(cell)},${grid.yOf(cell)}`))].sort(),
    order(id, action, [x, y], test = () => true) {
      const option = options(id).find((it) => it.action === action && it.cell === grid.cellAt(x, y) && test(it));
      expect(option).toBeDefined();
      game.play.apply(state, [option], ALWAYS, () => {}, [named(id)]);
    },
  };
}

describe("the rules", () => {
  it("has a target strike back only if it lives and can reach", () => {
    const { order, named } = scene(".....", [
      unit("Al", "soldier", 0, 0),
      unit("Max", "fencer", 2, 0),
      unit("Bo", "archer", 4, 0),
      unit("Cy", "soldier", 3, 0),
    ]);
    order("Al", "strike", [1, 0]);
    order("Bo", "strike", [4, 0]);
    order("Cy", "strike", [3, 0]);
    expect(["Al", "Bo", "Cy", "Max"].map((id) => named(id).hp)).toEqual([22 - 2 * 4, 16, 22, 0]);
  });

  it("stops a unit beside a foe, where there are zones of control", () => {
    const reach = (zones) =>
      scene([".....", "##.##"], [unit("Al", "soldier", 0, 0), unit("Max", "soldier", 2, 1)], {
        rules: { zones },
      }).cells("Al");
    expect([reach(true).at(-1), reach(false).at(-1)]).toEqual(["2,0", "4,0"]);
  });

  it("has a rider move again after it strikes, before anyone else acts", () => {
    const { order, game, state, named, cells } = scene("........", [
      unit("Al", "soldier", 0, 0),
      unit("Bo", "rider", 1, 0),
      unit("Max", "archer", 7, 0),
    ]);
    order("Bo", "strike", [6, 0]);
    expect(game.play.toMove(state)).toEqual([named("Bo")]);
    expect(cells("Bo")).toEqual(["3,0", "4,0", "5,0", "6,0"]);
    order("Bo", "move", [3, 0]);
    expect(game.play.toMove(state)).toEqual([named("Al")]);
  });

  it("casts a spell at an empty cell, which catches friends too", () => {
    const { order, named, state } = scene(
      [".....", ".....", "....."],
      [unit("Al", "mage", 0, 1), unit("Bo", "soldier", 2, 1), unit("Max", "mage", 3, 0), unit("Ned", "mage", 3, 2)],
    );
    order("Al", "spell", [0, 1], ({ aim }) => aim === state.field.grid.cellAt(3, 1));
    expect([named("Al").uses, ...["Bo", "Max", "Ned"].map((id) => named(id).hp)]).toEqual([1, 16, 8, 8]);
  });

  it.each([
    ["...", 2, 10],
    ["..*", 2, 6],
    ["..#", 1, 7],
  ])("shoves a foe along %s", (map, cell, hp) => {
    const { order, named } = scene(map, [unit("Al", "knight", 0, 0), unit("Max", "mage", 1, 0)]);
    order("Al", "shove", [0, 0]);
    expect(named("Max")).toMatchObject({ cell, hp });
  });

  it("keeps a large unit out of a narrow door", () => {
    const { cells } = scene(["..#...", "......", "..#..."], [unit("Al", "ogre", 0, 0), unit("Max", "mage", 5, 0)]);
    expect(cells("Al")).toEqual(["0,0", "0,1"]);
  });

  it("ends with the fall of a leader", () => {
    const units = [unit("Al", "soldier", 0, 0), unit("Max", "lord", 1, 0, { hp: 1 }), unit("Ned", "mage", 3, 0)];
    const { order, game, state } = scene("....", units);
    order("Al", "strike", [0, 0]);
    expect(game.play.outcome(state)).toEqual({ winner: "red" });
  });

  it("lets only a side's leader seize", () => {
    const units = [unit("Al", "soldier", 0, 0), unit("Bo", "lord", 1, 0), unit("Max", "mage", 7, 0)];
    const { order, game, state } = scene("........", units, {
      goals: [
        {
          kind: "seize",
          team: "red",
          at: [
            [2, 0],
            [3, 0],
          ],
        },
      ],
    });
    order("Al", "move", [2, 0]);
    expect(game.play.outcome(state)).toBeUndefined();
    order("Bo", "move", [3, 0]);
    expect(game.play.outcome(state)).toEqual({ winner: "red" });
  });

  it("counts the turns for which a goal is held, and heals on a fort", () => {
    const units = [unit("Al", "soldier", 0, 0, { hp: 5 }), unit("Max", "mage", 3, 0)];
    const { order, game, state, named } = scene("F...", units, { goals: [{ kind: "hold", at: [[0, 0]], rounds: 2 }] });
    const outcomes = [1, 2].map(() => {
      order("Al", "move", [0, 0]);
      order("Max", "move", [3, 0]);
      return game.play.outcome(state);
    });
    expect([...outcomes, named("Al").hp]).toEqual([undefined, { winner: "red" }, 11]);
  });

  it("prizes held ground more as either side nears winning by it", () => {
    const units = [unit("Al", "soldier", 1, 0), unit("Max", "soldier", 9, 0)];
    const { game, state, named } = scene("..........", units, { goals: [{ kind: "hold", at: [[0, 0]], rounds: 5 }] });
    const worthAt = (held) => {
      state.held.splice(0, 2, ...held);
      listOptions(game, state, named("Al"));
      return game.facts.cell.goalWorth(0, state, named("Al"));
    };
    expect(worthAt([4, 0]) / worthAt([0, 0])).toBeCloseTo(25);
    expect(worthAt([1, 4])).toBe(worthAt([4, 0]));
  });

  it("carries out what the kit forecasts", () => {
    const game = createArmyGame();
    const seen = new Set();
    for (let seed = 1; seed <= 2; seed++) {
      for (const battle = new Battle(game, [brainPlayer(game, game.brain)], seed); !battle.outcome; battle.step()) {
        const [mover] = battle.toMove();
        const options = listOptions(game, battle.state, mover).filter(({ target }) => target);
        if (options.length === 0) continue;
        const option = new Random(battle.steps).pick(options);
        const { effects } = game.forecast(battle.state, mover, option);
        const copy = game.play.copy(battle.state);
        const copyOf = ({ id }) => copy.units.find((it) => it.id === id);
        // Fires, forts and a leader's fall would change the HP after the action itself.
        const bare = { ...copy.field, hazards: new Map(), healing: new Map() };
        if (option.action !== "shove") copy.field = bare;
        game.play.apply(copy, [option], new Random(seed), () => {}, [copyOf(mover)]);
        if (game.play.outcome(copy) || option.action === "shove") continue;
        for (const { unit, outcomes } of effects) expect(outcomes.map(({ hp }) => hp)).toContain(copyOf(unit).hp);
        seen.add(option.action);
      }
    }
    expect([...seen].sort()).toEqual(["mend", "spell", "strike"]);
  });
});

describe("scenarios", () => {
  const pair = [unit("Al", "soldier", 0, 0), unit("Max", "mage", 2, 0)];
  it.each([
    [{ map: "...", units: [pair[0], unit("Max", "mag", 2, 0)] }, 'Did you mean "mage"'],
    [{ map: "...", units: [pair[0], unit("Max", "ogre", 1, 0)] }, '"Max" has no room at 1,0'],
    [{ map: "..#", units: pair }, "2,0 is in wall"],
    [{ map: "...", units: [pair[0]] }, "at least two teams"],
    [{ units: pair }, 'units need a "map"'],
    [{ map: "...", units: pair, goals: [{ kind: "seize", at: [[9, 0]] }] }, "9,0 is off the board"],
    [{ map: "...", units: pair, goals: [{ kind: "hold" }] }, "this goal needs its cells"],
    [{ goals: [{ kind: "seize", team: "rde" }] }, 'unknown team "rde"'],
    [{ kinds: { mage: { chance: 90 } } }, "a number from 0 to 1"],
    [{ kinds: { archer: { range: 1 } } }, "its minRange, 2, is over its range, 1"],
    [{ shape: "hex-odd-r", armies: { red: ["ogre"], blue: ["mage"] } }, "needs a square board"],
    [{ landscape: { shares: { X: 0.1 } } }, 'unknown symbol "X"'],
    [{ map: "..." }, "too little joined-up ground"],
  ])("refuses %j", (scenario, message) => {
    expect(() => createArmyGame({ scenario })).toThrow(message);
  });

  it("plays the manual's own", () => {
    const [, text] = /```yaml\n(.*?)```/s.exec(readFileSync("docs/army-game.md", "utf8"));
    const game = createArmyGame({ scenario: parseYaml(text) });
    expect(new Battle(game, [brainPlayer(game, game.brain)], 1).finish().winner).not.toBeNull();
  });

  it("draws the armies up on a map of the user's", () => {
    const game = createArmyGame({ map: readRows(Array(8).fill("....T.....~.........")) });
    expect(new Battle(game, [brainPlayer(game, game.brain)], 1).finish().winner).not.toBeNull();
  });

  it("has a siege that is a sound game, whose replays play", () => {
    const game = createArmyGame({ scenario: parseYaml(readFileSync("scenarios/army-siege.yaml", "utf8")) });
    expect(checkGame(game, { battles: 1 }).filter(({ warning }) => !warning)).toEqual([]);
    const players = [brainPlayer(game, game.brain)];
    const replay = recordReplay(game, players, 3);
    expect([verifyReplay(game, replay), verifyReplay(game, replay, players)]).toEqual([undefined, undefined]);
  });
});

describe("generated rule sets", () => {
  const scenarios = Array.from({ length: 60 }, (_, seed) =>
    generateArmyScenario(seed, { unevenSides: seed % 4 === 3 }),
  );

  it("vary, and are the same from the same seed", () => {
    const kinds = (read) => new Set(scenarios.map(read)).size;
    expect(["counters", "zones", "fog"].map((rule) => kinds(({ rules }) => rules[rule]))).toEqual([2, 2, 2]);
    expect([kinds(({ goals }) => goals[0]?.kind), kinds(({ shape }) => shape)]).toEqual([3, 3]);
    expect(kinds(({ armies }) => armies.red.join() === armies.blue.join())).toBe(2);
    expect(generateArmyScenario(0)).toEqual(scenarios[0]);
  });

  it.each(["army", "cover", "hex"])("can be played by the %s brain, which beats chance", (name) => {
    const wins = scenarios.slice(0, 6).filter((scenario, seed) => {
      const game = createArmyGame({ scenario });
      return (
        new Battle(game, [brainPlayer(game, { extends: name }), randomPlayer(game)], seed).finish().winner === "red"
      );
    });
    expect(wins.length).toBeGreaterThan(4);
  });
});
