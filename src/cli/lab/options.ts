/** The arguments and options that the lab's commands share. */
import { Command, InvalidArgumentError, Option } from "commander";
import type { SettingValues } from "../../decide/play.js";
import type { ThreadOptions } from "../../node/threads.js";
import { addSetting, fileEndingIn, wholeNumber } from "../arguments.js";

export interface SessionOptions extends ThreadOptions {
  readonly seed: number;
  readonly battles?: number;
  readonly side?: string;
  readonly set?: SettingValues;
  readonly queue?: string;
  readonly resume?: string;
  readonly report?: string;
  readonly json?: boolean;
}

export const PLAYER_HELP =
  "a brain file (wolf.yaml, wolf.yaml:hard), random, stock, easy, moderate, hard or one of the game's players";
export const battleCount = wholeNumber(1, 100_000_000);

/** Reads `25%` or `0.25`. */
export function share(text: string): number {
  const [, number, percent] = /^\s*(\d*\.?\d+)\s*(%?)\s*$/.exec(text) ?? [];
  const value = Number(number) / (percent ? 100 : 1);
  if (value <= 1) return value;
  throw new InvalidArgumentError("Expected a percentage such as 25%, or a number from 0 to 1.");
}

export const swapOption = (): Option =>
  new Option("--swap", "play both sides in turn even if they are unequal").conflicts("side");

export function gameCommand(name: string): Command {
  return new Command(name).argument("<game>", "rpg, hex, cover, army, a scenario file or a module's path");
}

export function withThreadOptions(command: Command): Command {
  return command
    .option("--map <file>", "play hex, cover or army on this map")
    .option("--threads <n>", "how many threads play (default: one for each core)", wholeNumber(1, 1024))
    .option("--timeout <seconds>", "a step that takes this long has hung (default: 30)", wholeNumber(1, 1_000_000));
}

export function withSessionOptions(
  command: Command,
  sideHelp = "keep the first player on this team (default: swap the sides)",
): Command {
  command
    .option("--side <team>", sideHelp)
    .option("--set <name=value>", "change one of the game's settings; may be repeated", addSetting)
    .option("--seed <n>", "the same seed gives the same result", wholeNumber(0), 1);
  return withThreadOptions(command)
    .option("--queue <url>", "have workers play, through this Redis")
    .option("--resume <file>", "save the run here as it goes, and carry on from it if it exists")
    .option("--report <file.html>", "write a page with plots", fileEndingIn("html", "htm"))
    .option("--json", "print the result as JSON");
}
