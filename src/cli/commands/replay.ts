import { Command, Option } from "commander";
import colors from "picocolors";
import { formatFault, Place } from "../../brain/fault.js";
import { createPlayer } from "../../lab/entrant.js";
import { describeOutcome, HUMAN, readReplay } from "../../lab/replay.js";
import { Replayer } from "../../lab/replayer.js";
import { readEntrant } from "../../node/entrant.js";
import { loadGame } from "../../node/game.js";
import { withSettings } from "../../play/settings.js";
import { wholeNumber } from "../arguments.js";
import { readInputAs } from "../inputs.js";
import { Commentary, type CommentaryOptions } from "../play/commentary.js";
import { gameOfReplay, namesFromReplay } from "../play/files.js";
import { counted, notice, print, printJson } from "../terminal.js";

interface Options extends CommentaryOptions {
  readonly game?: string;
  readonly map?: string;
  readonly movesOnly?: boolean;
  readonly watch?: boolean;
  readonly json?: boolean;
}

async function watch(replayer: Replayer, options: Options): Promise<void> {
  const commentary = new Commentary(replayer.battle, options);
  commentary.draw();
  while (!replayer.isOver) {
    let told = "";
    replayer.step((moves) => {
      told = commentary.describe(moves);
    });
    if (told) commentary.tell(told);
    if (!replayer.isOver) await commentary.pause();
  }
  console.log();
}

async function run(
  file: string,
  first: string | undefined,
  second: string | undefined,
  options: Options,
): Promise<void> {
  const source = readInputAs("replay", file);
  const replay = readReplay(source);
  const names = namesFromReplay(file, replay);
  const { name: gameName, map } = gameOfReplay(source, replay, options);
  const game = withSettings(await loadGame(gameName, { map }), replay.settings);
  for (const line of game.notices ?? []) notice(line);
  const players = Array.from({ length: Math.max(names.players?.length ?? 0, 2) }, (_, side) => {
    const name = [first, second][side] ?? names.players?.[side % names.players.length] ?? HUMAN;
    return options.movesOnly || name === HUMAN
      ? undefined
      : createPlayer(game, readEntrant(game, name), { explain: options.watch });
  });
  const replayer = new Replayer(game, replay, players);
  if (options.watch) await watch(replayer, options);
  const difference = replayer.finish();
  const { steps, outcome } = replayer.battle;
  if (difference) process.exitCode = 1;
  if (options.json) printJson({ same: !difference, steps, outcome, difference: difference ?? null });
  else if (difference) {
    const { step, cause, message } = difference;
    const place = new Place(source, step === 0 ? ["start"] : ["steps", step - 1]);
    const what = `${step === 0 ? "the start" : `step ${step}`} differs, because ${cause === "game" ? "the game" : "a brain"} has changed`;
    print(formatFault(place.fault(`${what}: ${message}`)), colors.red);
  } else
    print(
      `The same as recorded: ${counted(steps, "step")}, and the battle is ${describeOutcome(outcome)}.`,
      colors.green,
    );
}

export default new Command("replay")
  .description("play a saved battle again, and name the first step that differs")
  .argument("<file>", "a replay from turnwise play --replay")
  .argument("[a]", "who plays the first side, in place of the recorded player")
  .argument("[b]", "who plays the second")
  .option("--game <game>", "in place of the recorded game; needed when that is a module")
  .option("--map <file>", "in place of the recorded map")
  .option("--moves-only", "make the recorded moves without asking the brains")
  .option("--watch", "show the battle")
  .option("--explain", "with --watch, show every option's chance at each decision")
  .option("--pause <milliseconds>", "with --watch, the wait between steps on a terminal", wholeNumber(0, 60_000), 900)
  .addOption(new Option("--json", "print the result as JSON").conflicts("watch"))
  .action(run);
