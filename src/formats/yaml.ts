/** YAML and JSON text to data that remembers its positions. What YAML would silently misread is a fault. */
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
  type YAMLError,
} from "yaml";
import type { Fault, Path, Position, Source, Spot } from "../brain/fault.js";
import { MOST_DEPTH, MOST_FAULTS } from "../brain/shape.js";

export const LONGEST_TEXT = 8_000_000;

export interface ParseOptions {
  /** The name that faults give. */
  readonly file?: string;
  /** Finds what `extends` names. It may throw an `Error` that says why it cannot. */
  readonly resolve?: (name: string) => Source | undefined;
}

const HINTS: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "a tab cannot indent YAML. Use spaces",
  MULTIPLE_DOCS: 'a file holds one document. Remove this "---"',
};
const QUOTING_HINT = `. If this is an expression or a line to speak, put all of it in 'single quotes'`;
const MISREAD_TEXT: readonly string[] = [
  "BLOCK_AS_IMPLICIT_KEY",
  "UNEXPECTED_TOKEN",
  "BAD_SCALAR_START",
  "MULTILINE_IMPLICIT_KEY",
];

class YamlText {
  readonly faults: Fault[] = [];
  readonly document: Document;
  private readonly lines = new LineCounter();

  constructor(
    private readonly text: string,
    private readonly file: string | undefined,
  ) {
    // The library compares every key with every other, so duplicates are found while looking for traps.
    this.document = parseDocument(text, {
      lineCounter: this.lines,
      prettyErrors: false,
      uniqueKeys: false,
      merge: true,
      logLevel: "error",
    });
    this.findTraps();
    const trapped = new Set(this.faults.map(({ line }) => line));
    for (const { code, message, pos } of this.document.errors.slice(0, MOST_FAULTS)) {
      const fault = this.fault(pos[0], HINTS[code] ?? message + (MISREAD_TEXT.includes(code) ? QUOTING_HINT : ""));
      // One slip upsets the rest of its line.
      if (!trapped.has(fault.line)) this.faults.push(fault);
      trapped.add(fault.line);
    }
  }

  locate(path: Path, spot?: Spot): Position {
    let node: unknown = this.document.contents;
    let key: unknown;
    let isFound = true;
    for (const step of path) {
      if (isAlias(node)) node = node.resolve(this.document);
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(step)) : undefined;
      const next = pair ? pair.value : isSeq(node) ? node.items[step as number] : undefined;
      isFound = next !== undefined;
      if (!isFound) break;
      key = pair?.key;
      node = next ?? key;
    }
    const isEmpty = isScalar(node) && node.source === "" && node.type === "PLAIN";
    const found = (isFound && (spot === "key" || isEmpty) && key) || node;
    const start = (isNode(found) && found.range?.[0]) || 0;
    return this.position(
      isFound && typeof spot === "number" && isScalar(found) ? this.within(found, start, spot) : start,
    );
  }

  fault(offset: number, message: string): Fault {
    return { file: this.file, ...this.position(offset), message };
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

  private findTraps(): void {
    visit(this.document, {
      Node: (_, node) => {
        if (this.faults.length >= MOST_FAULTS) return visit.BREAK;
        this.findProperty(node);
        if (isMap(node)) this.findDuplicates(node.items.map(({ key }) => key));
        if (isMap(node) && node.flow)
          this.findSplit(
            node.items.flatMap(({ key, value }) => [key, value]),
            true,
          );
        if (isSeq(node) && node.flow) this.findSplit(node.items, false);
        return undefined;
      },
    });
  }

  /** `! a` is a tag, and `&& b` an anchor, and both would vanish from the expression. */
  private findProperty(node: Node): void {
    const isTrap = (node.tag !== undefined && !node.tag.startsWith("tag:")) || node.anchor?.startsWith("&");
    if (!isTrap || !node.range) return;
    const mark = node.tag === undefined ? "&&" : node.tag;
    const start = Math.max(this.text.lastIndexOf(mark, Math.max(node.range[0] - 1, 0)), 0);
    const [written] = this.text.slice(start, Math.max(node.range[1], start + mark.length)).split(/\r?\n/);
    const mend = mark === "&&" ? "join it to the line before" : `write: not ${written.slice(1).trim()}`;
    this.faults.push(
      this.fault(
        start,
        `YAML drops a leading "${mark.slice(0, mark === "&&" ? 2 : 1)}". Put the expression in quotes, '${written.trim()}', or ${mend}`,
      ),
    );
  }

  private findDuplicates(keys: readonly unknown[]): void {
    const seen = new Set<string>();
    for (const key of keys) {
      const start = (isNode(key) && key.range?.[0]) || 0;
      if (!isScalar(key)) this.faults.push(this.fault(start, `a key must be a plain name${QUOTING_HINT}`));
      else if (seen.has(String(key.value)))
        this.faults.push(this.fault(start, `the key "${key.value}" is written twice`));
      else seen.add(String(key.value));
    }
  }

  /** Inside [ ] and { } a comma ends the item, even between round brackets or in a number. */
  private findSplit(items: readonly unknown[], isMapped: boolean): void {
    const { text } = this;
    let start = 0;
    let open = 0;
    for (const item of items) {
      if (!isScalar(item) || item.type !== "PLAIN" || !item.range) continue;
      const [from, to] = item.range;
      const decimal = isMapped && /^-?\d+$/.test(item.source ?? "") && /^,(\d+)\s*[,}]/.exec(text.slice(to, to + 40));
      if (decimal) this.faults.push(this.fault(from, `write decimals with a point: ${item.source}.${decimal[1]}`));
      const wasOpen = open > 0;
      if (!wasOpen) start = from;
      const source = item.source ?? "";
      open = Math.max(open + source.split("(").length - source.split(")").length, 0);
      if (wasOpen && open === 0) {
        this.faults.push(
          this.fault(start, `YAML splits this at the comma. Put it in quotes: '${text.slice(start, to)}'`),
        );
      }
    }
  }
}

/** Finds nesting that would overflow the parser's stack, without parsing. */
function tooDeep(text: string): number {
  const run = new RegExp(`(?:[[{]\\s*(?:"?\\w+"?:\\s*)?){${MOST_DEPTH + 1}}|(?:- ){${MOST_DEPTH + 1}}`);
  return text.search(run);
}

/** Never throws: the source carries what is wrong, and loading it reports that along with every other fault. */
export function parseYaml(written: string, { file, resolve }: ParseOptions = {}): Source {
  const refuse = (message: string): Source => ({
    file,
    data: undefined,
    faults: [{ file, line: 1, column: 1, message }],
    locate: () => undefined,
  });
  if (written.length > LONGEST_TEXT) return refuse(`a file may have up to ${LONGEST_TEXT} characters`);
  if (tooDeep(written) >= 0) return refuse(`nested more than ${MOST_DEPTH} levels deep`);
  try {
    // One spelling for each accented letter and for line ends, however the file was typed.
    const yaml = new YamlText(
      written
        .replace(/^\ufeff/, "")
        .replace(/\r\n?/g, "\n")
        .normalize(),
      file,
    );
    const { document, faults } = yaml;
    const data = document.errors.length > 0 ? undefined : document.toJS({ maxAliasCount: 10_000 });
    return { file, data, faults, resolve, locate: (path, spot) => yaml.locate(path, spot) };
  } catch (error) {
    return refuse(
      error instanceof RangeError ? `nested more than ${MOST_DEPTH} levels deep` : (error as Error).message,
    );
  }
}
