/** Brain texts as the engine's sources, with `extends` found among the stock brains and the folder's files. */
import type { BrainData, Source } from "turnwise";
import type { BrainText } from "turnwise/lab";
import type { BrainFile } from "../files/brain-file.js";
import { brainFiles, findBrain, stockTexts } from "../files/library.js";
import { readAgain } from "./excerpt.js";

/** A source that keeps its text, to be sent to a worker. */
export interface Written extends Source {
  readonly text: string;
  readonly parent?: Written;
}

const lastRead = new Map<string, Source & { readonly text: string }>();
const stockSources = new Map<string, Written>();

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function dataOf(source: Source | undefined): BrainData {
  return isMap(source?.data) ? source.data : {};
}

/** The path that `name` means in the file at `file`. */
export function pathBeside(file: string, name: string): string {
  const steps = file.split("/").slice(0, -1);
  for (const step of name.split(/[\\/]/)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/** Which text of each file is read: the one in this tab, or the one that was last saved. */
export type Version = "edited" | "saved";

const textOf = (file: BrainFile, version: Version): string =>
  version === "edited" ? file.text.value : file.saved.value.text;

function findParent(from: string, name: string, version: Version, heirs: readonly string[]): Written | undefined {
  const stock = stockTexts.get(name);
  if (stock !== undefined) {
    if (!stockSources.has(name)) stockSources.set(name, readText(name, stock));
    return stockSources.get(name);
  }
  const file = findBrain(pathBeside(from, name));
  return file && readText(file.path, textOf(file, version), version, heirs);
}

function readText(file: string, text: string, version: Version = "edited", heirs: readonly string[] = []): Written {
  const key = `${version} ${file}`;
  const source = { ...readAgain(lastRead.get(key), text, file), text };
  lastRead.set(key, source);
  const name = dataOf(source).extends;
  // A circle is followed once round, for the engine to name it.
  const parent =
    typeof name === "string" && !heirs.includes(file) ? findParent(file, name, version, [...heirs, file]) : undefined;
  return { ...source, parent, resolve: () => parent };
}

export const readBrain = (file: BrainFile, version: Version = "edited"): Written =>
  readText(file.path, textOf(file, version), version);

/** The brain, then what it extends, and so on. */
export function lineageOf(source: Written | undefined): Written[] {
  return source ? [source, ...lineageOf(source.parent)] : [];
}

/** The folder's brains that extend this one, directly or not. */
export function heirsOf(parent: BrainFile): Written[] {
  const others = brainFiles.value.filter(
    (file) => !parent.isStock && !file.isStock && file !== parent && file.text.value.includes("extends"),
  );
  return others
    .map((file) => readBrain(file))
    .filter((heir) => lineageOf(heir).some(({ file }) => file === parent.path));
}

export function toBrainText({ file, text, parent }: Written): BrainText {
  return { file, text, parent: parent && toBrainText(parent) };
}
