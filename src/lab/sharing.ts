/** Finds the objects through which a change to one state reaches another. */
import { isObject } from "../decide/identity.js";

const MOST_OBJECTS = 20_000;

/** Every object that can be reached from `root`, with the shortest path to it. */
function objectsIn(root: unknown): Map<object, string> {
  const paths = new Map<object, string>(isObject(root) ? [[root, "state"]] : []);
  for (const [object, path] of paths) {
    if (paths.size > MOST_OBJECTS) break;
    for (const [key, value] of entriesOf(object)) {
      if (isObject(value) && !paths.has(value))
        paths.set(value, Array.isArray(object) ? `${path}[${key}]` : `${path}.${key}`);
    }
  }
  return paths;
}

function entriesOf(object: object): [key: unknown, value: unknown][] {
  if (object instanceof Map || object instanceof Set) return [...object.values()].map((value, at) => [at, value]);
  return ArrayBuffer.isView(object) ? [["bytes", String(object)]] : Object.entries(object);
}

/** Returns a function that lists, by their paths, the objects that both states hold and that have changed since. */
export function watchShared(state: unknown, copy: unknown): () => string[] {
  const copied = objectsIn(copy);
  const shared = [...objectsIn(state)].flatMap(([object, path]) =>
    copied.has(object) ? { object, path, held: entriesOf(object).flat() } : [],
  );
  return () =>
    shared.flatMap(({ object, path, held }) => {
      const now = entriesOf(object).flat();
      return now.length !== held.length || now.some((value, at) => !Object.is(value, held[at])) ? path : [];
    });
}
