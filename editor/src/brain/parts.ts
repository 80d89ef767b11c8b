/** The parts of the brain in view, other than its rules, each as a field that is changed at the destination. */

import { computed } from "@preact/signals";
import type { Factor, Lookahead, Overlay, Param, Variable } from "turnwise";
import type { FactorDetails } from "turnwise/inspect";
import { destination, fieldAt, fieldInForce, layers, writtenHere } from "./destination.js";
import type { Field } from "./field.js";
import { isMap } from "./sources.js";

type Mapped = "params" | "define" | "strategy" | "memory";

export function brainField<Key extends Exclude<keyof Overlay, Mapped | "lookahead" | "rules">>(
  key: Key,
): Field<NonNullable<Overlay[Key]>> {
  return fieldInForce(key);
}

export function namedField<Key extends Mapped>(key: Key, name: string): Field<NonNullable<Overlay[Key]>[string]> {
  return fieldInForce(key, name);
}

export function namesIn(key: Mapped): string[] {
  const maps = layers(key).map(({ value }) => value);
  return [...new Set(maps.reverse().filter(isMap).flatMap(Object.keys))];
}

/** A factor spelt out, where it may have been just an expression. */
export const detailsOf = (factor: Factor | undefined): FactorDetails =>
  isMap(factor) ? factor : { of: factor as string };

/** An overlay or an heir needs only the number, since the range stays the brain's. */
export function setParam(name: string, value: number): void {
  const param = namedField("params", name);
  (isMap(writtenHere(param.path)) ? param.as<Param>().at("value") : param.as<number>()).set(value);
}

/** The brain's variables, with their starting values. */
export const startingMemory = computed(() =>
  Object.fromEntries(namesIn("memory").map((name) => [name, startOf(name).value])),
);

/** A variable's starting value, whether it stands alone or beside `shared` and `perTarget`. */
export function startOf(name: string): Field<Variable["value"]> {
  const field = namedField("memory", name);
  return isMap(field.value) ? field.as<Variable>().at("value") : field.as();
}

const settingsOf = (value: unknown): Lookahead<unknown> => (isMap(value) ? value : { steps: value as number });

/** The search's settings in force. */
export const searchSettings = computed((): Lookahead<unknown> => {
  let merged: Lookahead<unknown> = { steps: 0 };
  for (const { value } of layers("lookahead").reverse())
    merged = { ...merged, steps: merged.steps || undefined, ...settingsOf(value) };
  return merged;
});

/** Writes one setting at the destination, where the others are merged with it. */
export function setLookahead(key: keyof Lookahead, value: unknown): void {
  const field = fieldAt([...destination.value, "lookahead"]);
  const own = writtenHere(field.path);
  field.set(key === "steps" && !isMap(own) ? value : { ...settingsOf(own), [key]: value });
}
