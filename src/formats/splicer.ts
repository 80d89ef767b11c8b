/** Each kind of change to a file's text. A method returns the new text, and checks nothing. */
import { isCollection, isMap, isNode, isScalar, type Node, parseDocument, Scalar, visit } from "yaml";
import type { Path } from "../brain/fault.js";
import { MOST_VALUES } from "../brain/shape.js";
import { isContainer, type Key, valueAt } from "./data.js";
import { type Collection, type Entry, Layout, type Span, spanOf } from "./layout.js";

export class Splicer extends Layout {
  /** With what aliases share copied out, and accents spelt as a brain's reader spells them. */
  readonly data: unknown =
    this.document.errors.length > 0
      ? undefined
      : JSON.parse(JSON.stringify(this.document.toJS({ maxAliasCount: MOST_VALUES })).normalize());

  /** The data with each alias, and each merge, left as it is written. */
  withAliases(): unknown {
    const document = parseDocument(this.text, { merge: false, logLevel: "error" });
    visit(document, { Alias: (_, { source }) => new Scalar(`*${source}`) });
    return JSON.parse(JSON.stringify(document.toJS()).normalize());
  }

  splice({ start, end }: Span, text: string): string {
    return this.text.slice(0, start) + text + this.text.slice(end);
  }

  /** The map or list that is written at `path` itself, and not reached through an alias. */
  collectionAt(path: Path): Collection | undefined {
    let node: unknown = this.document.contents;
    for (const key of path) node = isCollection(node) ? this.entryOf(node, key)?.value : undefined;
    return isCollection(node) ? node : undefined;
  }

  positionOf(collection: Collection, key: Key): number {
    return this.entries(collection).findIndex(({ name }) => name === String(key));
  }

  entryOf(collection: Collection, key: Key): Entry | undefined {
    return this.entries(collection).find(({ name }) => name === String(key));
  }

  /** Writes what `wanted` has at `path`, in the deepest map or list on the way that the text has. */
  write(path: Path, wanted: unknown): string {
    const value = valueAt(wanted, path);
    if (path.length === 0) {
      const root = this.document.contents;
      const end = isNode(root) ? this.endOf(root) : 0;
      const text = this.block(value, "") ?? this.inline(value, false);
      if (end > 0) return this.splice({ start: spanOf(root as Node).start, end }, text);
      return this.text + (/[^\n]$/.test(this.text) ? this.newline : "") + text + this.newline;
    }
    const key = path.at(-1) as Key;
    const parent = this.collectionAt(path.slice(0, -1));
    if (!parent?.items.length) return this.write(path.slice(0, -1), wanted);
    const entry = this.entryOf(parent, key);
    if (!entry && this.outgrows(parent, value)) return this.unfold(path.slice(0, -1), wanted);
    return entry ? this.replace(parent, entry, value) : this.insert(parent, parent.items.length, key, value);
  }

  insert(parent: Collection, index: number, key: Key, value: unknown): string {
    const entries = this.entries(parent);
    const spans = entries.map((entry) => this.withComments(parent, entry));
    const model = entries[Math.max(index - 1, 0)];
    const label = isMap(parent) ? `${this.inline(String(key), true)}:` : parent.flow ? "" : "-";
    const written = label + this.following(parent, model, value, model.value);
    const text = label ? written : written.trimStart();
    const isOnLines = !parent.flow || this.startsLine(model.start);
    const gap = spans.length > 1 ? this.text.slice((spans.at(-2) as Span).end, (spans.at(-1) as Span).start) : "";
    const isSpaced = !isMap(parent) && /^\r?\n\s*\n/.test(gap);
    const space = isOnLines ? this.newline.repeat(isSpaced ? 2 : 1) + this.indentAt(model.start) : " ";
    const comma = parent.flow ? "," : "";
    if (index === 0) return this.splice({ start: spans[0].start, end: spans[0].start }, text + comma + space);
    const { end } = spans[index - 1];
    // In brackets, a comment beside the entry before stays beside it.
    const [beside = "", itsComma, comment = ""] =
      (parent.flow && isOnLines && /^[ \t]*(,?)([ \t]+#[^\r\n]*)/.exec(this.text.slice(end))) || [];
    return this.splice({ start: end, end: end + beside.length }, comma + comment + space + text + (itsComma ?? ""));
  }

  remove(parent: Collection, index: number): string {
    const spans = this.entries(parent).map((entry) => this.withComments(parent, entry));
    const { start, end } = spans[index];
    const isBlank = (span: Span): boolean => /^[\s,]*$/.test(this.text.slice(span.start, span.end));
    const [before, after] = [spans[index - 1], spans[index + 1]];
    if (before && isBlank({ start: before.end, end: start })) {
      const isCommented = parent.flow && /^[ \t,]*#/.test(this.text.slice(end));
      if (!isCommented) return this.splice({ start: before.end, end }, "");
    }
    if (after && isBlank({ start: end, end: after.start })) return this.splice({ start, end: after.start }, "");
    const [tail] = /^[ \t]*,?([ \t]*(#[^\r\n]*)?\r?\n)?/.exec(this.text.slice(end)) as RegExpExecArray;
    const isWholeLines = this.startsLine(start) && (tail.endsWith("\n") || !parent.flow);
    const cut = isWholeLines
      ? { start: this.lineStart(start), end: end + tail.length }
      : { start, end: end + (tail.match(/^[ \t]*,/)?.[0].length ?? 0) };
    return this.splice(cut, "");
  }

  /** The entries change places, and what lies between them stays. */
  reorder(parent: Collection, order: readonly number[]): string {
    const spans = this.entries(parent).map((entry) => this.withComments(parent, entry));
    const parts = order.map(
      (from, to) =>
        this.text.slice(spans[from].start, spans[from].end) + this.text.slice(spans[to].end, spans[to + 1]?.start),
    );
    return this.text.slice(0, spans[0].start) + parts.join("");
  }

  /** Writes a copy in place of each alias of what lies on the way to `path`, or inside it. */
  copyAliases(path: Path): string {
    const { document } = this;
    const way: unknown[] = [document.contents];
    for (const key of path) {
      const node = way.at(-1);
      way.push(isCollection(node) ? this.entryOf(node, key)?.value : undefined);
    }
    const last = way.at(-1);
    if (isNode(last)) visit(last, { Node: (_, node) => void way.push(node) });
    let [text, end] = ["", 0];
    visit(document, {
      Alias: (_, alias) => {
        const shared = alias.resolve(document);
        if (!shared || !way.includes(shared)) return;
        text += this.text.slice(end, spanOf(alias).start) + this.inline(shared.toJS(document), true);
        end = spanOf(alias).end;
      },
    });
    return text + this.text.slice(end);
  }

  /** A list of maps, such as an overlay's rules, cannot be read on the one line of a small map in braces. */
  private outgrows(parent: Collection, value: unknown): boolean {
    const { start, end } = spanOf(parent);
    const isPlainLine = parent.flow && !/[\n#&*!]/.test(this.text.slice(start, end));
    const isBlockValue = /^ *[^\s{[#][^{[#]*: +$/.test(this.text.slice(this.lineStart(start), start));
    return !!isPlainLine && isBlockValue && !this.isJson && Array.isArray(value) && value.some(isContainer);
  }

  /** Writes the map at `path` again, a key to a line. */
  private unfold(path: Path, wanted: unknown): string {
    const parent = this.collectionAt(path.slice(0, -1)) as Collection;
    const entry = this.entryOf(parent, path.at(-1) as Key) as Entry;
    return this.replace(parent, entry, valueAt(wanted, path), true);
  }

  private replace(parent: Collection, entry: Entry, value: unknown, isUnfolded = false): string {
    const old = entry.value;
    const isOneLine =
      old && this.endOf(old) > 0 && (isCollection(old) ? old.flow : !(isScalar(old) && old.type?.startsWith("BLOCK")));
    const text = this.following(parent, entry, value, isUnfolded ? undefined : old);
    if (isOneLine && !/^\r?\n/.test(text))
      return this.splice({ start: spanOf(old).start, end: entry.end }, text.slice(1));
    const hasSign = entry.opening > entry.start && !(entry.key && entry.opening === spanOf(entry.key).end);
    const [comment = ""] = (isOneLine && !parent.flow && /^[ \t]+#[^\r\n]*/.exec(this.text.slice(entry.end))) || [];
    return this.splice(
      { start: entry.opening, end: entry.end + comment.length },
      (hasSign || !entry.key ? "" : ":") + comment + text,
    );
  }

  /** What follows a colon or a dash, in the manner of the value `like`. */
  private following(parent: Collection, entry: Entry, value: unknown, like: Node | undefined): string {
    const indent = this.indentAt(entry.start);
    const wasInline =
      isCollection(like) && like.items.length > 0
        ? like.flow && !this.text.slice(spanOf(like).start, spanOf(like).end).includes("\n")
        : undefined;
    const isInline = wasInline ?? ((isMap(parent) || this.isJson) && this.isSmall(value));
    const inline = ` ${this.inline(value, parent.flow === true, like)}`;
    if (isInline || (parent.flow && !(this.isJson && this.startsLine(entry.start)))) return inline;
    const inner = this.isJson ? indent : indent + (isMap(parent) ? this.step : "  ");
    const block = this.block(value, inner);
    return block === undefined ? inline : (isMap(parent) && !this.isJson ? this.newline + inner : " ") + block;
  }
}
