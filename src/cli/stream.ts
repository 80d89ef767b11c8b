/** `turnwise decide` as a service for other languages: a situation on each line in, an answer on each line out. */

import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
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
import { SharedBrain } from "../lab/shared-brain.js";
import { situationFileKeys } from "../lab/situation-file.js";
import { messageOf } from "../lab/thrown.js";
import { requireFile } from "../node/text.js";
import { situationAgent } from "../situation/agent.js";
import type { SituationData } from "../situation/format.js";
import { loadSituation } from "../situation/situation.js";
import { lookaheadFaults, NEEDS_A_GAME } from "./lookahead.js";
import { printJson } from "./terminal.js";

export interface StreamOptions extends Setting {
  readonly seed?: number;
  readonly remember?: boolean;
  readonly brief?: boolean;
  readonly lookahead: boolean;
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

class Service {
  private saved: AgentSave | undefined;
  /** Kept apart, so that a line costs no more for all the units that it is not about. */
  private readonly remembered = new Map<Id, AgentSave["units"][number]>();

  constructor(
    private readonly brain: SharedBrain,
    private readonly options: StreamOptions,
  ) {}

  answer(source: Source): object {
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
    if (this.options.lookahead) throwFaults(lookaheadFaults(brain, setting, NEEDS_A_GAME));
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

/** Answers every line in order. A bad line gets `{ error }`, changes nothing, and makes the exit code 1. */
export async function answerLines(brain: Source, file: string | undefined, options: StreamOptions): Promise<void> {
  throwFaults(checkBrain(brain));
  if (file !== undefined) requireFile(file);
  const service = new Service(new SharedBrain(brain), options);
  const input = file === undefined ? process.stdin : createReadStream(file);
  const lines = createInterface({ input, crlfDelay: Infinity });
  let isHeard = true;
  process.stdout.once("error", () => {
    isHeard = false;
    lines.close();
  });
  let line = 0;
  for await (const written of lines) {
    if (!isHeard) return;
    line++;
    if (written.trim() === "") continue;
    let answer: object;
    let requestId: unknown;
    try {
      const source = parseLine(written, file ?? "stdin", line);
      if (isMap(source.data) && v.is(id, source.data.id)) requestId = source.data.id;
      answer = service.answer(source);
    } catch (error) {
      const faults: readonly Fault[] = error instanceof InputError ? error.faults : [];
      answer = { error: messageOf(error), lineNumber: line, faults };
      process.exitCode = 1;
    }
    printJson({ id: requestId, ...answer });
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain").catch(() => {});
  }
}
