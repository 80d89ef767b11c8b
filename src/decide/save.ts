/** An agent's whole state as plain JSON. */
import { distance } from "fastest-levenshtein";
import * as v from "valibot";
import { optional } from "valibot";
import { toSource } from "../brain/fault.js";
import type { BrainModel } from "../brain/model.js";
import { id, scalar } from "../brain/schema.js";
import {
  either,
  expected,
  fields,
  flag,
  formatVersion,
  isMap,
  listOf,
  numberFrom,
  readShape,
  text,
  wholeFrom,
} from "../brain/shape.js";
import type { Setting } from "./compile/load.js";
import { isObject } from "./identity.js";
import type { OptionKey } from "./match.js";
import { type Held, Memories, Memory, type Remembered } from "./memory.js";
import type { Program } from "./program.js";

const count = wholeFrom(0);
const entries = <Value>(value: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, [string, Value][]> =>
  listOf(v.tuple([text, value], expected("a name and a value")));

const savedHeld = fields({
  from: numberFrom(),
  signature: text,
  index: count,
  rule: v.nullable(text),
  hadLivingTarget: flag,
});

const savedMemory = fields({
  id,
  turns: count,
  gameTurn: optional(id),
  lastAttacker: optional(id),
  lastAttackedWith: optional(text),
  lastAction: optional(text),
  lastTarget: optional(id),
  lastLine: optional(text),
  held: optional(savedHeld),
  intent: optional(savedHeld),
  streak: optional(fields({ entry: text, count })),
  sideTurn: optional(count),
  standoff: optional(fields({ value: numberFrom(), turns: count })),
  variables: entries(either(isMap, fields({ unit: id }), scalar) as v.GenericSchema<unknown, Remembered>),
  uses: entries(fields({ count, turn: count, countInTurn: count, readyAt: count })),
  cycle: entries(text),
  unnamedRules: optional(entries(text)),
});

const savedAgent = fields({
  turnwise: formatVersion(1),
  random: fields({ seed: wholeFrom(Number.MIN_SAFE_INTEGER), drawn: count }),
  difficulty: optional(text),
  personality: optional(text),
  lastSpoken: optional(text),
  units: listOf(savedMemory),
  sides: optional(listOf(savedMemory)),
  learnt: optional(listOf(text)),
});

/** JSON has no infinity, so saves and recordings spell it as YAML does. */
export function spellInfinity<Value>(value: Value): Value | string {
  return value === Infinity ? ".inf" : value === -Infinity ? "-.inf" : value;
}

export function readInfinity<Value>(value: Value): Value | number {
  return value === ".inf" ? Infinity : value === "-.inf" ? -Infinity : value;
}

export type AgentSave = v.InferOutput<typeof savedAgent>;

type SavedMemory = AgentSave["units"][number];

export function readSave(data: unknown): AgentSave {
  return readShape(savedAgent, toSource(data));
}

/** Throws for what could not be loaded again. */
export function writeSave(agent: Omit<AgentSave, "turnwise" | "units">, memories: Memories): AgentSave {
  const { sides, learnt } = memories;
  const shared = { sides: sides && saveEach(sides), learnt: learnt.size > 0 ? [...learnt] : undefined };
  return readSave(JSON.parse(JSON.stringify({ turnwise: 1, ...agent, units: saveEach(memories), ...shared })));
}

function saveEach({ byId, anonymous }: Memories): object[] {
  const needsIds = (): never => {
    throw new Error(
      'To save an agent, its units, their targets and their teams need ids: give them an "id" field, or add the unit fact "id".',
    );
  };
  const idOf = (key: unknown): unknown =>
    key === undefined || typeof key === "string" || Number.isFinite(key) ? key : needsIds();
  if (anonymous) needsIds();
  return [...byId].map(([key, { isRestored, unnamedRules, ...memory }]) => ({
    id: idOf(key),
    ...memory,
    lastAttacker: idOf(memory.lastAttacker),
    lastTarget: idOf(memory.lastTarget),
    held: memory.held && saveHeld(memory.held),
    intent: memory.intent && saveHeld(memory.intent),
    variables: [...memory.variables].map(([name, it]) => [
      name,
      isObject(it) ? { unit: idOf(it.unit) } : spellInfinity(it),
    ]),
    uses: [...memory.uses],
    cycle: [...memory.cycle],
    unnamedRules: unnamedRules.size > 0 ? [...unnamedRules] : undefined,
  }));
}

export function restoreMemories({ units, sides, learnt }: AgentSave): Memories {
  const restoreEach = (saved: readonly SavedMemory[]): Memories =>
    new Memories(saved.map((it) => [it.id, restoreMemory(it)]));
  return Object.assign(restoreEach(units), { sides: sides && restoreEach(sides), learnt: new Set(learnt) });
}

function restoreMemory({ id, variables, uses, cycle, held, intent, unnamedRules, ...plain }: SavedMemory): Memory {
  return Object.assign(new Memory(), plain, {
    held: held && restoreHeld(held),
    intent: intent && restoreHeld(intent),
    variables: new Map(variables.map(([name, value]) => [name, readInfinity(value)])),
    uses: new Map(uses),
    cycle: new Map(cycle),
    unnamedRules: new Map(unnamedRules),
    isRestored: unnamedRules !== undefined,
  });
}

function saveHeld({ option, ...held }: Held): SavedMemory["held"] {
  const { index, action, target, cell, details, outline, id } = option;
  return { ...held, index, signature: JSON.stringify([action, target, cell, details, outline, id]) };
}

function restoreHeld({ signature, index, ...held }: NonNullable<SavedMemory["held"]>): Held | undefined {
  try {
    const [action, target, cell, details, outline, id] = JSON.parse(signature).map(
      (part: unknown) => part ?? undefined,
    );
    return { ...held, option: { index, action, target, cell, details, outline, id } satisfies OptionKey };
  } catch {
    // It matches no option, so the unit decides anew.
    return undefined;
  }
}

/**
 * A rule with no name goes by its description, which an edit to the brain changes. So what was counted for one that has
 * gone passes to the new rule with the same actions and the nearest description.
 */
export function followEdits(memory: Memory, program: Program, others: readonly { program: Program }[]): void {
  const rules = program.unnamedRules;
  const before = memory.unnamedRules;
  const added = [...rules].filter(([name]) => !before.has(name));
  const pairs = [...before]
    // One that another difficulty or personality has is not gone.
    .filter(([old]) => !rules.has(old) && !others.some((other) => other.program.unnamedRules.has(old)))
    .flatMap(([old, actions]) => added.flatMap(([name, its]) => (its === actions ? { old, name } : [])))
    .sort((a, b) => distance(a.old, a.name) - distance(b.old, b.name));
  const heirs = new Map<string, string>();
  for (const { old, name } of pairs) if (!heirs.has(old) && ![...heirs.values()].includes(name)) heirs.set(old, name);
  // The entry of a rule with `each` has the action after its name.
  const renamed = (entry: string): string => {
    const [old, name] = [...heirs].find(([it]) => entry === it || entry.startsWith(`${it}/`)) ?? ["", ""];
    return name + entry.slice(old.length);
  };
  memory.uses = new Map([...memory.uses].map(([entry, use]) => [renamed(entry), use]));
  memory.streak &&= { ...memory.streak, entry: renamed(memory.streak.entry) };
  memory.cycle = new Map([...memory.cycle].map(([rank, name]) => [rank, renamed(name)]));
  memory.unnamedRules = heirs.size > 0 ? rules : before;
  memory.isRestored = false;
}

/** The save's, unless another is given. Giving `undefined` also drops one that the brain has since lost. */
export function resumedSetting(saved: Setting, given: Setting, model: BrainModel): Setting {
  const resumed = (key: keyof Setting): string | undefined =>
    given[key] ?? (key in given && !model[key]?.has(saved[key] as string) ? undefined : saved[key]);
  return { difficulty: resumed("difficulty"), personality: resumed("personality") };
}
