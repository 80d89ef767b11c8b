/** Players as the command line names them. */

import { InputError, type Source } from "../brain/fault.js";
import { loadBrain } from "../decide/compile/load.js";
import type { AnyGame } from "../decide/game.js";
import { requireKind } from "../formats/kind.js";
import { LONGEST_TEXT } from "../formats/yaml.js";
import { type BrainText, type Entrant, findEntrant, withOverlays } from "../lab/entrant.js";
import { isPath, splitSetting } from "./names.js";
import { readSource } from "./source.js";
import { isFile, readText } from "./text.js";

/** The brain must have been loaded, which shows that `extends` comes to an end. */
function textOf(game: AnyGame, source: Source): BrainText {
  const file = source.file as string;
  const name = (source.data as { extends?: unknown }).extends;
  const parent = typeof name === "string" && !Object.hasOwn(game.brains ?? {}, name) && source.resolve?.(name);
  return { file, text: readText(file, LONGEST_TEXT), ...(parent && { parent: textOf(game, parent) }) };
}

function findNamed(game: AnyGame, name: string): Entrant {
  try {
    return findEntrant(game, name);
  } catch (error) {
    const meant = ["yaml", "yml", "json"].map((extension) => `${name}.${extension}`).find(isFile);
    throw meant && !(error instanceof InputError)
      ? new Error(`unknown player "${name}". Did you mean "${meant}"?`)
      : error;
  }
}

/** Reads `wolf.yaml`, `wolf.yaml:hard` or `wolf.yaml:hard+cautious`, or any name that `findEntrant` knows. */
export function readEntrant(game: AnyGame, name: string): Entrant {
  const [file, setting] = splitSetting(name);
  if (!isPath(file) || (Object.hasOwn(game.players ?? {}, name) && !isFile(file))) return findNamed(game, name);
  const source = requireKind("brain", readSource(file));
  loadBrain(game, source);
  const entrant = { name, brain: textOf(game, source) };
  return setting ? withOverlays(game, entrant, setting) : entrant;
}
