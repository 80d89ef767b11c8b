/** A situation is one decision's facts as plain data. It is read into a game like any other, whose units are ids. */
import { distance } from "fastest-levenshtein";
import type * as v from "valibot";
import { nullish, optional } from "valibot";
import type { Scalar } from "../brain/expression.js";
import { type Fault, type Path, Place, type Source, throwFaults, toSource } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { scalar } from "../brain/schema.js";
import {
  checkShape,
  decimalHint,
  either,
  fields,
  flag,
  formatVersion,
  isMap,
  listOf,
  MOST_FAULTS,
  named,
  numberFrom,
  text,
  wholeFrom,
} from "../brain/shape.js";
import { type Agent, type AgentOptions, createAgent } from "./agent.js";
import type { Explanation } from "./explanation.js";
import { FACT_KINDS, type FactKind, type Game, type Id } from "./game.js";
import type { PlainValue } from "./labels.js";
import { type BrainInput, loadBrain } from "./load.js";
import { BUILT_IN_MEMORY } from "./mind.js";
import { entryName, type Setting } from "./program.js";
import { id, readInfinity } from "./save.js";

type Fields = Readonly<Record<string, unknown>>;
type Counts = Readonly<Record<string, number>>;
type ActionData = Fields & { readonly id: Id; readonly tags?: readonly string[] };

/** docs/situations.md gives the meaning of each key. */
export interface SituationData extends Setting {
  readonly turnwise?: 1;
  readonly name?: string;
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
  readonly cycle?: Readonly<Record<string, string>>;
  readonly vocabulary?: Partial<Record<FactKind | "actions", readonly string[]>>;
}

export interface SituationOption {
  readonly action: ActionData;
  readonly target?: Id;
  readonly cell?: Id;
}

export interface Situation {
  readonly data: SituationData;
  readonly source: Source;
  /** Its state is `data`. */
  readonly game: Game<SituationData, Id, SituationOption>;
}

const fact = either(Array.isArray, listOf(scalar), scalar);
const action = fields({ id, tags: optional(listOf(text)) }, fact);
const counts = optional(named(wholeFrom(0)));
const names = optional(listOf(text));

/** The keys of a situation, for formats that add to them. */
export const situationKeys = {
  $schema: optional(text),
  turnwise: optional(formatVersion(1)),
  name: optional(text),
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
  cycle: optional(named(text)),
  vocabulary: optional(
    fields({ actions: names, unit: names, action: names, cell: names, world: names, option: names }),
  ),
};

const situationSchema = fields(situationKeys);
const NOT_FACTS: Readonly<Record<string, readonly string[]>> = {
  unit: ["params", "listed"],
  option: ["action", "target", "cell"],
};

function field(data: Fields | undefined, name: string): unknown {
  return readInfinity(data && Object.hasOwn(data, name) ? data[name] : undefined);
}

/** Slips that would otherwise pass as facts. */
function findSlips(data: SituationData, source: Source): Fault[] {
  const lists = ["units", "actions", "cells", "options"] as const;
  const records = [
    ...lists.flatMap((key) => (data[key] ?? []).map((record, index): [Path, Fields] => [[key, index], record])),
    ...(["world", "memory"] as const).map((key): [Path, Fields | undefined] => [[key], data[key]]),
  ];
  const hasTeams = !data.hostile && data.units?.some((unit) => unit?.team !== undefined);
  return records.flatMap(([path, record = {}]) => {
    const place = new Place(source, path);
    const slips = Object.entries(record).flatMap(([key, value]) => {
      // Text in quotes, such as the cell "3,4", starts one column after its value does.
      const start = !data.vocabulary && decimalHint(value) ? source.locate([...path, key]) : undefined;
      if (start && start.column === source.locate([...path, key], 0)?.column) {
        return place.at(key).fault(`expected a number, but found ${value}${decimalHint(value)}`);
      }
      const meant = (path[0] === "options" ? ["target"] : path[0] === "memory" ? BUILT_IN_MEMORY : []).filter(
        (name) => !(name in record),
      );
      const isTypo =
        !data.vocabulary &&
        meant.some((name) => distance(name.toLowerCase(), key.toLowerCase()) <= 1 && key !== `${name}s`);
      return isTypo ? place.at(key).fault(unknownName("key", key, meant), "key") : [];
    });
    const lacksTeam = path[0] === "units" && hasTeams && !data.vocabulary && "id" in record && !("team" in record);
    return lacksTeam ? [...slips, place.fault('the key "team" is missing, and other units have it')] : slips;
  });
}

/** Checks a situation and makes its game. It throws every fault, or adds them to `collected` and uses what is sound. */
export function loadSituation(
  input: SituationData | Source,
  schema: v.GenericSchema = situationSchema,
  collected?: Fault[],
): Situation {
  const source = toSource(input);
  const faults: Fault[] = [];
  const data = checkShape(schema, source, faults) as SituationData;
  const fault = (path: Path, message: string): void => void faults.push(new Place(source, path).fault(message));

  faults.push(...findSlips(data, source).slice(0, MOST_FAULTS));
  const index = <Item extends { readonly id: Id }>(key: string, items: readonly Item[] = []): Map<Id, Item> => {
    const byId = new Map<Id, Item>();
    items.forEach((item, position) => {
      if (byId.has(item?.id)) fault([key, position, "id"], `another of the ${key} has the id "${item.id}"`);
      if (item?.id !== undefined) byId.set(item.id, item);
    });
    return byId;
  };
  const units = index<Fields & { readonly id: Id }>("units", "units" in data ? data.units : [{ id: data.self }]);
  const actions = index("actions", data.actions);
  const cells = index("cells", data.cells);
  const check = (
    kind: string,
    known: ReadonlyMap<Id, unknown>,
    name: Id | null | undefined,
    path: Path,
  ): Id | undefined => {
    if (name === undefined || name === null) return undefined;
    if (!known.has(name) && faults.length < MOST_FAULTS)
      fault(path, unknownName(kind, String(name), [...known.keys()].map(String)));
    return name;
  };
  check("unit", units, data.self, ["self"]);
  data.hostile?.forEach((name, position) => void check("unit", units, name, ["hostile", position]));
  for (const key of ["lastAttacker", "lastTarget"]) check("unit", units, data.memory?.[key] as Id, ["memory", key]);

  const options = (data.options ?? []).map((option, position): SituationOption => {
    const { action, target, cell } = option ?? {};
    // With no list of actions or of cells, the options' own names make one.
    if (!("actions" in data) && !isMap(action) && !actions.has(action)) actions.set(action, { id: action });
    if (!("cells" in data) && cell !== undefined && cell !== null) cells.set(cell, { id: cell });
    return {
      action: isMap(action)
        ? action
        : (actions.get(check("action", actions, action, ["options", position, "action"]) as Id) as ActionData),
      target: check("unit", units, target, ["options", position, "target"]),
      cell: check("cell", cells, cell, ["options", position, "cell"]),
    };
  });
  if (collected) collected.push(...faults);
  else throwFaults(faults);

  const allActions = [...new Set([...actions.values(), ...options.map(({ action }) => action)])].filter(
    (action) => action?.id !== undefined,
  );
  const records: Record<FactKind, readonly Fields[]> = {
    unit: [...units.values()],
    action: allActions,
    cell: [...cells.values()],
    world: [data.world ?? {}],
    option: (data.options ?? []).filter(Boolean),
  };
  const readers: Record<FactKind, (subject: never, name: string) => unknown> = {
    unit: (unit: Id, name) =>
      field(units.get(unit), name) ?? (name === "alive" ? true : name === "name" ? unit : undefined),
    action: (action: ActionData, name) => field(action, name) ?? (name === "name" ? action.id : undefined),
    cell: (cell: Id, name) => field(cells.get(cell), name),
    world: (_, name) => field(data.world, name),
    option: ({ index }: { index: number }, name) => field(data.options[index], name),
  };
  const facts = FACT_KINDS.map((kind) => {
    const known = new Set([...records[kind].flatMap(Object.keys), ...(data.vocabulary?.[kind] ?? [])]);
    const factNames = [...known].filter((name) => !NOT_FACTS[kind]?.includes(name));
    return [
      kind,
      Object.fromEntries(factNames.map((name) => [name, (subject: never) => readers[kind](subject, name)])),
    ];
  });
  const overrides = { ...(units.get(data.self)?.params as Counts), ...data.params };
  const game: Situation["game"] = {
    units: () => [...units.keys()].filter((unit) => units.get(unit)?.listed !== false),
    options: () => options,
    facts: Object.fromEntries(facts),
    actions: allActions,
    tags: data.vocabulary?.actions,
    hostile: data.hostile && ((_, other) => data.hostile?.includes(other) ?? false),
    params: () => overrides,
    memory: Object.fromEntries(Object.entries(data.memory ?? {}).filter(([name]) => !BUILT_IN_MEMORY.includes(name))),
  };
  return { data, source, game };
}

/** An agent in the state that a situation describes. Ask it with `agent.explain(situation.data, situation.data.self)`. */
export function situationAgent(
  { data, game, source }: Situation,
  brain: BrainInput,
  options: AgentOptions<SituationData> = {},
): Agent<SituationData, Id, SituationOption> {
  const setting = {
    difficulty: options.difficulty ?? data.difficulty,
    personality: options.personality ?? data.personality,
  };
  const agent = createAgent(game, loadBrain(game, brain as BrainInput<SituationData, Id, SituationOption>), {
    search: false,
    ...options,
    ...setting,
  });
  const { rules, frame } = agent.brain.pool(setting.difficulty, setting.personality).program;
  const faults: Fault[] = [];
  const check = (kind: string, names: Iterable<string>, known: readonly string[], ...path: Path): void => {
    for (const name of names) {
      if (!known.includes(name))
        faults.push(new Place(source, [...path, name]).fault(unknownName(kind, name, known), "key"));
    }
  };

  // A recording lists the game's vocabulary, and must still open after its brain has lost a rule or a param.
  if (!data.vocabulary) {
    const params = [...frame.params.keys()];
    const own = data.units?.findIndex(({ id }) => id === data.self) ?? -1;
    check("param", Object.keys(data.params ?? {}), params, "params");
    check("param", Object.keys(data.units?.[own]?.params ?? {}), params, "units", own, "params");
    for (const key of ["cooldowns", "uses", "usesThisTurn"] as const) {
      const entries = data[key]
        ? rules.flatMap((rule) => (game.actions ?? []).map(({ id }) => entryName(rule, String(id))))
        : [];
      check("entry", Object.keys(data[key] ?? {}), entries, key);
    }
    for (const [rank, name] of Object.entries(data.cycle ?? {})) {
      const known = rules.filter((rule) => String(rule.rank) === rank).map((rule) => rule.name);
      if (!known.includes(name))
        faults.push(new Place(source, ["cycle", rank]).fault(unknownName(`rule of rank ${rank}`, name, known)));
    }
  }
  throwFaults(faults);

  const mind = agent.mindOf(data.self);
  for (const [name, value] of Object.entries(data.memory ?? {})) mind.remember(name, readInfinity(value));
  mind.cycle = new Map(Object.entries(data.cycle ?? {}));
  const turn = mind.turnAt(undefined);
  mind.uses = new Map(
    Object.keys({ ...data.cooldowns, ...data.uses, ...data.usesThisTurn }).map((entry) => {
      const [wait = 0, countInTurn = 0, count = countInTurn] = [data.cooldowns, data.usesThisTurn, data.uses].map(
        (values) => values?.[entry],
      );
      return [entry, { count, turn, countInTurn, readyAt: turn + wait }];
    }),
  );
  return agent;
}

/** What a brain makes of a situation, with none of the game's code. */
export function explainSituation(
  brain: BrainInput,
  input: SituationData | Source,
  options?: AgentOptions<SituationData>,
): Explanation {
  const situation = loadSituation(input);
  return situationAgent(situation, brain, options).explain(situation.data, situation.data.self);
}
