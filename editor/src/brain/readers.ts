/** The formulas in a brain's data, and what they read. */
import type { Fault, Source } from "turnwise";
import { type Expression, type Path, parseExpression } from "turnwise/inspect";
import { isMap, lineageOf, type Written } from "./sources.js";

/** A text in the file that holds formulas: the whole of it or, in a spoken line, its blanks. */
interface Formulas {
  readonly path: Path;
  readonly text: string;
  /** Every part of each formula, with `at` counted from the start of the text. */
  readonly parts: readonly Expression[];
}

const FORMULA_KEYS = /^(of|when|weight|chance|intelligence|value|lowest|highest)$/;
/** Under these, keys are the designer's own names. */
const NAMING_KEYS = /^(score|define|say|set|params|memory|strategy|difficulty|personality)$/;

function partsOf(expression: Expression): Expression[] {
  const inner = expression.kind === "call" ? expression.args : expression.kind === "fact" ? [expression.of] : [];
  return [expression, ...inner.flatMap(partsOf)];
}

/** Every part of a formula, the whole first. One with a fault has none. */
export function partsIn(text: string, offset = 0): Expression[] {
  try {
    return partsOf(parseExpression(text)).map((part) => ({ ...part, at: part.at + offset }));
  } catch {
    return [];
  }
}

/** `key` is the nearest key above that the format gives a meaning. */
function formulasIn(value: unknown, path: Path = [], key = "", isNamed = false): Formulas[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => formulasIn(item, [...path, index], key));
  if (isMap(value)) {
    return Object.entries(value).flatMap(([name, inner]) =>
      isNamed
        ? formulasIn(inner, [...path, name], key)
        : formulasIn(inner, [...path, name], name, NAMING_KEYS.test(name)),
    );
  }
  if (typeof value !== "string") return [];
  if (key !== "say")
    return FORMULA_KEYS.test(key) || /^(score|define)$/.test(key) ? [{ path, text: value, parts: partsIn(value) }] : [];
  const blanks = [...value.matchAll(/\{\{|\{([^{}]*)\}/g)];
  return [{ path, text: value, parts: blanks.flatMap(({ 1: blank = "", index }) => partsIn(blank, index + 1)) }];
}

/** The texts that read a layer, each with only the parts that name it. */
export function readersOf(layer: string, { data }: Source): Formulas[] {
  return formulasIn(data)
    .map((found) => ({ ...found, parts: found.parts.filter((part) => part.kind === "name" && part.name === layer) }))
    .filter(({ parts }) => parts.length > 0);
}

export function withPartsReplaced({ text, parts }: Omit<Formulas, "path">, replacement: string): string {
  return parts
    .toSorted((a, b) => b.at - a.at)
    .reduce((whole, { at, text: old }) => whole.slice(0, at) + replacement + whole.slice(at + old.length), text);
}

/** The stage labels units that have no ids, to keep track of them. No brain may read those labels, which a game lacks. */
export function idFaults(written: Written): Fault[] {
  const readsId = (part: Expression): boolean =>
    part.kind === "fact" && part.name === "id" && !/^(action|cell|world|params|memory)$/.test(part.of.text);
  return lineageOf(written).flatMap((source) =>
    formulasIn(source.data).flatMap(({ path, parts }) =>
      parts.filter(readsId).map(({ text, at }) => ({
        file: source.file,
        path,
        ...source.locate(path, at),
        message: `this game's units have no ids, so ${text} is always absent. Read another fact, or give them ids`,
      })),
    ),
  );
}
