/** The army brain's strength on generated rule sets. It was tuned on the rule sets below 1,000, and never on these. */
import { Battle, brainPlayer } from "turnwise";
import { createArmyGame, generateArmyScenario } from "turnwise/games";
import { scoreOf } from "turnwise/lab";
import { search } from "turnwise/search";
import { report } from "../measure.js";

const RULE_SETS = Array.from({ length: 20 }, (_, index) => 9001 + index);
/** For each rule set. Each map is played from both sides. */
const MAPS_AGAINST_EASY = 50;
const MAPS_AGAINST_MODERATE = 8;

const games = RULE_SETS.map((seed) => createArmyGame({ scenario: generateArmyScenario(seed) }));

/** Plays every rule set, reports the first difficulty's figures, and returns a letter for each battle, by rule set. */
function compare(first: string, second: string, maps: number, atLeast: number): string[] {
  const tables = games.map((game) =>
    [first, second].map((difficulty) => brainPlayer(game, game.brain, { difficulty, search, speak: false })),
  );
  const marks = games.map(() => "");
  let [decisions, microseconds] = [0, 0];
  for (let map = 0; map < maps; map++) {
    for (const [index, players] of tables.entries()) {
      for (const side of [0, 1]) {
        const battle = new Battle(
          games[index],
          side === 0 ? players : [players[1], players[0]],
          1000 * RULE_SETS[index] + map,
        );
        while (!battle.outcome) {
          const start = process.cpuUsage();
          if (battle.step()[0].team !== battle.teams[side]) continue;
          const { user, system } = process.cpuUsage(start);
          microseconds += user + system;
          decisions++;
        }
        const { winner, stalled } = battle.outcome;
        marks[index] += winner === battle.teams[side] ? "W" : winner !== null ? "L" : stalled ? "S" : "D";
      }
    }
  }
  const { stalled, battles } = scoreOf(marks.join(""));
  reportScore(`army: ${first}, all rule sets`, second, marks.join(""), atLeast);
  report({ work: `army: ${first}, stalls`, against: second, value: (100 * stalled) / battles, unit: "%", atMost: 1 });
  report({ work: `army: ${first}, a decision`, value: microseconds / 1000 / decisions, unit: "ms", atMost: 50 });
  return marks;
}

function reportScore(work: string, against: string, marks: string, atLeast: number): void {
  const { score, interval, battles } = scoreOf(marks);
  const range = interval.map((end) => (100 * end).toFixed(1)).join(" to ");
  report({ work: `${work}, ${battles} battles (${range})`, against, value: 100 * score, unit: "%", atLeast });
}

const marks = compare("moderate", "easy", MAPS_AGAINST_EASY, 70);
const [worst] = [...marks].sort((a, b) => scoreOf(a).score - scoreOf(b).score);
reportScore(`army: moderate, its worst rule set, ${RULE_SETS[marks.indexOf(worst)]}`, "easy", worst, 70);
compare("hard", "moderate", MAPS_AGAINST_MODERATE, 65);
