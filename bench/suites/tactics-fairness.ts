/** Self-play in the two board games: how the side that moves first scores, and how many battles reach the turn limit. */
import { Battle, brainPlayer, randomPlayer } from "turnwise";
import { createCoverGame, createHexGame } from "turnwise/games";
import { report } from "../measure.js";

const BATTLES = 1000;
const FIRST_SEED = 4_100_000;

for (const game of [createHexGame(), createCoverGame()]) {
  for (const name of ["random", "easy", "moderate"]) {
    const player =
      name === "random" ? randomPlayer(game) : brainPlayer(game, game.brain, { difficulty: name, speak: false });
    let points = 0;
    let stalls = 0;
    for (let index = 0; index < BATTLES; index++) {
      const battle = new Battle(game, [player], FIRST_SEED + index);
      const { winner, stalled } = battle.finish();
      points += winner === null ? 0.5 : Number(winner === battle.teams[0]);
      stalls += Number(stalled === true);
    }
    const work = `${game.name}: ${name} against itself`;
    report({
      work: `${work}, the first side's score`,
      value: (100 * points) / BATTLES,
      unit: "%",
      atLeast: 42,
      atMost: 58,
    });
    report({ work: `${work}, battles at the turn limit`, value: (100 * stalls) / BATTLES, unit: "%", atMost: 2 });
  }
}
