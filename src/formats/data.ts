/** Plain data, read and changed by path. */
import type { Path } from "../brain/fault.js";

export type Key = Path[number];
export type Container = Record<Key, unknown>;

export const isContainer = (value: unknown): value is Container => typeof value === "object" && value !== null;

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (isContainer(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), data);
}

/** A copy of `data` with `value` at `path`, and with maps or lists made on the way there. */
export function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(data, [key]), rest, value);
  if (!Array.isArray(data) && (isContainer(data) || typeof key === "string"))
    return { ...(isContainer(data) && data), [key]: inner };
  const items = Array.isArray(data) ? [...data] : [];
  items[checkedIndex(key, items.length + 1)] = inner;
  return items;
}

export function checkedIndex(key: Key, count: number): number {
  if (Number.isInteger(key) && (key as number) >= 0 && (key as number) < count) return key as number;
  throw new RangeError(`there is no place ${key} in it`);
}

/** Text that is equal for equal data, whatever the order of the keys. */
export function canonical(data: unknown): string {
  const sorted = (_: string, value: unknown): unknown =>
    isContainer(value) && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(data ?? null, sorted);
}
