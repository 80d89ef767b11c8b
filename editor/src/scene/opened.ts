/** Maps, situations, replays and scenarios that were dropped on the page. The browser keeps them through a reload. */
import { signal } from "@preact/signals";
import { keyInFolder } from "../files/library.js";
import { recall, store, storedKeys } from "../files/storage.js";
import { announce } from "../ui/toasts.js";

export interface Opened {
  readonly name: string;
  /** Its own text and, for a map, those of its tilesets, by file name. */
  readonly texts: Readonly<Record<string, string>>;
  /** The reference game that a map is played in. */
  readonly game?: string;
}

/** A browser has about five times this for everything, and unsaved brains need it more. */
const LONGEST_KEPT = 1_000_000;

export const opened = signal<readonly Opened[]>([]);

const keyOf = (name: string): string => keyInFolder(`opened/${name}`);

export function recallOpened(): void {
  opened.value = storedKeys(keyOf("")).flatMap((key) => recall<Opened>(key) ?? []);
}

export function forgetOpened(name: string): void {
  store(keyOf(name), undefined);
  opened.value = opened.value.filter((other) => other.name !== name);
}

export function addOpened(file: Opened): void {
  forgetOpened(file.name);
  opened.value = [...opened.value, file];
  if (JSON.stringify(file).length > LONGEST_KEPT || !store(keyOf(file.name), file))
    announce(`This browser has no room to keep ${file.name}, so open it again after a reload.`, "warn");
}
