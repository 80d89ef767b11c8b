/** Finds where each part of the brain in view is written: in an overlay, in the file, or in a brain that it extends. */

import { computed } from "@preact/signals";
import type { Lookahead, NamedOverlay, Overlay, Rule, RuleOutline, Variable } from "turnwise";
import { insertItem, setValue, upgradeBrain } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { brain, outline, setting, source } from "./current.js";
import { valueAt } from "./excerpt.js";
import { type Change, Field } from "./field.js";
import { holdersOf, type Layer, layersOf, levelOf } from "./layers.js";
import { dataOf, isMap, lineageOf } from "./sources.js";

export interface RuleEntry {
  readonly field: Field<Rule>;
  /** The same place, for changing one key of an inherited rule while the rest follows its parent. */
  readonly patch: Field<Rule>;
  /** The brain that first wrote it, if not this one. */
  readonly from?: string;
  /** Whether this file has an item for it. */
  readonly isOwn: boolean;
  /** An inherited rule can be changed only by its name. */
  readonly isLocked: boolean;
  readonly outline?: RuleOutline;
}

type Mapped = "params" | "define" | "strategy" | "memory";

/** Text that is not YAML for the moment has no parts, so the forms show the last that had. */
export const isUnreadable = computed(() => !isMap(source.value.data));
const lineage = computed(() => lineageOf(isUnreadable.value ? brain.value?.source : source.value));

/** The overlays in force, strongest first, then the brain's top level. */
const levels = computed((): Path[] => [
  ...(["personality", "difficulty"] as const).flatMap((kind) => {
    const name = setting.value[kind];
    return name === undefined ? [] : [[kind, name]];
  }),
  [],
]);

const layers = (key: string): Layer[] => layersOf(lineage.value, levels.value, key);
const writtenHere = (path: Path): unknown => valueAt(dataOf(lineage.value[0]), path);

export const isWrittenHere = ({ path }: Field): boolean => writtenHere(path) !== undefined;
export const isInherited = ({ path }: Field): boolean =>
  holdersOf(lineage.value, path).some((written) => written !== lineage.value[0]);

/** Whether a new value at `path` must merge with another, which in a file of format 1 it would replace. */
function mustMerge(path: Path): boolean {
  const level = levelOf(path);
  const key = path[level.length];
  if (level.length > 0 && lineage.value.length > 1 && writtenHere(path.slice(0, 1)) === undefined) return true;
  return (
    (key === "memory" || key === "lookahead") && writtenHere([...level, key]) === undefined && layers(key).length > 0
  );
}

const readyFor =
  (path: Path): Change =>
  (text) =>
    mustMerge(path) ? upgradeBrain(text, { resolve: () => lineage.value[1] }) : text;

/** What is written at exactly this path, here or in a brain that this one extends. */
export function fieldAt<Value>(path: Path): Field<Value> {
  const [holder] = holdersOf(lineage.value, path);
  const value = valueAt(holder?.data, path) as Value;
  // A param or a define is inherited whole, so it is copied before a part of it is changed.
  const isCopied = holder !== lineage.value[0] && isMap(value) && /^(params|define)$/.test(String(path.at(-2)));
  const ready = readyFor(path);
  return new Field(path, value, isCopied ? (text) => setValue(ready(text), path, value) : ready);
}

/** A value's strongest place. One that is written nowhere goes into the weakest level that would count. */
function locate<Value>([key, ...rest]: readonly [string, ...Path]): Field<Value> {
  const all = layers(key);
  const found = all.find(({ value }) => valueAt(value, rest) !== undefined);
  const last = all.at(-1);
  const isCutOff = key === "memory" && last !== undefined && levelOf(last.path).length > 0;
  return fieldAt([...(found?.path ?? (isCutOff ? last.path : [key])), ...rest]);
}

/** The strongest overlay in force, if any. */
export const overlay = computed(() => (levels.value.length > 1 ? fieldAt<NamedOverlay>(levels.value[0]) : undefined));

/** The same value, but changed in the strongest overlay alone, whether or not that sets it yet. */
export function inOverlay<Value>(field: Field<Value>): Field<Value> {
  const within = levels.value.find((level) => level.every((key, index) => key === field.path[index])) ?? [];
  if (within === levels.value[0]) return field;
  return fieldAt<Value>([...levels.value[0], ...field.path.slice(within.length)]).showing(field.value);
}

export function brainField<Key extends Exclude<keyof Overlay, Mapped | "lookahead" | "rules">>(
  key: Key,
): Field<NonNullable<Overlay[Key]>> {
  return locate([key]);
}

export function namedField<Key extends Mapped>(key: Key, name: string): Field<NonNullable<Overlay[Key]>[string]> {
  return locate([key, name]);
}

export function namesIn(key: Mapped): string[] {
  const maps = layers(key).map(({ value }) => value);
  return [...new Set(maps.reverse().filter(isMap).flatMap(Object.keys))];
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

/** Writes one setting into the strongest overlay, where the others are merged with it. */
export function setLookahead(key: keyof Lookahead, value: unknown): void {
  const field = fieldAt([...levels.value[0], "lookahead"]);
  const own = writtenHere(field.path);
  field.set(key === "steps" && !isMap(own) ? value : { ...settingsOf(own), [key]: value });
}

/** Whether the rules in force include the brain's own, and not only an overlay's. */
export const hasUsualRules = computed(() => layers("rules").at(-1)?.path.length === 1);

/** The list that new rules go into. */
export const ruleList = computed((): Field<readonly Rule[]> => {
  const all = layers("rules");
  const path = all[0]?.path ?? ["rules"];
  const replace = [...levelOf(path), "replace"];
  // A new overlay's rules would stand alone once they were all whole, unless it says that they do not.
  const needsPin =
    all.some((layer) => String(layer.path) !== String(path)) &&
    writtenHere(replace) === undefined &&
    !isInherited(new Field(levelOf(path), undefined));
  const own = writtenHere(path);
  return new Field(
    path,
    Array.isArray(own) ? own : [],
    needsPin ? (text) => setValue(text, replace, false) : readyFor(path),
  );
});

const outlinesByPlace = computed(() => {
  const { rules = [], switchedOff = [] } = outline.value ?? {};
  return new Map([...rules, ...switchedOff].map((rule) => [`${rule.source.file} ${rule.path}`, rule]));
});

function outlineAt(file: string | undefined, path: Path): RuleOutline | undefined {
  return outlinesByPlace.value.get(`${file} ${path}`);
}

/** The rules in force, in their order, with those that are switched off. */
export const ruleEntries = computed((): RuleEntry[] => {
  const list = ruleList.value;
  const entries: RuleEntry[] = [];
  for (const { written, path: listPath, value: rules } of layers("rules").toReversed()) {
    const isOwn = written === lineage.value[0] && String(listPath) === String(list.path);
    const parents = entries.map(({ field }) => field.value?.name);
    (Array.isArray(rules) ? (rules as Rule[]) : []).forEach((rule, index) => {
      const place = rule?.name === undefined ? -1 : parents.indexOf(rule.name);
      const parent: RuleEntry | undefined = entries[place];
      const whole = (rule?.do ?? rule?.each) ? rule : { ...parent?.field.value, ...rule };
      const path = [...list.path, isOwn ? index : (list.value?.length ?? 0)];
      const adopt = (value: Rule): Change => {
        if (!isOwn) return (text) => insertItem(list.adopt(text), path, value);
        return value === whole && whole !== rule ? (text) => setValue(list.adopt(text), path, whole) : list.adopt;
      };
      entries[parent ? place : entries.length] = {
        field: new Field(path, whole, adopt(whole)),
        patch: new Field(path, whole, adopt({ name: whole?.name })),
        from: parent?.from ?? (isOwn ? undefined : written.file),
        isOwn,
        isLocked: !isOwn && whole?.name === undefined,
        outline: outlineAt(written.file, [...listPath, index]),
      };
    });
  }
  return entries;
});
