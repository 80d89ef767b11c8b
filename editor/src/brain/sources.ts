/** Brain texts as the engine's sources, with `extends` found among the stock brains and the folder's files. */
import type { BrainData, Source } from "turnwise";
import { parseYaml } from "turnwise/formats";
import type { BrainText } from "turnwise/lab";
import { findBrain, stockTexts } from "../files/library.js";

/** A source that keeps its text, to be sent to a worker. */
export interface Written extends Source {
  readonly text: string;
  readonly parent?: Written;
}

const stockSources = new Map<string, Written>();

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function dataOf(source: Source | undefined): BrainData {
  return isMap(source?.data) ? source.data : {};
}

function pathBeside(file: string, name: string): string {
  const steps = file.split("/").slice(0, -1);
  for (const step of name.split(/[\\/]/)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/** What `name` means in the file at `from`. */
function findText(from: string, name: string): { file: string; text: string } | undefined {
  const file = stockTexts.has(name) ? name : pathBeside(from, name);
  const text = stockTexts.get(name) ?? findBrain(file)?.text.value;
  return text === undefined ? undefined : { file, text };
}

function findParent(from: string, name: string, heirs: readonly string[]): Written | undefined {
  const found = findText(from, name);
  if (!found) return undefined;
  if (!stockTexts.has(name)) return readBrain(found.file, found.text, heirs);
  if (!stockSources.has(name)) stockSources.set(name, readBrain(name, found.text));
  return stockSources.get(name);
}

export function readBrain(file: string, text: string, heirs: readonly string[] = []): Written {
  const source = parseYaml(text, { file });
  const name = dataOf(source).extends;
  // A circle is followed once round, for the engine to name it.
  const parent =
    typeof name === "string" && !heirs.includes(file) ? findParent(file, name, [...heirs, file]) : undefined;
  return { ...source, text, parent, resolve: () => parent };
}

/** The brain, then what it extends, and so on. */
export function lineageOf(source: Written | undefined): Written[] {
  return source ? [source, ...lineageOf(source.parent)] : [];
}

export function toBrainText({ file, text, parent }: Written): BrainText {
  return { file, text, parent: parent && toBrainText(parent) };
}
