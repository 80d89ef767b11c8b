/** Reads every fact of a game at many decisions, and finds those that a brain could not rely on. */
import type { Fault } from "../brain/fault.js";
import type { Agent } from "../decide/agent.js";
import type { Reader } from "../decide/binding.js";
import { describeOption, labelOption, labelUnit } from "../decide/explain/labels.js";
import type { Frame } from "../decide/frame.js";
import type { CellValues, FactKind } from "../decide/game.js";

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
  private readonly sightings = new Map<string, Sightings>();

  /** `where` names the battle and its step. */
  read(agent: Agent, state: unknown, unit: unknown, where: string): void {
    agent.using(state, unit, ({ program }) => this.readFrame(program.frame, where));
  }

  private readFrame(frame: Frame, where: string): void {
    const { table, binding, state, self } = frame;
    const each = (kind: FactKind, subject: string, ask: (read: Reader) => unknown): void => {
      for (const name of Object.keys(binding.game.facts?.[kind] ?? {})) {
        this.note(kind, name, `${subject}${where}`, () => ask(binding.facts[kind].get(name) as Reader));
      }
    };
    each("world", "", (read) => read(state, self));
    for (let slot = 1; slot < table.unitCount; slot++) {
      each("unit", `${labelUnit(frame, slot)}, `, (read) => read(table.units[slot], state, self));
    }
    const stride = Math.ceil(table.count / SAMPLE);
    for (let index = 0; index < table.count; index++) {
      if (index % stride > 0 && table.actionSlots[index] === table.actionSlots[index - 1]) continue;
      const subject = `${describeOption(labelOption(frame, index))}, `;
      const { action, cell } = frame.contextFor(index);
      each("action", subject, (read) => read(action, state, self));
      each("option", subject, (read) => read(frame.contextFor(index)));
      if (table.cellSlots[index] === 0) continue;
      each("cell", subject, (read: Reader | CellValues<unknown, unknown>) =>
        typeof read === "function" ? read(cell, state, self) : read.values(state, self)[cell as number],
      );
    }
  }

  faults(): Fault[] {
    return [...this.sightings].flatMap(([fact, { hasValue, wrong, thrown }]): Fault[] => {
      if (wrong) return [{ message: `the fact ${fact} ${wrong}` }];
      if (thrown && !hasValue) return [{ message: `the fact ${fact} never gives a value, and throws ${thrown}` }];
      if (thrown) return [{ message: `the fact ${fact} sometimes throws ${thrown}`, warning: true }];
      // Actions have many optional facts, such as an element, that a small game may never use.
      return hasValue || fact.startsWith("action.")
        ? []
        : [{ message: `the fact ${fact} was undefined every time that it was read`, warning: true }];
    });
  }

  private note(kind: FactKind, name: string, where: string, read: () => unknown): void {
    const fact = kind === "option" ? name : `${kind}.${name}`;
    const seen = this.sightings.get(fact) ?? { hasValue: false };
    this.sightings.set(fact, seen);
    try {
      const value = read();
      const wrong = whatIsWrong(name, value);
      seen.hasValue ||= value !== undefined;
      seen.wrong ??= wrong && `${wrong} (${where})`;
    } catch (error) {
      seen.thrown ??= `"${error instanceof Error ? error.message : error}" (${where})`;
    }
  }
}
