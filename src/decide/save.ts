/** An agent's whole state as plain JSON. */
import * as v from "valibot";
import { optional } from "valibot";
import { toSource } from "../brain/fault.js";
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
import { Mind, type Remembered } from "./mind.js";

const count = wholeFrom(0);
const entries = <Value>(value: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, [string, Value][]> =>
  listOf(v.tuple([text, value], expected("a name and a value")));

const savedMind = fields({
  id,
  turns: count,
  gameTurn: optional(id),
  lastAttacker: optional(id),
  lastAttackedWith: optional(text),
  lastAction: optional(text),
  lastTarget: optional(id),
  lastLine: optional(text),
  held: optional(
    fields({
      from: numberFrom(),
      signature: text,
      index: count,

      rule: v.nullable(text),
      hadLivingTarget: flag,
    }),
  ),
  standoff: optional(fields({ value: numberFrom(), turns: count })),
  variables: entries(either(isMap, fields({ unit: id }), scalar) as v.GenericSchema<unknown, Remembered>),
  uses: entries(fields({ count, turn: count, countInTurn: count, readyAt: count })),
  cycle: entries(text),
});

const savedAgent = fields({
  turnwise: formatVersion(1),
  random: fields({ seed: wholeFrom(Number.MIN_SAFE_INTEGER), drawn: count }),
  difficulty: optional(text),
  personality: optional(text),
  lastSpoken: optional(text),
  units: listOf(savedMind),
});

/** JSON has no infinity, so saves and recordings spell it as YAML does. */
export function spellInfinity<Value>(value: Value): Value | string {
  return value === Infinity ? ".inf" : value === -Infinity ? "-.inf" : value;
}

export function readInfinity<Value>(value: Value): Value | number {
  return value === ".inf" ? Infinity : value === "-.inf" ? -Infinity : value;
}

export type AgentSave = v.InferOutput<typeof savedAgent>;

export function saveMind(key: unknown, mind: Mind): AgentSave["units"][number] {
  const held = [...mind.variables.values()].map((value) => (isMap(value) ? value.unit : undefined));
  if ([key, mind.lastAttacker, mind.lastTarget, ...held].some((unit) => typeof unit === "object")) throw needsIds();
  const saved = { id: key, ...mind, variables: [...mind.variables], uses: [...mind.uses], cycle: [...mind.cycle] };
  return JSON.parse(JSON.stringify(saved, (_, value) => spellInfinity(value)));
}

export function needsIds(): Error {
  return new Error(
    'To save an agent, its units and their targets need ids: give them an "id" field, or add the unit fact "id".',
  );
}

export function readSave(data: unknown): AgentSave {
  return readShape(savedAgent, toSource(data));
}

export function restoreMind({ id, variables, uses, cycle, ...plain }: AgentSave["units"][number]): Mind {
  return Object.assign(new Mind(), plain, {
    variables: new Map(variables.map(([name, value]) => [name, readInfinity(value)])),
    uses: new Map(uses),
    cycle: new Map(cycle),
  });
}
