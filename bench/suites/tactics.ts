/** A whole Moderate decision, spoken line included: against the same AI written plainly, and on a much larger board. */
import { createAgent, type Decision, loadBrain } from "turnwise";
import { createCoverGame, createHexGame, type Skirmish, type SkirmishOption, type Trooper } from "turnwise/games";
import { fieldOfView } from "turnwise/grid";
import { race, report } from "../measure.js";
import { PlainAi, type View } from "../tactics/plain.js";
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

  // rot-js has other rules of sight. Given the same ones, the plain AI must find a choice of the very same score.
  battles.forEach((positions, battle) => {
    const { hexes } = plains[battle];
    const { grid } = positions[0].field;
    const view: View = (from, radius) =>
      new Set(fieldOfView(grid, grid.cellAt(from.col, from.row), radius).map((cell) => hexes[cell]));
    for (const state of positions) {
      const ours = decide(state);
      const theirs = plains[battle].decide(state, state.units[state.next], view);
      if (theirs ? Math.abs(theirs.score - ours.score) > 1e-9 : ours.rule !== "hold")
        throw new Error(`The two AIs disagree in round ${state.round} of seed ${SEEDS[battle]}.`);
    }
  });

  const { ours, plain } = race(
    {
      ours: () => battles.map((positions) => positions.map(decide)),
      plain: () =>
        battles.map((positions, at) => positions.map((state) => plains[at].decide(state, state.units[state.next]))),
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

racePlain();
raceGrowth("hex", createHexGame);
raceGrowth("cover", createCoverGame);
