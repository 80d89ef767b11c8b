/** Finds the game that a command names: a reference game, a scenario for one, or a user's module. */

import { InputError, Place, type Source, throwFaults } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { isMap } from "../brain/shape.js";
import type { AnyGame } from "../decide/game.js";
import { requireKind } from "../formats/kind.js";
import type { TileMap } from "../formats/maps/index.js";
import { CODE_FILE, DATA_FILE, isPath } from "./names.js";
import { isProject } from "./rpg-maker/folder.js";
import { readSource } from "./source.js";
import { isFile, nearestFile, refusal, requireFile } from "./text.js";

export interface GameOptions {
  /** A map file to play on, for `hex`, `cover` and their scenarios. */
  readonly map?: string;
}

type Creator = (setup: { scenario?: Source; map?: TileMap }) => AnyGame;

/** Each is imported only when it is asked for. */
const REFERENCE_GAMES = new Map<string, () => Promise<Creator>>([
  ["rpg", async () => (await import("../games/rpg/index.js")).createRpgGame],
  ["hex", async () => (await import("../games/hex/index.js")).createHexGame],
  ["cover", async () => (await import("../games/cover/index.js")).createCoverGame],
  ["army", async () => (await import("../games/army/index.js")).createArmyGame],
]);

function refuseMap(name: string, { map }: GameOptions): void {
  if (map !== undefined)
    throw new Error(`Only hex, cover, army and their scenarios can be played on a map file, not ${name}.`);
}

async function referenceGame(name: string, scenario: Source | undefined, options: GameOptions): Promise<AnyGame> {
  if (name === "rpg") refuseMap(name, options);
  const create = (await REFERENCE_GAMES.get(name)?.()) as Creator;
  const map = options.map === undefined ? undefined : (await import("./map.js")).loadMap(options.map);
  return create({ scenario, map });
}

/** The reference game that a scenario names in `game:`, set up as the scenario says. */
export function loadScenario(scenario: Source, options: GameOptions = {}): Promise<AnyGame> {
  const name = isMap(scenario.data) ? scenario.data.game : undefined;
  if (typeof name === "string" && REFERENCE_GAMES.has(name)) return referenceGame(name, scenario, options);
  throwFaults(scenario.faults ?? []);
  const message =
    name === undefined
      ? 'this is not a scenario: it needs the key "game", with rpg, hex, cover or army'
      : typeof name === "string" && name !== ""
        ? unknownName("game", name, REFERENCE_GAMES.keys())
        : '"game" needs the name of a game: rpg, hex, cover or army';
  throw new InputError([new Place(scenario, ["game"]).fault(message)]);
}

async function userGame(file: string): Promise<AnyGame> {
  const { importModule } = await import("./module.js");
  const exports = await importModule(file);
  // A CommonJS module's exports all arrive inside its default.
  const inner = isMap(exports.default) ? exports.default : {};
  const game = [exports.default, exports.game, inner.default, inner.game].find(
    (value) => isMap(value) && typeof value.options === "function",
  );
  if (game) return game as AnyGame;
  throw refusal(file, "this module exports no game. Add: export default defineGame({ units, options, … })");
}

/** Whether loading this game would run code from a user's file. */
export function isModule(name: string): boolean {
  return !REFERENCE_GAMES.has(name) && !DATA_FILE.test(name);
}

/** `name` is `rpg`, `hex`, `cover`, a scenario file, an RPG Maker project, or a module whose default export or `game` is a game. */
export async function loadGame(name: string, options: GameOptions = {}): Promise<AnyGame> {
  if (REFERENCE_GAMES.has(name)) return referenceGame(name, undefined, options);
  if (isProject(name)) {
    refuseMap(name, options);
    return (await import("./rpg-maker/project.js")).loadProject(name);
  }
  if (!isModule(name)) return loadScenario(requireKind("scenario", readSource(name)), options);
  if (!isPath(name) && !isFile(name) && !nearestFile(name, CODE_FILE)) {
    const unknown = unknownName("game", name, REFERENCE_GAMES.keys());
    throw new Error(
      `${unknown}\nA game is rpg, hex, cover, army, a scenario file, the path of a module, or an RPG Maker project's folder.`,
    );
  }
  requireFile(name, CODE_FILE);
  refuseMap(name, options);
  return userGame(name);
}
