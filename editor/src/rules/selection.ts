/** What is unfolded in the brain's pane. */
import { signal } from "@preact/signals";
import { source } from "../brain/current.js";
import { isWrittenHere } from "../brain/destination.js";
import type { Field } from "../brain/field.js";
import { reveal } from "../text/text-pane.js";

export const TABS = ["Rules", "Layers", "Tuning"] as const;

export const tab = signal<(typeof TABS)[number]>("Rules");
/** Each is a place in its list, which a new name leaves alone. */
export const openRule = signal<number>();
export const openLayer = signal<number>();

/** For a form's `ref`: brings its whole card into view when it unfolds. */
export function scrollToCard(form: HTMLElement | null): void {
  requestAnimationFrame(() => form?.closest("li")?.scrollIntoView({ block: "nearest" }));
}

/** Scrolls the file's text to where a field is written. */
export function showInText(field: Field): void {
  if (isWrittenHere(field)) reveal(source.value.locate(field.path, "key"));
}
