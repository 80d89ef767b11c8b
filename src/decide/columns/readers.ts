/** Kernels that read from the game. These are the only places where a brain touches it. */
import type { Reader } from "../binding.js";
import type { Frame } from "../frame.js";
import type { CellValues } from "../game.js";
import type { Kernel } from "./column.js";
import * as sets from "./slots.js";

const { firstSlot } = sets;

/** The setting is a function of the frame. */
export const turnValue: Kernel = (column, frame) => {
  column.set(0, (column.setting as (frame: Frame) => unknown)(frame));
};

export const selfFact: Kernel = (column, { state, self }) => {
  column.set(0, (column.setting as Reader)(self, state, self));
};

export const worldFact: Kernel = (column, { state, self }) => {
  column.set(0, (column.setting as Reader)(state, self));
};

export interface SubjectFact {
  /** The table's actions, units or cells, by slot. */
  readonly subjects: readonly unknown[];
  readonly read: Reader;
}

export const subjectFact: Kernel = (column, { state, self }, block, mask) => {
  const { subjects, read } = column.setting as SubjectFact;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    const subject = subjects[slot];
    column.set(slot, subject === undefined ? undefined : read(subject, state, self));
  }
};

export const cellValues: Kernel = (column, { state, self, table }, block, mask) => {
  const values = (column.setting as CellValues<unknown, unknown>).values(state, self);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    column.set(slot, slot === 0 ? undefined : values[table.cells[slot] as number]);
  }
};

export const optionFact: Kernel = (column, frame, block, mask) => {
  const read = column.setting as Reader;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const option = firstSlot(block, left);
    column.set(option, read(frame.contextFor(option)));
  }
};

/** A fact of whichever unit the input holds, as in `memory.lastAttacker.hp`. It is absent where there is none. */
export const heldUnitFact: Kernel = (column, frame, block, mask) => {
  const holder = column.a;
  const read = column.setting as Reader;
  const { table, state, self } = frame;
  holder.need(frame, block, mask);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    const unit = table.findUnit(holder.get(slot));
    column.set(slot, unit === 0 ? undefined : read(table.units[unit], state, self));
  }
};

export function unitsStanding(frame: Frame, standing: number): unknown[] {
  const { units, listedUnits } = frame.table;
  const found: unknown[] = [];
  const standings = frame.standingsFor(standing);
  for (let slot = 1; slot <= listedUnits; slot++) if ((standing & ~standings[slot]) === 0) found.push(units[slot]);
  return found;
}
