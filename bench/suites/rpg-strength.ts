/** The stock RPG brain against the first release's, on seeds and parties that it was not tuned on. */
import { Battle, brainPlayer } from "turnwise";
import { createRpgGame, type ReferenceRpg } from "turnwise/games";
import { readSource } from "turnwise/node";
import { report } from "../measure.js";
import { randomScenario } from "../rpg/parties.js";

/** Tuning used the parties under 100, and the seeds under 100,000. */
const [FIRST_PARTY, FIRST_SEED] = [5000, 900_000];
const released = readSource("src/rpg/released-brain.fixture.yaml");

/** Plays each seed from both sides. The interval is over the pairs, or over the games where there are several. */
function match(
  work: string,
  games: readonly ReferenceRpg[],
  seeds: number,
  difficulty: string,
  atLeast?: number,
): void {
  const samples: number[] = [];
  let stalled = 0;
  for (const game of games) {
    const players = [game.brain, released].map((brain) => brainPlayer(game, brain, { difficulty, speak: false }));
    const pairs = Array.from({ length: seeds }, (_, seed) => {
      let score = 0;
      for (const side of [0, 1]) {
        const battle = new Battle(game, [players[side], players[1 - side]], FIRST_SEED + seed);
        const outcome = battle.finish();
        score += outcome.winner === null ? 0.25 : outcome.winner === battle.teams[side] ? 0.5 : 0;
        if (outcome.stalled) stalled++;
      }
      return score;
    });
    samples.push(...(games.length > 1 ? [mean(pairs)] : pairs));
  }
  const score = mean(samples);
  const margin = 1.96 * Math.sqrt(mean(samples.map((it) => (it - score) ** 2)) / (samples.length - 1));
  const against = `0.1.0's ${difficulty}, ± ${(100 * margin).toFixed(1)} points`;
  report({ work: `RPG ${difficulty}, ${work}: score`, against, value: 100 * score, unit: "%", atLeast });
  const share = (100 * stalled) / (2 * seeds * games.length);
  report({ work: `RPG ${difficulty}, ${work}: battles that stall`, value: share, unit: "%", atMost: 1 });
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, it) => sum + it, 0) / values.length;
}

const mirror = [createRpgGame()];
const others = Array.from({ length: 100 }, (_, at) => createRpgGame({ scenario: randomScenario(FIRST_PARTY + at) }));
match("the mirror battle", mirror, 2000, "moderate", 60);
match("100 random parties", others, 20, "moderate", 60);
match("the mirror battle", mirror, 1000, "easy");
