/** Finds where each part of the brain in view is written: in an overlay, in the file, or in a brain that it extends. */
import { computed } from "@preact/signals";
import type { Overlay, Rule, RuleOutline } from "turnwise";
import { insertItem, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { brain, outline, setting, source } from "./current.js";
import { type Change, Field } from "./field.js";
import { dataOf, isMap, lineageOf, type Written } from "./sources.js";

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

function valueAt(written: Written | undefined, path: Path): unknown {
  return path.reduce((inner: unknown, key) => (inner as Record<string, unknown>)?.[key], dataOf(written));
}

/** `extends` merges these keys by name, and replaces any other whole. */
const inheritedUnit = (path: Path): Path => path.slice(0, /^(params|define|strategy)$/.test(String(path[0])) ? 2 : 1);

function locate<Value>(path: Path): Field<Value> {
  for (const level of levels.value) {
    const full = [...level, ...path];
    const unit = inheritedUnit(full);
    const holder = lineage.value.find((written) => valueAt(written, unit) !== undefined);
    const value = holder && valueAt(holder, full);
    if (value === undefined) continue;
    const adopt: Change = (text) => setValue(text, unit, valueAt(holder, unit));
    return new Field(full, value as Value, holder === lineage.value[0] ? undefined : adopt);
  }
  return new Field<Value>(path, undefined);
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
    .flatMap((level) => lineage.value.toReversed().map((written) => valueAt(written, [...level, key])));
  return [...new Set(maps.filter(isMap).flatMap(Object.keys))];
}

export const isWrittenHere = ({ path }: Field): boolean => valueAt(lineage.value[0], path) !== undefined;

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
  const { file } = lineage.value.find((written) => valueAt(written, list.path)) ?? {};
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
