import { randomInt } from "node:crypto";
import { Command } from "commander";
import colors from "picocolors";
import type { SettingValues } from "../../decide/play.js";
import { createPlayer, defaultPlayer } from "../../lab/entrant.js";
import { startBattle } from "../../lab/play-job.js";
import { describeOutcome, formatReplay, HUMAN } from "../../lab/replay.js";
import { readEntrant } from "../../node/entrant.js";
import { isModule, loadGame } from "../../node/game.js";
import { writeText } from "../../node/write.js";
import { teamName } from "../../play/battle.js";
import { withSettings } from "../../play/settings.js";
import { addSetting, fileEndingIn, wholeNumber } from "../arguments.js";
import { INTERRUPTED } from "../interrupt.js";
import { checkDestinations, namesForReplay } from "../play/files.js";
import { pictureOf } from "../play/heat-map.js";
import { Performance, type PerformanceOptions } from "../play/performance.js";
import { counted, print, quoted } from "../terminal.js";

interface Options extends PerformanceOptions {
  readonly seed?: number;
  readonly map?: string;
  readonly side?: string;
  readonly set?: SettingValues;
  readonly replay?: string;
}

async function run(
  gameName: string,
  first: string | undefined,
  second: string | undefined,
  options: Options,
): Promise<void> {
  const { seed = randomInt(1_000_000), map, replay, record, svg, layer, step } = options;
  checkDestinations(options, seed);
  const game = withSettings(await loadGame(gameName, { map }), options.set);
  const players = [first, second].map((name) => name ?? defaultPlayer(game));
  const entrants = players.map((name) => readEntrant(game, name === HUMAN ? defaultPlayer(game) : name));
  const battle = startBattle(
    game,
    entrants.map((entrant) => createPlayer(game, entrant, { explain: true })),
    seed,
    options.side,
  );
  if ((layer ?? svg) !== undefined && !pictureOf(game, battle.state)) {
    throw new Error(`--layer and --svg need a board, and ${gameName} has no "picture". Try hex, cover or army.`);
  }
  const seats = battle.teams.map((team, side) =>
    options.side === undefined ? side % 2 : Number(teamName(team) !== options.side),
  );
  const sides = seats.map((seat) => ({ isHuman: players[seat] === HUMAN, entrant: entrants[seat] }));
  if (step !== undefined && players.includes(HUMAN)) throw new Error("--step cannot skip the moves of a person.");
  const seated = options.side === undefined ? players : seats.map((seat) => players[seat]);
  const names = namesForReplay(replay ?? ".", { game: gameName, map, players: seated });
  const performance = new Performance(battle, sides, options, names);
  const cast = battle.teams.map((team, side) => `${teamName(team)} (${players[seats[side]]})`);
  for (const line of game.notices ?? []) print(line, colors.yellow);
  print(`${game.name ?? gameName}, seed ${seed}: ${cast.join(" against ")}`, colors.bold);
  if (first === undefined) print(`To take a side: turnwise play ${quoted(gameName)} ${HUMAN}`, colors.dim);

  try {
    const isWhole = await performance.run();
    if (!isWhole) process.exitCode = INTERRUPTED;
    const ending = isWhole && battle.outcome ? `The battle is ${describeOutcome(battle.outcome)}` : "Stopped";
    console.log();
    print(`${ending}, after ${counted(battle.steps, "step")}.`, colors.bold);
  } finally {
    // A replay that ends where the game threw is the best report of that fault.
    if (replay !== undefined) {
      writeText(replay, formatReplay(performance.recorder.replay));
      const gameOption = isModule(gameName) ? ` --game ${quoted(gameName)}` : "";
      print(`Wrote ${replay}. To play it again: turnwise replay ${quoted(replay)}${gameOption}`);
    }
  }
  if (record !== undefined) print(`Wrote ${counted(performance.situations, "situation")} to ${record}.`);
  if (process.exitCode === INTERRUPTED) return;
  if (step !== undefined && battle.steps < step) throw new Error(`The battle ended before step ${step}.`);
  if (svg === undefined) return;
  if (performance.pictureStep === undefined)
    throw new Error(`No decision that was shown has the layer "${layer}", so ${svg} was not written.`);
  print(`Wrote step ${performance.pictureStep} to ${svg}.`);
}

export default new Command("play")
  .description("play a battle in the terminal, with each choice's reason and spoken line")
  .argument("<game>", "rpg, hex, cover, army, a scenario file or a module")
  .argument("[a]", `who plays the first side: ${HUMAN}, a brain file, random, easy, moderate (default) or hard`)
  .argument("[b]", "who plays the second")
  .option("--seed <n>", "the battle's seed (default: a new one, which is printed)", wholeNumber(0))
  .option("--map <file>", "play hex, cover or army on this map")
  .option("--side <team>", "the team that the first player takes, in place of the first")
  .option("--set <name=value>", "change one of the game's settings; may be repeated", addSetting)
  .option("--explain", "show every option's chance at each decision")
  .option("--brief", "draw the battle only at its start and its end")
  .option("--step <n>", "show only this step", wholeNumber(1))
  .option("--pause <milliseconds>", "the wait between steps, on a terminal", wholeNumber(0, 60_000), 900)
  .option("--layer <name>", 'show a factor, an expression or "score" as a heat map')
  .option("--svg <file>", "save the first picture that is shown", fileEndingIn("svg"))
  .option("--replay <file>", "save a replay")
  .option("--record <folder>", "save each decision as a situation")
  .action(run);
