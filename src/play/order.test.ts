import { expect, it } from "vitest";
import { Battle, brainPlayer, createAgent, defineGame, randomPlayer, takeTurns } from "../index.js";
import { checkGame, recordReplay, verifyReplay } from "../lab/index.js";
import { search } from "../search/index.js";

const toMove = ({ units, side }) => units.filter(({ team, hp, isDone }) => team === side && hp > 0 && !isDone);

/** Each unit hits a foe for its `power`, or rests. */
function brawl(reds, blues, asked = []) {
  const muster = (team, units) => units.map(([id, power, hp]) => ({ id, team, power, hp, isDone: false }));
  return defineGame({
    units: (state) => state.units,
    options(state, self) {
      asked.push(self.id);
      const foes = state.units.filter(({ team, hp }) => team !== self.team && hp > 0);
      return [{ action: "rest" }, ...foes.map((target) => ({ action: "hit", target }))];
    },
    facts: { unit: { hp: (unit) => unit.hp, power: (unit) => unit.power, alive: (unit) => unit.hp > 0 } },
    play: {
      anyOrder: true,
      start: () => ({ units: [...muster("red", reds), ...muster("blue", blues)], side: "red" }),
      toMove,
      apply(state, [choice], _dice, _report, [unit]) {
        if (choice?.target) choice.target.hp -= unit.power;
        unit.isDone = true;
        if (toMove(state).length > 0) return;
        state.side = state.side === "red" ? "blue" : "red";
        for (const other of state.units) other.isDone = false;
      },
      outcome({ units }) {
        const teams = new Set(units.filter(({ hp }) => hp > 0).map(({ team }) => team));
        return teams.size > 1 ? undefined : { winner: [...teams][0] };
      },
      copy: (state) => structuredClone(state),
    },
  });
}

const brain = { rules: [{ do: "hit", weight: "if(self.power == target.hp, 100, 0) + self.power" }] };
// Bo and Cy can each finish the imp exactly. Once Bo has, Cy is no better than its power.
const REDS = [
  ["Al", 4, 9],
  ["Bo", 2, 9],
  ["Cy", 2, 9],
  ["Di", 3, 9],
];
const BLUES = [
  ["imp", 1, 2],
  ["ogre", 1, 50],
];
const ORDER = ["Bo", "Al", "Di", "Cy"];

it("has the best score act first, and sees that a score has fallen", () => {
  const game = brawl(REDS, BLUES);
  const battle = new Battle(game, [brainPlayer(game, brain)], 1);
  expect(ORDER.flatMap(() => battle.step().map(({ unit }) => unit.id))).toEqual(ORDER);
});

it("takes the same order in a live game, whose state is new after each action", async () => {
  const game = brawl(REDS, BLUES);
  let state = game.play.start(1);
  const act = ({ unit, target }) => {
    state = { units: state.units.map((it) => ({ ...it, hp: it.hp - (it === target ? unit.power : 0) })) };
  };
  const decisions = await takeTurns(createAgent(game, brain), () => state, toMove(state), act, { anyOrder: true });
  expect(decisions.map(({ unit }) => unit.id)).toEqual(ORDER);
  await expect(takeTurns(createAgent(game, brain), state, [], act, { anyorder: true })).rejects.toThrow('"anyOrder"');
});

it("puts a higher rank before a higher score", () => {
  const game = brawl(REDS, BLUES);
  const rules = [
    { do: "hit", weight: 100 },
    { do: "rest", rank: 1, when: "self.id == 'Cy'" },
  ];
  expect(new Battle(game, [brainPlayer(game, { rules })], 1).toMove()).toMatchObject([{ id: "Cy" }]);
});

it("asks each unit a few times a turn, even if every move lowers every score", () => {
  const asked = [];
  const reds = Array.from({ length: 100 }, (_, index) => [`r${index}`, 1, 1]);
  const game = brawl(reds, [["ogre", 1, 500]], asked);
  const battle = new Battle(game, [brainPlayer(game, { rules: [{ do: "hit", weight: "target.hp" }] })], 1);
  for (const _ of reds) battle.step();
  expect(battle.state.side).toBe("blue");
  expect(asked.length).toBeLessThanOrEqual(5 * reds.length);
});

it("keeps the game's order for a player with no scores, and lets a person pick", () => {
  const game = brawl(REDS, BLUES);
  const battle = new Battle(game, [randomPlayer(game)], 1);
  expect(battle.step()[0].unit.id).toBe("Al");
  battle.select(battle.state.units[3]);
  expect(battle.step()[0].unit.id).toBe("Di");
  expect(() => battle.select(battle.state.units[3])).toThrow('among the game\'s "toMove"');
});

it("replays the recorded order, and blames a player who now picks another unit", () => {
  const game = brawl(REDS, BLUES);
  const replay = recordReplay(game, [brainPlayer(game, brain)], 1);
  expect(verifyReplay(game, replay)).toBeUndefined();
  expect(verifyReplay(game, replay, [brainPlayer(game, brain)])).toBeUndefined();
  expect(verifyReplay(game, replay, [brainPlayer(game, { rules: [{ do: "hit" }] })])).toEqual({
    step: 1,
    cause: "player",
    message: "it is the turn of Al, not of Bo",
  });
  expect(checkGame(game)).toEqual([]);
});

it("looks ahead for any unit that has yet to act, with the rest of the side acting after it", () => {
  // Only Al can fell the ogre, so the side wins at once only if Bo leaves it to Al.
  const game = brawl(
    [
      ["Al", 9, 1],
      ["Bo", 2, 1],
    ],
    [
      ["ogre", 9, 9],
      ["imp", 9, 2],
    ],
  );
  const state = game.play.start(1);
  const agent = createAgent(game, { rules: [{ do: "hit" }], lookahead: { steps: 200, random: 0 } }, { search });
  expect(agent.consider(state, state.units[1], { search: false }).target.id).toBe("ogre");
  expect(agent.consider(state, state.units[1]).target.id).toBe("imp");
});
