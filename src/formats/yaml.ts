/** YAML and JSON text to data that remembers its positions. What YAML would silently misread is a fault. */
import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  Parser,
  type Scalar,
} from "yaml";
import type { Fault, Path, Position, Source, Spot } from "../brain/fault.js";
import { MOST_DEPTH, MOST_FAULTS, MOST_VALUES, TOO_DEEP, TOO_MANY_VALUES } from "../brain/shape.js";
import { parseSoundJson } from "./json.js";
import { findSlips } from "./yaml-slips.js";
import { PASTED, QUOTING_HINT, startOf, Traps } from "./yaml-traps.js";

export const LONGEST_TEXT = 8_000_000;

export interface ParseOptions {
  /** The name that faults give. */
  readonly file?: string;
  /** Finds what `extends` names. It may throw an `Error` that says why it cannot. */
  readonly resolve?: (name: string) => Source | undefined;
}

/** The text is past a limit at this offset, and is read no further. */
class Excess extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

class YamlText {
  readonly faults: Fault[] = [];
  /** Missing if the text cannot be read as a whole. */
  readonly data: unknown;
  private document: Document | undefined;
  private readonly lines = new LineCounter();
  private readonly traps: Traps;
  /** Each anchor's node, and the number of values in it. */
  private readonly anchors = new Map<string, { readonly node: Node; readonly size: number }>();
  private values = 0;

  constructor(
    private readonly text: string,
    private readonly file: string | undefined,
  ) {
    this.traps = new Traps(text, (offset, message) => this.report(offset, message));
    try {
      this.data = this.read();
    } catch (error) {
      this.report(
        error instanceof Excess ? error.offset : 0,
        error instanceof RangeError ? TOO_DEEP : (error as Error).message,
      );
    }
  }

  locate(path: Path, spot?: Spot): Position {
    let node: unknown = this.document?.contents;
    let key: unknown;
    let isFound = true;
    for (const step of path) {
      const pair = isMap(node) ? node.items.filter((item) => String(item.key) === String(step)).pop() : undefined;
      const next = pair ? pair.value : isSeq(node) ? node.items[step as number] : undefined;
      isFound = next !== undefined;
      if (!isFound) break;
      key = pair?.key;
      node = next ?? key;
    }
    const isEmpty = isScalar(node) && node.source === "" && node.type === "PLAIN";
    const found = (isFound && (spot === "key" || isEmpty) && key) || node;
    const start = startOf(found);
    return this.position(
      isFound && typeof spot === "number" && isScalar(found) ? this.within(found, start, spot) : start,
    );
  }

  private read(): unknown {
    // The library compares every key with every other, so duplicates are found while looking for traps.
    const composer = new Composer({ uniqueKeys: false, merge: true, logLevel: "error" });
    const [document, ...others] = composer.compose(this.tokens(), true, this.text.length);
    this.document = document;
    if (document.errors.length > 0) {
      // Inside braces, as in JSON, tabs may indent.
      const isBraced = /^\s*\{/.test(this.text);
      for (const [pattern, message] of PASTED.filter(([, message]) => !(isBraced && message.includes("tab"))))
        for (const { index } of this.text.matchAll(pattern)) this.report(index, message);
      if (this.faults.length > 0) return undefined;
    }
    this.expand(document.contents, false);
    const second = others.find(({ contents }) => !isScalar(contents) || contents.source !== "");
    if (second) this.report(second.range[0], 'a file holds one document. Remove this "---"');
    if (document.errors.length === 0) return document.toJS();
    // After a syntax error the parser misreads the text, so a trap is reported only if it explains that error.
    const traps = this.faults.splice(0);
    for (const { line, column, message, isVague } of findSlips(document, this.text)) {
      const trap = isVague ? traps.find((other) => other.line === line) : undefined;
      this.faults.push(trap ?? { file: this.file, line, column, message });
    }
    return undefined;
  }

  /** Parses piece by piece, so as to stop as soon as the nesting is too deep. */
  private *tokens(): Generator<CST.Token> {
    const parser = new Parser(this.lines.addNewLine);
    this.lines.addNewLine(0);
    for (const lexeme of new Lexer().lex(this.text)) {
      yield* parser.next(lexeme);
      // Beside the collections, the stack holds the document and a scalar.
      if (parser.stack.length > MOST_DEPTH + 2) throw new Excess(TOO_DEEP, parser.offset);
    }
    yield* parser.end();
  }

  /** Looks for traps, and puts each alias's node in its place, counting the values that this makes. */
  private expand(node: unknown, isSpoken: boolean): unknown {
    if (isPair(node)) {
      if (isNode(node.key) && !isAlias(node.key)) this.traps.check(node.key, false);
      this.traps.checkPair(node);
      node.value = this.expand(node.value, isSpoken || (isScalar(node.key) && node.key.value === "say"));
    }
    if (!isNode(node)) return node;
    const before = this.values;
    const anchored = isAlias(node) ? this.anchors.get(node.source) : undefined;
    this.values += anchored?.size ?? 1;
    if (this.values > MOST_VALUES) throw new Excess(TOO_MANY_VALUES, startOf(node));
    if (isAlias(node)) {
      if (!anchored)
        this.report(
          startOf(node),
          `YAML reads "*" as an alias, and nothing above is marked "&${node.source}"${QUOTING_HINT}`,
        );
      return anchored?.node ?? null;
    }
    this.traps.check(node, isSpoken);
    if (isMap(node) || isSeq(node)) node.items = node.items.map((item) => this.expand(item, isSpoken)) as never;
    if (node.anchor) this.anchors.set(node.anchor, { node, size: this.values - before });
    return node;
  }

  private report(offset: number, message: string): void {
    if (this.faults.length < MOST_FAULTS) this.faults.push({ file: this.file, ...this.position(offset), message });
  }

  private position(offset: number): Position {
    const { line, col } = this.lines.linePos(offset);
    return { line: Math.max(line, 1), column: Math.max(col, 1) };
  }

  /** Where a character of a scalar's value stands in the text, past its quotes, escapes and folded lines. */
  private within(scalar: Scalar, start: number, spot: number): number {
    const { text } = this;
    const value = String(scalar.source ?? "");
    const end = scalar.range?.[1] ?? start;
    let offset = scalar.type?.startsWith("BLOCK") ? text.indexOf("\n", start) : start + Number(scalar.type !== "PLAIN");
    for (let index = 0; index <= spot && index < value.length; index++) {
      if (/\s/.test(value[index])) continue;
      const found = text.indexOf(value[index], offset);
      if (found < 0 || found >= end) return start;
      if (index === spot) return found;
      offset = found + 1;
    }
    return offset;
  }
}

/** What can be told without parsing, which for a text near the limit takes many seconds. */
function findExcess(text: string): string | undefined {
  if (text.length > LONGEST_TEXT) return `a file may have up to ${LONGEST_TEXT} characters`;
  const isExceeded = (mark: RegExp): boolean => {
    let count = 0;
    while (count <= MOST_VALUES && mark.test(text)) count++;
    return count > MOST_VALUES;
  };
  // Each item of a list, and each key, brings a value.
  return text.length > MOST_VALUES && [/[,[{]|- /g, /:\s/g].some(isExceeded) ? TOO_MANY_VALUES : undefined;
}

/** Never throws: the source carries what is wrong, and loading it reports that along with every other fault. */
export function parseYaml(written: string, { file, resolve }: ParseOptions = {}): Source {
  const message = findExcess(written);
  if (message)
    return { file, data: undefined, faults: [{ file, line: 1, column: 1, message }], locate: () => undefined };
  // One spelling for each accented letter and for line ends, however the file was typed.
  const text = written
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .normalize();
  let yaml: YamlText | undefined;
  const parsed = (): YamlText => {
    yaml ??= new YamlText(text, file);
    return yaml;
  };
  // Recordings are long and sound, so JSON is read as YAML only when a position is asked for.
  const json = parseSoundJson(text);
  const { data, faults } = json ? { data: json, faults: [] } : parsed();
  return { file, data, faults, resolve, locate: (path, spot) => parsed().locate(path, spot) };
}
