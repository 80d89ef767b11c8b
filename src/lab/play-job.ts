/** Plays a job's battles. */
import { formatFault } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import type { AnyGame } from "../decide/game.js";
import { isSameTeam } from "../decide/identity.js";
import type { SettingValues } from "../decide/play.js";
import { Battle, teamName } from "../play/battle.js";
import { rulesOf, withSettings } from "../play/settings.js";
import { addAttrition, emptyAttrition, type Lineup, Roster } from "./attrition.js";
import { type AnyPlayer, createPlayer } from "./entrant.js";
import { battleSeed, failureAt, type Job, type JobResult, type Mark, type Runner, seated } from "./job.js";
import { Recent } from "./recent.js";
import { type Locator, messageOf } from "./thrown.js";
import { emptyUsage, watched } from "./usage.js";

/** On how many seeds the sides' starts are compared: enough that fair random sides will not favour one every time. */
export const LINEUP_SEEDS = 16;

class UnknownSide extends Error {}

const changedGames = new Recent<AnyGame, AnyGame>(4);

/** As `withSettings`, but the same values give the same game, whose brains are then loaded only once. */
export function gameWith(game: AnyGame, values: SettingValues = {}): AnyGame {
  const isSame = Object.entries(values).every(([name, value]) => game.settings?.[name]?.value === value);
  return isSame ? game : changedGames.get(game, values, () => withSettings(game, values));
}

/** A battle with the first player on `side` and the second on every other, or with no side, on them in turn. */
export function startBattle(game: AnyGame, players: readonly AnyPlayer[], seed: number, side?: string): Battle {
  if (side === undefined) return new Battle(game, players, seed);
  const battle = new Battle(game, [(own, team) => players[teamName(team) === side ? 0 : 1](own, team)], seed);
  const teams = battle.teams.map(teamName);
  if (!teams.includes(side)) throw new UnknownSide(unknownName("side", side, teams));
  return battle;
}

function markOf(battle: Battle, isOurs: (side: number) => boolean, { countsAttrition }: Job): Mark {
  const { game, teams, outcome } = battle;
  if (outcome?.winner === null) {
    // Endless battles are among what balancing looks for. Anywhere else, they are more likely a fault in the binding.
    const hasLimit = countsAttrition || game.play?.mostSteps !== undefined || game.play?.outcome(battle.state);
    if (!hasLimit)
      throw new Error(
        `the battle had not ended after ${battle.steps} steps. To count that as a draw, set play.mostSteps`,
      );
    return outcome.stalled ? "S" : "D";
  }
  const side = teams.findIndex((team) => isSameTeam(team, outcome?.winner));
  if (side < 0)
    throw new Error(
      `the winner is ${JSON.stringify(outcome?.winner)}, but the sides are: ${teams.map(teamName).join(", ")}. For a draw, give null`,
    );
  return isOurs(side) ? "W" : "L";
}

/** Plays a job to its end, or to the first battle that throws. `onStep` is a sign of life for a watchdog. */
export function playJob(original: AnyGame, job: Job, onStep?: (battle: number) => void, locate?: Locator): JobResult {
  const { side } = job;
  const game = gameWith(original, job.settings);
  const players = job.players.map((entrant) => createPlayer(rulesOf(game), entrant, { speak: false }));
  const usage = job.watch ? emptyUsage() : undefined;
  const attrition = job.countsAttrition ? emptyAttrition() : undefined;
  if (usage) players[0] = watched(players[0], usage);
  const lineups: Lineup[][] = [];
  let [marks, seats, steps] = ["", "", 0];

  function play(index: number): void {
    onStep?.(index);
    const battle = startBattle(game, seated(players, job, index), battleSeed(job, index), side);
    const teams = battle.teams.map(teamName);
    if (teams.length < 2) throw new Error(`a match needs two sides, but the battle has ${teams.length}`);
    const isOurs = (place: number): boolean => (side === undefined ? place % 2 === index % 2 : teams[place] === side);
    const isSampled = side === undefined && index % 2 === 0 && index < 2 * LINEUP_SEEDS;
    const lineup = isSampled && new Roster(battle).lineups();
    const countAttrition = attrition && new Roster(battle).follow(side ?? teams[index % 2]);
    while (!battle.outcome) {
      battle.step();
      onStep?.(index);
    }
    const mark = markOf(battle, isOurs, job);
    if (countAttrition) addAttrition(attrition, countAttrition(mark === "W"));
    if (lineup) lineups.push(lineup);
    if (side === undefined) seats += isOurs(teams.indexOf([...teams].sort()[0])) ? "0" : "1";
    marks += mark;
    steps += battle.steps;
  }

  const start = performance.now();
  let ending: Pick<JobResult, "failure" | "refusal"> = {};
  try {
    while (marks.length < job.count) play(job.from + marks.length);
  } catch (error) {
    const message = formatFault({ ...locate?.(error), message: messageOf(error) });
    ending =
      error instanceof UnknownSide
        ? { refusal: message }
        : { failure: failureAt(job, job.from + marks.length, message) };
  }
  return { marks, seats, lineups, usage, attrition, ...ending, steps, milliseconds: performance.now() - start };
}

/** Plays on the calling thread, and gives way between jobs so that messages and timers get through. */
export function localRunner(games: readonly AnyGame[]): Runner {
  return {
    width: 1,
    run: (job) => new Promise((resolve) => setTimeout(resolve)).then(() => playJob(games[job.encounter ?? 0], job)),
  };
}
