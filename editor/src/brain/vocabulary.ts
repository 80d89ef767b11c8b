/** What the menus offer: the game's actions and facts, with each fact's type as the turn in view shows it. */

import { computed } from "@preact/signals";
import type { SituationData } from "turnwise";
import { scene } from "../scene/scene.js";
import { moment, recordedTurn } from "../scene/timeline.js";
import type { Item } from "../ui/inputs.js";
import { wholeOf } from "../why/what-if.js";
import { outline } from "./current.js";
import { startingMemory } from "./parts.js";

/** A `share` is a number from 0 to 1, shown as a percentage. */
export type FactType = "number" | "share" | "flag" | "word" | "list" | "unit";

/** Its `value` is the expression that reads it. */
export interface Fact extends Item {
  readonly type: FactType;
  /** The words that it is known to take, or to hold. */
  readonly words: readonly string[];
}

type Kind = "unit" | "action" | "cell" | "world" | "option";
type Records = readonly Readonly<Record<string, unknown>>[];

const SUBJECTS: readonly { kind: Kind; root: string; owner: string; group: string }[] = [
  { kind: "unit", root: "self.", owner: "own ", group: "This unit" },
  { kind: "unit", root: "target.", owner: "target's ", group: "The target" },
  { kind: "option", root: "", owner: "", group: "This option" },
  { kind: "action", root: "action.", owner: "action's ", group: "The action" },
  { kind: "cell", root: "cell.", owner: "cell's ", group: "The cell" },
  { kind: "world", root: "world.", owner: "", group: "The battle" },
];

const ALWAYS: readonly Fact[] = [
  { value: "target", label: "the target", group: "The target", type: "unit", words: [] },
  ...["allies", "foes", "fallen"].map(
    (list): Fact => ({
      value: `count(${list})`,
      label: `number of ${list}`,
      group: "The battle",
      type: "number",
      words: [],
    }),
  ),
];

const NOT_FACTS = ["action", "target", "cell", "params"];

function recordsOf(data: SituationData, kind: Kind): Records {
  const { units, actions, cells, world = {}, options } = data;
  return { unit: units, action: actions, cell: cells, world: [world], option: options }[kind] ?? [];
}

function typeOf(name: string, values: readonly unknown[], { units = [] }: SituationData): FactType {
  const [first] = values;
  if (Array.isArray(first)) return "list";
  if (typeof first === "boolean") return "flag";
  if (typeof first !== "string" || first.endsWith(".inf")) return /Share$|[cC]hance$/.test(name) ? "share" : "number";
  const isUnit =
    !["id", "name", "type"].includes(name) && values.every((value) => units.some(({ id }) => id === value));
  return isUnit ? "unit" : "word";
}

function factsOf(data: SituationData): Fact[] {
  return SUBJECTS.flatMap(({ kind, root, owner, group }) => {
    const records = recordsOf(data, kind);
    const names = data.vocabulary?.[kind] ?? [...new Set(records.flatMap(Object.keys))];
    if (kind === "cell" && records.length === 0 && names.length <= 1) return [];
    return names
      .filter((name) => (kind === "unit" ? name !== "id" || !scene.value.lacksIds : !NOT_FACTS.includes(name)))
      .flatMap((name): Fact[] => {
        const values = records.map((record) => record[name]).filter((value) => value !== undefined);
        const words = [...new Set(values.flat().filter((value) => typeof value === "string"))];
        const fact = { value: root + name, label: owner + name, group, type: typeOf(name, values, data), words };
        const whole = wholeOf(name);
        if (!names.includes(whole)) return [fact];
        return [{ ...fact, value: `${root}${name} / ${root}${whole}`, label: `${fact.label} %`, type: "share" }, fact];
      });
  });
}

const gameFacts = computed(() => (recordedTurn.value ? factsOf(recordedTurn.value.situation) : []));

/** Ids and tags. */
export const actionNames = computed((): string[] => {
  const data = recordedTurn.value?.situation;
  const offered = [...(data?.actions ?? []), ...(data?.options.map(({ action }) => action) ?? [])];
  const names = offered.flatMap((action) =>
    typeof action === "object" ? [action.id, ...(action.tags ?? [])] : action,
  );
  const all = [...(data?.vocabulary?.actions ?? []), ...names, ...(moment.value?.actions ?? [])];
  return [...new Set(all.map(String))].filter((name) => name !== "*").sort();
});

/** For a menu: what the unit in view can do comes first, and its actions are told from the tags that group them. */
export const actionItems = computed((): Item[] => {
  const { actions = [] } = recordedTurn.value?.situation ?? {};
  const own = actions.map(({ id, name = id }) => ({
    value: String(id),
    label: String(name).toLowerCase() === String(id).toLowerCase() ? undefined : `${id} (${name})`,
    group: "On offer this turn",
  }));
  const tags = actions.flatMap(({ tags = [] }) => tags).map((value) => ({ value, group: "Any action of a kind" }));
  const rest = actionNames.value.map((value) => ({ value, group: "Elsewhere in the game" }));
  return [...own, ...tags, ...rest].filter(
    ({ value }, index, all) => value !== "*" && all.findIndex((item) => item.value === value) === index,
  );
});

function memoryFact([name, start]: [string, unknown]): Fact {
  const fact = { value: `memory.${name}`, label: name, group: "Memory", words: [] };
  if (name === "lastAction" || name === "lastAttackedWith") return { ...fact, type: "word", words: actionNames.value };
  if (typeof start === "string") return { ...fact, type: "word", words: [start] };
  // What starts as nothing is most often a unit, as `lastAttacker` and `lastTarget` are.
  return { ...fact, type: start === null ? "unit" : typeof start === "boolean" ? "flag" : "number" };
}

/** As text, so that an edit which names nothing new leaves every menu alone. */
const brainNames = computed(() => {
  const { memory = [], defines = [], params = {} } = outline.value ?? {};
  const starts = startingMemory.value;
  return JSON.stringify([memory.map((name) => [name, starts[name] ?? null]), defines, Object.keys(params)]);
});

export const facts = computed((): Fact[] => {
  const [memory, defines, params]: [[string, unknown][], string[], string[]] = JSON.parse(brainNames.value);
  const numberIn = (group: string, root: string) => (name: string) =>
    ({ value: root + name, label: name, group, type: "number", words: [] }) satisfies Fact;
  return [
    ...gameFacts.value,
    ...ALWAYS,
    ...memory.map(memoryFact),
    ...defines.map(numberIn("Layers", "")),
    ...params.map(numberIn("Params", "params.")),
  ];
});

export const numberFacts = computed(() => facts.value.filter(({ type }) => type === "number" || type === "share"));

/** What a new condition or factor starts from: best of all a part of a whole, such as the share of HP of whom it is about. */
export function usualFact(about: "self" | "target" = "self"): Fact {
  const shares = numberFacts.value.filter(({ value }) => value.includes("/"));
  return shares.find(({ value }) => value.startsWith(`${about}.`)) ?? shares[0] ?? numberFacts.value[0];
}
