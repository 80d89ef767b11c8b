/** Kernels for operators and plain functions. Each input has the column's own scope, or one value for the turn. */
import { lerp } from "../math/curve.js";
import { pow } from "../math/portable.js";
import { isObject } from "./binding.js";
import { type Column, firstSlot, holding, type Kernel, lowestBit, need, needForOptions } from "./column.js";
import type { Frame } from "./frame.js";

/** A column's setting is its operator's place in this list. Those of one argument are given it twice. */
export const ARITHMETIC = [
  "+",
  "-",
  "*",
  "/",
  "<",
  "<=",
  ">",
  ">=",
  "min",
  "max",
  "%",
  "negate",
  "abs",
  "floor",
  "ceil",
  "pow",
];

/** The cases are numbers, because only those make a jump table. */
function calculate(operator: number, a: number, b: number): number {
  switch (operator) {
    case 0: // +
      return a + b;
    case 1: // -
      return a - b;
    case 2: // *
      return a * b;
    case 3: // /
      return a / b;
    // A comparison with something that is not a number passes the NaN on.
    case 4: // <
      return a < b ? 1 : a >= b ? 0 : Number.NaN;
    case 5: // <=
      return a <= b ? 1 : a > b ? 0 : Number.NaN;
    case 6: // >
      return a > b ? 1 : a <= b ? 0 : Number.NaN;
    case 7: // >=
      return a >= b ? 1 : a < b ? 0 : Number.NaN;
    case 8: // min
      return Math.min(a, b);
    case 9: // max
      return Math.max(a, b);
    case 10: // %
      return a % b;
    case 11: // negate
      return -a;
    case 12: // abs
      return Math.abs(a);
    case 13: // floor
      return Math.floor(a);
    case 14: // ceil
      return Math.ceil(a);
    default:
      return pow(a, b);
  }
}

function notANumber(column: Column, slot: number): Error {
  const operands = column.inputs.map((input) => input.number(slot & input.spread));
  return new Error(`${column.text} is NaN, from ${operands.join(" and ")}`);
}

export const arithmetic: Kernel = (column, frame, block, mask) => {
  const a = column.inputs[0];
  const b = column.inputs[1];
  need(a, frame, block, mask);
  need(b, frame, block, mask);
  const operator = (column.setting as number) | 0;
  const { values } = column;
  const { values: aValues, spread: aSpread } = a;
  const { values: bValues, spread: bSpread } = b;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    const value = calculate(operator, aValues[slot & aSpread], bValues[slot & bSpread]);
    if (Number.isNaN(value)) throw notANumber(column, slot);
    values[slot] = value;
  }
};

export const interpolate: Kernel = (column, frame, block, mask) => {
  for (const input of column.inputs) need(input, frame, block, mask);
  const [a, b, t] = column.inputs;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    column.set(slot, lerp(a.number(slot & a.spread), b.number(slot & b.spread), t.number(slot & t.spread)));
  }
};

/** The setting is a function of one number: a curve, or a check. */
export const mapped: Kernel = (column, frame, block, mask) => {
  const input = column.inputs[0];
  need(input, frame, block, mask);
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
  setFlags(column, block, mask, ~holding(column.inputs[0], frame, block, mask));
};

export const and: Kernel = (column, frame, block, mask) => {
  const first = holding(column.inputs[0], frame, block, mask);
  setFlags(column, block, mask, holding(column.inputs[1], frame, block, first));
};

export const or: Kernel = (column, frame, block, mask) => {
  const first = holding(column.inputs[0], frame, block, mask);
  setFlags(column, block, mask, first | holding(column.inputs[1], frame, block, mask & ~first));
};

function copyFrom(input: Column, column: Column, frame: Frame, block: number, mask: number): void {
  need(input, frame, block, mask);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    column.copy(slot, input, slot & input.spread);
  }
}

export const choose: Kernel = (column, frame, block, mask) => {
  const held = holding(column.inputs[0], frame, block, mask);
  copyFrom(column.inputs[1], column, frame, block, held);
  copyFrom(column.inputs[2], column, frame, block, mask & ~held);
};

/** An absent value equals nothing. A unit equals its id, as it does in a recorded situation. */
function areSame(a: unknown, b: unknown, { table }: Frame): boolean {
  if (a === undefined || b === undefined) return false;
  if (a === b) return true;
  if (!isObject(a) && !isObject(b)) return false;
  const slot = table.findUnit(a);
  return slot > 0 && slot === table.findUnit(b);
}

/** The setting is the result for equal values: 1 for `==`, 0 for `!=`. */
export const equality: Kernel = (column, frame, block, mask) => {
  const a = column.inputs[0];
  const b = column.inputs[1];
  need(a, frame, block, mask);
  need(b, frame, block, mask);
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
  const items = list.get(slot) ?? NOTHING;
  if (Array.isArray(items)) return items;
  if (items instanceof Set) return [...items];
  throw list.mismatch(slot, "a list");
}

export const has: Kernel = (column, frame, block, mask) => {
  const list = column.inputs[0];
  const item = column.inputs[1];
  need(list, frame, block, mask);
  need(item, frame, block, mask);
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
  const input = column.inputs[0];
  const slots = needForOptions(input, frame, block, mask);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const option = firstSlot(block, left);
    column.copy(option, input, slots[option]);
  }
};
