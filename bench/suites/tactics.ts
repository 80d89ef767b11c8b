/** A whole Moderate decision, spoken line included: against the same AI written plainly, and on a much larger board. */
import { Battle, brainPlayer, createAgent, type Decision, loadBrain } from "turnwise";
import {
  createArmyGame,
  createCoverGame,
  createHexGame,
  type Skirmish,
  type SkirmishOption,
  type Trooper,
} from "turnwise/games";
import { fieldOfView } from "turnwise/grid";
import { race, report } from "../measure.js";
import { PlainAi, SIMPLER, type View } from "../tactics/plain.js";
import { type CreateGame, enlarged, positionsOf } from "../tactics/positions.js";

const SEEDS = [9001, 9002, 9003, 9004];

function moderate(create: CreateGame): (state: Skirmish) => Decision<Trooper, SkirmishOption> {
  const game = create();
  const agent = createAgent(game, game.brain, { difficulty: "moderate" });
  return (state) => agent.decide(state, state.units[state.next]);
}

/** One game decides for all the battles in turn, so its caches start each battle empty, as they do in play. */
function racePlain(): void {
  const battles = SEEDS.map((seed) => positionsOf(createHexGame, seed));
  const game = createHexGame();
  const params = Object.entries(loadBrain(game, game.brain).outline().params).map(([name, { value }]) => [name, value]);
  const plains = battles.map(([{ field }]) => new PlainAi(field, Object.fromEntries(params)));
  const decide = moderate(createHexGame);

  const simpler = createAgent(game, SIMPLER);

  // rot-js has other rules of sight. Given the same ones, the plain AI must find a choice of the very same score.
  battles.forEach((positions, battle) => {
    const { hexes } = plains[battle];
    const { grid } = positions[0].field;
    const view: View = (from, radius) =>
      new Set(fieldOfView(grid, grid.cellAt(from.col, from.row), radius).map((cell) => hexes[cell]));
    for (const state of positions) {
      const ours = simpler.decide(state, state.units[state.next]);
      const theirs = plains[battle].decide(state, state.units[state.next], view);
      if (theirs ? Math.abs(theirs.score - ours.score) > 1e-9 : ours.rule !== "hold")
        throw new Error(`The two AIs disagree in round ${state.round} of seed ${SEEDS[battle]}.`);
    }
  });

  const { ours, plain } = race(
    {
      ours: () => battles.map((positions) => positions.map(decide)),
      plain: () =>
        battles.map((positions, at) => {
          plains[at].forgetViews();
          return positions.map((state) => plains[at].decide(state, state.units[state.next]));
        }),
    },
    { rounds: 8 },
  );
  const work = "hex: a Moderate decision, 8 against 8 on 32 × 32";
  report({ work, against: "honeycomb-grid, rot-js and Map layers", value: plain / ours, unit: "×", atLeast: 10 });
  report({ work, value: (1000 * ours) / battles.flat().length, unit: "µs" });
}

/** Each battle has a game of its own, so what is worked out once for a map is left out, and timed apart. */
function raceGrowth(name: string, create: CreateGame): void {
  const small = SEEDS.map((seed) => positionsOf(create, seed));
  const large = small.map((positions) => enlarged(create, positions, 256));
  const contender = (battles: readonly Skirmish[][]): (() => unknown) => {
    const deciders = battles.map(() => moderate(create));
    return () => battles.map((positions, battle) => positions.map(deciders[battle]));
  };
  const decide = moderate(create);
  const times = race({
    small: contender(small),
    large: contender(large),
    first: () => large.map(([state]) => decide(state)),
  });
  const work = `${name}: time of a Moderate decision on 256 × 256`;
  report({ work, against: "the same on 32 × 32", value: times.large / times.small, unit: "×", atMost: 1.5 });
  report({ work, value: (1000 * times.large) / large.flat().length, unit: "µs" });
  report({
    work: `${name}: the first decision on a new 256 × 256 map`,
    value: (1000 * times.first) / large.length,
    unit: "µs",
  });
}

/** Each side stands in a band three cells deep, a move and a half from the other, so that all are in the fight. */
function raceArmies(): void {
  const contender = (perSide: number): (() => unknown) => {
    const row = (y: number): string =>
      Array.from({ length: 64 }, (_, x) => ((7 * x + 13 * y) % 9 === 0 ? "T" : ".")).join("");
    const units = ["red", "blue"].flatMap((team, side) =>
      Array.from({ length: perSide }, (_, index) => ({
        name: `${team}${index}`,
        team,
        kind: ["soldier", "archer", "rider"][index % 3],
        at: [side === 0 ? 28 - (index % 3) : 34 + (index % 3), 22 + 2 * Math.floor(index / 3)] as [number, number],
      })),
    );
    const map = Array.from({ length: 64 }, (_, y) => row(y)).join("\n");
    const game = createArmyGame({ scenario: { turnwise: 1, game: "army", map, units } });
    const player = brainPlayer(game, game.brain, { difficulty: "moderate" });
    return () => {
      const battle = new Battle(game, [player], 1);
      while (!battle.outcome && battle.state.round <= 2) battle.step();
    };
  };
  const { few, many } = race({ few: contender(10), many: contender(30) }, { rounds: 5 });
  const work = "army: a side's turn of 30 units on 64 × 64, in the order that it chooses";
  report({ work, against: "one of 10 units", value: many / few, unit: "×", atMost: 6 });
  report({ work, value: many / 4, unit: "ms" });
}

racePlain();
raceArmies();
raceGrowth("hex", createHexGame);
raceGrowth("cover", createCoverGame);
