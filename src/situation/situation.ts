import type * as v from "valibot";
import { type Fault, type Path, Place, type Source, throwFaults, toSource } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { checkShape, isMap, MOST_FAULTS, RESERVED_KEYS } from "../brain/shape.js";
import { FACT_KINDS, type FactKind, type Game, type Id } from "../decide/game.js";
import { BUILT_IN_MEMORY } from "../decide/memory.js";
import { readInfinity } from "../decide/save.js";

import { type ActionData, type Counts, type Fields, findSlips, type SituationData, situationSchema } from "./format.js";

export interface SituationOption {
  readonly action: ActionData;
  readonly target?: Id;
  readonly cell?: Id;
  readonly label?: unknown;
}

export interface Situation {
  readonly data: SituationData;
  readonly source: Source;
  /** Its state is `data`. */
  readonly game: Game<SituationData, Id, SituationOption>;
}

const NOT_FACTS: Readonly<Record<string, readonly string[]>> = {
  unit: ["params", "listed"],
  option: ["action", "target", "cell"],
};

function field(data: Fields | undefined, name: string): unknown {
  return readInfinity(data && Object.hasOwn(data, name) ? data[name] : undefined);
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
    const isListFaulty = known.size === 0 && faults.length > 0;
    if (!known.has(name) && !isListFaulty && faults.length < MOST_FAULTS)
      fault(path, unknownName(kind, String(name), [...known.keys()].map(String)));
    return name;
  };
  check("unit", units, data.self, ["self"]);
  data.hostile?.forEach((name, position) => void check("unit", units, name, ["hostile", position]));
  for (const key of ["lastAttacker", "lastTarget"]) check("unit", units, data.memory?.[key] as Id, ["memory", key]);

  check("unit", units, data.intent?.target, ["intent", "target"]);

  const options = (data.options ?? []).map((option, position): SituationOption => {
    const { action, target, cell, label } = option ?? {};
    // With no list of actions or of cells, the options' own names make one.
    if (!("actions" in data) && !isMap(action) && !actions.has(action)) actions.set(action, { id: action });
    if (!("cells" in data) && cell !== undefined && cell !== null) cells.set(cell, { id: cell });
    return {
      action: isMap(action)
        ? action
        : (actions.get(check("action", actions, action, ["options", position, "action"]) as Id) as ActionData),
      target: check("unit", units, target, ["options", position, "target"]),
      cell: check("cell", cells, cell, ["options", position, "cell"]),
      ...(label !== undefined && { label }),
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
    const known = new Set<string>();
    for (const record of records[kind]) for (const name in record) known.add(name);
    for (const name of data.vocabulary?.[kind] ?? []) known.add(name);
    for (const name of [...(NOT_FACTS[kind] ?? []), ...RESERVED_KEYS]) known.delete(name);
    const named: Record<string, (subject: never) => unknown> = {};
    for (const name of known) named[name] = (subject) => readers[kind](subject, name);
    return [kind, named];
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
    isRecording: true,
    memory: Object.fromEntries(Object.entries(data.memory ?? {}).filter(([name]) => !BUILT_IN_MEMORY.includes(name))),
  };
  return { data, source, game };
}
