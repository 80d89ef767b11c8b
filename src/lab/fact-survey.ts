/** Reads every fact of a game at many decisions, and finds those that a brain could not rely on. */
import type { Fault } from "../brain/fault.js";
import type { Agent } from "../decide/agent.js";
import { describeOption } from "../decide/explain/explanation.js";
import { labelOption, labelUnit } from "../decide/explain/labels.js";
import type { FactKind } from "../decide/game.js";
import { itemsOf } from "../decide/identity.js";
import type { Turn } from "../decide/turn.js";
import { readersOf } from "../situation/facts.js";

/** Of a decision's options, about this many are read. */
const SAMPLE = 48;
/** Facts that name things, where digits in text are no mistake. */
const NAMES = ["id", "name", "team"];

interface Sightings {
  hasValue: boolean;
  /** The first of each, in words. */
  wrong?: string;
  thrown?: string;
}

function whatIsWrong(name: string, value: unknown): string | undefined {
  if (Number.isNaN(value)) return "is NaN, not a number. Where a fact does not apply, return undefined";
  if (typeof value === "string" && /^\s*-?\d+(\.\d+)?\s*$/.test(value) && !NAMES.includes(name)) {
    return `is the text "${value}", not a number`;
  }
  const kind = value instanceof Promise ? "promise" : typeof value;
  return ["promise", "function", "bigint", "symbol"].includes(kind) ? `is a ${kind}, not a number` : undefined;
}

export class FactSurvey {
  /** The ids and tags of the actions on offer, and every text that a fact gave. */
  readonly names = new Set<string>();
  private readonly sightings = new Map<string, Sightings>();

  /** `where` names the battle and its step. */
  read(agent: Agent, state: unknown, unit: unknown, where: string): void {
    agent.read(state, unit, (turn) => this.readTurn(turn, where));
  }

  private readTurn(turn: Turn, where: string): void {
    const { units, options, binding } = turn;
    const each = (kind: FactKind, subject: string, slot?: number): void => {
      const declared = binding.game.facts?.[kind] ?? {};
      for (const [name, read] of readersOf(turn, kind, slot))
        if (name in declared) this.note(kind, name, `${subject}${where}`, read);
    };
    options.listAll();
    for (const { claim } of options.batches.slice(0, options.batchCount)) this.noteNames([claim.id, ...claim.tags]);
    each("world", "");
    for (let slot = 1; slot < units.count; slot++) each("unit", `${labelUnit(turn, slot)}, `, slot);
    const stride = Math.ceil(options.count / SAMPLE);
    for (let index = 0; index < options.count; index++) {
      const { slot, start } = options.batchOf(index);
      if (index % stride > 0 && index > start) continue;
      const subject = `${describeOption(labelOption(turn, index))}, `;
      each("action", subject, slot);
      each("option", subject, index);
      if (options.cellSlots[index] > 0) each("cell", subject, options.cellSlots[index]);
    }
  }

  faults(): Fault[] {
    return [...this.sightings].flatMap(([fact, { hasValue, wrong, thrown }]): Fault[] => {
      if (wrong) return [{ message: `the fact ${fact} ${wrong}` }];
      if (thrown && !hasValue) return [{ message: `the fact ${fact} never gives a value, and throws ${thrown}` }];
      if (thrown) return [{ message: `the fact ${fact} sometimes throws ${thrown}`, warning: true }];
      // A small game may never use an action's optional facts, such as an element, or the tactics kit's goals.
      return hasValue || fact.startsWith("action.") || fact === "world.goal"
        ? []
        : [{ message: `the fact ${fact} was undefined every time that it was read`, warning: true }];
    });
  }

  private noteNames(values: readonly unknown[]): void {
    for (const value of values) if (typeof value === "string") this.names.add(value);
  }

  private note(kind: FactKind, name: string, where: string, read: () => unknown): void {
    const fact = kind === "option" ? name : `${kind}.${name}`;
    const seen = this.sightings.get(fact) ?? { hasValue: false };
    this.sightings.set(fact, seen);
    try {
      const value = read();
      const wrong = whatIsWrong(name, value);
      this.noteNames(itemsOf(value) ?? [value]);
      seen.hasValue ||= value !== undefined;
      seen.wrong ??= wrong && `${wrong} (${where})`;
    } catch (error) {
      seen.thrown ??= `"${error instanceof Error ? error.message : error}" (${where})`;
    }
  }
}
