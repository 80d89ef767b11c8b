/**
 * Changes a YAML or JSON file by splicing its text, so every character outside the change stays as it was. Each
 * result is read back and compared with the same change made to the data: an edit is exact, or it throws.
 */
import { formatPath, type Path } from "../brain/fault.js";
import { type Container, canonical, checkedIndex, isContainer, type Key, valueAt, withValue } from "./data.js";
import { type Collection, spanOf } from "./layout.js";
import { Splicer } from "./splicer.js";

function readBack(text: string): Splicer {
  try {
    return new Splicer(text);
  } catch {
    throw new Error("an alias (*) needs its anchor (&) above it, and would lose that");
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
  spliced?: (splicer: Splicer, collection: Collection) => string | undefined,
): string {
  const mark = source.startsWith("\ufeff") ? "\ufeff" : "";
  try {
    const splicer = new Splicer(source.slice(mark.length).replace(/\r(?!\n)/g, "\n"));
    if (splicer.data === undefined) throw new Error("the file has a syntax error");
    const wanted = withValue(splicer.data, path, change(valueAt(splicer.data, path)));
    const collection = splicer.collectionAt(path);
    const text =
      (collection?.items.length && spliced?.(splicer, collection)) ||
      (canonical(wanted) === canonical(splicer.data) ? splicer.text : splicer.write(path, wanted));
    const result = readBack(text);
    const isSame = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b).normalize();
    // What is changed at its anchor changes for its aliases too, though they are written as before.
    const elsewhere = (file: Splicer): unknown => withValue(file.withAliases(), path, null);
    const isExact =
      isSame(result.data, wanted) ||
      (isSame(valueAt(result.data, path), valueAt(wanted, path)) && isSame(elsewhere(result), elsewhere(splicer)));
    if (isExact) return mark + (/^[^\n]*\r[^\n]*$/.test(source) ? text.replaceAll("\n", "\r") : text);
    throw new Error("that would change other values too. Is it shared through an anchor (&) or a merge (<<)?");
  } catch (error) {
    throw new Error(`Cannot change ${formatPath(path) || "the file"}: ${(error as Error).message}`);
  }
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
    (splicer) => {
      const old = valueAt(splicer.data, path) as Container;
      if (!isContainer(plain) || Array.isArray(plain) !== Array.isArray(old)) return undefined;
      const at = (key: string): Path => [...path, Array.isArray(old) ? Number(key) : key];
      const filled = Object.entries(plain).reduce(
        (written, [key, inner]) =>
          canonical(inner) === canonical(old[key]) && key in old ? written : setValue(written, at(key), inner),
        splicer.text,
      );
      return Object.keys(old).reduceRight(
        (written, key) => (Object.hasOwn(plain, key) ? written : removeValue(written, at(key))),
        filled,
      );
    },
  );
}

/** The same data, written so that a change at `path` reaches no other place through an anchor. */
export function unshare(text: string, path: Path): string {
  return edit(
    text,
    [],
    (data) => data,
    (splicer) => splicer.copyAliases(path),
  );
}

/** Removes a key or a list's item, with the comments that belong to it. What is not there needs no removing. */
export function removeValue(text: string, path: Path): string {
  if (path.length === 0) throw new RangeError("Name a key or an item to remove.");
  const key = path.at(-1) as Key;
  if (valueAt(new Splicer(text).data ?? withValue({}, path, 0), path) === undefined) return text;
  const without = (old: unknown): unknown =>
    Array.isArray(old)
      ? spliced(old, Number(key), 1)
      : Object.fromEntries(Object.entries(old as Container).filter(([name]) => name !== String(key)));
  return edit(text, path.slice(0, -1), without, (splicer, collection) => {
    const index = splicer.positionOf(collection, key);
    return index >= 0 && collection.items.length > 1 ? splicer.remove(collection, index) : undefined;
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
  return edit(text, path.slice(0, -1), inserted, (splicer, collection) =>
    splicer.insert(collection, index, index, value),
  );
}

/** Moves a list's item or a map's key, with its comments, so that it becomes number `to` there, counted from 0. */
export function moveItem(text: string, path: Path, to: number): string {
  const key = path.at(-1) as Key;
  const reordered = (old: unknown): unknown => {
    if (valueAt(old, [key]) === undefined) throw new RangeError(`it has no ${key}`);
    return Array.isArray(old) ? moved(old, key, to) : old;
  };
  return edit(text, path.slice(0, -1), reordered, (splicer, collection) =>
    splicer.reorder(collection, moved([...collection.items.keys()], splicer.positionOf(collection, key), to)),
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
  return edit(text, path.slice(0, -1), renamed, (splicer, collection) => {
    const node = splicer.entryOf(collection, key)?.key;
    return node && splicer.splice(spanOf(node), splicer.inline(name, true, node));
  });
}
