/** Messages for a name that is not known, with the name that was probably meant. */
import { distance } from "fastest-levenshtein";

const MOST_LISTED = 20;
const LONGEST_COMPARED = 64;

/** The nearest of `names`, if `name` is close enough to be a slip for it. */
export function likelyMeant(name: string, names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  const typed = name.slice(0, LONGEST_COMPARED).toLowerCase();
  const distances = names.map((other) => distance(typed, other.slice(0, LONGEST_COMPARED).toLowerCase()));
  const least = distances.reduce((a, b) => Math.min(a, b));
  const nearest = names[distances.indexOf(least)];
  const isSwap = [...typed].sort().join() === [...nearest.toLowerCase()].sort().join();
  return least <= Math.max(isSwap ? 2 : 1, typed.length / 3) ? nearest : undefined;
}

/** The message for a name that is not known. It offers a near one, or else lists those that are known. */
export function unknownName(kind: string, name: string, known: Iterable<string>): string {
  // A faulty name has been blanked.
  const names = [...new Set(known)].filter((other) => other !== undefined);
  const start = `unknown ${kind} "${name}".`;
  if (names.length === 0) return `${start} There are none here.`;
  const meant = likelyMeant(name, names);
  if (meant !== undefined) return `${start} Did you mean "${meant}"?`;
  return `${start} Expected one of: ${names.slice(0, MOST_LISTED).join(", ")}${names.length > MOST_LISTED ? ", …" : ""}`;
}

/** Throws for a key of an object from code that is not `known`. `owner` ends the words "In …", as in "the agent's options". */
export function refuseUnknownKeys(owner: string, object: object, known: readonly string[]): void {
  for (const key of Object.keys(object)) {
    if (!known.includes(key)) throw new TypeError(`In ${owner}: ${unknownName("key", key, known)}`);
  }
}

/** Whether two names are one word, but for capitals, gaps, a plural, or a slip inside a long word. */
export function isRespelling(one: string, other: string): boolean {
  const [a, b] = [one, other].map((name) => name.toLowerCase().replace(/[\s_]|\b-/g, ""));
  if (a === b || (Math.min(a.length, b.length) > 2 && a.replace(/e?s?$/, "") === b.replace(/e?s?$/, ""))) return true;
  // "team A" and "team B" differ at an end, and "row1x" and "row2x" in a digit.
  const hasSameEnds = a[0] === b[0] && a.at(-1) === b.at(-1) && !/\d/.test(a + b);
  const isSwap = [...a].sort().join() === [...b].sort().join();
  return hasSameEnds && a.length > 4 && a.length <= LONGEST_COMPARED && distance(a, b) <= (isSwap ? 2 : 1);
}
