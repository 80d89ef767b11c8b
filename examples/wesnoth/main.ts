/** `npm run example:wesnoth -- --help`: Turnwise against Wesnoth's own AI. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InvalidArgumentError, Option, program } from "commander";
import { createAgent } from "turnwise";
import { showPercent } from "turnwise/inspect";
import { scoreOf } from "turnwise/lab";
import { readSource } from "turnwise/node";
import { Measures, playSide, TOLERANCE } from "./player.js";
import { game } from "./rules.js";
import { LEADERS, OPPONENTS, playGame, type Setup } from "./wesnoth.js";

interface Options {
  readonly map: readonly string[];
  readonly battles: number;
  readonly against: Setup["opponent"];
  readonly brain: string;
  readonly difficulty: string;
  readonly json?: boolean;
}

const FACTIONS = Object.keys(LEADERS) as Setup["faction"][];
const RESULTS = { W: "won", S: "ran out of turns", L: "lost" };

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Expected a whole number from 1 up.");
  return Number(text);
}

/** Each pair of games has the next map and the next faction, so that in time every map meets every faction. */
function setupOf(battle: number, { map, against }: Options): Setup {
  const pair = Math.floor(battle / 2);
  return {
    side: battle % 2 === 0 ? 1 : 2,
    faction: FACTIONS[((pair % map.length) + Math.floor(pair / map.length)) % FACTIONS.length],
    map: map[pair % map.length],
    opponent: against,
  };
}

async function playMatch(options: Options, folder: string): Promise<void> {
  const agent = createAgent(game, readSource(options.brain), { difficulty: options.difficulty });
  const measures = new Measures();
  let marks = "";
  for (let battle = 0; battle < options.battles; battle++) {
    const setup = setupOf(battle, options);
    const turnsBefore = measures.turns;
    agent.forget();
    const result = await playGame(folder, setup, (link) => playSide(link, agent, measures));
    const mark = result === 1 ? "W" : result === 0 ? "L" : "S";
    marks += mark;
    const turns = measures.turns - turnsBefore;
    console.error(
      `${battle + 1}. ${setup.map}, ${setup.faction}, side ${setup.side}: ${RESULTS[mark]} on turn ${turns}`,
    );
  }

  // The two games of a pair share no dice, so each counts by itself.
  const { battles, score, interval } = scoreOf(marks, false);
  if (options.json) return console.log(JSON.stringify({ battles, score, interval }));
  const { turns, milliseconds, attacks, matched } = measures;
  console.log(`Turnwise scores ${showPercent(score)} (${interval.map(showPercent).join(" to ")}) in ${battles} games.`);
  console.log(`A side's turn took ${(milliseconds / turns).toFixed(1)} ms of processor time, over ${turns} turns.`);
  console.log(`${matched} of ${attacks} forecasts were within ${TOLERANCE} of wesnoth.simulate_combat.`);
}

program
  .name("npm run example:wesnoth --")
  .description("Plays Wesnoth against its own AI, with sides and mirror factions taken in turn.")
  .option("--map <ids...>", "two-player scenarios, taken in turn", ["multiplayer_Den_of_Onis"])
  .option("--battles <n>", "the games to play", wholeNumber, 2)
  .addOption(new Option("--against <ai>", "the opponent").choices(Object.keys(OPPONENTS)).default("default"))
  .option("--brain <file>", "our brain", fileURLToPath(new URL("brain.yaml", import.meta.url)))
  .option("--difficulty <name>", "its difficulty", "moderate")
  .option("--json", "print only { battles, score, interval }")
  .parse();

const folder = mkdtempSync(join(tmpdir(), "turnwise-wesnoth-"));
try {
  await playMatch(program.opts<Options>(), folder);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
