/** Records a live decision as a situation, which gives the same scores without the game's code. */
import type { Scalar } from "../brain/expression.js";
import type { Agent } from "../decide/agent.js";
import type { Preset } from "../decide/compile/load.js";
import { value } from "../decide/evaluate.js";
import type { PlainValue } from "../decide/explain/explanation.js";
import { labelCell, labelOption, labelUnit, plainValue } from "../decide/explain/labels.js";
import { FACT_KINDS, type FactKind, type GameOption } from "../decide/game.js";
import { findIntended } from "../decide/hold.js";
import { isObject } from "../decide/identity.js";
import { BUILT_IN_MEMORY, Memory, nameAbout, type Use } from "../decide/memory.js";
import { spellInfinity } from "../decide/save.js";
import type { Turn } from "../decide/turn.js";
import { readersOf } from "./facts.js";
import type { SituationData } from "./format.js";

type Fields = Record<string, PlainValue>;

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, index) => from + index);
const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

class Recorder {
  /** Objects other than units can only be compared, so a number for each is enough. */
  private readonly objects = new Map<unknown, string>();

  constructor(
    private readonly turn: Turn,
    private readonly preset: Preset,
  ) {}

  situation(): SituationData {
    const { turn, preset } = this;
    const { units, options, binding, program, state, self, memory } = turn;
    const side = program.sharesMemory ? turn.side : new Memory();
    options.listAll();
    const unitSlots = range(1, units.count);
    const counts = (count: (use: Use) => number, { uses } = memory): Record<string, number> | undefined =>
      unlessEmpty(
        Object.fromEntries([...uses].flatMap(([entry, use]) => (count(use) > 0 ? [[entry, count(use)]] : []))),
      );
    const overridden = program.params.flatMap((name, at) =>
      turn.params[at] === preset.params[at] ? [] : [[name, turn.params[at]]],
    );
    const named = (): string[] =>
      [preset, ...preset.brain.presets()].flatMap((it) => [...it.program.contents.actionsNamed]);
    return {
      turnwise: 1,
      recorded: true,
      ...preset.setting,
      self: labelUnit(turn, units.self),
      world: unlessEmpty(this.facts("world")),
      memory: unlessEmpty(this.memory()),
      units: unitSlots.map((slot) => {
        const { id, alive, params, ...facts } = this.facts("unit", slot);
        const listed = slot > units.listed ? false : undefined;
        return { id: labelUnit(turn, slot), ...facts, ...this.memory(slot), alive: Boolean(alive), listed };
      }),
      hostile:
        binding.game.hostile &&
        unitSlots.flatMap((slot) =>
          binding.game.hostile?.(self, units.all[slot], state) ? labelUnit(turn, slot) : [],
        ),
      ...this.options(),
      params: unlessEmpty(Object.fromEntries(overridden)),
      cooldowns: counts(({ readyAt }) => readyAt - turn.number),
      uses: counts(({ count }) => count),
      usesThisTurn: counts((use) => (use.turn === turn.number ? use.countInTurn : 0)),
      usesInARow: memory.streak && { [memory.streak.entry]: memory.streak.count },
      sideUses: counts(({ count }) => count, side),
      sideUsesThisTurn: counts((use) => (use.turn === turn.sideNumber ? use.countInTurn : 0), side),
      intent: this.intent(),
      cycle: unlessEmpty(Object.fromEntries(memory.cycle)),
      vocabulary: {
        actions: [...(binding.vocabulary() ?? new Set(named()))],
        ...Object.fromEntries(FACT_KINDS.map((kind) => [kind, [...binding.facts[kind].keys()]])),
      },
    };
  }

  private options(): Pick<SituationData, "actions" | "cells" | "options"> {
    const { turn } = this;
    const { options } = turn;
    const bySlot = new Map<number, Fields & { id: string }>();
    const byId = new Map<string, Fields & { id: string }>();
    const listed = range(0, options.count).map((index) => {
      const { option, cellName, ...label } = labelOption(turn, index);
      const { slot } = options.batchOf(index);
      const action = bySlot.get(slot) ?? { ...this.facts("action", slot), id: label.action };
      const first = byId.get(action.id) ?? action;
      bySlot.set(slot, action);
      byId.set(action.id, first);
      // An action that shares its id with another, and differs from it, is written out in place.
      const isTwin = action !== first && JSON.stringify(action) !== JSON.stringify(first);
      return { ...label, action: isTwin ? action : label.action, ...this.facts("option", index) };
    });
    const cells = range(1, options.cells.count).map((slot) => ({
      ...this.facts("cell", slot),
      id: labelCell(turn, slot),
    }));
    return { actions: [...byId.values()], cells: unlessEmpty(cells), options: listed };
  }

  private intent(): SituationData["intent"] {
    const { intent } = this.turn.memory;
    const option = intent ? findIntended(intent, this.turn) : -1;
    if (option < 0) return undefined;
    const { action, target, cell } = labelOption(this.turn, option);
    return { action, target, cell, rule: intent?.rule ?? undefined };
  }

  /** The unit's variables or, given another unit's slot, those that are kept about that one. */
  private memory(about = 0): Record<string, Scalar | null> {
    const { turn } = this;
    const { memory, unitMemory, model } = turn.program;
    // A variable still at the brain's own starting value is left out, so that it follows an edit to the brain.
    const names = [...memory.keys()].filter((name) => {
      const variable = model.memory?.get(name);
      if (Boolean(variable?.perTarget) !== about > 0) return false;
      const key = about > 0 ? nameAbout(name, turn.binding.keyOf(turn.units.all[about])) : name;
      return !variable || (variable.shared ? turn.side : turn.memory).variables.has(key);
    });
    const values = names.map((name) => {
      const held = turn.recall(name, about);
      const slot = unitMemory.includes(name) ? turn.units.find(held) : 0;
      return [name, slot > 0 ? labelUnit(turn, slot) : (this.plain(held) as Scalar | null)] as const;
    });
    return Object.fromEntries(values.filter(([name, held]) => held !== null || !BUILT_IN_MEMORY.includes(name)));
  }

  /** The brain's plain functions count among the facts of the world or the option. */
  private facts(kind: FactKind, slot = -1): Fields {
    const { turn } = this;
    const readers = readersOf(turn, kind, slot);
    for (const [name, node] of turn.program.contents.code)
      if (kind === (node.subject === "turn" ? "world" : "option")) readers.push([name, () => value(node, turn, slot)]);
    const fields: Fields = {};
    for (const [name, read] of readers) {
      try {
        const plain = this.plain(read());
        if (plain !== null && !Number.isNaN(plain)) fields[name] = plain;
      } catch {
        // A fact that makes no sense here, such as the damage of a potion, may throw or be NaN. It is then absent.
      }
    }
    return fields;
  }

  private plain(found: unknown): PlainValue {
    const plain = plainValue(this.turn, spellInfinity(found), (object) => {
      if (!this.objects.has(object)) this.objects.set(object, `object #${this.objects.size + 1}`);
      return this.objects.get(object) as string;
    });
    // As a number, the unit with the id 0 would be false.
    return plain === 0 && isObject(found) ? "0" : plain;
  }
}

/** The decision that `agent` faces now, as plain JSON. Call it before the decision is committed. */
export function recordSituation<State, Unit, Option extends GameOption<Unit>>(
  agent: Agent<State, Unit, Option>,
  state: State,
  unit: Unit,
): SituationData {
  return agent.read(state, unit, (turn, preset) => JSON.parse(JSON.stringify(new Recorder(turn, preset).situation())));
}
