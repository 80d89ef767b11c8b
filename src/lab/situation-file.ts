/** A situation as designers keep it in a file: with the brain that it is meant for, and what they expect of it. */
import * as v from "valibot";
import { optional } from "valibot";
import { type Fault, InputError, Place, type Source, throwFaults } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { either, expected, fields, isMap, listOf, text } from "../brain/shape.js";
import type { Agent, AgentOptions } from "../decide/agent.js";
import { checkBrain } from "../decide/check.js";
import type { Explanation } from "../decide/explanation.js";
import type { Id } from "../decide/game.js";
import type { LoadedBrain } from "../decide/load.js";
import type { Setting } from "../decide/program.js";
import { id } from "../decide/save.js";
import { loadSituation, type Situation, type SituationOption } from "../decide/situation.js";
import { situationAgent } from "../decide/situation-agent.js";
import { type SituationData, situationKeys } from "../decide/situation-format.js";
import { SharedBrain } from "./shared-brain.js";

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

export const situationFileKeys = { ...situationKeys, brain: optional(text), expect: optional(listOf(expectation)) };
const situationFileSchema: v.GenericSchema = fields(situationFileKeys);

/** As `loadSituation`, with `brain` and `expect` allowed. */
export function readSituationFile(input: SituationFile | Source, faults?: Fault[]): Situation {
  return loadSituation(input, situationFileSchema, faults);
}

/** Runs `work`. If its input is bad, adds the faults to `faults` and gives `undefined`. */
export function gatherFaults<Result>(faults: Fault[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    faults.push(...error.faults);
    return undefined;
  }
}

export interface OpenSituation extends Situation {
  readonly data: SituationFile;
  readonly agent: Agent<SituationData, Id, SituationOption>;
}

/** The faults of a setting that is written at `place`, which the engine would lay at the brain's door. */
export function checkSetting(setting: Setting, { difficulties, personalities }: LoadedBrain, place: Place): Fault[] {
  return (
    [
      ["difficulty", difficulties],
      ["personality", personalities],
    ] as const
  ).flatMap(([key, known]) => {
    const name = setting[key];
    return name === undefined || known.includes(name) ? [] : place.at(key).fault(unknownName(key, name, known));
  });
}

/** By a situation's key, what a brain would seem to have wrong if that key were lost. */
const DEPENDANTS = Object.entries({
  units: /^unknown unit fact/,
  actions: /^unknown action/,
  cells: /^unknown cell fact/,
  world: /^unknown world fact/,
  options: /^unknown (name|action)/,
});

function followsFrom(situationFaults: readonly Fault[], { message }: Fault): boolean {
  const isLost = (key: string): boolean =>
    situationFaults.some(
      (it) => it.path?.length === 1 && (it.path[0] === key || it.message.endsWith(`mean "${key}"?`)),
    );
  return DEPENDANTS.some(([key, dependant]) => dependant.test(message) && isLost(key));
}

/** A fault met while deciding lies in the brain, so it is made to name the situation too. */
export function explainOpened({ agent, data, source }: OpenSituation): Explanation {
  const faults: Fault[] = [];
  const explanation = gatherFaults(faults, () => agent.explain(data, data.self));
  // A rule that the pick did not need fails only in its rows, and would fail in earnest on another turn.
  for (const { cause, reason } of explanation?.rejected ?? []) {
    if (cause !== "error") continue;
    const [, file, line, column, message] = /^(?:(.+?):)?(\d+):(\d+): (.*)$/s.exec(reason) ?? [];
    faults.push(message ? { file, line: Number(line), column: Number(column), message } : { message: reason });
  }
  throwFaults(
    faults.map((fault) => (source.file ? { ...fault, message: `${fault.message} (in ${source.file})` } : fault)),
  );
  return explanation as Explanation;
}

/** Loads a brain against a situation. The `InputError` holds the faults of both. */
export function openSituation(
  brain: Source | SharedBrain,
  input: SituationFile | Source,
  options: AgentOptions<SituationData> = {},
): OpenSituation {
  const faults: Fault[] = [];
  const shared = brain instanceof SharedBrain ? brain : new SharedBrain(brain);
  const read = gatherFaults(faults, () => readSituationFile(input, faults));
  if (faults.length > 0) {
    throwFaults([...checkBrain(shared.source, read?.game).filter((fault) => !followsFrom(faults, fault)), ...faults]);
  }
  const [situation, loaded] = shared.load(read as Situation);
  // A recording notes the setting that it was played at, which means nothing to a brain that has none.
  const { vocabulary, difficulty, personality } = situation.data;
  const own = {
    difficulty:
      options.difficulty === undefined && (!vocabulary || loaded.difficulties.length > 0) ? difficulty : undefined,
    personality:
      options.personality === undefined && (!vocabulary || loaded.personalities.length > 0) ? personality : undefined,
  };
  throwFaults(checkSetting(own, loaded, new Place(situation.source)));
  const opened = { ...situation, data: { ...situation.data, ...own } };
  return { ...opened, agent: situationAgent(opened, loaded, options) };
}
