/** A project is named by its folder, or with a selection after it: `MyGame?troop=5&party=1,2&level=12`. */
import { join } from "node:path";
import { refuseUnknownKeys } from "../../brain/nearest.js";
import type { Selection } from "../../rpg-maker/headless/project.js";
import { isFile } from "../text.js";

export const SELECTION_KEYS = ["troop", "party", "level", "skip"];

const CORES = ["js/rpg_core.js", "js/rmmz_core.js"];

/** The folder with index.html in it, which a deployed MV game keeps in www. */
export function gameFolder(name: string): string | undefined {
  const [folder] = splitName(name);
  return [folder, join(folder, "www")].find((root) => CORES.some((core) => isFile(join(root, core))));
}

export function isProject(name: string): boolean {
  return gameFolder(name) !== undefined;
}

export function splitName(name: string): [folder: string, query: URLSearchParams] {
  const [, folder = name, query = ""] = /^(.*)\?(\w+=[^?]*)$/s.exec(name) ?? [];
  return [folder, new URLSearchParams(query)];
}

export function withSelection(name: string, changes: Readonly<Record<string, string | number | undefined>>): string {
  const [folder, query] = splitName(name);
  for (const [key, value] of Object.entries(changes)) if (value !== undefined) query.set(key, String(value));
  return query.size > 0 ? `${folder}?${String(query).replaceAll("%2C", ",")}` : folder;
}

export function selectionOf(name: string): Selection {
  const typed: Partial<Record<string, string>> = Object.fromEntries(splitName(name)[1]);
  refuseUnknownKeys(`"${name}"`, typed, SELECTION_KEYS);
  const { troop, party, level, skip } = typed;
  if (level !== undefined && !/^[1-9]\d{0,3}$/.test(level))
    throw new Error(`A level is a whole number from 1 up, not "${level}".`);
  const list = (text?: string): string[] | undefined => text?.split(",").map((item) => item.trim());
  return { troop, party: list(party), level: level ? Number(level) : undefined, skip: list(skip) };
}
