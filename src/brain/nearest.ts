import { distance } from "fastest-levenshtein";

const MOST_LISTED = 12;
const LONGEST_COMPARED = 64;

/** The nearest of some names, and whether `name` is close enough to be a slip for it. */
function nearestTo(name: string, names: readonly string[]): [nearest: string, isClose: boolean] {
  const typed = name.slice(0, LONGEST_COMPARED).toLowerCase();
  const distances = names.map((other) => distance(typed, other.slice(0, LONGEST_COMPARED).toLowerCase()));
  const least = distances.reduce((a, b) => Math.min(a, b));
  const nearest = names[distances.indexOf(least)];
  const isSwap = [...typed].sort().join() === [...nearest.toLowerCase()].sort().join();
  return [nearest, least <= Math.max(isSwap ? 2 : 1, typed.length / 3)];
}

export function likelyMeant(name: string, names: readonly string[]): string | undefined {
  const [nearest, isClose] = names.length > 0 ? nearestTo(name, names) : [];
  return isClose ? nearest : undefined;
}

/** The message for a name that is not known, offering the nearest one that is. */
export function unknownName(kind: string, name: string, known: Iterable<string>): string {
  // A faulty name has been blanked.
  const names = [...new Set(known)].filter((other) => other !== undefined);
  const start = `unknown ${kind} "${name}".`;
  if (names.length === 0) return `${start} There are none here.`;
  const [nearest, isClose] = nearestTo(name, names);
  if (isClose) return `${start} Did you mean "${nearest}"?`;
  const more = names.length > MOST_LISTED ? ", …" : "";
  return `${start} The nearest is "${nearest}"; expected one of: ${names.slice(0, MOST_LISTED).join(", ")}${more}`;
}
