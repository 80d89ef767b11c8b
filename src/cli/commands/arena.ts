import { Command } from "commander";
import { arena } from "../../lab/arena.js";
import { loadGame } from "../../node/game.js";
import { readEntrant } from "../../node/player.js";
import { wholeNumber } from "../arguments.js";
import { plain, printJson } from "../terminal.js";

export default new Command("arena")
  .description("play seeded battles with the sides swapped, and give the score with its 95% interval")
  .argument("<game>", "rpg, hex, cover or a module's path")
  .argument("<a>", "a brain file, random, easy, moderate or hard")
  .argument("<b>", "the other player")
  .option("--battles <n>", "how many battles", wholeNumber(1), 1000)
  .option("--seed <n>", "the seed", wholeNumber(0), 1)
  .option("--threads <n>", "how many threads", wholeNumber(1))
  .option("--json", "print JSON")
  .action(async (name: string, a: string, b: string, options: { battles: number; seed: number; json?: boolean }) => {
    const game = await loadGame(name);
    const result = await arena(game, readEntrant(game, a), readEntrant(game, b), options);
    const { score, interval, wins, draws, losses, stalled, failure } = result;
    const [mean, low, high] = [score, ...interval].map((value) => (100 * value).toFixed(1));
    if (options.json) printJson(result);
    else
      console.log(
        plain(
          `${a} scores ${mean}% (${low} to ${high}) against ${b}: ${wins} wins, ${draws} draws (${stalled} stalled), ${losses} losses`,
        ),
      );
    if (failure) throw new Error(`Seed ${failure.seed} (${failure.players.join(" against ")}): ${failure.message}`);
  });
