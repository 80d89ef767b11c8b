/** Guesses at what a line of YAML was meant to be. Each is only a guess, which yaml-slips.ts puts to the parser. */
import type { Position } from "../brain/fault.js";

/** What to tell the writer, and the line as it should be. */
export interface Mend extends Position {
  readonly message: string;
  readonly mended: string;
  /** The line that `mended` replaces, if it is not the one that is reported. */
  readonly mendedLine?: number;
}

/** A line longer than this was written by a program, so no typing slip is looked for in it. */
export const LONGEST_MENDED = 2000;
/** How many lines below a line may show how it should be indented. */
const GUIDES_BELOW = 12;

const KEY = String.raw`[\p{L}_$][\p{L}\p{N}_-]*`;
const COLONLESS = new RegExp(String.raw`^( *(?:- +)?)(${KEY})(:(?=\S)| *[=;：] *| +(?!:)|$)(.*)`, "u");
const CLOSERS: Readonly<Record<string, string>> = { "[": "]", "{": "}" };

export const indentOf = (line: string): number => line.search(/\S/);
export const hasContent = (line: string): boolean => /^\s*[^\s#]/.test(line);
const countOf = (count: number): string => `${count} space${count === 1 ? "" : "s"}`;

/** The same line with a harmless value. */
export const withoutValue = (line: string): string => line.replace(/^( *(?:- +)*(?:[^\s:"'[{]+: +)?).*/, "$1x");

export function unclosed(opener: string): string {
  return opener in CLOSERS
    ? `this "${opener}" is never closed. Put a "${CLOSERS[opener]}" after its last item`
    : `this ${opener} is never closed. Put another at the end of its text`;
}

function dashMends(text: string, line: number): Mend[] {
  const [, indent, mark, rest] = /^( *)(-(?=[^\s-])|[–—•*] *)(.+)/.exec(text) ?? [];
  if (!mark) return [];
  const message = mark === "-" ? "a space is missing after the dash" : `an item starts with "- ", not "${mark.trim()}"`;
  return [{ line, column: indent.length + 1, message, mended: `${indent}- ${rest}` }];
}

function wideDashMends(text: string, line: number): Mend[] {
  const [, indent, rest] = /^( *)- {2,}(.+)/.exec(text) ?? [];
  const message = "leave one space after the dash, so that this key lines up with those below it";
  return rest ? [{ line, column: indent.length + 1, message, mended: `${indent}- ${rest}` }] : [];
}

function colonMends(text: string, line: number): Mend[] {
  const [, start, key, gap, rest] = COLONLESS.exec(text) ?? [];
  // In `my key: 1`, the key has two words.
  if (!key || /^[\w ]+:( |$)/.test(gap === " " ? rest : "")) return [];
  const missing = `a colon ${rest ? "and a space are" : "is"} missing after "${key}"`;
  const message = `${missing}. Write: ${key}: ${rest.slice(0, 60)}`.trimEnd();
  return [{ line, column: start.length + key.length + 1, message, mended: `${start}${key}: ${rest}` }];
}

/** For a value that opens with a quotation mark, or a list of such, and has an odd number of them. */
function quoteMends(text: string, line: number): Mend[] {
  const unescaped = text.replace(/\\.|''/g, "__");
  return ['"', "'"].flatMap((mark) => {
    const marks = [...unescaped.matchAll(new RegExp(mark, "g"))].map(({ index }) => index);
    const opens = (index: number): boolean => /(^\s*|: +|- +|[[{,] *)$/.test(text.slice(0, index));
    if (marks.length % 2 === 0) return [];
    // The open one is the last, or the one whose partner starts the next item.
    const at = marks.find((index, order) => order % 2 === 0 && opens(index) && opens(marks[order + 1] ?? index));
    if (at === undefined) return [];
    const next = marks[marks.indexOf(at) + 1];
    const ends = next ? [text.lastIndexOf(",", next)] : [text.search(/[\]}, ]*$/), text.length];
    // In JSON the open quotation mark may be a key's, which would end at the colon.
    if (text.includes(":", at)) ends.push(text.indexOf(":", at));
    const message = unclosed(mark);
    return ends.map((end) => ({ line, column: at + 1, message, mended: text.slice(0, end) + mark + text.slice(end) }));
  });
}

function unopened(text: string, line: number, at: number): Mend {
  const opener = text[at] === "]" ? "[" : "{";
  const message = `this "${text[at]}" closes nothing. Put a "${opener}" before its first item, or remove it`;
  return { line, column: at + 1, message, mended: withoutValue(text) };
}

/** Where a value opens a bracket and does not close it on that line. */
function bracketMends(text: string, line: number): Mend[] {
  const bare = text
    .replace(/"(?:\\.|[^"\\])*"|(?<!\w)'[^']*'/g, (quoted) => "_".repeat(quoted.length))
    .replace(/ +#.*/, "");
  const open: number[] = [];
  let stray: number | undefined;
  let end = bare.replace(/[, ]*$/, "").length;
  for (const { 0: mark, index } of bare.matchAll(/[[\]{}]/g)) {
    if (mark in CLOSERS) open.push(index);
    else if (open.length === 0) stray ??= index;
    else if (CLOSERS[bare[open.at(-1) as number]] === mark) open.pop();
    else {
      end = index;
      break;
    }
  }
  const at = open.at(-1);
  if (at === undefined) return stray === undefined ? [] : [unopened(text, line, stray)];
  if (at === end - 1) return [];
  const closer = CLOSERS[text[at]];
  const slip = { line, column: at + 1, message: unclosed(text[at]) };
  // The closer is missing, or the wrong one was typed.
  return [end, end + 1].map((resume) => ({ ...slip, mended: text.slice(0, end) + closer + text.slice(resume) }));
}

function missingComma(text: string, line: number, at: number): Mend {
  return { line, column: at + 1, message: "a comma is missing here", mended: `${text.slice(0, at)},${text.slice(at)}` };
}

function commaMends(text: string, line: number): Mend[] {
  const gaps = [...text.matchAll(/["'\]}](?= +["'[{\w])|[\w"](?= +"?\w+"?: )/g)].map(({ index }) => index + 1);
  const inBrackets = gaps.filter((at) => /[[{]/.test(text.slice(0, at))).slice(0, 8);
  const end = /^\s*["[\]{}].*[^,[{]$/.test(text.trimEnd()) ? [text.trimEnd().length] : [];
  return [...inBrackets, ...end].map((at) => missingComma(text, line, at));
}

/** Moves a line under one of the keys or dashes above it, or failing that to where the lines below it start. */
function indentMends(lines: readonly string[], line: number): Mend[] {
  const text = lines[line - 1];
  const isItem = /^ *- /.test(text);
  const body = text.trimStart();
  if (!isItem && !/^[^\s[{][^:]*:( |$)/.test(body)) return [];
  const guides = new Map<number, number>();
  const note = (other: number): void => {
    const [start, indent, dash] = /^( *)(- +)?/.exec(lines[other - 1]) as RegExpExecArray;
    const column = isItem ? (dash ? indent.length : undefined) : start.length;
    if (hasContent(lines[other - 1]) && column !== undefined && !guides.has(column)) guides.set(column, other);
  };
  // Only a line that is less indented than all after it can be this one's neighbour.
  let least = Infinity;
  for (let other = line - 1; other > 0 && least > 0; other--) {
    if (!hasContent(lines[other - 1]) || indentOf(lines[other - 1]) >= least) continue;
    least = indentOf(lines[other - 1]);
    note(other);
  }
  for (let other = line + 1; other <= Math.min(line + GUIDES_BELOW, lines.length); other++) note(other);
  const indent = indentOf(text);
  // The same key in another rule or unit shows best where this one belongs.
  const key = body.slice(0, body.indexOf(":") + 1);
  const usual = new Set(lines.filter((other) => key && other.trimStart().startsWith(key)).map(indentOf));
  const cost = (column: number): number => Math.abs(column - indent) - (usual.has(column) ? 1.5 : 0);
  return [...guides.keys()]
    .filter((column) => column !== indent)
    .sort((a, b) => cost(a) - cost(b))
    .slice(0, 4)
    .map((column) => {
      const guide = guides.get(column) as number;
      const change = `${countOf(Math.abs(column - indent))} too ${column > indent ? "few" : "many"}`;
      const message = `this line has ${change}. Line it up with ${guide === line - 1 ? "the line above" : `line ${guide}`}`;
      return { line, column: indent + 1, message, mended: " ".repeat(column) + body };
    });
}

/** Either of two lines that disagree could move. Those that then keep the file's usual step of indentation come first. */
function byRegularity(lines: readonly string[], mends: readonly Mend[]): Mend[] {
  const indents = lines.filter(hasContent).map(indentOf);
  const countSteps = (size: number): number => indents.filter((indent, at) => indent - indents[at - 1] === size).length;
  const step = countSteps(4) > countSteps(2) + 1 ? 4 : 2;
  const isRegular = (line: number, text: string): boolean => {
    const above = lines.slice(0, line - 1).filter(hasContent);
    const indent = indentOf(text);
    const previous = above.at(-1) ?? "";
    if (/:\s*$/.test(previous) && indent <= indentOf(previous)) return false;
    const parent = above.reverse().find((other) => indentOf(other) < indent);
    if (parent === undefined) return indent === 0;
    return indent - indentOf(parent) === (/^ *- /.test(parent) ? 2 : step);
  };
  const gainOf = ({ line, mended }: Mend): number =>
    Number(isRegular(line, mended)) - Number(isRegular(line, lines[line - 1])) + (indentOf(lines[line - 1]) % 2);
  const gains = new Map(mends.map((mend) => [mend, gainOf(mend)]));
  return [...mends].sort((a, b) => Number(gains.get(b)) - Number(gains.get(a)));
}

function strayDashMends(text: string, line: number): Mend[] {
  const [, indent, rest] = /^( *)- +(\w+:.*)/.exec(text) ?? [];
  const message = "this key is not an item of a list. Remove the dash, and line it up with the other keys";
  return rest
    ? [indent, `${indent}  `].map((start) => ({ line, column: indent.length + 1, message, mended: start + rest }))
    : [];
}

function missingDashMends(text: string, line: number): Mend[] {
  const [, indent, rest] = /^( *) {2}(\S.*)/.exec(text) ?? [];
  const message = 'an item of the list starts here, so it needs "- " before it';
  return rest ? [{ line, column: indent.length + 3, message, mended: `${indent}- ${rest}` }] : [];
}

/** For the first bracket that ends a line, and is not closed where the lines indented under it end. */
function tallBracketMends(lines: readonly string[]): Mend[] {
  const open: number[] = [];
  let last = 0;
  for (const [index, text] of [...lines, "end"].entries()) {
    if (!hasContent(text)) continue;
    while (open.length > 0 && indentOf(text) <= indentOf(lines[open.at(-1) as number])) {
      const start = open.pop() as number;
      const opener = lines[start].trimEnd();
      const closer = CLOSERS[opener[opener.length - 1]];
      if (text.trimStart()[0] === closer && indentOf(text) === indentOf(opener)) break;
      const slip = {
        line: start + 1,
        column: opener.length,
        message: unclosed(opener.slice(-1)),
        mendedLine: last + 1,
      };
      return [closer, `${closer},`].map((end) => ({ ...slip, mended: lines[last] + end }));
    }
    if (/[[{]\s*$/.test(text)) open.push(index);
    last = index;
  }
  return [];
}

/** In JSON, a lost quotation mark or comma may upset the parser anywhere, so the first line that lacks one is tried. */
function jsonMends(lines: readonly string[]): Mend[] {
  if (!/^\s*\{/.test(lines.find(hasContent) ?? "")) return [];
  for (const [index, text] of lines.entries()) {
    const mends = text.length < LONGEST_MENDED ? quoteMends(text, index + 1) : [];
    if (/["\]}\w]$/.test(text.trimEnd()) && /^\s*["[{]/.test(lines[index + 1] ?? ""))
      mends.push(missingComma(text, index + 1, text.trimEnd().length));
    if (mends.length > 0) return mends;
  }
  return [];
}

/** The mends for any of the `suspects`, which are line numbers. The likeliest come first. */
export function* mendsFor(lines: readonly string[], suspects: readonly number[]): Generator<Mend> {
  yield* tallBracketMends(lines);
  yield* jsonMends(lines);
  for (const guess of [dashMends, wideDashMends, colonMends, quoteMends, bracketMends, commaMends])
    for (const line of suspects) yield* guess(lines[line - 1], line);
  yield* byRegularity(
    lines,
    suspects.flatMap((line) => indentMends(lines, line)),
  );
  for (const guess of [missingDashMends, strayDashMends])
    for (const line of suspects) yield* guess(lines[line - 1], line);
}
