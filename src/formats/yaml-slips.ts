/**
 * Words YAML's syntax errors for a designer. The parser says where it gave up, which is often lines past the slip.
 * So likely mends are tried on the lines around that place, and the one after which the text parses is reported.
 */
import { type Document, isCollection, isScalar, parseDocument, visit, type YAMLError } from "yaml";
import type { Position } from "../brain/fault.js";
import { hasContent, indentOf, LONGEST_MENDED, type Mend, mendsFor, unclosed, withoutValue } from "./yaml-mends.js";
import { QUOTING_HINT } from "./yaml-traps.js";

export interface Slip extends Position {
  readonly message: string;
  /** The fault is inside a value, or was not understood. A message of yaml-traps.ts for the same line replaces it. */
  readonly isVague?: boolean;
}

/** Where the parser gave up. */
interface Failure extends Position {
  readonly error: YAMLError;
  /** The quotation mark or bracket that it found no end to. */
  readonly opener?: Slip;
}

const MOST_SLIPS = 20;
/** How many characters all trials together may parse, so that a huge file's report stays quick. */
const MOST_PARSED = 300_000;
/** A trial parses at least this many lines on each side of the failure. */
const CONTEXT = 10;
/** The slip is looked for in this many lines before the failure, and in the one after. */
const SUSPECTS_BEFORE = 4;

function positionIn(text: string, offset: number): Position {
  const before = text.slice(0, offset);
  return { line: before.split("\n").length, column: offset - before.lastIndexOf("\n") };
}

function failureOf(document: Document, text: string): Failure | undefined {
  if (document.errors.length === 0) return undefined;
  const error = document.errors.reduce((first, other) => (other.pos[0] < first.pos[0] ? other : first));
  let opener: Slip | undefined;
  if (/closing|end with a/.test(error.message)) {
    visit(document, (_, node) => {
      const isEnclosed = isCollection(node) ? node.flow : isScalar(node) && node.type?.startsWith("QUOTE");
      const [start, end] = (isEnclosed && (node as { range?: number[] }).range) || [];
      const isClosed = /^(\[.*\]|\{.*\}|".*"|'.*')$/s;
      if (start <= error.pos[0] && !isClosed.test(text.slice(start, end)))
        opener = { ...positionIn(text, start), message: unclosed(text[start]) };
    });
  }
  return { ...positionIn(text, error.pos[0]), error, opener };
}

/** The lines around `line`, and the keys that they stand under. The others are emptied, so that numbers stay. */
function excerpt(lines: readonly string[], line: number): string[] {
  const startsBlock = (text: string): boolean => /^( *- |\w)/.test(text);
  let from = Math.max(line - 1 - CONTEXT, 0);
  while (from > 0 && !startsBlock(lines[from])) from--;
  let to = line + CONTEXT;
  while (to < lines.length && !startsBlock(lines[to])) to++;
  const kept = lines.slice(0, to);
  let least = indentOf(lines[from]);
  for (let index = from - 1; index >= 0; index--) {
    if (hasContent(kept[index]) && indentOf(kept[index]) < least) least = indentOf(kept[index]);
    // A list may be indented no further than its key.
    else if (!(lines[from].startsWith("- ") && /^\w.*:\s*$/.test(kept[index]))) kept[index] = "";
  }
  return kept;
}

/** The numbers of the lines that may hold the slip, the likeliest first. */
function suspectsOf(lines: readonly string[], line: number): number[] {
  const numbers = lines.flatMap((text, index) => (hasContent(text) ? index + 1 : []));
  const [own, ...before] = numbers.filter((number) => number <= line).reverse();
  const next = numbers.find((number) => number > line);
  const indentAt = (number: number | undefined): number => indentOf(lines[(number as number) - 1] ?? "");
  // The first line of a block sets the indentation for the rest, however long that is.
  const firsts = [own, next].map(
    (number) => before[before.findIndex((other) => indentAt(other) < indentAt(number)) - 1],
  );
  const suspects = new Set([own, next, ...before.slice(0, SUSPECTS_BEFORE), ...firsts]);
  return [...suspects].filter((number): number is number => lines[(number as number) - 1]?.length < LONGEST_MENDED);
}

/** For a fault that goes away with its line's value. */
function valueMend(lines: readonly string[], { line, column, error }: Failure): Mend & Slip {
  const text = lines[line - 1] ?? "";
  const mended = withoutValue(text);
  const value = text.slice(mended.length - 1);
  let message = `YAML cannot read this value${QUOTING_HINT}`;
  if (error.code === "BAD_DQ_ESCAPE") message = `${error.message}. For a backslash, write two`;
  else if (/^'.*\w'\w/.test(value)) message = "inside 'single quotes', write an apostrophe twice: 'It''s late'";
  else if (/^[^"'[{].*:( |$)/.test(value))
    message = `YAML takes the colon in this value for another key's${QUOTING_HINT}`;
  return { line, column, message, mended, isVague: true };
}

function withMend(lines: readonly string[], { line, mendedLine = line, mended }: Mend): string[] {
  return lines.map((text, index) => (index === mendedLine - 1 ? mended : text));
}

/** The slips in a text that `document` could not be made from, each once. */
export function findSlips(document: Document, text: string): Slip[] {
  let parsed = 0;
  const parse = (lines: readonly string[]): Failure | undefined => {
    const trial = lines.join("\n");
    parsed += trial.length;
    return failureOf(parseDocument(trial, { uniqueKeys: false, prettyErrors: false, logLevel: "error" }), trial);
  };

  /** The first mend after which all is well, or else the one that gets the parser furthest. */
  const bestMend = (all: readonly string[], failure: Failure): (Mend & Slip) | undefined => {
    const { line } = failure.opener ?? failure;
    const lines = excerpt(all, line);
    if (parsed + lines.join("\n").length > MOST_PARSED) return undefined;
    let best: Mend | undefined;
    let furthest = parse(lines)?.line ?? Infinity;
    for (const mend of [
      ...mendsFor(all, [...new Set([...suspectsOf(all, line), ...suspectsOf(all, failure.line)])]),
      valueMend(lines, failure),
    ]) {
      if (parsed > MOST_PARSED || furthest === Infinity) break;
      const next = parse(withMend(lines, mend));
      const reached = next ? (next.opener ?? next).line : Infinity;
      if (reached > Math.max(furthest, mend.line)) [best, furthest] = [mend, reached];
    }
    return best;
  };

  const slips: Slip[] = [];
  let lines = text.split("\n");
  for (let failure = failureOf(document, text); failure && slips.length < MOST_SLIPS; ) {
    const mend = bestMend(lines, failure);
    const { line, column, error, opener } = failure;
    slips.push(mend ?? opener ?? { line, column, message: error.message, isVague: true });
    if (!mend || parsed + text.length > MOST_PARSED) break;
    lines = withMend(lines, mend);
    failure = parse(lines);
  }
  return slips;
}
