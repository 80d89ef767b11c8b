/** The games that a command is given, with a folder standing for each of the encounters in it. */
import { relative } from "node:path";
import { isProject } from "../../node/rpg-maker/folder.js";
import { isFolder } from "../../node/text.js";
import { readInputs } from "../inputs.js";

export interface EncounterName {
  /** For `loadGame`. */
  readonly name: string;
  /** For people. */
  readonly title: string;
}

function scenariosIn(folder: string): EncounterName[] {
  // A file that cannot be read may be a scenario, and must not be left out in silence.
  const found = readInputs([folder]).filter(({ kind, source }) => kind === "scenario" || source.data === undefined);
  if (found.length === 0) throw new Error(`There is no scenario in ${folder}.`);
  return found.map(({ source: { file = "" } }) => ({
    name: file,
    title: relative(folder, file).replaceAll("\\", "/"),
  }));
}

async function encountersOf(name: string): Promise<EncounterName[]> {
  if (isProject(name)) return (await import("../../node/rpg-maker/project.js")).projectEncounters(name);
  return isFolder(name) ? scenariosIn(name) : [{ name, title: name }];
}

export async function listEncounters(names: readonly string[]): Promise<EncounterName[]> {
  return (await Promise.all(names.map(encountersOf))).flat();
}
