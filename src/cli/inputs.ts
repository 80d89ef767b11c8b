/** The files that commands are given: finding them, telling their kinds apart, and pairing situations with brains. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError, Place, type Source } from "../brain/fault.js";
import { isMap } from "../brain/shape.js";
import { kindOfFile } from "../formats/kind.js";
import { readSource, resolveFrom, stockBrainNames } from "../node/source.js";

/** The keys that mark each kind. The kind with the most of them wins, so that one misspelt key does not mislead. */
const MARKS = {
  brain: ["rules", "extends", "pick", "fallback", "define", "intelligence", "strategy", "combine"],
  situation: ["self", "options", "units", "actions", "cells", "world", "expect", "vocabulary"],
  replay: ["steps", "seed", "players", "outcome"],
} as const;

export type Kind = keyof typeof MARKS | "scenario";

export interface Input {
  readonly source: Source;
  /** Missing where the content gives no clue. */
  readonly kind: Kind | undefined;
  /** Named on the command line, not found in a folder. */
  readonly isNamed: boolean;
}

export function kindOf({ data }: Source): Kind | undefined {
  if (!isMap(data)) return undefined;
  if ("game" in data && !("steps" in data || "outcome" in data || "rules" in data || "options" in data))
    return "scenario";
  const counts = Object.entries(MARKS).map(([kind, keys]) => ({
    kind,
    count: keys.filter((key) => key in data).length,
  }));
  const best = counts.reduce((a, b) => (b.count > a.count ? b : a));
  return best.count > 0 ? (best.kind as Kind) : undefined;
}

/** A file or a stock brain. One that cannot be read carries that as its fault, to be reported with all the others. */
export function readInput(name: string): Source {
  try {
    return !isFile(name) && stockBrainNames().includes(name) ? resolveFrom(".")(name) : readSource(name);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { file: name, data: undefined, faults: error.faults, locate: () => undefined };
  }
}

/** Reads a file that must be of this kind. One of another kind gets one fault, and not one for each of its keys. */
export function readInputAs(kind: Kind, name: string): Source {
  const source = readInput(name);
  const found = kindOf(source) ?? kind;
  if (found === kind) return source;
  throw new InputError([new Place(source).fault(`expected a ${kind}, but this is a ${found}`)]);
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path) : /\.(ya?ml|json)$/i.test(path) && isFile(path) ? [path] : [];
    });
}

/** YAML gets the benefit of the doubt. JSON does not where it has only `extends` or `rules`, as tsconfig.json may. */
function isOurs({ source: { file = "", data }, kind }: Input): boolean {
  if (/\.ya?ml$/i.test(file)) return kind !== undefined || data === undefined;
  return kind === "brain" ? kindOfFile(JSON.stringify(data)) === "brain" : kind !== undefined;
}

/** Reads each file, and each folder's YAML and JSON files. In a folder, other programs' files are passed over. */
export function readInputs(paths: readonly string[]): Input[] {
  const inputs = paths.flatMap((path) => {
    const isNamed = !existsSync(path) || !statSync(path).isDirectory();
    return (isNamed ? [path] : filesIn(path))
      .map(readInput)
      .map((source) => ({ source, kind: kindOf(source), isNamed }));
  });
  return inputs.filter((input) => input.isNamed || isOurs(input));
}

/** The brain that a situation names in `brain:`. */
function ownBrain(situation: Source): Source | undefined {
  const name = isMap(situation.data) ? situation.data.brain : undefined;
  try {
    return typeof name === "string" ? situation.resolve?.(name) : undefined;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError([new Place(situation, ["brain"]).fault((error as Error).message)]);
  }
}

/** The brains to try a situation with: its own, unless others were named; failing that, those given, nearest first. */
export function brainsFor(situation: Source, inputs: readonly Input[]): Source[] {
  const pathOf = ({ file = "" }: Source): string => resolve(file);
  const given = inputs.filter(({ kind }) => kind === "brain");
  const named = given.filter(({ isNamed }) => isNamed).map(({ source }) => source);
  const own = ownBrain(situation);
  if (own && (named.length === 0 || named.some((brain) => pathOf(brain) === pathOf(own)))) return [own];
  const brains = named.length > 0 ? named : given.map(({ source }) => source);
  const beside = brains.filter((brain) => dirname(pathOf(brain)) === dirname(pathOf(situation)));
  return beside.length > 0 ? beside : named.length > 0 || brains.length === 1 ? brains : [];
}
