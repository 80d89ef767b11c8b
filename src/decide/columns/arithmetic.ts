/**
 * The kernel for arithmetic and comparisons. It has no effect but its values, so it runs straight from the first wanted
 * slot to the last and checks nothing: a NaN passes on until something reads it, and `Column` then traces it.
 */
import { pow } from "../../math/portable.js";
import type { Kernel } from "./column.js";
import * as sets from "./slots.js";

const { firstSlot } = sets;

/** The operators that are too rare for a loop of their own. */
const OTHERS: Readonly<Record<string, (a: number, b: number) => number>> = {
  "%": (a, b) => a % b,
  negate: (a) => -a,
  abs: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
  pow,
};
const OTHER_OPERATORS = Object.values(OTHERS);

/** A column's setting is its operator's place in this list. */
export const ARITHMETIC = ["+", "-", "*", "/", "min", "max", "<", "<=", ">", ">=", ...Object.keys(OTHERS)];

/** A comparison as 1 or 0, or NaN if either side is. */
const flag = (holds: boolean, a: number, b: number): number =>
  Number.isNaN(a) || Number.isNaN(b) ? Number.NaN : Number(holds);

export const arithmetic: Kernel = (column, frame, block, mask) => {
  const { a: left, b: right } = column;
  left.need(frame, block, mask);
  right.need(frame, block, mask);
  const { values } = column;
  const { values: a, spread: i } = left;
  const { values: b, spread: j } = right;
  const end = ((block << 5) + 32 - Math.clz32(mask | 0)) | 0;
  let at = firstSlot(block, mask | 0);
  // The cases are numbers, because only those make a jump table.
  switch (column.setting as number) {
    case 0:
      for (; at < end; at++) values[at] = a[at & i] + b[at & j];
      return;
    case 1:
      for (; at < end; at++) values[at] = a[at & i] - b[at & j];
      return;
    case 2:
      for (; at < end; at++) values[at] = a[at & i] * b[at & j];
      return;
    case 3:
      for (; at < end; at++) values[at] = a[at & i] / b[at & j];
      return;
    case 4:
      for (; at < end; at++) values[at] = Math.min(a[at & i], b[at & j]);
      return;
    case 5:
      for (; at < end; at++) values[at] = Math.max(a[at & i], b[at & j]);
      return;
    case 6:
      for (; at < end; at++) values[at] = flag(a[at & i] < b[at & j], a[at & i], b[at & j]);
      return;
    case 7:
      for (; at < end; at++) values[at] = flag(a[at & i] <= b[at & j], a[at & i], b[at & j]);
      return;
    case 8:
      for (; at < end; at++) values[at] = flag(a[at & i] > b[at & j], a[at & i], b[at & j]);
      return;
    case 9:
      for (; at < end; at++) values[at] = flag(a[at & i] >= b[at & j], a[at & i], b[at & j]);
      return;
    default:
      for (; at < end; at++) values[at] = OTHER_OPERATORS[(column.setting as number) - 10](a[at & i], b[at & j]);
  }
};
