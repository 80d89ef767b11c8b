/** Files that are dropped on the page, or chosen from the disk. */
import { kindOfFile, MAP_LIMITS, readMap } from "turnwise/formats";
import { addOffer, fileScene, gameScene } from "../scene/catalogue.js";
import { type Scene, scene } from "../scene/scene.js";
import { REFERENCE_GAMES } from "../worker/games.js";
import { createBrain, openScene } from "./session.js";

const MOST_CELLS = 256 * 256;
const BESIDE_MAPS = /\.(tsx|tsj|tx|tj|ldtkl)$/i;

async function textOf(file: File): Promise<string> {
  if (file.size > MAP_LIMITS.bytes)
    throw new Error(`${file.name} is too large: the limit is ${MAP_LIMITS.bytes} bytes`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it with the encoding UTF-8.`);
  }
}

async function mapScene(file: string, texts: ReadonlyMap<string, string>): Promise<Scene> {
  const read = (path: string): string => {
    const text = texts.get(path.replace(/^.*\//, ""));
    if (text === undefined) throw new Error("drop it together with the map");
    return text;
  };
  const map = readMap(read(file), { file, read });
  if (map.width * map.height > MOST_CELLS)
    throw new Error(`${file} is ${map.width} × ${map.height} cells, and the editor draws up to ${MOST_CELLS} in all.`);
  const present = scene.value.spec?.name ?? "";
  const name = map.shape.startsWith("hex") ? "hex" : REFERENCE_GAMES.get(present)?.hasBoard ? present : "cover";
  return gameScene(`opened/${file}`, file, { name, map });
}

/** Opens a brain, situation, replay, scenario or map. A map's tilesets come along with it. */
export async function openDropped(files: readonly File[]): Promise<void> {
  const texts = new Map<string, string>();
  for (const file of files.filter(({ type }) => !type.startsWith("image/"))) texts.set(file.name, await textOf(file));
  const main = [...texts].filter(([name, text]) => !BESIDE_MAPS.test(name) && !/"type":\s*"tileset"/.test(text));
  if (main.length === 0)
    throw new Error("Drop a brain, a situation, a replay, a scenario, or a map with its tilesets.");
  for (const [name, text] of main) {
    const kind = kindOfFile(text);
    if (kind === "brain") await createBrain(name, text);
    else {
      const found = await (kind ? fileScene(`opened/${name}`, name, text, kind) : mapScene(name, texts));
      addOffer(found);
      openScene(found);
    }
  }
}
