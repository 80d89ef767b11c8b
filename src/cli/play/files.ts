/** The files that `turnwise play` saves. Paths inside them are relative, so that a folder of them can be moved. */
import { existsSync, readdirSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import { InputError, Place, type Source } from "../../brain/fault.js";
import { formatJson } from "../../formats/json.js";
import { sureKindOf } from "../../formats/kind.js";
import type { ReplayNames } from "../../lab/replay.js";
import { isModule } from "../../node/game.js";
import { isPath } from "../../node/names.js";
import { checkWritable, writeText } from "../../node/write.js";
import type { SituationData } from "../../situation/format.js";
import { readInput } from "../inputs.js";
import { checkPictureFile } from "../picture-file.js";
import { quoted } from "../terminal.js";

function pathFrom(folder: string, path: string): string {
  const found = relative(folder, path).replaceAll("\\", "/");
  return isPath(found) ? found : `./${found}`;
}

function changePaths({ game, map, players }: ReplayNames, change: (path: string) => string): ReplayNames {
  const changed = (name: string): string => (isPath(name) ? change(name) : name);
  return { game: game && changed(game), map: map && change(map), players: players?.map(changed) };
}

/** The command's names, as the replay `file` holds them. */
export function namesForReplay(file: string, names: ReplayNames): ReplayNames {
  return changePaths(names, (path) => pathFrom(dirname(file), path));
}

/** The names in the replay `file`, as a command would be given them. */
export function namesFromReplay(file: string, names: ReplayNames): ReplayNames {
  return changePaths(names, (path) => (isAbsolute(path) ? path : join(dirname(file), path)));
}

/** The game and the map to load for a replay. Replays are passed around, so one may not pick code to run. */
export function gameOfReplay(source: Source, replay: ReplayNames, given: ReplayNames): { name: string; map?: string } {
  const { game, map } = namesFromReplay(source.file as string, replay);
  const name = given.game ?? (game === undefined || isModule(game) ? undefined : game);
  if (name !== undefined) return { name, map: given.map ?? map };
  const mend = game
    ? `a replay never runs a module by itself. If you trust it, add: --game ${quoted(game)}`
    : "this replay names no game. Give one with --game";
  throw new InputError([new Place(source, ["game"]).fault(mend)]);
}

/** Before the battle starts, refuses a name that would cost the user a file. */
export function checkDestinations(
  { replay, record, svg }: { replay?: string; record?: string; svg?: string },
  seed: number,
): void {
  if (replay !== undefined && existsSync(replay) && sureKindOf(readInput(replay).data) !== "replay") {
    throw new Error(`--replay would write over ${replay}, which is not a replay. Give it another name.`);
  }
  if (record !== undefined) checkWritable(join(record, `${seed}.json`));
  if (record !== undefined && existsSync(record) && readdirSync(record).some((name) => name.startsWith(`${seed}-`))) {
    throw new Error(`${record} already holds situations from seed ${seed}. Give another folder or seed.`);
  }
  if (replay !== undefined) checkWritable(replay);
  if (svg !== undefined) checkPictureFile(svg);
}

/** `name` is the seed, the step and the unit, of which the last may hold any character. */
export function saveSituation(folder: string, name: string, situation: SituationData, brainFile?: string): void {
  const brain = brainFile && pathFrom(folder, brainFile);
  const stem = join(folder, name.replace(/[^\p{L}\p{N}-]+/gu, "_").slice(0, 60));
  let file = `${stem}.json`;
  for (let twin = 2; existsSync(file); twin++) file = `${stem}-${twin}.json`;
  writeText(file, formatJson({ turnwise: 1, brain, ...situation }));
}
