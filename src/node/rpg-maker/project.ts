/** Runs an RPG Maker project's own scripts in a context of their own. Nothing is written to its folder. */
import { readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import vm from "node:vm";
import { type Fault, InputError } from "../../brain/fault.js";
import type { AnyGame } from "../../decide/game.js";
import type { ReadFile } from "../../rpg-maker/database.js";
import { ASKED } from "../../rpg-maker/headless/boot.js";
import { Project } from "../../rpg-maker/headless/project.js";
import type { Realm } from "../../rpg-maker/headless/realm.js";
import { isFile } from "../text.js";
import { gameFolder, selectionOf, withSelection } from "./folder.js";

export interface OpenProject {
  readonly project: Project;
  /** Every file that it has read, by its path from the game's folder. */
  readonly texts: ReadonlyMap<string, string>;
}

const LOAD_MILLISECONDS = 30_000;

const opened = new Map<string, OpenProject>();

export function createRealm(): Realm {
  // From Node 20.18, globals can be plain ones, which are several times faster.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
  return {
    global: vm.runInContext("globalThis", context),
    run: (code, filename) => vm.runInContext(code, context, { filename, timeout: LOAD_MILLISECONDS }),
  };
}

/** Reads the files of a game's folder, and keeps each in `texts`. */
export function readerOf(root: string, texts = new Map<string, string>()): ReadFile {
  return (path) => {
    const file = resolve(root, path);
    if (relative(root, file).startsWith("..") || !isFile(file)) return undefined;
    // As a browser does, which lets a plugin's comments be in another encoding.
    if (!texts.has(path)) texts.set(path, new TextDecoder().decode(readFileSync(file)));
    return texts.get(path);
  };
}

/** Reads it afresh. */
export function readProject(name: string): OpenProject {
  const root = gameFolder(name) as string;
  const texts = new Map<string, string>();
  const read = readerOf(root, texts);
  try {
    const skipped = new Map(selectionOf(name).skip?.map((plugin) => [plugin, ASKED]));
    return { project: Project.open({ read, createRealm }, skipped), texts };
  } catch (error) {
    throw error instanceof InputError ? new InputError(inFolder(root, error.faults)) : error;
  }
}

function inFolder(root: string, faults: readonly Fault[]): readonly Fault[] {
  return faults.map((fault) =>
    /^(js|data)\//.test(fault.file ?? "") ? { ...fault, file: join(root, fault.file as string) } : fault,
  );
}

/** The engine starts once for each folder, however many of its troops are asked for. */
export function openProject(name: string): Project {
  const key = JSON.stringify([resolve(gameFolder(name) as string), selectionOf(name).skip]);
  if (!opened.has(key)) opened.set(key, readProject(name));
  return (opened.get(key) as OpenProject).project;
}

/** What is wrong with its notes and brain files. A game plays on in spite of them, as it does for a player. */
export function projectFaults(name: string): readonly Fault[] {
  return inFolder(gameFolder(name) as string, openProject(name).faults);
}

export function loadProject(name: string): AnyGame {
  return openProject(name).game(selectionOf(name));
}

/** Every troop, or the one that `name` selects. Each `name` is for `loadGame`. */
export function projectEncounters(name: string): { name: string; title: string }[] {
  const [project, selection] = [openProject(name), selectionOf(name)];
  const troops = selection.troop === undefined ? project.troops : [project.troopOf(selection)];
  return troops.map((troop) => ({
    name: withSelection(name, { troop: troop.id }),
    title: `${troop.id} ${troop.name}`.trim(),
  }));
}
