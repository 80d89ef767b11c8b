/**
 * Reading YAML is most of what an edit to a long brain costs. So a value is set, and a change is read, in the lines of
 * its own rule or its own top-level key, wherever those mean the same alone as they do in the file.
 */
import type { Source } from "turnwise";
import { parseYaml, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { difference } from "../files/merge.js";

type Read = Source & { readonly text: string };

/** The lines of one top-level key, or of one of the brain's own rules. */
interface Excerpt {
  readonly path: Path;
  readonly from: number;
  readonly to: number;
}

/** An anchor, or braces round the whole, ties each part of a text to the rest. */
const ENTANGLED = /(?<!&)&[^&\s]|^\{/m;
const PART_START = /^(?:(\w+):|( *)- |[^\s#])/gm;

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (inner as Record<string, unknown>)?.[key], data);
}

function excerptsOf(text: string): Excerpt[] {
  const starts: { path: Path; from: number }[] = [];
  let [key, ruleIndent, count] = ["", -1, 0];
  for (const { 1: name, 2: indent, index: from } of ENTANGLED.test(text) ? [] : text.matchAll(PART_START)) {
    if (indent === undefined) {
      key = name ?? "";
      starts.push({ path: [key], from });
    } else if (key === "rules") {
      if (ruleIndent < 0) ruleIndent = indent.length;
      if (indent.length === ruleIndent) starts.push({ path: [key, count++], from });
    }
  }
  return starts.map((start, index) => ({ ...start, to: starts[index + 1]?.from ?? text.length }));
}

/** An excerpt's value, if its lines alone are sound and are just that key or that rule. */
function readAlone(text: string, { path, from, to }: Excerpt): { readonly value: unknown } | undefined {
  const { data, faults = [] } = parseYaml(text.slice(from, to));
  const key = path.length > 1 ? "0" : String(path[0]);
  const isSound = faults.length === 0 && String(Object.keys(Object(data))) === key;
  return isSound ? { value: valueAt(data, [key]) } : undefined;
}

function standsAlone({ text, data }: Read, excerpt: Excerpt): boolean {
  const alone = readAlone(text, excerpt);
  return alone !== undefined && JSON.stringify(alone.value) === JSON.stringify(valueAt(data, excerpt.path));
}

/** As `setValue`, on a text that has been read already. */
export function setInExcerpt(source: Read, path: Path, value: unknown): string {
  const { text } = source;
  const isRule = path[0] === "rules" && path.length > 2;
  const excerpt = excerptsOf(text).find((one) => String(one.path) === String(path.slice(0, isRule ? 2 : 1)));
  if (!excerpt || source.faults?.length || !standsAlone(source, excerpt)) return setValue(text, path, value);
  const { from, to } = excerpt;
  return (
    text.slice(0, from) + setValue(text.slice(from, to), isRule ? [0, ...path.slice(2)] : path, value) + text.slice(to)
  );
}

/** The data of `text`, if it differs from a sound text that has been read only within one excerpt. */
function dataAfter(last: Read, text: string): unknown {
  const { from, to } = difference(last.text, text);
  const [before, after] = [excerptsOf(last.text), excerptsOf(text)];
  const index = before.findIndex((excerpt) => from > excerpt.from && to <= excerpt.to);
  const [old, edited] = [before[index], after[index]];
  if (!old || !edited || last.faults?.length || before.length !== after.length) return undefined;
  const isSamePart =
    String(edited.path) === String(old.path) &&
    edited.from === old.from &&
    text.length - edited.to === last.text.length - old.to;
  // The head of the list of rules, and its first indent, decide how the rest of it is read.
  const [key, place] = old.path;
  const isHead =
    key === "rules" &&
    (place === undefined || !text.startsWith(/^ *- /.exec(last.text.slice(old.from))?.[0] ?? "", old.from));
  const alone = isSamePart && !isHead && standsAlone(last, old) && readAlone(text, edited);
  if (!alone) return undefined;
  const data = last.data as Record<string, unknown>;
  return {
    ...data,
    [key]: place === undefined ? alone.value : (data.rules as unknown[]).with(Number(place), alone.value),
  };
}

/** As `parseYaml`, given the file as it was last read. The whole is parsed only when a place in it is asked for. */
export function readAgain(last: Read | undefined, text: string, file: string): Source {
  if (last?.text === text) return last;
  const data = last && dataAfter(last, text);
  if (data === undefined) return parseYaml(text, { file });
  let whole: Source | undefined;
  return {
    file,
    data,
    faults: [],
    locate(path, spot) {
      whole ??= parseYaml(text, { file });
      return whole.locate(path, spot);
    },
  };
}
