/** The scenes on offer, and how each is loaded. */

import { computed } from "@preact/signals";
import type { Source } from "turnwise";
import { type FileKind, kindOfFile, parseYaml, readMap } from "turnwise/formats";
import { readReplay, readSituationFile, type SituationFile, verifyReplay } from "turnwise/lab";
import { dataOf } from "../brain/sources.js";
import { folder } from "../files/library.js";
import { baseName } from "../files/names.js";
import { describeError, readFile } from "../files/server.js";
import { createGame, type GameSpec, lacksIds, REFERENCE_GAMES } from "../worker/games.js";
import { type Opened, opened } from "./opened.js";
import type { Scene } from "./scene.js";
import { readStoredBoard } from "./stored-board.js";

export interface Offer {
  readonly id: string;
  readonly title: string;
  readonly group: "Games" | "Troops" | "Scenarios" | "Situations" | "Replays" | "Opened";
  /** A stock scenario's YAML. */
  readonly text?: string;
  /** A dropped replay, which is no game to look for another in. */
  readonly isReplay?: boolean;
  load(): Promise<Scene>;
}

const SCENARIOS = import.meta.glob<string>("../../../scenarios/*-*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

const MOST_CELLS = 256 * 256;

export const isOwnGame = (id: string | undefined): boolean => /^own(\/|$)/.test(id ?? "");

export async function gameScene(id: string, title: string, spec: GameSpec): Promise<Scene> {
  try {
    const game = await createGame(spec);
    return { id, title, spec, game, lacksIds: isOwnGame(id) && lacksIds(game) };
  } catch (error) {
    if (!isOwnGame(id)) throw error;
    return { id, title, game: { options: () => [] }, error: await describeError(error) };
  }
}

/** A replay belongs to whichever game plays it out as it was recorded. */
async function replayScene(id: string, source: Source): Promise<Scene> {
  const replay = readReplay(source);
  const games = offers.value.filter(
    ({ group, isReplay }) => group !== "Situations" && group !== "Replays" && !isReplay,
  );
  const named = games.filter((offer) => baseName(offer.id) === baseName(replay.game ?? ""));
  let reason: string | undefined;
  for (const offer of new Set([...named, ...games])) {
    const { game, spec, replay: other } = await offer.load();
    if (!game.play?.start || other) continue;
    const difference = verifyReplay(game, replay);
    const moves = replay.steps.flatMap((step) => step.moves);
    const [units, options] = [moves.map(({ unit }) => unit), moves.map(({ option = -1 }) => option)];
    if (!difference) return { id, title: source.file ?? id, game, spec, replay: { seed: replay.seed, units, options } };
    if (named.includes(offer) || offer.id === "own") reason ??= `At step ${difference.step}, ${difference.message}.`;
  }
  const advice = "Start the editor with --game, or first open the scenario or map that it was played on.";
  throw new Error(`${source.file} does not play as recorded in any game here. ${(!replay.map && reason) || advice}`);
}

async function fileScene(id: string, file: string, text: string, kind: FileKind): Promise<Scene> {
  const source = parseYaml(text, { file });
  if (kind === "replay") return replayScene(id, source);
  if (kind === "scenario") {
    const { game: name, name: title = file } = source.data as { game: string; name?: string };
    if (!REFERENCE_GAMES.has(name)) throw new Error(`${file}: there is no game called "${name}"`);
    return gameScene(id, String(title), { name, scenario: { file, text } });
  }
  const { game, data } = readSituationFile(source);
  const { brain, expect, board, ...situation }: SituationFile & { board?: unknown } = data;
  return { id, title: file, game, situation, board: readStoredBoard(board), test: expect && { path: file, brain } };
}

export async function openedScene({ name: file, texts, game }: Opened): Promise<Scene> {
  const id = `opened/${file}`;
  const kind = kindOfFile(texts[file]);
  if (kind) return fileScene(id, file, texts[file], kind);
  const read = (path: string): string => {
    const name = path.replace(/^.*\//, "");
    if (!Object.hasOwn(texts, name)) throw new Error("drop it together with the map");
    return texts[name];
  };
  const map = readMap(read(file), { file, read });
  if (map.width * map.height > MOST_CELLS)
    throw new Error(`${file} is ${map.width} × ${map.height} cells, and the editor draws up to ${MOST_CELLS} in all.`);
  const isHex = map.shape.startsWith("hex");
  return gameScene(id, file, { name: game === "army" ? game : isHex ? "hex" : (game ?? "cover"), map });
}

function gameOffer(id: string, title: string, name = id): Offer {
  return { id, title, group: "Games", load: () => gameScene(id, title, { name }) };
}

const scenarioOffers = Object.entries(SCENARIOS).map(([path, text]): Offer => {
  const id = baseName(path);
  const title = dataOf(parseYaml(text)).name ?? id;
  return { id, title, group: "Scenarios", text, load: () => fileScene(id, `${id}.yaml`, text, "scenario") };
});

export const offers = computed((): Offer[] => {
  const { game, encounters = [], files } = folder.value;
  const name = new URL("game.js", location.href).href;
  return [
    ...(game ? [gameOffer("own", game, name)] : []),
    ...encounters.map(({ id: encounter, title }): Offer => {
      const id = `own/${encounter}`;
      return { id, title, group: "Troops", load: () => gameScene(id, title, { name, encounter }) };
    }),
    ...[...REFERENCE_GAMES].map(([name, { title }]) => gameOffer(name, title)),
    ...scenarioOffers,
    ...files
      .filter(({ kind }) => kind !== "brain")
      .map(({ path, kind }): Offer => {
        const id = `file/${path}`;
        const load = async (): Promise<Scene> => fileScene(id, path, (await readFile(path)).text, kind);
        return { id, title: path, group: kind === "replay" ? "Replays" : "Situations", load };
      }),
    ...opened.value.map((file): Offer => {
      const isReplay = kindOfFile(file.texts[file.name]) === "replay";
      return { id: `opened/${file.name}`, title: file.name, group: "Opened", isReplay, load: () => openedScene(file) };
    }),
  ];
});

export const findOffer = (wanted: string | undefined): Offer | undefined =>
  offers.value.find(({ id }) => id === wanted);
