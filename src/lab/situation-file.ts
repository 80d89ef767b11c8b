/** A situation as designers keep it in a file: with the brain that it is meant for, and what they expect of it. */
import * as v from "valibot";
import { optional } from "valibot";
import type { Fault, Source } from "../brain/fault.js";
import { id } from "../brain/schema.js";
import { either, expected, fields, isMap, listOf, text } from "../brain/shape.js";
import type { Setting } from "../decide/compile/load.js";
import type { Id } from "../decide/game.js";
import { type SituationData, situationKeys } from "../situation/format.js";
import { loadSituation, type Situation } from "../situation/situation.js";

/** The choices that match in every key given. `action` is an id or a tag. */
export interface ChoicePattern {
  readonly rule?: string;
  readonly action?: string;
  readonly target?: Id;
  readonly cell?: Id;
}

/** docs/testing.md gives the meaning of each key. Bare text is an action, and a chance is 0.8 or "80%". */
export interface Expectation extends Setting {
  readonly name?: string;
  readonly always?: string | ChoicePattern;
  readonly never?: string | ChoicePattern;
  readonly chooses?: string | ChoicePattern;
  readonly atLeast?: number | string;
  readonly atMost?: number | string;
}

export interface SituationFile extends SituationData {
  /** A stock brain's name, or a path from this file. */
  readonly brain?: string;
  readonly expect?: readonly Expectation[];
}

/** NaN for anything that is not a chance. */
export function toChance(value: unknown): number {
  const percent = typeof value === "string" && /^(\d+(?:\.\d+)?)\s?%$/.exec(value);
  const chance = percent ? Number(percent[1]) / 100 : value;
  return typeof chance === "number" && chance >= 0 && chance <= 1 ? chance : Number.NaN;
}

const chance = optional(v.custom((value) => toChance(value) >= 0, expected("a chance, such as 80% or 0.8")));
const pattern = optional(
  either(
    isMap,
    fields({ rule: optional(text), action: optional(text), target: optional(id), cell: optional(id) }),
    text,
  ),
);
const expectation = fields({
  name: optional(text),
  always: pattern,
  never: pattern,
  chooses: pattern,
  atLeast: chance,
  atMost: chance,
  difficulty: optional(text),
  personality: optional(text),
});

/** @internal */
export const situationFileKeys = { ...situationKeys, expect: optional(listOf(expectation)) };
const situationFileSchema: v.GenericSchema = fields(situationFileKeys);

/** As `loadSituation`, with `brain` and `expect` allowed. */
export function readSituationFile(input: SituationFile | Source, faults?: Fault[]): Situation {
  return loadSituation(input, situationFileSchema, faults);
}
