/** Players as the command line names them. */
import { existsSync } from "node:fs";
import type { Source } from "../brain/fault.js";
import type { AgentOptions } from "../decide/agent.js";
import type { AnyGame } from "../decide/game.js";
import { loadBrain } from "../decide/load.js";
import { LONGEST_TEXT } from "../formats/yaml.js";
import {
  type AnyPlayer,
  type BrainText,
  createPlayer,
  type Entrant,
  findEntrant,
  withSetting,
} from "../lab/entrant.js";
import { readSource } from "./source.js";
import { readText } from "./text.js";

/** The brain must have been loaded, which shows that `extends` comes to an end. */
function textOf(game: AnyGame, source: Source): BrainText {
  const file = source.file as string;
  const name = (source.data as { extends?: unknown }).extends;
  const parent = typeof name === "string" && !Object.hasOwn(game.brains ?? {}, name) && source.resolve?.(name);
  return { file, text: readText(file, LONGEST_TEXT), ...(parent && { parent: textOf(game, parent) }) };
}

/** Reads `wolf.yaml`, `wolf.yaml:hard` or `wolf.yaml:hard+cautious`, or any name that `findEntrant` knows. */
export function readEntrant(game: AnyGame, name: string): Entrant {
  const [, file, setting] = /^(.+\.(?:ya?ml|json))(?::([^/\\]+))?$/i.exec(name) ?? [name, name];
  if (!/[./\\]/.test(file) || (Object.hasOwn(game.players ?? {}, name) && !existsSync(file)))
    return findEntrant(game, name);
  const source = readSource(file);
  loadBrain(game, source);
  const entrant = { name, brain: textOf(game, source) };
  return setting ? withSetting(game, entrant, setting) : entrant;
}

export function loadPlayer(game: AnyGame, name: string, options?: AgentOptions): AnyPlayer {
  return createPlayer(game, readEntrant(game, name), options);
}
