/** Kernels for logic and plain functions. Each input has the column's own scope, or one value for the turn. */
import { lerp } from "../../math/curve.js";
import type { Frame } from "../frame.js";
import { isObject, isSameValue, itemsOf, plainId } from "../likeness.js";
import type { Column, Kernel } from "./column.js";
import * as sets from "./slots.js";

const { firstSlot, lowestBit } = sets;

export const interpolate: Kernel = (column, frame, block, mask) => {
  for (const input of column.inputs) input.need(frame, block, mask);
  const [a, b, t] = column.inputs;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    column.set(slot, lerp(a.number(slot & a.spread), b.number(slot & b.spread), t.number(slot & t.spread)));
  }
};

/** The setting is a function of one number: a curve, or a check. */
export const mapped: Kernel = (column, frame, block, mask) => {
  const input = column.a;
  input.need(frame, block, mask);
  const map = column.setting as (value: number) => number;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    column.values[slot] = map(input.number(slot));
  }
};

function setFlags({ values }: Column, block: number, mask: number, held: number): void {
  for (let left = mask | 0; left !== 0; left &= left - 1)
    values[firstSlot(block, left)] = held & lowestBit(left) ? 1 : 0;
}

export const not: Kernel = (column, frame, block, mask) => {
  setFlags(column, block, mask, ~column.a.holding(frame, block, mask));
};

export const and: Kernel = (column, frame, block, mask) => {
  const first = column.a.holding(frame, block, mask);
  setFlags(column, block, mask, column.b.holding(frame, block, first));
};

export const or: Kernel = (column, frame, block, mask) => {
  const first = column.a.holding(frame, block, mask);
  setFlags(column, block, mask, first | column.b.holding(frame, block, mask & ~first));
};

function copyFrom(input: Column, column: Column, frame: Frame, block: number, mask: number): void {
  input.need(frame, block, mask);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    column.copy(slot, input, slot & input.spread);
  }
}

export const choose: Kernel = (column, frame, block, mask) => {
  const held = column.a.holding(frame, block, mask);
  copyFrom(column.b, column, frame, block, held);
  copyFrom(column.inputs[2], column, frame, block, mask & ~held);
};

const asNumber = (value: unknown): unknown => (typeof value === "boolean" ? Number(value) : value);

/** An absent value equals nothing. A unit or another object equals its id, as it does in a recorded situation. */
function areSame(a: unknown, b: unknown, { table }: Frame): boolean {
  if (a === undefined || b === undefined) return false;
  if (a === b) return true;
  if (!isObject(a) && !isObject(b)) return isSameValue(asNumber(a), asNumber(b));
  const [slot, other] = [table.findUnit(a), table.findUnit(b)];
  if (slot > 0 || other > 0) return slot === other;
  return plainId(a) !== undefined && isSameValue(plainId(a), plainId(b));
}

/** The setting is the result for equal values: 1 for `==`, 0 for `!=`. */
export const equality: Kernel = (column, frame, block, mask) => {
  const a = column.a;
  const b = column.b;
  a.need(frame, block, mask);
  b.need(frame, block, mask);
  const ifEqual = column.setting as number;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    const x = a.values[slot & a.spread];
    const y = b.values[slot & b.spread];
    const isEqual = x === y || (Number.isNaN(x + y) && areSame(a.get(slot & a.spread), b.get(slot & b.spread), frame));
    column.values[slot] = isEqual ? ifEqual : 1 - ifEqual;
  }
};

const NOTHING: readonly unknown[] = [];

/** The items of a list-valued column. An absent list has none. */
export function itemsAt(list: Column, slot: number): readonly unknown[] {
  const items = itemsOf(list.get(slot) ?? NOTHING);
  if (items) return items;
  throw list.mismatch(slot, "a list");
}

export const has: Kernel = (column, frame, block, mask) => {
  const list = column.a;
  const item = column.b;
  list.need(frame, block, mask);
  item.need(frame, block, mask);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    const items = itemsAt(list, slot & list.spread);
    const wanted = item.get(slot & item.spread);
    let index = 0;
    while (index < items.length && !areSame(items[index], wanted, frame)) index++;
    column.values[slot] = index < items.length ? 1 : 0;
  }
};

/** Spreads an action's, target's or cell's value over the options that have it. */
export const perOption: Kernel = (column, frame, block, mask) => {
  const input = column.a;
  input.needForOptions(frame, block, mask);
  const { slots } = input;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const option = firstSlot(block, left);
    column.copy(option, input, slots[option]);
  }
};
