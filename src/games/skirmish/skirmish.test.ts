import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseYaml, readMap, readRows } from "../../formats/index.js";
import { renderSvg } from "../../grid/draw/index.js";
import { findPath, NO_CELL } from "../../grid/index.js";
import { Battle, brainPlayer, createAgent, listOptions, Random, randomPlayer } from "../../index.js";
import { createCoverGame, createHexGame } from "../index.js";

const creators = { hex: createHexGame, cover: createCoverGame };
const playerOf = (game, name) =>
  name === "random" ? randomPlayer(game) : (game.players[name] ?? brainPlayer(game, game.brain, { difficulty: name }));

/** Red units are listed first, as `[column, row, other keys]`. */
function setUp(create, map, reds, blues, extra = {}) {
  const squad = (team, entries) =>
    entries.map(([x, y, rest], index) => ({ name: `${team}${index}`, team, at: [x, y], ...rest }));
  const game = create({ scenario: { map, units: [...squad("red", reds), ...squad("blue", blues)], ...extra } });
  const state = game.play.start(0);
  const act = (action, target, cell = state.units[state.next].cell) =>
    game.play.apply(state, [{ action, target: state.units[target], cell }], { chance: () => true }, () => {});
  return { game, state, act, hps: () => state.units.map(({ hp }) => hp) };
}

describe("hex", () => {
  test("a hit deals 2, or 1 into forest, and rock blocks sight", () => {
    const { game, state, act, hps } = setUp(
      createHexGame,
      ["..T^."],
      [[0, 0]],
      [
        [2, 0],
        [4, 0],
      ],
    );
    expect(listOptions(game, state, state.units[0]).map(({ target }) => target?.id)).not.toContain("blue1");
    act("shoot", 1);
    act("shoot", 0);
    expect(hps()).toEqual([8, 9, 10]);
  });

  test("it rolls no dice", () => {
    const game = createHexGame();
    const state = game.play.start(3);
    const agent = createAgent(game, game.brain);
    const dice = new Random(0);
    while (!game.play.outcome(state))
      game.play.apply(state, [agent.decide(state, game.play.toMove(state)[0]).option], dice, () => {});
    expect(dice.save().drawn).toBe(0);
  });

  test("about 15% of a generated map is forest", () => {
    const { terrain } = createHexGame().play.start(1).field;
    expect(terrain.filter((name) => name === "forest").length / terrain.length).toBeCloseTo(0.15, 1);
  });
});

describe("cover", () => {
  test("cover, flanking, height and range set the odds", () => {
    const oddsOn = (row, x = 4) => {
      const { game, state } = setUp(createCoverGame, [row], [[0, 0]], [[x, 0]]);
      const { chance, amount } = game.forecast(state, state.units[0], {
        action: "shoot",
        target: state.units[1],
        cell: 0,
      });
      return [Math.round(100 * chance), amount];
    };
    const rows = ["......", "...o..", "...O..", ".....O", "h..o..", "....h."];
    expect(rows.map((row) => oddsOn(row))).toEqual([
      [90, 3],
      [60, 3],
      [40, 3],
      [90, 4],
      [75, 3],
      [75, 3],
    ]);
    expect(oddsOn("......", 2)).toEqual([84, 3]);
  });

  test("a grenade hurts friends too, flattens all cover but walls, and starts a fire that goes out", () => {
    const { game, state, act, hps } = setUp(
      createCoverGame,
      ["...o.#", "......"],
      [
        [0, 0],
        [3, 1],
      ],
      [[4, 0]],
    );
    const before = game.play.copy(state, "red", new Random(0));
    act("grenade", 2);
    expect([hps(), state.units[0].grenades]).toEqual([[12, 9, 9], 0]);
    const ground = ({ field }) => [
      field.grid.costAt(3),
      field.cover.against(4, 0),
      field.cover.obstacleAt(5),
      field.hazards.map.get(4),
    ];
    expect(ground(state)).toEqual([1, 0, 2, 2]);
    expect(ground(before)).toEqual([Infinity, 1, 2, undefined]);
    while (state.round < 4) act("move");
    expect([hps(), state.field.fires]).toEqual([[12, 9, 5], []]);
  });

  test("walls stop a grenade", () => {
    const { act, hps } = setUp(
      createCoverGame,
      ["....#.", ".....#", "......"],
      [
        [0, 1],
        [5, 0],
        [5, 2],
      ],
      [[4, 1]],
    );
    act("grenade", 3);
    expect(hps()).toEqual([12, 12, 9, 9]);
  });

  test("a medkit heals no higher than full, once", () => {
    const { game, state, act, hps } = setUp(createCoverGame, ["......"], [[0, 0, { kind: "medic", hp: 8 }]], [[5, 0]]);
    act("medkit", 0);
    expect(hps()).toEqual([12, 12]);
    expect(listOptions(game, state, state.units[0]).map(({ action }) => action)).not.toContain("medkit");
  });

  test("under fog, a unit stops short of a foe that it had not seen", () => {
    const { state, act } = setUp(createCoverGame, ["......"], [[0, 0, { sight: 1 }]], [[3, 0]], { fog: true });
    act("move", undefined, 4);
    expect(state.units[0].cell).toBe(2);
  });
});

describe.each(Object.entries(creators))("%s", (name, create) => {
  const game = create();

  test("a generated map is the same from both ends, and joins the sides", () => {
    for (let seed = 0; seed < 20; seed++) {
      const { field, units } = game.play.start(seed);
      const { grid, terrain } = field;
      expect(terrain).toEqual(terrain.toReversed());
      expect(units.slice(4).map(({ cell }) => grid.size - 1 - cell)).toEqual(units.slice(0, 4).map(({ cell }) => cell));
      for (const { cell } of units) expect(findPath(grid, units[0].cell, cell)).not.toBeNull();
    }
    expect(game.draw(game.play.start(1))).toBe(game.draw(create().play.start(1)));
    expect(game.draw(game.play.start(1))).not.toBe(game.draw(game.play.start(2)));
  });

  test.each([
    ["easy", "random", 27],
    ["moderate", "easy", 24],
    ["moderate", "camper", 18],
    ["rival", "easy", 24],
  ])("%s beats %s, and no battle stalls", (first, second, least) => {
    const players = [playerOf(game, first), playerOf(game, second)];
    let wins = 0;
    for (let battle = 0; battle < 30; battle++) {
      const outcome = new Battle(game, battle & 1 ? players.toReversed() : players, battle >> 1).finish();
      expect(outcome.stalled).toBeUndefined();
      if (outcome.winner === (battle & 1 ? "blue" : "red")) wins++;
    }
    expect(wins).toBeGreaterThanOrEqual(least);
  });

  test("a scenario's shape is honoured", () => {
    for (const shape of ["square-4", "square-8", "hex-even-q"]) {
      expect(setUp(create, ["...", "..."], [[0, 0]], [[2, 1]], { shape }).state.field.grid.shape).toBe(shape);
    }
    expect(() => create({ scenario: { shape: "square-4" } })).toThrow('a shape needs a "map"');
  });

  test("campers never meet, and stall at the limit", () => {
    const brief = create({ scenario: { rounds: 12 }, size: { width: 40, height: 8 } });
    const battle = new Battle(brief, [brief.players.camper], 1);
    expect([battle.finish(), battle.steps]).toEqual([{ winner: null, stalled: true }, 96]);
  });

  test("a copy plays on by itself, with options chosen in the original", () => {
    const agent = createAgent(game, game.brain);
    const state = game.play.start(5);
    for (let step = 0; !game.play.outcome(state); step++) {
      const { option } = agent.decide(state, game.play.toMove(state)[0]);
      const before = game.draw(state);
      const copy = game.play.copy(state, "red", new Random(0));
      game.play.apply(copy, [option], new Random(step), () => {});
      expect(game.draw(state)).toBe(before);
      game.play.apply(state, [option], new Random(step), () => {});
      expect(game.draw(copy)).toBe(game.draw(state));
    }
  });

  test("under fog, views and copies owe nothing to where hidden foes stand", () => {
    const foggy = create({ fog: true });
    const battle = new Battle(foggy, [playerOf(foggy, "moderate")], 2);
    let hiddenFoes = 0;
    for (; !battle.outcome; battle.step()) {
      const { state } = battle;
      const { team } = battle.toMove()[0];
      const guess = foggy.play.copy(state, team, new Random(1));
      const cellsOf = ({ units }) => units.map(({ cell }) => cell);
      expect(cellsOf(foggy.play.view(guess, team))).toEqual(cellsOf(foggy.play.view(state, team)));
      expect(cellsOf(foggy.play.copy(guess, team, new Random(2)))).toEqual(
        cellsOf(foggy.play.copy(state, team, new Random(2))),
      );
      const living = guess.units.filter(({ hp }) => hp > 0);
      expect(new Set(living.map(({ cell }) => cell).filter((cell) => cell !== NO_CELL)).size).toBe(living.length);
      hiddenFoes += cellsOf(foggy.play.view(state, team)).filter((cell) => cell === NO_CELL).length;
    }
    expect([hiddenFoes > 0, battle.outcome.stalled]).toEqual([true, undefined]);
  });

  test.each(readdirSync("scenarios").filter((file) => file.startsWith(name)))("%s plays to its end", (file) => {
    const played = create({ scenario: parseYaml(readFileSync(`scenarios/${file}`, "utf8"), { file }) });
    const battle = new Battle(played, [playerOf(played, "moderate")], 1);
    expect(battle.finish().winner).not.toBeNull();
    const picture = played.picture(battle.state);
    expect(renderSvg(picture.grid, picture)).toContain("<circle");
  });

  test("it plays on a Tiled map, from its spawn points or without them", () => {
    const tiled = (objects) =>
      readMap(
        `<map orientation="orthogonal" width="8" height="3" tilewidth="16" tileheight="16">
          <tileset firstgid="1" name="all" tilewidth="16" tileheight="16" tilecount="4">
            <tile id="1" class="Wall"/><tile id="2" class="Trees"/><tile id="3" class="Crate"/>
          </tileset>
          <layer name="ground" width="8" height="3"><data encoding="csv">1,1,3,1,1,1,1,1, 1,1,1,2,1,4,1,1, 1,1,1,1,1,1,1,1</data></layer>
          <objectgroup name="spawns">${objects}</objectgroup>
        </map>`,
        { file: "yard.tmx" },
      );
    const spawn = (team, x, y) =>
      `<object id="${x}" name="${team} 1" x="${16 * x + 8}" y="${16 * y + 8}"><point/></object>`;
    const { units, field } = create({ map: tiled(spawn("Red", 0, 0) + spawn("Blue", 7, 2)) }).play.start(0);
    expect(units.map(({ team, cell }) => [team, cell])).toEqual([
      ["red", 0],
      ["blue", 23],
    ]);
    expect(field.cover.bestAt(name === "hex" ? 2 : 14)).toBe(1);
    expect(() => create({ map: tiled(spawn("Red", 3, 1) + spawn("Blue", 7, 2)) })).toThrow(
      /yard.tmx: the spawn point "Red 1" at 3,1 is in wall/i,
    );
    const unmarked = create({ map: tiled("") });
    const battle = new Battle(unmarked, [playerOf(unmarked, "moderate")], 0);
    expect(new Set(battle.state.units.map(({ cell }) => cell)).size).toBe(8);
    expect(battle.finish().winner).not.toBeNull();
    expect(() => create({ map: readRows(["..#.."]) })).toThrow(
      "two squads need 8 cells of joined-up ground, and this map has 2",
    );
  });
});

describe("scenario files", () => {
  const load =
    (...lines) =>
    () =>
      createHexGame({ scenario: parseYaml(lines.join("\n"), { file: "a.yaml" }) });
  const start = ["map: |", "  . # .", "  . . .", "units:", "  - { name: Ann, team: red, at: [0, 0] }"];

  test.each([
    ["{ name: Bob, team: blue, at: [1, 0] }", 'a.yaml:6:34: "Bob" is at 1,0, in wall, where no unit can stand'],
    [
      "{ name: Bob, team: blue, at: [3, 0] }",
      'a.yaml:6:34: "Bob" is at 3,0, off the board, which runs from 0,0 to 2,1',
    ],
    ["{ name: Bob, team: blue, at: [0, -1] }", 'a.yaml:6:34: "Bob" is at 0,-1, off the board'],
    ["{ name: Bob, team: blue, at: [0, 0] }", '"Bob" is at 0,0, where "Ann" already stands'],
    ["{ name: Ann, team: blue, at: [2, 0] }", 'another unit is named "Ann"'],
    ["{ name: Bob, team: Red, at: [2, 0] }", 'unknown team "Red"'],
    ["{ name: Bob, team: red, at: [2, 0] }", "at least two teams"],
    ["{ name: Bob, team: blue, at: [2] }", "a column and a row"],
    ["{ name: Bob, team: blue, at: [2, 0], kind: scuot }", '"scout"'],
    ["{ name: Bob, team: blue, at: [2, 0], grenades: 1 }", 'unknown key "grenades"'],
    ["{ name: Bob, team: blue, at: [2, 0], hp: 9, maxHp: 5 }", "more than its maxHp of 5"],
  ])("%s is refused", (unit, message) => {
    expect(load(...start, `  - ${unit}`)).toThrow(message);
  });

  test("a bad symbol, another game and a later version are refused", () => {
    expect(load("map: |", "  . . .", "  . ? .")).toThrow('a.yaml:3:5: the symbol "?"');
    expect(load("game: cover")).toThrow(`a.yaml:1:7: expected this game's name, "hex"`);
    expect(load("turnwise: 2")).toThrow("Upgrade Turnwise");
  });

  test("a legend's cover and hazard are read, or refused", () => {
    const withLegend = (entry) =>
      load(...start, "  - { name: Bob, team: blue, at: [2, 0] }", `legend: { ".": ${entry} }`);
    const { cover, hazards } = withLegend("{ cover: Full, hazard: 1 }")().play.start(0).field;
    expect([cover.bestAt(0), hazards.map.get(0)]).toEqual([2, 1]);
    expect(withLegend("{ cover: haf }")).toThrow('a.yaml: the cover of "floor" must be none, half or full, not "haf"');
    expect(withLegend("{ hazard: -1 }")).toThrow("must be a whole number of HP, not -1");
  });

  test("three sides fight to the last, and names stay text", () => {
    const game = load(
      ...start,
      '  - { name: "\\e[2JBob", team: blue, at: [2, 0] }',
      "  - { name: Cy, team: green, at: [1, 1] }",
    )();
    const battle = new Battle(game, [playerOf(game, "easy")], 0);
    expect(game.draw(battle.state)).not.toContain("\x1b");
    expect(battle.teams).toContain(battle.finish().winner);
    expect(battle.state.units.filter(({ hp }) => hp > 0)).toHaveLength(1);
  });
});
