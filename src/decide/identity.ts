/** What can be told of a game's own values from their outside, when they may be copies or made afresh. */

/** How far into an object, and along a list, a sketch goes. */
const MOST_DEPTH = 3;
const MOST_ITEMS = 16;

interface Plain {
  readonly id?: unknown;
  readonly x?: number;
  readonly y?: number;
  readonly z?: number;
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Whether two plain values are equal, where a number equals the text that spells it, as an id may be either. */
export function isSameValue(a: unknown, b: unknown): boolean {
  if (typeof a === "number") return typeof b === "string" ? String(a) === b : a === b;
  return typeof b === "number" ? typeof a === "string" && String(b) === a : a === b;
}

/** An object's `id`, or else its coordinates. Any other value stands for itself. */
export function plainId(value: unknown): unknown {
  if (!isObject(value)) return value;
  const { id, x, y, z } = value as Plain;
  return id ?? (x === undefined ? undefined : z === undefined ? `${x},${y}` : `${x},${y},${z}`);
}

/** A team may be an object, which equals its id. */
export function isSameTeam(a: unknown, b: unknown): boolean {
  return a === b || isSameValue(plainId(a) ?? a, plainId(b) ?? b);
}

/** The items of an array or a set, or the keys of a map. */
export function itemsOf(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value;
  return value instanceof Set || value instanceof Map ? [...value.keys()] : undefined;
}

/** How many `itemsOf` would give, without listing them. */
export function countOf(value: unknown): number | undefined {
  if (Array.isArray(value)) return value.length;
  return value instanceof Set || value instanceof Map ? value.size : undefined;
}

/** An object's fields as text. An object inside it is given by its id where it has one. */
export function sketch(object: object, withNumbers = true, depth = 1): string {
  if (ArrayBuffer.isView(object)) return "";
  const fields = Object.entries(itemsOf(object)?.slice(0, MOST_ITEMS) ?? object);
  return fields.map(([key, value]) => `${key}=${sketchInner(value, withNumbers, depth)}`).join();
}

function sketchInner(value: unknown, withNumbers = true, depth = 1): string {
  if (typeof value === "function" || (typeof value === "number" && !withNumbers)) return "";
  if (!isObject(value)) return String(value);
  const { id } = value as Plain;
  if (id !== undefined && !isObject(id)) return `#${String(id)}`;
  return depth < MOST_DEPTH ? `{${sketch(value, withNumbers, depth + 1)}}` : "";
}

/** Whether `whole` has each of the fields of `part`, with the same value or one that looks it. */
export function agrees(part: object, whole: object): boolean {
  for (const key in part) {
    const [a, b] = [(part as never)[key], (whole as never)[key]];
    if (a !== b && sketchInner(a) !== sketchInner(b)) return false;
  }
  return true;
}
