/** Options for an RPG Maker project. They become part of the game's name, which threads, queues and replays all carry. */
import type { Command } from "commander";
import { isProject, SELECTION_KEYS, withSelection } from "../node/rpg-maker/folder.js";

/** Adds them to a command that takes a game, as its first argument or as `--game`. */
export function withProjectOptions(command: Command): Command {
  const argument = command.registeredArguments[0]?.name();
  const isArgument = argument === "game" || argument?.startsWith("encounter");
  if (!isArgument && !command.options.some(({ long }) => long === "--game")) return command;
  return command
    .optionsGroup("For an RPG Maker project:")
    .option("--troop <troop>", "a troop's number or name (default: that of the last Battle Test)")
    .option("--party <actors>", "actors' numbers or names, with commas between")
    .option("--level <n>", "the party's level")
    .option("--skip <plugins>", 'plugins to leave out, with commas between, or "all"')
    .hook("preAction", () => {
      const options = command.opts();
      const selection = Object.fromEntries(SELECTION_KEYS.map((key) => [key, options[key]]));
      const given = SELECTION_KEYS.find((key) => selection[key] !== undefined);
      const select = (name: unknown): string => {
        if (typeof name === "string" && isProject(name)) return withSelection(name, selection);
        throw new Error(
          `--${given} is for the folder of an RPG Maker MV or MZ project${name ? `, which ${name} is not` : ""}.`,
        );
      };
      if (given === undefined) return;
      const [first] = command.processedArgs;
      if (command.name() === "edit") command.setOptionValue("game", select(options.game ?? first));
      else if (options.game !== undefined && !isArgument) command.setOptionValue("game", select(options.game));
      else command.processedArgs[0] = Array.isArray(first) ? first.map(select) : select(first);
    });
}
