/** Adding, moving, renaming and deleting rules, with whatever else in the file speaks of them kept true. */
import type { Rule } from "turnwise";
import { insertItem, moveItem, removeValue, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { announce } from "../ui/toasts.js";
import { openFile } from "./current.js";
import { lineage, writtenHere } from "./destination.js";
import { valueAt } from "./excerpt.js";
import { type Change, changeText } from "./field.js";
import { overlaysIn } from "./layers.js";
import {
  isWhole,
  nameFor,
  ownRulesPath,
  type RuleEntry,
  readyForRule,
  ruleEntries,
  rulesBeneath,
  withName,
} from "./rule-entries.js";
import { heirsOf, type Written } from "./sources.js";

/** A rule from a parent, or from beneath the overlay, keeps its place. */
export const isMovable = (entry: RuleEntry | undefined): boolean => entry !== undefined && !entry.beneath;

/** The `before` that puts a rule ahead of `following`, which are all those that are to come after it. */
function anchorFor(following: readonly RuleEntry[]): [before: Rule["before"], ready: Change] {
  const next = following.find(({ beneath }) => beneath)?.beneath;
  if (!next) return [undefined, (text) => text];
  const [name, give] = nameFor(next);
  return [name ?? rulesBeneath.value.indexOf(next) + 1, give];
}

/** The index in the destination's list for a rule that is to stand at `place` among `entries`. */
function indexFor(entries: readonly RuleEntry[], place: number): number | undefined {
  if (isMovable(entries[place])) return Number(entries[place].field.key);
  return isMovable(entries[place - 1]) ? Number(entries[place - 1].field.key) + 1 : undefined;
}

export function addRule({ before: _, ...rule }: Rule, place: number): void {
  const entries = ruleEntries.value;
  const [before, ready] = anchorFor(entries.slice(place));
  const path = [...ownRulesPath.value, indexFor(entries, place) ?? 0];
  changeText((text) => insertItem(readyForRule(ready(text)), path, before === undefined ? rule : { ...rule, before }));
}

export function moveRule(from: number, to: number): void {
  const { field } = ruleEntries.value[from];
  const others = ruleEntries.value.toSpliced(from, 1);
  const [before, ready] = anchorFor(others.slice(to));
  const [index, wanted] = [Number(field.key), indexFor(others, to)];
  changeText((text) => {
    const anchored = before === field.value?.before ? text : setValue(ready(text), [...field.path, "before"], before);
    return wanted === undefined ? anchored : moveItem(anchored, field.path, wanted > index ? wanted - 1 : wanted);
  });
}

/** Each rule in a file's overlays, and with `isHeir` at its top level, the last first so that they can be removed in turn. */
function rulesAbove({ data }: Written, isHeir: boolean): [Path, Rule][] {
  return [...(isHeir ? [[]] : []), ...overlaysIn(data)].flatMap((level) => {
    const rules = valueAt(data, [...level, "rules"]);
    return (Array.isArray(rules) ? rules : [])
      .map((rule, index): [Path, Rule] => [[...level, "rules", index], rule ?? {}])
      .reverse();
  });
}

const changes = (rule: Rule, name: string | undefined): boolean =>
  name !== undefined && rule.name === name && !isWhole(rule);

/** The rules in this file's overlays that lean on one of its usual rules. */
const dependantsOf = ({ field }: RuleEntry): [Path, Rule][] =>
  field.path[0] === "rules" && field.value?.name !== undefined ? rulesAbove(lineage.value[0], false) : [];

function warnOfHeirs(name: string | undefined): void {
  const leans = (heir: Written): boolean =>
    rulesAbove(heir, true).some(([, rule]) => name !== undefined && (rule.name === name || rule.before === name));
  const heirs = heirsOf(openFile.value).filter(leans);
  if (heirs.length > 0)
    announce(
      `${heirs.map(({ file }) => file).join(" and ")} still speaks of “${name}”. Change that too, or undo this.`,
      "warn",
    );
}

export function renameRule(entry: RuleEntry, name: string | undefined): void {
  const old = entry.field.value?.name;
  // Where an overlay has a whole list of its own, a namesake there is another rule.
  const replacesIt = (path: Path, rule: Rule): boolean =>
    rule.name === old && writtenHere([...path.slice(0, 2), "replace"]) === false;
  const mentions = dependantsOf(entry).flatMap(([path, rule]): Path[] => [
    ...(changes(rule, old) || replacesIt(path, rule) ? [[...path, "name"]] : []),
    ...(rule.before === old ? [[...path, "before"]] : []),
  ]);
  changeText((text) => {
    if (name !== undefined && ruleEntries.value.some(({ field }) => field.value?.name === name))
      throw new Error(`There is a rule called “${name}” already.`);
    if (name === undefined && mentions.length > 0)
      throw new Error(`It needs a name, since “${mentions[0][1]}” changes it.`);
    warnOfHeirs(old);
    if (old === undefined && name !== undefined) return withName(text, entry.field.path, name);
    return [[...entry.field.path, "name"], ...mentions].reduce((written, path) => setValue(written, path, name), text);
  });
}

/** Deletes the destination's item for a rule. For one from beneath, that brings it back as it is there. */
export function removeRule(place: number): void {
  const [entry, next] = ruleEntries.value.slice(place);
  const name = entry.field.value?.name;
  changeText((text) => {
    let written = text;
    for (const [path, rule] of entry.beneath ? [] : dependantsOf(entry)) {
      if (changes(rule, name)) written = removeValue(written, path);
      else if (rule.before === name)
        written = setValue(written, [...path, "before"], next && (next.field.value?.name ?? place + 1));
    }
    if (!entry.beneath) warnOfHeirs(name);
    const list = entry.field.path.slice(0, -1);
    const isLastChange = (writtenHere(list) as Rule[]).length === 1 && rulesBeneath.value.length > 0;
    return isLastChange ? removeValue(written, list) : removeValue(readyForRule(written), entry.field.path);
  });
}
