/** Where the entries of a YAML or JSON file lie in its text, and how a new value is written to match them. */
import {
  type CST,
  Document,
  isCollection,
  isNode,
  isPair,
  isScalar,
  type Node,
  parseDocument,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";

export type Collection = YAMLMap | YAMLSeq;

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A list's item from its dash, or a key with its value. */
export interface Entry extends Span {
  readonly name: string;
  readonly key: Node | undefined;
  readonly value: Node | undefined;
  /** Just past the dash or the colon. */
  readonly opening: number;
}

const LONGEST_INLINE = 80;

export function spanOf(node: Node): Span {
  const [start, end] = node.range ?? [0, 0];
  return { start, end };
}

export class Layout {
  readonly document: Document;
  readonly newline: string;
  readonly isJson: boolean;
  /** One level of indentation. */
  readonly step: string;

  constructor(readonly text: string) {
    this.document = parseDocument(text, { keepSourceTokens: true, merge: true, logLevel: "error" });
    this.newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.isJson = /^\s*[[{]\s*["[\]{}]/.test(text);
    this.step = /^([ \t]+)[^\s#]/m.exec(text)?.[1] ?? "  ";
  }

  entries(collection: Collection): Entry[] {
    const tokens = ((collection.srcToken as CST.BlockMap | undefined)?.items ?? []) as CST.CollectionItem[];
    const dashes = tokens.flatMap(({ start }) => start.filter(({ type }) => type === "seq-item-ind"));
    const written = tokens.filter(({ key, sep, value }) => key || sep || value);
    return collection.items.map((item, index) => {
      const [key, value] = (isPair(item) ? [item.key, item.value] : [undefined, item]).map((node) =>
        isNode(node) ? node : undefined,
      );
      const token = isPair(item) ? item.srcToken : written[index];
      const property = token?.start.find(
        ({ type }) => type === "anchor" || type === "tag" || type === "explicit-key-ind",
      );
      const start = dashes[index]?.offset ?? property?.offset ?? spanOf((key ?? value) as Node).start;
      const sign = dashes[index] ?? token?.sep?.find(({ type }) => type === "map-value-ind");
      const opening = sign ? sign.offset + 1 : key ? spanOf(key).end : start;
      const name = isScalar(key) ? String(key.value).normalize() : String(index);
      return { name, key, value, start, opening, end: Math.max(opening, value ? this.endOf(value) : 0) };
    });
  }

  /** Past a value's last character, before any comment. An empty value has none. */
  endOf(node: Node): number {
    if (isCollection(node) && !node.flow) return this.entries(node).at(-1)?.end ?? 0;
    const { start, end } = spanOf(node);
    return start === end ? 0 : start + this.text.slice(start, end).trimEnd().length;
  }

  /** An entry on lines of its own takes along the comments right above it, beside it and indented under it. */
  withComments(collection: Collection, entry: Entry): Span {
    if (collection.flow) return entry;
    const indent = this.indentAt(entry.start);
    const isHeading = collection === this.document.contents && entry.start === spanOf(collection).start;
    let { start } = entry;
    while (!isHeading && this.startsLine(start) && this.lineStart(start) > 0) {
      const above = this.lineStart(this.lineStart(start) - 1);
      if (!this.text.startsWith(`${indent}#`, above)) break;
      start = above + indent.length;
    }
    const below = new RegExp(`[^\\r\\n]*(\\r?\\n${indent} +#[^\\r\\n]*)*`, "y");
    below.lastIndex = entry.end;
    below.test(this.text);
    return { start, end: below.lastIndex };
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  startsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === "";
  }

  /** The blanks that reach this offset's column. */
  indentAt(offset: number): string {
    return this.text.slice(this.lineStart(offset), offset).replace(/\S/g, " ");
  }

  /** A value on one line. In brackets, more kinds of text need quotes. */
  inline(value: unknown, isBracketed: boolean, like?: Node): string {
    if (this.isJson)
      return JSON.stringify(value, null, 1)
        .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
        .replace(/\n */g, " ");
    const document = this.styled([value], true);
    const [node] = (document.contents as YAMLSeq).items;
    if (isScalar(node) && typeof value === "string" && isScalar(like) && like.type?.startsWith("QUOTE"))
      node.type ??= like.type;
    (document.contents as YAMLSeq).flow = isBracketed;
    const text = this.print(document);
    return isBracketed ? text.slice(2, -2) : text.replace(/^- +/, "");
  }

  /** A map or list on lines of its own, or nothing where it reads better on one line. */
  block(value: unknown, indent: string): string | undefined {
    if (typeof value !== "object" || value === null || Object.keys(value).length === 0) return undefined;
    const text = this.isJson ? JSON.stringify(value, null, this.step) : this.print(this.styled(value, false));
    return text.replaceAll("\n", this.newline + indent);
  }

  /** Whether a value is short, and holds no map or list. */
  isSmall(value: unknown): boolean {
    const isFlat = Object.values(value ?? 0).every((inner) => typeof inner !== "object" || inner === null);
    return isFlat && JSON.stringify(value).length <= LONGEST_INLINE;
  }

  private styled(value: unknown, isInline: boolean): Document {
    const document = new Document(value, { aliasDuplicateObjects: false });
    visit(document, {
      Collection: (key, node) => {
        node.flow = key !== null && (isInline || (key === "value" && this.isSmall(node.toJSON())));
      },
      Scalar: (_, node) => {
        if (typeof node.value === "string" && /[\n\r\t]/.test(node.value)) node.type = "QUOTE_DOUBLE";
      },
    });
    return document;
  }

  private print(document: Document): string {
    const indent = Math.min(Math.max(this.step.length, 2), 8);
    return document.toString({ lineWidth: 0, indent, doubleQuotedAsJSON: true }).slice(0, -1);
  }
}
