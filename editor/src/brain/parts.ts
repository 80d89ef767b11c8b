/** Finds where each part of the brain in view is written: in an overlay, in the file, or in a brain that it extends. */

import { computed } from "@preact/signals";
import type { Overlay, Rule, RuleOutline } from "turnwise";
import { insertItem, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { brain, outline, setting, source } from "./current.js";
import { valueAt } from "./excerpt.js";
import { type Change, Field } from "./field.js";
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

type Mapped = "params" | "define" | "strategy";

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

/** `extends` merges these keys by name, and replaces any other whole. */
const inheritedUnit = (path: Path): Path => path.slice(0, /^(params|define|strategy)$/.test(String(path[0])) ? 2 : 1);

/** What is written at exactly this path, here or in a brain that this one extends. */
export function fieldAt<Value>(path: Path): Field<Value> {
  const unit = inheritedUnit(path);
  const holder = lineage.value.find((written) => valueAt(written.data, unit) !== undefined);
  const adopt: Change = (text) => setValue(text, unit, valueAt(holder?.data, unit));
  return new Field(
    path,
    valueAt(holder?.data, path) as Value,
    holder && holder !== lineage.value[0] ? adopt : undefined,
  );
}

function locate<Value>(path: Path): Field<Value> {
  const fields = levels.value.map((level) => fieldAt<Value>([...level, ...path]));
  return fields.find(({ value }) => value !== undefined) ?? fieldAt(path);
}

/** The strongest overlay in force, if any. */
export const overlay = computed(() => (levels.value.length > 1 ? fieldAt<Overlay>(levels.value[0]) : undefined));

/** The same value, but changed in the strongest overlay alone, whether or not that sets it yet. */
export function inOverlay<Value>(field: Field<Value>): Field<Value> {
  const within = levels.value.find((level) => level.every((key, index) => key === field.path[index])) ?? [];
  if (within === levels.value[0]) return field;
  return fieldAt<Value>([...levels.value[0], ...field.path.slice(within.length)]).showing(field.value);
}

export function brainField<Key extends keyof Overlay>(key: Key): Field<NonNullable<Overlay[Key]>> {
  return locate([key]);
}

export function namedField<Key extends Mapped>(key: Key, name: string): Field<NonNullable<Overlay[Key]>[string]> {
  return locate([key, name]);
}

export function namesIn(key: Mapped): string[] {
  const maps = levels.value
    .toReversed()
    .flatMap((level) => lineage.value.toReversed().map((written) => valueAt(dataOf(written), [...level, key])));
  return [...new Set(maps.filter(isMap).flatMap(Object.keys))];
}

export const isWrittenHere = ({ path }: Field): boolean => valueAt(dataOf(lineage.value[0]), path) !== undefined;

/** The list that new rules go into. */
export const ruleList = computed((): Field<readonly Rule[]> => {
  const found = brainField("rules");
  const list = found.path.length > 1 ? found : new Field(["rules"], dataOf(lineage.value[0]).rules);
  return Array.isArray(list.value) ? list : new Field<readonly Rule[]>(list.path, []);
});

const outlinesByPlace = computed(() => {
  const { rules = [], switchedOff = [] } = outline.value ?? {};
  return new Map([...rules, ...switchedOff].map((rule) => [`${rule.source.file} ${rule.path}`, rule]));
});

function outlineAt(file: string | undefined, path: Path): RuleOutline | undefined {
  return outlinesByPlace.value.get(`${file} ${path}`);
}

function overlayEntries(list: Field<readonly Rule[]>): RuleEntry[] {
  const { file } = lineage.value.find((written) => valueAt(dataOf(written), list.path)) ?? {};
  return (list.value ?? []).map((_, index) => {
    const field = list.at(index);
    return { field, patch: field, isOwn: true, isLocked: false, outline: outlineAt(file, field.path) };
  });
}

function inheritedEntries(ownCount: number): RuleEntry[] {
  const entries: RuleEntry[] = [];
  for (const written of lineage.value.toReversed()) {
    const { rules } = dataOf(written);
    const isOwn = written === lineage.value[0];
    const parents = entries.map(({ field }) => field.value?.name);
    (Array.isArray(rules) ? (rules as Rule[]) : []).forEach((rule, index) => {
      const place = rule?.name === undefined ? -1 : parents.indexOf(rule.name);
      const parent: RuleEntry | undefined = entries[place];
      const whole = (rule?.do ?? rule?.each) ? rule : { ...parent?.field.value, ...rule };
      const path = ["rules", isOwn ? index : ownCount];
      const adopt = (value: Rule): Change | undefined => {
        if (!isOwn) return (text) => insertItem(text, path, value);
        return value === whole && whole !== rule ? (text) => setValue(text, path, whole) : undefined;
      };
      entries[parent ? place : entries.length] = {
        field: new Field(path, whole, adopt(whole)),
        patch: new Field(path, whole, adopt({ name: whole.name })),
        from: parent?.from ?? (isOwn ? undefined : written.file),
        isOwn,
        isLocked: !isOwn && whole.name === undefined,
        outline: outlineAt(written.file, ["rules", index]),
      };
    });
  }
  return entries;
}

/** The rules in force, in their order, with those that are switched off. */
export const ruleEntries = computed((): RuleEntry[] => {
  const list = ruleList.value;
  return list.path.length > 1 ? overlayEntries(list) : inheritedEntries(list.value?.length ?? 0);
});
