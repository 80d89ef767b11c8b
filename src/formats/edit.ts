/**
 * Changes a YAML or JSON file by splicing its text, so every character outside the change stays as it was. Each
 * result is read back and compared with the same change made to the data: an edit is exact, or it throws.
 */
import { isCollection, isMap, isNode, isScalar, type Node } from "yaml";
import { formatPath, type Path } from "../brain/fault.js";
import { type Collection, type Entry, Layout, type Span, spanOf } from "./layout.js";

type Key = Path[number];
type Container = Record<Key, unknown>;

const isContainer = (value: unknown): value is Container => typeof value === "object" && value !== null;

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (isContainer(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), data);
}

/** A copy of `data` with `value` at `path`, and with maps or lists made on the way there. */
function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(data, [key]), rest, value);
  if (!Array.isArray(data) && (isContainer(data) || typeof key === "string"))
    return { ...(isContainer(data) && data), [key]: inner };
  const items = Array.isArray(data) ? [...data] : [];
  items[checkedIndex(key, items.length + 1)] = inner;
  return items;
}

function checkedIndex(key: Key, count: number): number {
  if (Number.isInteger(key) && (key as number) >= 0 && (key as number) < count) return key as number;
  throw new RangeError(`there is no place ${key} in it`);
}

/** Text that is equal for equal data, whatever the order of the keys. */
function canonical(data: unknown): string {
  const sorted = (_: string, value: unknown): unknown =>
    isContainer(value) && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(data ?? null, sorted);
}

class Editor extends Layout {
  /** With what aliases share copied out, and accents spelt as a brain's reader spells them. */
  readonly data: unknown =
    this.document.errors.length > 0 ? undefined : JSON.parse(JSON.stringify(this.document.toJS()).normalize());

  splice({ start, end }: Span, text: string): string {
    return this.text.slice(0, start) + text + this.text.slice(end);
  }

  /** The map or list that is written at `path` itself, and not reached through an alias. */
  collectionAt(path: Path): Collection | undefined {
    let node: unknown = this.document.contents;
    for (const key of path) node = isCollection(node) ? this.entryOf(node, key)?.value : undefined;
    return isCollection(node) ? node : undefined;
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

  private replace(parent: Collection, entry: Entry, value: unknown): string {
    const old = entry.value;
    const isOneLine =
      old && this.endOf(old) > 0 && (isCollection(old) ? old.flow : !(isScalar(old) && old.type?.startsWith("BLOCK")));
    const text = this.following(parent, entry, value, old);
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

/**
 * `change` gives the new data for `path`. `spliced` makes that change in the map or list as it is written; where
 * there is none, or `spliced` gives nothing, the new data is written in its place.
 */
function edit(
  source: string,
  path: Path,
  change: (old: unknown) => unknown,
  spliced?: (editor: Editor, collection: Collection) => string | undefined,
): string {
  const mark = source.startsWith("\ufeff") ? "\ufeff" : "";
  try {
    const editor = new Editor(source.slice(mark.length).replace(/\r(?!\n)/g, "\n"));
    if (editor.data === undefined) throw new Error("the file has a syntax error");
    const wanted = withValue(editor.data, path, change(valueAt(editor.data, path)));
    const collection = editor.collectionAt(path);
    const text =
      (collection?.items.length && spliced?.(editor, collection)) ||
      (canonical(wanted) === canonical(editor.data) ? editor.text : editor.write(path, wanted));
    if (canonical(new Editor(text).data) === canonical(wanted).normalize())
      return mark + (/^[^\n]*\r[^\n]*$/.test(source) ? text.replaceAll("\n", "\r") : text);
    throw new Error("that would change other values too. Is it shared through an anchor (&) or a merge (<<)?");
  } catch (error) {
    throw new Error(`Cannot change ${formatPath(path) || "the file"}: ${(error as Error).message}`);
  }
}

function positionOf(editor: Editor, collection: Collection, key: Key): number {
  return editor.entries(collection).findIndex(({ name }) => name === String(key));
}

function spliced<Item>(items: readonly Item[], at: number, removed: number, ...added: Item[]): Item[] {
  return [...items.slice(0, at), ...added, ...items.slice(at + removed)];
}

function moved<Item>(items: readonly Item[], from: Key, to: number): Item[] {
  const rest = spliced(items, checkedIndex(from, items.length), 1);
  return spliced(rest, checkedIndex(to, items.length), 0, items[from as number]);
}

/** Sets a value, and makes the maps on the way to it. A map or list is changed entry by entry, to keep its comments. */
export function setValue(text: string, path: Path, value: unknown): string {
  if (value === undefined) return removeValue(text, path);
  JSON.stringify(value, (_, inner) => {
    if (typeof inner === "number" && !Number.isFinite(inner))
      throw new RangeError(`Cannot write ${inner} to ${formatPath(path)}.`);
    return inner;
  });
  const plain: unknown = JSON.parse(JSON.stringify(value));
  return edit(
    text,
    path,
    () => plain,
    (editor) => {
      const old = valueAt(editor.data, path) as Container;
      if (!isContainer(plain) || Array.isArray(plain) !== Array.isArray(old)) return undefined;
      const at = (key: string): Path => [...path, Array.isArray(old) ? Number(key) : key];
      const filled = Object.entries(plain).reduce(
        (written, [key, inner]) =>
          canonical(inner) === canonical(old[key]) && key in old ? written : setValue(written, at(key), inner),
        editor.text,
      );
      return Object.keys(old).reduceRight(
        (written, key) => (Object.hasOwn(plain, key) ? written : removeValue(written, at(key))),
        filled,
      );
    },
  );
}

/** Removes a key or a list's item, with the comments that belong to it. What is not there needs no removing. */
export function removeValue(text: string, path: Path): string {
  if (path.length === 0) throw new RangeError("Name a key or an item to remove.");
  const key = path.at(-1) as Key;
  if (valueAt(new Editor(text).data ?? withValue({}, path, 0), path) === undefined) return text;
  const without = (old: unknown): unknown =>
    Array.isArray(old)
      ? spliced(old, Number(key), 1)
      : Object.fromEntries(Object.entries(old as Container).filter(([name]) => name !== String(key)));
  return edit(text, path.slice(0, -1), without, (editor, collection) => {
    const index = positionOf(editor, collection, key);
    return index >= 0 && collection.items.length > 1 ? editor.remove(collection, index) : undefined;
  });
}

/** Puts an item into a list, at the place that ends `path`. A missing list is made. */
export function insertItem(text: string, path: Path, value: unknown): string {
  const index = path.at(-1) as number;
  const inserted = (old: unknown): unknown => {
    const items = old ?? [];
    if (!Array.isArray(items)) throw new TypeError("it is not a list");
    return spliced(items, checkedIndex(index, items.length + 1), 0, value);
  };
  return edit(text, path.slice(0, -1), inserted, (editor, collection) =>
    editor.insert(collection, index, index, value),
  );
}

/** Moves a list's item or a map's key, with its comments, so that it becomes number `to` there, counted from 0. */
export function moveItem(text: string, path: Path, to: number): string {
  const key = path.at(-1) as Key;
  const reordered = (old: unknown): unknown => {
    if (valueAt(old, [key]) === undefined) throw new RangeError(`it has no ${key}`);
    return Array.isArray(old) ? moved(old, key, to) : old;
  };
  return edit(text, path.slice(0, -1), reordered, (editor, collection) =>
    editor.reorder(collection, moved([...collection.items.keys()], positionOf(editor, collection, key), to)),
  );
}

/** Gives a key another name, where it stands. */
export function renameKey(text: string, path: Path, name: string): string {
  const key = String(path.at(-1));
  const renamed = (old: unknown): unknown => {
    if (Array.isArray(old) || valueAt(old, [key]) === undefined) throw new RangeError(`it has no key "${key}"`);
    if (name !== key && valueAt(old, [name]) !== undefined) throw new RangeError(`it has a key "${name}" already`);
    return Object.fromEntries(
      Object.entries(old as Container).map(([other, value]) => [other === key ? name : other, value]),
    );
  };
  return edit(text, path.slice(0, -1), renamed, (editor, collection) => {
    const node = editor.entryOf(collection, key)?.key;
    return node && editor.splice(spanOf(node), editor.inline(name, true, node));
  });
}
