/** The situation format: one decision's facts as plain data. */
import { distance } from "fastest-levenshtein";
import { nullish, optional, unknown } from "valibot";
import type { Scalar } from "../brain/expression.js";
import { type Fault, type Path, Place, type Source } from "../brain/fault.js";
import { isRespelling, unknownName } from "../brain/nearest.js";
import { id, scalar } from "../brain/schema.js";
import {
  decimalHint,
  either,
  fields,
  flag,
  formatVersion,
  isMap,
  listOf,
  named,
  numberFrom,
  showValue,
  text,
  wholeFrom,
} from "../brain/shape.js";
import type { Setting } from "../decide/compile/load.js";
import type { PlainValue } from "../decide/explain/explanation.js";
import type { FactKind, Id } from "../decide/game.js";
import { BUILT_IN_MEMORY } from "../decide/memory.js";

export type Fields = Readonly<Record<string, unknown>>;
export type Counts = Readonly<Record<string, number>>;
export type ActionData = Fields & { readonly id: Id; readonly tags?: readonly string[] };

/** docs/situations.md gives the meaning of each key. */
export interface SituationData extends Setting {
  readonly turnwise?: 1;
  readonly name?: string;
  readonly recorded?: boolean;
  readonly self: Id;
  readonly world?: Readonly<Record<string, PlainValue>>;
  readonly memory?: Readonly<Record<string, Scalar | null>>;
  readonly units?: readonly (Fields & { readonly id: Id })[];
  readonly actions?: readonly ActionData[];
  readonly cells?: readonly (Fields & { readonly id: Id })[];
  readonly options: readonly (Fields & {
    readonly action: Id | ActionData;
    readonly target?: Id | null;
    readonly cell?: Id | null;
  })[];
  readonly hostile?: readonly Id[];
  readonly params?: Counts;
  readonly cooldowns?: Counts;
  readonly uses?: Counts;
  readonly usesThisTurn?: Counts;
  readonly usesInARow?: Counts;
  readonly sideUses?: Counts;
  readonly sideUsesThisTurn?: Counts;
  readonly intent?: { readonly action: Id; readonly target?: Id; readonly cell?: Id; readonly rule?: string };
  readonly cycle?: Readonly<Record<string, string>>;
  readonly vocabulary?: Partial<Record<FactKind | "actions", readonly string[]>>;
}

const fact = either(Array.isArray, listOf(scalar), scalar);
const action = fields({ id, tags: optional(listOf(text)) }, fact);
const counts = optional(named(wholeFrom(0)));
const names = optional(listOf(text));

/** @internal The keys of a situation, for formats that add to them. */
export const situationKeys = {
  $schema: optional(text),
  turnwise: optional(formatVersion(1)),
  name: optional(text),
  // A file may name its brain and say what it expects. The lab reads those.
  brain: optional(text),
  expect: optional(listOf(unknown())),
  // The editor keeps a picture of the board with a test that it saves.
  board: optional(unknown()),
  recorded: optional(flag),
  self: id,
  world: optional(named(fact)),
  memory: optional(named(scalar)),
  units: optional(
    listOf(fields({ id, alive: optional(flag), listed: optional(flag), params: optional(named(numberFrom())) }, fact)),
  ),
  actions: optional(listOf(action)),
  cells: optional(listOf(fields({ id }, fact))),
  options: listOf(fields({ action: either(isMap, action, id), target: nullish(id), cell: nullish(id) }, fact)),
  hostile: optional(listOf(id)),
  difficulty: optional(text),
  personality: optional(text),
  params: optional(named(numberFrom())),
  cooldowns: counts,
  uses: counts,
  usesThisTurn: counts,
  usesInARow: counts,
  sideUses: counts,
  sideUsesThisTurn: counts,
  intent: optional(fields({ action: id, target: optional(id), cell: optional(id), rule: optional(text) })),
  cycle: optional(named(text)),
  vocabulary: optional(
    fields({ actions: names, unit: names, action: names, cell: names, world: names, option: names }),
  ),
};

export const situationSchema = fields(situationKeys);

/** Each name is compared with this many others at most. */
const MOST_SPELLINGS = 64;

/** No list declares teams, so a second spelling of one would be a new team, hostile to the first. */
function respeltTeams({ units = [], hostile }: SituationData, source: Source): Fault[] {
  const teams = units.map((unit) => unit?.team);
  const spellings = [...new Set(teams)].filter((team) => team != null).slice(0, hostile ? 0 : MOST_SPELLINGS);
  return spellings.flatMap((team, index) => {
    const first = spellings.slice(0, index).find((other) => isRespelling(String(team), String(other)));
    const message = `the team ${showValue(team)} is also spelt ${showValue(first)}, which makes two teams that fight. Use one spelling`;
    return first === undefined ? [] : new Place(source, ["units", teams.indexOf(team), "team"]).fault(message);
  });
}

/** Slips that would otherwise pass as facts. */
export function findSlips(data: SituationData, source: Source): Fault[] {
  // A recording was not typed.
  if (data.recorded) return [];
  const lists = ["units", "actions", "cells", "options"] as const;
  const records = [
    ...lists.flatMap((key) => (data[key] ?? []).map((record, index): [Path, Fields] => [[key, index], record])),
    ...(["world", "memory"] as const).map((key): [Path, Fields | undefined] => [[key], data[key]]),
  ];
  const hasTeams = !data.hostile && data.units?.some((unit) => unit?.team !== undefined);
  const faults = records.flatMap(([path, record = {}]) => {
    const place = new Place(source, path);
    const slips = Object.entries(record).flatMap(([key, value]) => {
      // Text in quotes, such as the cell "3,4", starts one column after its value does.
      const start = decimalHint(value) ? source.locate([...path, key]) : undefined;
      if (start && start.column === source.locate([...path, key], 0)?.column) {
        return place.at(key).fault(`expected a number, but found ${value}${decimalHint(value)}`);
      }
      const meant = (path[0] === "options" ? ["target"] : path[0] === "memory" ? BUILT_IN_MEMORY : []).filter(
        (name) => !(name in record),
      );
      const isTypo = meant.some((name) => distance(name.toLowerCase(), key.toLowerCase()) <= 1 && key !== `${name}s`);
      return isTypo ? place.at(key).fault(unknownName("key", key, meant), "key") : [];
    });
    const lacksTeam = path[0] === "units" && hasTeams && "id" in record && !("team" in record);
    return lacksTeam ? [...slips, place.fault('the key "team" is missing, and other units have it')] : slips;
  });
  return [...faults, ...respeltTeams(data, source)];
}
