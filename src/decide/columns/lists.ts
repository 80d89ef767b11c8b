/** Kernels for the functions over a list of units, such as `count(allies, it.hp < 10)`. */

import type { Frame } from "../frame.js";
import { ACTION, CELL, type Column, ITEM, type Kernel, OPTION, TARGET } from "./column.js";
import { itemsAt } from "./operators.js";
import { firstSlot } from "./slots.js";

export const AGGREGATES = ["count", "any", "all", "sum", "lowest", "highest"] as const;
export type AggregateName = (typeof AGGREGATES)[number];

export interface Aggregate {
  readonly name: AggregateName;
  /** The parts of the body that depend on both `it` and the option, so that their values do not keep. */
  readonly perishable: readonly Column[];
}

export function perishableParts(body: Column, found = new Set<Column>()): Set<Column> {
  if (body.scope === ITEM && body.reads !== ITEM && !found.has(body)) {
    found.add(body);
    for (const input of body.inputs) perishableParts(input, found);
  }
  return found;
}

function focusOn({ scope }: Column, perishable: readonly Column[], frame: Frame, slot: number): void {
  const { focus, table } = frame;
  focus[scope] = slot;
  if (scope === OPTION) {
    focus[ACTION] = table.actionSlots[slot];
    focus[TARGET] = table.targetSlots[slot];
    focus[CELL] = table.cellSlots[slot];
  }
  for (const column of perishable) column.forget((table.unitCount + 31) >> 5);
}

function aggregateOver(items: readonly unknown[], { inputs, setting, text }: Column, frame: Frame): number | undefined {
  const { name } = setting as Aggregate;
  const body = inputs[1];
  let seen = 0;
  let result = 0;
  for (const item of items) {
    const unit = frame.table.findUnit(item);
    if (unit === 0) throw new Error(`${text} needs a list of units, and ${inputs[0].text} holds something else`);
    body.need(frame, unit >> 5, 1 << unit);
    const slot = unit & body.spread;
    if (name === "sum") result += body.number(slot);
    else if (name === "lowest") result = seen === 0 ? body.number(slot) : Math.min(result, body.number(slot));
    else if (name === "highest") result = seen === 0 ? body.number(slot) : Math.max(result, body.number(slot));
    else if (body.holds(slot)) {
      if (name === "any") return 1;
      result++;
    } else if (name === "all") return 0;
    seen++;
  }
  if (name === "all") return 1;
  return seen === 0 && (name === "lowest" || name === "highest") ? undefined : result;
}

export const aggregate: Kernel = (column, frame, block, mask) => {
  const list = column.a;
  const { name, perishable } = column.setting as Aggregate;
  list.need(frame, block, mask);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    const items = itemsAt(list, slot & list.spread);
    // Inside another function over a list, the outer one has set the focus.
    if (perishable.length > 0 && column.scope !== ITEM) focusOn(column, perishable, frame, slot);
    if (column.inputs.length > 1) column.set(slot, aggregateOver(items, column, frame));
    else column.values[slot] = name === "any" ? Math.min(items.length, 1) : items.length;
  }
};

/** Brings the value for the option in focus into the body of a function over a list. */
export const inFocus: Kernel = (column, frame, block, mask) => {
  const input = column.a;
  const slot = frame.focus[input.scope];
  input.need(frame, slot >> 5, 1 << slot);
  for (let left = mask | 0; left !== 0; left &= left - 1) column.copy(firstSlot(block, left), input, slot);
};
