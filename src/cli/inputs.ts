/** The files that commands are given, one by one or by the folder. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError, type Source } from "../brain/fault.js";
import { type FileKind, kindOf, requireKind, sureKindOf } from "../formats/kind.js";
import { DATA_FILE, isPath, splitSetting } from "../node/names.js";
import { brainPath, readSource, stockBrainNames } from "../node/source.js";
import { isFile, isFolder, nearestFile } from "../node/text.js";

export interface Input {
  readonly source: Source;
  /** Missing where the content gives no clue. */
  readonly kind: FileKind | undefined;
  /** Named on the command line, not found in a folder. */
  readonly isNamed: boolean;
}

/** A file or a stock brain. One that cannot be read carries that as its fault, to be reported with all the others. */
export function readInput(name: string): Source {
  try {
    return readSource(!isFile(name) && stockBrainNames().includes(name) ? brainPath(".", name) : name);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { file: name, data: undefined, faults: error.faults, locate: () => undefined };
  }
}

export function readInputAs(kind: FileKind, name: string): Source {
  return requireKind(kind, readInput(name));
}

/** A stock brain or a brain file, which unlike a player takes no setting after a colon. */
export function readBrain(name: string): Source {
  const [, setting] = splitSetting(name);
  if (setting) throw new Error(`Leave out ":${setting}", and give it with --difficulty or --personality.`);
  const isMisspelt = !isPath(name) && !isFile(name) && !nearestFile(name, DATA_FILE);
  return readInputAs("brain", isMisspelt ? brainPath(".", name) : name);
}

function filesIn(folder: string): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => compare(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path) : DATA_FILE.test(path) && isFile(path) ? [path] : [];
    });
}

/** YAML is typed by hand, and gets the benefit of the doubt. JSON is mostly other programs'. */
function isOurs({ source: { file = "", data }, kind }: Input): boolean {
  return /\.json$/i.test(file) ? sureKindOf(data) !== undefined : kind !== undefined || data === undefined;
}

/** Reads each file, and each folder's YAML and JSON files. In a folder, other programs' files are passed over. */
export function readInputs(paths: readonly string[]): Input[] {
  const inputs = paths.flatMap((path) => {
    const isNamed = !isFolder(path);
    return (isNamed ? [path] : filesIn(path))
      .map(readInput)
      .map((source) => ({ source, kind: kindOf(source.data), isNamed }));
  });
  return inputs.filter((input) => input.isNamed || isOurs(input));
}
