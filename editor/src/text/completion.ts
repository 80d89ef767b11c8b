/** Completes keys and fixed values from the brain's JSON Schema, and names from the game in view. */
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { FUNCTIONS } from "turnwise/inspect";
import { actionNames, facts } from "../brain/vocabulary.js";
import { stockTexts } from "../files/library.js";
import { keysAt, valuesAt } from "./schema.js";

const NAMES_ACTIONS = ["do", "each", "fallback"];
const FREE_TEXT = ["name", "say"];
const WORDS = ["and", "or", "not", "self", "target", "allies", "foes", "units", "fallen"];

const indentOf = (line: string): number => (/^[\s-]*/.exec(line) as RegExpExecArray)[0].length;
const keyOf = (line: string): string | undefined => /^[\s-]*"?([^\s:#"{[][^:#"]*)"?:(\s|$)/.exec(line)?.[1];

/** The keys that the last line lies under. Indentation tells them even while the YAML is half written. */
function parentKeys(lines: readonly string[]): string[] {
  const keys: string[] = [];
  let indent = indentOf(lines.at(-1) ?? "");
  for (const line of lines.slice(0, -1).reverse()) {
    const key = keyOf(line);
    if (key === undefined || indentOf(line) >= indent) continue;
    keys.unshift(key);
    indent = indentOf(line);
  }
  return keys;
}

/** The keys that are open on one line, as `score`, `near` and `of` are in `score: { near: { of: `. */
function keysOnLine(line: string): (string | undefined)[] {
  const keys = [keyOf(line)];
  for (const [token, key] of line
    .slice(line.indexOf(":") + 1)
    .matchAll(/"[^"]*"|\([^)]*\)?|\[[^\]]*\]?|(\w+):|[{},]/g)) {
    if (token === "{") keys.push(undefined);
    else if (token === "}") keys.pop();
    else if (keys.length > 1 && (key || token === ",")) keys[keys.length - 1] = key;
  }
  return keys;
}

const plain = (labels: Iterable<string>): Completion[] => [...labels].map((label) => ({ label }));

function expressionNames(): Completion[] {
  return [
    ...facts.value
      .filter(({ value }) => !value.includes(" "))
      .map(({ value, group }) => ({ label: value, detail: group, boost: 1 })),
    ...[...FUNCTIONS].map(([name, takes]) => ({ label: name, detail: `(${takes})`, apply: `${name}(` })),
    ...plain(WORDS),
  ];
}

function optionsFor(lines: readonly string[]): Completion[] {
  const open = keysOnLine(lines.at(-1) ?? "");
  const path = [...parentKeys(lines), ...open].filter((key) => key !== undefined);
  const last = path.at(-1) ?? "";
  if (path.some((key) => FREE_TEXT.includes(key))) return [];
  if (NAMES_ACTIONS.includes(last) || last === "strategy") return plain(actionNames.value);
  if (open.at(-1) === undefined && last !== "when")
    return keysAt(path).map(({ key, meaning }) => ({ label: key, apply: `${key}: `, info: meaning }));
  if (last === "extends") return plain(stockTexts.keys());
  const fixed = valuesAt(path);
  return fixed ? plain(fixed) : expressionNames();
}

export function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[\p{L}_][\p{L}\d_.]*/u);
  const lines = context.state.sliceDoc(0, word?.from ?? context.pos).split("\n");
  if ((!word && !context.explicit) || /(^|\s)#/.test(lines.at(-1) ?? "")) return null;
  return { from: word?.from ?? context.pos, options: optionsFor(lines), validFor: /^[\p{L}\d_.]*$/u };
}
