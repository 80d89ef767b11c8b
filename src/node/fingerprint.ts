/** Tells one game, or one version of a game, from another, wherever its files lie. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { toSource } from "../brain/fault.js";
import type { AnyGame } from "../decide/game.js";
import type { Runner } from "../lab/job.js";
import { type GameOptions, isModule } from "./game.js";
import { DATA_FILE } from "./names.js";
import { VERSION } from "./version.js";

const RANDOM = { name: "random", player: "random" };

export function digest(content: unknown): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 16);
}

function fileText(file: string): string {
  return readFileSync(file, "latin1").replaceAll("\r\n", "\n");
}

/** A module with all that it imports from its own project, less comments and layout; or a scenario's text. */
async function codeOf(name: string): Promise<string> {
  if (!isModule(name)) return DATA_FILE.test(name) ? fileText(name) : name;
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [resolve(name)],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    minify: true,
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0].text;
}

/** Code does not show the packages and data files that a game reads, so two random battles are played as well. */
export async function fingerprint(
  name: string,
  game: AnyGame,
  runner: Runner,
  { map }: GameOptions = {},
): Promise<string> {
  const { marks, steps } = await runner.run({ players: [RANDOM, RANDOM], seed: 1, from: 0, count: 2 });
  return digest([
    VERSION,
    await codeOf(name),
    map && fileText(map),
    toSource(game.brain).data,
    game.brains,
    marks,
    steps,
  ]);
}
