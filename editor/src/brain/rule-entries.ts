/** The rules in force, each as a field that is changed at the destination. */
import { computed } from "@preact/signals";
import type { Rule } from "turnwise";
import { insertItem, moveItem, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { freeName } from "../files/names.js";
import { isFaulty, outline } from "./current.js";
import { destination, isAtDestination, isInherited, layers, lineage, readyFor, writtenHere } from "./destination.js";
import { type Adopt, type Change, Field } from "./field.js";
import type { Layer } from "./layers.js";

/** A rule as the layers up to one of them have it. */
interface Merged {
  readonly rule: Rule;
  /** Where it was first written. */
  readonly layer: Layer;
  readonly index: number;
}

export interface RuleEntry {
  readonly field: Field<Rule>;
  /** The rule that it changes, or just is, if that comes from a parent or from beneath the overlay. */
  readonly beneath?: Merged;
  /** The parent that first wrote it. */
  readonly from?: string;
  /** Whether the destination has an item for it. */
  readonly isOwn: boolean;
  /** A parent's rule can be changed only by its name. */
  readonly isLocked: boolean;
  /** What explanations call it. */
  readonly name?: string;
}

const rulesOf = ({ value }: Layer): Rule[] => (Array.isArray(value) ? value : []);
export const isWhole = (rule: Rule | undefined): boolean => (rule?.do ?? rule?.each) !== undefined;

/** docs/brains.md gives the rules of merging. */
function layOn(beneath: readonly Merged[], layer: Layer): Merged[] {
  const merged = [...beneath];
  const added: Merged[][] = [];
  const places = new Map(beneath.map(({ rule }, place) => [rule?.name, place]));
  places.delete(undefined);
  for (const [index, rule] of rulesOf(layer).entries()) {
    const place = places.get(rule?.name);
    if (place !== undefined)
      merged[place] = { ...merged[place], rule: isWhole(rule) ? rule : { ...merged[place].rule, ...rule } };
    else {
      const wanted = typeof rule?.before === "number" ? rule.before - 1 : (places.get(rule?.before) ?? -1);
      const next = wanted in beneath ? wanted : beneath.length;
      added[next] ??= [];
      added[next].push({ rule, layer, index });
    }
  }
  return [...merged.flatMap((one, place) => [...(added[place] ?? []), one]), ...(added[beneath.length] ?? [])];
}

const ruleLayers = computed(() => layers("rules").toReversed());

/** The rules as they would be with nothing written at the destination. */
export const rulesBeneath = computed(() =>
  ruleLayers.value.filter((layer) => !isAtDestination(layer)).reduce(layOn, []),
);

/** Whether the rules in force include the brain's own, and not only an overlay's. */
export const hasUsualRules = computed(() => ruleLayers.value[0]?.path.length === 1);

export const ownRulesPath = computed((): Path => [...destination.value, "rules"]);

/** Readies the text for a new item in the destination's list. */
export const readyForRule: Change = (text) => {
  const level = destination.value;
  const ready = readyFor(ownRulesPath.value)(text);
  // A new overlay's rules would stand alone once they were all whole, unless it says that they do not.
  const needsPin =
    level.length > 0 &&
    rulesBeneath.value.length > 0 &&
    writtenHere([...level, "replace"]) === undefined &&
    !isInherited(new Field(level, undefined));
  return needsPin ? setValue(ready, [...level, "replace"], false) : ready;
};

export function freeRuleName(wanted: string): string {
  const taken = ruleEntries.value.map(({ field }) => field.value?.name);
  return freeName(wanted, taken, (count) => `${wanted} ${count}`);
}

/** An overlay can speak of a rule only by its name, so one of this file's that has none is given one. */
export function nameFor({ rule, layer, index }: Merged): [name: string | undefined, give: Change] {
  if (rule?.name !== undefined || layer.written !== lineage.value[0]) return [rule?.name, (text) => text];
  const name = freeRuleName(String([rule?.do ?? rule?.each].flat()[0] ?? "rule").replace("*", "anything"));
  return [name, (text) => withName(text, [...layer.path, index], name)];
}

/** For a rule that had none. It goes first, where a reader looks for it. */
export const withName = (text: string, rule: Path, name: string): string =>
  moveItem(setValue(text, [...rule, "name"], name), [...rule, "name"], 0);

/** Only the key that is changed is written, so the rest goes on following the rule beneath. */
function adoptKeyOf(path: Path, inForce: Rule, beneath: Merged): Adopt {
  return (text, changed, isRemoval) => {
    const own = writtenHere(path) as Rule | undefined;
    if (isWhole(own)) return text;
    const key = changed[path.length] as keyof Rule;
    const [name, give] = nameFor(beneath);
    const { before, ...whole } = inForce;
    // A change to some keys can neither take one away nor say what to do.
    const isKeyLost = isRemoval && changed.length === path.length + 1 && beneath.rule[key] !== undefined;
    const item =
      isKeyLost || key === "do" || key === "each" ? { name, ...whole } : { name, ...own, [key]: inForce[key] };
    if (own)
      return item[key] === own[key] && !isWhole(item)
        ? text
        : setValue(isWhole(item) ? readyForRule(text) : text, path, item);
    return insertItem(readyForRule(give(text)), path, item);
  };
}

/** An unnamed rule is known by its place in the brain that runs, which a text with a fault is not. */
const namesByPlace = computed(
  () =>
    new Map(
      isFaulty.value ? [] : outline.value?.rules.map(({ source, path, name }) => [`${source.file} ${path}`, name]),
    ),
);

/** In their order, with those that are switched off. */
export const ruleEntries = computed((): RuleEntry[] => {
  const beneath = rulesBeneath.value;
  const layer = ruleLayers.value.find(isAtDestination);
  const own = layer ? rulesOf(layer) : [];
  const byOrigin = new Map(beneath.map((one) => [`${one.layer.written.file} ${one.layer.path} ${one.index}`, one]));
  return (layer ? layOn(beneath, layer) : beneath).map(({ rule, layer: { written, path: list }, index }) => {
    const inherited = byOrigin.get(`${written.file} ${list} ${index}`);
    const name = rule?.name ?? namesByPlace.value.get(`${written.file} ${[...list, index]}`);
    if (!inherited) return { field: new Field([...list, index], rule), isOwn: true, isLocked: false, name };
    const place = rule?.name === undefined ? -1 : own.findIndex((item) => item?.name === rule.name);
    const path = [...ownRulesPath.value, place < 0 ? own.length : place];
    const from = written === lineage.value[0] ? undefined : written.file;
    const field = new Field(path, rule, adoptKeyOf(path, rule, inherited));
    return {
      field,
      beneath: inherited,
      from,
      isOwn: place >= 0,
      isLocked: from !== undefined && rule?.name === undefined,
      name,
    };
  });
});
