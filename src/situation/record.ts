/** Records a live decision as a situation, which gives the same scores without the game's code. */
import type { Scalar } from "../brain/expression.js";
import type { Agent } from "../decide/agent.js";
import type { Reader } from "../decide/binding.js";
import { TURN } from "../decide/columns/column.js";
import type { LoadedBrain } from "../decide/compile/load.js";
import type { Program } from "../decide/compile/program.js";
import { labelCell, labelOption, labelUnit, type PlainValue, plainValue } from "../decide/explain/labels.js";
import type { Frame } from "../decide/frame.js";
import { type CellValues, FACT_KINDS, type FactKind, type GameOption } from "../decide/game.js";
import { isObject } from "../decide/likeness.js";
import type { Use } from "../decide/mind.js";
import { spellInfinity } from "../decide/save.js";
import type { SituationData } from "./format.js";

type Fields = Record<string, PlainValue>;

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, index) => from + index);
const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

class Recorder {
  private readonly frame: Frame;
  /** Objects other than units can only be compared, so a number for each is enough. */
  private readonly objects = new Map<unknown, string>();

  constructor(
    private readonly program: Program,
    private readonly brain: LoadedBrain,
  ) {
    this.frame = program.frame;
  }

  situation(): SituationData {
    const { frame } = this;
    const { table, binding, state, self, mind } = frame;
    const unitSlots = range(1, table.unitCount);
    const actions = range(0, table.actionCount).map((slot) => ({
      ...this.facts("action", (read) => read(table.actions[slot], state, self)),
      id: table.kinds[slot].id,
    }));
    const isFirst = (slot: number): boolean => table.firstSlots[slot] === slot;
    const counts = (count: (use: Use) => number): Record<string, number> | undefined =>
      unlessEmpty(
        Object.fromEntries(
          [...mind.uses].map(([entry, use]) => [entry, count(use)] as const).filter(([, value]) => value > 0),
        ),
      );
    const overridden = [...frame.params].filter(([name, { value }]) => frame.param(name) !== value);
    return {
      turnwise: 1,
      recorded: true,
      ...this.program.setting,
      self: labelUnit(frame, table.selfSlot),
      world: unlessEmpty({ ...this.facts("world", (read) => read(state, self)), ...this.code(0, true) }),
      memory: unlessEmpty(this.memory()),
      units: unitSlots.map((slot) => {
        const { id, alive, params, ...facts } = this.facts("unit", (read) => read(table.units[slot], state, self));
        return {
          id: labelUnit(frame, slot),
          ...facts,
          alive: Boolean(alive),
          listed: slot > table.listedUnits ? false : undefined,
        };
      }),
      hostile:
        binding.game.hostile &&
        unitSlots
          .filter((slot) => binding.game.hostile?.(self, table.units[slot], state))
          .map((slot) => labelUnit(frame, slot)),
      actions: actions.filter((_, slot) => isFirst(slot)),
      cells: unlessEmpty(range(1, table.cellCount).map((slot) => this.cell(slot))),
      options: range(0, table.count).map((index) => {
        const { option, cellName, ...label } = labelOption(frame, index);
        const slot = table.actionSlots[index];
        // An action that shares its id with another, and differs from it, is written out in place.
        const isTwin =
          !isFirst(slot) && JSON.stringify(actions[slot]) !== JSON.stringify(actions[table.firstSlots[slot]]);
        const facts = this.facts("option", (read) => read(frame.contextFor(index)));
        return { ...label, action: isTwin ? actions[slot] : label.action, ...facts, ...this.code(index, false) };
      }),
      params: unlessEmpty(Object.fromEntries(overridden.map(([name]) => [name, frame.param(name)]))),
      cooldowns: counts(({ readyAt }) => readyAt - frame.turn),
      uses: counts(({ count }) => count),
      usesThisTurn: counts(({ turn, countInTurn }) => (turn === frame.turn ? countInTurn : 0)),
      cycle: unlessEmpty(Object.fromEntries(mind.cycle)),
      vocabulary: {
        actions: [
          ...(binding.vocabulary() ??
            new Set([this.program, ...this.brain.programs()].flatMap(({ actionsNamed }) => [...actionsNamed]))),
        ],
        ...Object.fromEntries(FACT_KINDS.map((kind) => [kind, [...binding.facts[kind].keys()]])),
      },
    };
  }

  private cell(slot: number): Fields & { id: string | number } {
    const { table, state, self } = this.frame;
    const cell = table.cells[slot];
    const facts = this.facts("cell", (read: Reader | CellValues<unknown, unknown>) =>
      typeof read === "function" ? read(cell, state, self) : read.values(state, self)[cell as number],
    );
    return { ...facts, id: labelCell(this.frame, slot) };
  }

  private memory(): Record<string, Scalar | null> {
    const { frame } = this;
    // A variable still at the brain's own starting value is left out, so that it follows an edit to the brain.
    const names = frame
      .memoryNames()
      .filter((name) => frame.mind.variables.has(name) || !this.program.brain.memory?.has(name));
    const values = names.map((name) => {
      const value = frame.recall(name);
      const slot = frame.unitMemory.includes(name) ? frame.table.findUnit(value) : 0;
      return [name, slot > 0 ? labelUnit(frame, slot) : (this.plain(value) as Scalar | null)] as const;
    });
    return Object.fromEntries(values.filter(([name, value]) => value !== null || frame.startingMemory.has(name)));
  }

  private facts(kind: FactKind, ask: (read: Reader) => unknown): Fields {
    return this.fields([...this.frame.binding.facts[kind]].map(([name, read]) => [name, () => ask(read as Reader)]));
  }

  private code(option: number, isForTurn: boolean): Fields {
    const columns = [...this.program.names.code].filter(([, { scope }]) => (scope === TURN) === isForTurn);
    return this.fields(columns.map(([name, column]) => [name, () => column.valueFor(this.frame, option)]));
  }

  /** A fact that makes no sense here, such as the damage of a potion, may throw or be NaN. It is then absent. */
  private fields(readers: readonly (readonly [name: string, read: () => unknown])[]): Fields {
    const fields: Fields = {};
    for (const [name, read] of readers) {
      try {
        const value = this.plain(read());
        if (value !== null && !Number.isNaN(value)) fields[name] = value;
      } catch {}
    }
    return fields;
  }

  private plain(value: unknown): PlainValue {
    const plain = plainValue(this.frame, spellInfinity(value), (object) => {
      if (!this.objects.has(object)) this.objects.set(object, `object #${this.objects.size + 1}`);
      return this.objects.get(object) as string;
    });
    // As a number, the unit with the id 0 would be false.
    return plain === 0 && isObject(value) ? "0" : plain;
  }
}

/** The decision that `agent` faces now, as plain JSON. Call it before the decision is committed. */
export function recordSituation<State, Unit, Option extends GameOption<Unit>>(
  agent: Agent<State, Unit, Option>,
  state: State,
  unit: Unit,
): SituationData {
  return agent.using(state, unit, ({ program }) =>
    JSON.parse(JSON.stringify(new Recorder(program, agent.brain).situation())),
  );
}
