/** What outlives a reload. A browser may refuse to store, or hold what another version wrote. */
import { effect, type Signal, signal } from "@preact/signals";

const PREFIX = "turnwise/1/";

export function recall<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "");
  } catch {
    return undefined;
  }
}

/** Returns false if it could not be stored. */
export function store(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

export function preference<Value>(key: string, first: Value): Signal<Value> {
  const kept = signal(recall<Value>(key) ?? first);
  effect(() => void store(key, kept.value === first ? undefined : kept.value));
  return kept;
}
