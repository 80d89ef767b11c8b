/** Meets the expectations that the search left out, where that can be done, and otherwise finds what is in the way. */
import type { Random } from "../../math/random.js";
import { type Example, MET, SHUT_OUT } from "./example.js";
import { search } from "./search.js";
import type { Point, Space } from "./space.js";

export type Attempt =
  | { readonly point: Point }
  /** Alone, it could be met, but not together with these. */
  | { readonly conflict: readonly Example[] }
  /** Not even alone. `isShutOut` says that no values so much as put it in the running. */
  | { readonly isShutOut: boolean };

/** A contradiction among more than this is of no use to read. */
const MOST_IN_CONFLICT = 12;

const isMet = (example: Example, point: Point): boolean => example.review(point).grade === MET;

/** Tries to meet `wanted` without losing any of `kept`, which hold at `start`. */
export function attempt(
  wanted: Example,
  kept: readonly Example[],
  space: Space,
  start: Point,
  random: Random,
): Attempt {
  const solve = (others: readonly Example[]): Point | undefined => {
    const examples = [wanted, ...others].map((example) => ({ example, weight: 1 }));
    const point = search(examples, space, start, random);
    return examples.every(({ example }) => isMet(example, point)) ? point : undefined;
  };
  const alone = search([{ example: wanted, weight: 1 }], space, start, random);
  if (!isMet(wanted, alone)) return { isShutOut: wanted.review(alone).grade === SHUT_OUT };
  // Each answer that breaks another expectation must take that one in too, until there is no answer.
  let conflict: Example[] = [];
  for (
    let point: Point | undefined = alone;
    point;
    point = conflict.length < MOST_IN_CONFLICT ? solve(conflict) : undefined
  ) {
    const at: Point = point;
    const broken = kept.find((example) => !isMet(example, at));
    if (!broken) return { point };
    conflict.push(broken);
  }
  for (const example of conflict.slice(0, -1)) {
    const fewer = conflict.filter((other) => other !== example);
    if (!solve(fewer)) conflict = fewer;
  }
  return { conflict };
}
