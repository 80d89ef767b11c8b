/** Decides for a game in another language: a situation as JSON in, an answer out. The command and the classic script share it. */

import * as v from "valibot";
import { optional } from "valibot";
import { type Fault, InputError, type Source, throwFaults } from "../brain/fault.js";
import { id } from "../brain/schema.js";
import { either, fields, isMap, listOf, oneOf, text, wholeFrom } from "../brain/shape.js";
import { checkBrain } from "../decide/compile/check.js";
import type { Setting } from "../decide/compile/load.js";
import type { Id } from "../decide/game.js";
import type { GameEvent } from "../decide/play.js";
import type { AgentSave } from "../decide/save.js";
import { LONGEST_TEXT } from "../formats/yaml.js";
import { situationAgent } from "../situation/agent.js";
import type { SituationData } from "../situation/format.js";
import { loadSituation } from "../situation/situation.js";
import { lookaheadFaults, NEEDS_A_GAME } from "./lookahead.js";
import { SharedBrain } from "./shared-brain.js";
import { situationFileKeys } from "./situation-file.js";
import { messageOf } from "./thrown.js";

export interface DeciderOptions extends Setting {
  readonly seed?: number;
  readonly remember?: boolean;
  readonly brief?: boolean;
  /** False decides by the brain alone, where it asks for a search. */
  readonly lookahead?: boolean;
}

interface Request extends SituationData {
  readonly id?: Id;
  readonly seed?: number;
  readonly turn?: Id;
  readonly events?: readonly GameEvent<Id>[];
  readonly saved?: AgentSave | null;
}

const type = oneOf("event", ["attack", "act", "skip"]);
const event = either(
  (value) => isMap(value) && (value.type === "attack" || "attacker" in value),
  fields({ type, attacker: id, target: id, action: optional(text) }),
  fields({ type, unit: id, action: optional(text), target: optional(id) }),
);
const requestSchema = fields({
  ...situationFileKeys,
  id: optional(id),
  seed: optional(wholeFrom(0)),
  turn: optional(id),
  events: optional(listOf(event)),
  saved: optional(v.unknown()),
});

export interface Answer {
  readonly id?: Id;
  readonly error?: string;
  readonly [key: string]: unknown;
}

export class Decider {
  private readonly brain: SharedBrain;
  private saved: AgentSave | undefined;
  /** Each unit's memory, kept out of the save so that a line's cost does not grow with the units seen before. */
  private readonly remembered = new Map<Id, AgentSave["units"][number]>();

  constructor(
    brain: Source,
    private readonly options: DeciderOptions,
  ) {
    throwFaults(checkBrain(brain));
    this.brain = new SharedBrain(brain);
  }

  /** A bad situation gets `{ error }`, and changes nothing. `file` and `line` are where it came from. */
  answer(json: string, file: string, line: number): Answer {
    let requestId: Id | undefined;
    try {
      const source = parseLine(json, file, line);
      if (isMap(source.data) && v.is(id, source.data.id)) requestId = source.data.id as Id;
      return { id: requestId, ...this.decide(source) };
    } catch (error) {
      const faults: readonly Fault[] = error instanceof InputError ? error.faults : [];
      return { id: requestId, error: messageOf(error), lineNumber: line, faults };
    }
  }

  private decide(source: Source): object {
    const [situation, brain] = this.brain.load(loadSituation(source, requestSchema));
    const request: Request = situation.data;
    const { self, seed = this.options.seed } = request;
    const saved = this.resumeFrom(request);
    const { difficulty = request.difficulty, personality = request.personality } = this.options;
    const setting = { difficulty, personality };
    const agent = situationAgent(situation, brain, {
      ...setting,
      seed,
      saved,
    });
    if (this.options.lookahead !== false) throwFaults(lookaheadFaults(brain, setting, NEEDS_A_GAME));
    for (const event of request.events ?? []) agent.observe(event);

    const { explanation, rule, index, target, cell, action, roll, say } = agent.decide(request, self, {
      explain: !this.options.brief,
    });
    this.saved = { ...agent.save(), difficulty: undefined, personality: undefined };
    if (request.saved !== undefined) this.remembered.clear();
    if (this.options.remember) for (const unit of this.saved.units) this.remembered.set(unit.id, unit);
    const choice = action ? { rule, option: index, action: String(action.id), target, cell } : null;
    return {
      ...(explanation ?? { choice, roll, say: say ?? null }),
      saved: request.saved === undefined ? undefined : this.saved,
    };
  }

  /** The generator always goes on from line to line, or every line would get the same roll. */
  private resumeFrom({ saved, seed, self, events = [] }: Request): AgentSave | undefined {
    const concerned = new Set([self, ...events.map((event) => (event.type === "attack" ? event.target : event.unit))]);
    const units = saved === null ? [] : [...concerned].flatMap((unit) => this.remembered.get(unit) ?? []);
    const last = this.saved && {
      ...this.saved,
      units,
      sides: this.options.remember && saved !== null ? this.saved.sides : undefined,
    };
    const start = saved ?? last;
    return start && seed !== undefined ? { ...start, random: { seed, drawn: 0 } } : start;
  }
}

function parseLine(written: string, file: string, line: number): Source {
  const refuse = (message: string): InputError => new InputError([{ file, line, column: 1, message }]);
  if (written.length > LONGEST_TEXT) throw refuse(`a line may have up to ${LONGEST_TEXT} characters`);
  if (written.includes("\ufffd")) throw refuse("this line is not UTF-8 text");
  try {
    // Columns are not tracked, but text starts after its quotation mark, which tells "3,4" from a decimal comma.
    const locate: Source["locate"] = (_, spot) => ({ line, column: spot === 0 ? 2 : 1 });
    return { file, data: JSON.parse(written.trim().normalize()), locate };
  } catch (error) {
    throw refuse(`each line must be one whole situation in JSON: ${(error as Error).message}`);
  }
}
