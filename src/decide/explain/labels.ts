/** Plain names for the game's objects, as explanations, lines and situations show them. */

import type { Frame } from "../frame.js";
import type { Id } from "../game.js";
import { isObject, itemsOf, plainId } from "../likeness.js";

export interface OptionLabel {
  /** The option's place in the game's list. */
  readonly option: number;
  readonly action: string;
  readonly target?: Id;
  readonly cell?: Id;
  /** The cell's `name` fact, where it has one. */
  readonly cellName?: string;
}

export function labelUnit({ binding, table, state, self }: Frame, slot: number): Id {
  const id = binding.unitId(table.units[slot]) as Id | undefined;
  if (id !== undefined) return id;
  const nameAt = (at: number): unknown => binding.unitName(table.units[at], state, self);
  if (!table.namesakes) {
    const counts = new Map<unknown, number>();
    for (let other = 1; other < table.unitCount; other++) {
      const name = nameAt(other);
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    table.namesakes = counts;
  }
  const name = nameAt(slot);
  return name !== undefined && table.namesakes.get(name) === 1 ? String(name) : `${name ?? "unit"} #${slot}`;
}

export function labelCell({ binding, table }: Frame, slot: number): Id {
  const id = binding.cellId(table.cells[slot]) as Id | undefined;
  return id === undefined || table.hasNamesake(slot) ? `${id ?? "cell"} #${slot}` : id;
}

export function labelOption(frame: Frame, option: number): OptionLabel {
  const { kinds, actionSlots, targetSlots, cellSlots } = frame.table;
  const label: { -readonly [Key in keyof OptionLabel]: OptionLabel[Key] } = {
    option,
    action: kinds[actionSlots[option]].id,
  };
  if (targetSlots[option] > 0) label.target = labelUnit(frame, targetSlots[option]);
  if (cellSlots[option] === 0) return label;
  label.cell = labelCell(frame, cellSlots[option]);
  const name = frame.binding.cellName?.(frame.table.cells[cellSlots[option]], frame.state, frame.self);
  if (name !== undefined) label.cellName = String(name);
  return label;
}

export function describeOption({ action, target, cell, cellName }: Omit<OptionLabel, "option">): string {
  return `${action}${target === undefined ? "" : ` → ${target}`}${cell === undefined ? "" : ` at ${cellName ?? cell}`}`;
}

export type PlainValue = string | number | boolean | null | PlainValue[];

/** A fact's value as data: a unit by its label, and any other object by its id or as `other` names it. */
export function plainValue(
  frame: Frame,
  value: unknown,
  other: (value: unknown) => string = () => "an object",
): PlainValue {
  if (value === undefined || value === null) return null;
  const items = itemsOf(value);
  if (items) return items.map((item) => (itemsOf(item) ? other(item) : plainValue(frame, item, other)));
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return value;
  const slot = isObject(value) ? frame.table.findUnit(value) : 0;
  if (slot > 0) return labelUnit(frame, slot);
  const id = plainId(value);
  return typeof id === "string" || typeof id === "number" ? id : other(value);
}
