/**
 * The one answer to "where does this edit go?": into the open file and never its parent, and there into the strongest
 * overlay in force. Every form gets its fields from here, and the page shows it above them.
 */
import { computed } from "@preact/signals";
import type { NamedOverlay } from "turnwise";
import { setValue, upgradeBrain } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { brain, setting, source } from "./current.js";
import { valueAt } from "./excerpt.js";
import { type Change, Field } from "./field.js";
import { holdersOf, type Layer, layersOf, levelOf } from "./layers.js";
import { dataOf, isMap, lineageOf } from "./sources.js";

/** Text that is not YAML for the moment has no parts, so the forms show the last that had. */
export const isUnreadable = computed(() => !isMap(source.value.data));
export const lineage = computed(() => lineageOf(isUnreadable.value ? brain.value?.source : source.value));

/** The overlays in force, strongest first, then the brain's top level. */
const levels = computed((): Path[] => [
  ...(["personality", "difficulty"] as const).flatMap((kind) => {
    const name = setting.value[kind];
    return name === undefined ? [] : [[kind, name]];
  }),
  [],
]);

/** The overlay that edits go into, or `[]` for the brain's top level. */
export const destination = computed((): Path => levels.value[0]);
export const overlay = computed(() =>
  destination.value.length > 0 ? fieldAt<NamedOverlay>(destination.value) : undefined,
);

export const layers = (key: string): Layer[] => layersOf(lineage.value, levels.value, key);
export const writtenHere = (path: Path): unknown => valueAt(dataOf(lineage.value[0]), path);

export const isWrittenHere = ({ path }: Field): boolean => writtenHere(path) !== undefined;
export const isInherited = ({ path }: Field): boolean =>
  holdersOf(lineage.value, path).some((written) => written !== lineage.value[0]);

export const isAtDestination = ({ written, path }: Layer): boolean =>
  written === lineage.value[0] && String(levelOf(path)) === String(destination.value);

/** Whether taking a value out at the destination would bring back another, from a parent or from beneath the overlay. */
export function coversAnother({ path }: Field): boolean {
  const [key, ...rest] = path.slice(levelOf(path).length);
  return layers(String(key)).some((layer) => !isAtDestination(layer) && valueAt(layer.value, rest) !== undefined);
}

/** Whether a new value at `path` must merge with another, which in a file of format 1 it would replace. */
function mustMerge(path: Path): boolean {
  const level = levelOf(path);
  const key = String(path[level.length]);
  if (level.length > 0 && lineage.value.length > 1 && writtenHere(path.slice(0, 1)) === undefined) return true;
  const isReplaced = key === "memory" || key === "lookahead" || (key === "rules" && level.length > 0);
  return isReplaced && writtenHere([...level, key]) === undefined && layers(key).length > 0;
}

export const readyFor =
  (path: Path): Change =>
  (text) =>
    mustMerge(path) ? upgradeBrain(text, { resolve: () => lineage.value[1] }) : text;

/** `value`, to be changed at `path`. A param, a layer or a variable is inherited whole, so it is copied there first. */
function fieldShowing<Value>(path: Path, value: Value | undefined): Field<Value> {
  const ready = readyFor(path);
  const isWhole =
    isMap(value) && path.length === levelOf(path).length + 2 && /^(params|define|memory)$/.test(String(path.at(-2)));
  return new Field(path, value, (text, changed) =>
    isWhole && changed.length > path.length && writtenHere(path) === undefined
      ? setValue(ready(text), path, value)
      : ready(text),
  );
}

/** What is written at exactly this path, here or in a brain that this one extends. */
export function fieldAt<Value>(path: Path): Field<Value> {
  const [holder] = holdersOf(lineage.value, path);
  return fieldShowing(path, valueAt(holder?.data, path) as Value);
}

/** The value in force, wherever that is written, to be changed at the destination. */
export function fieldInForce<Value>(key: string, ...rest: Path): Field<Value> {
  const found = layers(key).find(({ value }) => valueAt(value, rest) !== undefined);
  return fieldShowing([...destination.value, key, ...rest], valueAt(found?.value, rest) as Value);
}

/** Where a new param or variable goes: any overlay may read it, so into the weakest level that would count. */
export function fieldForAll<Value>(key: "params" | "memory", name: string): Field<Value> {
  const last = layers(key).at(-1);
  const isCutOff = key === "memory" && last !== undefined && levelOf(last.path).length > 0;
  return fieldAt([...(isCutOff ? last.path : [key]), name]);
}
