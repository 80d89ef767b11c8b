/**
 * A column holds one subexpression's values: one for the turn, or one for each action, target, cell or option,
 * whichever is the least that it depends on.
 *
 * Slots come in blocks of 32, and a set of them is a block number and a bit mask. So a condition narrows a mask, and
 * "which of these are not worked out yet?" is one AND. Nothing is worked out until it is asked for, and nothing twice.
 */
import { decimalHint, isMap, showValue } from "../brain/shape.js";
import type { Frame } from "./frame.js";

export const TURN = 0;
export const ACTION = 1;
export const TARGET = 2;
export const CELL = 4;
export const OPTION = 7;
/** The `it` of a function over a list of units. */
export const ITEM = 8;

/** Works out `column` for the slots in `mask`, none of which it has yet. */
export type Kernel = (column: Column, frame: Frame, block: number, mask: number) => void;

export type Amount = "weight" | "chance" | "intelligence";

export type ValueType = "number" | "text" | "unit" | "list" | "unknown";

export function scopeOf(reads: number): number {
  if (reads & ITEM) return ITEM;
  return reads & (reads - 1) ? OPTION : reads;
}

export class Column {
  /** Numbers, with booleans as 1 and 0. NaN marks anything else, which is then in `things`. */
  values: Float64Array;
  /** Text, units and lists; `undefined` for an absent value. */
  readonly things: unknown[] = [];
  readonly scope: number;
  /** `slot & spread` is this column's slot: 0 where it has one value for the whole turn. */
  readonly spread: number;
  readonly depth: number;
  isConstant = false;
  /** Whether its 1 and 0 are shown as true and false. */
  isFlag = false;

  constructor(
    readonly index: number,
    readonly kernel: Kernel,
    readonly inputs: readonly Column[],
    /** What it depends on, as bits. */
    readonly reads: number,
    /** The kernel's own setting: an operator, a reader, a curve. */
    readonly setting: unknown,
    readonly type: ValueType,
    readonly text: string,
  ) {
    this.scope = scopeOf(reads);
    this.spread = reads === TURN ? 0 : -1;
    this.values = new Float64Array(reads === TURN ? 1 : 32);
    this.depth = 1 + inputs.reduce((deepest, input) => Math.max(deepest, input.depth), 0);
  }

  set(slot: number, value: unknown): void {
    if (typeof value === "number") {
      if (Number.isNaN(value)) throw new Error(`${this.text} is NaN`);
      this.values[slot] = value;
    } else if (typeof value === "boolean") {
      this.values[slot] = value ? 1 : 0;
      this.isFlag = true;
    } else {
      this.values[slot] = Number.NaN;
      this.things[slot] = value ?? undefined;
    }
  }

  get(slot: number): unknown {
    const value = this.values[slot];
    if (Number.isNaN(value)) return this.things[slot];
    return this.isFlag && (value === 0 || value === 1) ? value === 1 : value;
  }

  copy(slot: number, from: Column, fromSlot: number): void {
    const value = from.values[fromSlot];
    this.values[slot] = value;
    if (Number.isNaN(value)) this.things[slot] = from.things[fromSlot];
  }

  /** False for 0, empty text, an empty list and an absent value. */
  holds(slot: number): boolean {
    const value = this.values[slot];
    if (!Number.isNaN(value)) return value !== 0;
    const thing = this.things[slot];
    return thing instanceof Set ? thing.size > 0 : Array.isArray(thing) ? thing.length > 0 : Boolean(thing);
  }

  number(slot: number): number {
    const value = this.values[slot];
    if (Number.isNaN(value)) throw this.mismatch(slot, "a number");
    return value;
  }

  amount(slot: number, what: Amount): number {
    const value = this.values[slot];
    if (value >= 0 && (value < Infinity || what === "intelligence")) return value;
    throw new Error(`the ${what} is ${this.number(slot)}, but it must be finite and not negative`);
  }

  mismatch(slot: number, wanted: string): Error {
    const value = this.get(slot);
    if (value === undefined) return new Error(`${this.text} is absent, where ${wanted} is needed`);
    return new Error(
      `${this.text} is ${isMap(value) ? "an object" : showValue(value)}, not ${wanted}${decimalHint(value)}`,
    );
  }
}

export function lowestBit(mask: number): number {
  return mask & ~(mask - 1);
}

/** The lowest slot in a set. Loops run `for (let left = mask | 0; left !== 0; left &= left - 1)`. */
export function firstSlot(block: number, mask: number): number {
  return (block << 5) | (31 - Math.clz32(mask ^ (mask - 1)));
}

/** Makes sure that `column` has its values for these slots of its own scope. */
export function need(column: Column, frame: Frame, block: number, mask: number): void {
  if (column.isConstant === true) return;
  const ownBlock = block & column.spread;
  const at = ownBlock * frame.columnCount + column.index;
  const missing = (column.spread === 0 && mask !== 0 ? 1 : mask) & ~frame.known[at];
  if (missing === 0) return;
  column.kernel(column, frame, ownBlock, missing);
  frame.known[at] |= missing;
}

/** Makes sure that `column` has its values for these options, and returns each option's slot in it. */
export function needForOptions(column: Column, frame: Frame, block: number, mask: number): Int32Array {
  const slots = frame.slotsIn(column.scope);
  if (column.scope === TURN || column.scope === OPTION) {
    need(column, frame, block, mask);
    return slots;
  }
  let ownBlock = 0;
  let ownMask = 0;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = slots[firstSlot(block, left)];
    if (slot >> 5 !== ownBlock) {
      need(column, frame, ownBlock, ownMask);
      ownBlock = slot >> 5;
      ownMask = 0;
    }
    ownMask |= 1 << slot;
  }
  need(column, frame, ownBlock, ownMask);
  return slots;
}

/** Works out `column` for one option, and returns its slot. */
export function slotForOption(column: Column, frame: Frame, option: number): number {
  const slot = frame.slotsIn(column.scope)[option];
  need(column, frame, slot >> 5, 1 << slot);
  return slot;
}

export function numberFor(column: Column, frame: Frame, option: number): number {
  return column.values[slotForOption(column, frame, option)];
}

export function numberOrNaN(column: Column, frame: Frame, option: number): number {
  try {
    return numberFor(column, frame, option);
  } catch {
    return Number.NaN;
  }
}

/** Those of these slots for which `column` holds. */
export function holding(column: Column, frame: Frame, block: number, mask: number): number {
  need(column, frame, block, mask);
  if (column.spread === 0) return column.holds(0) ? mask : 0;
  return sift(column, frame.slotsIn(OPTION), block, mask);
}

/** Those of these slots whose weight is not 0. `slots` gives each one's slot in the weight. */
export function weighted(weight: Column, slots: Int32Array, block: number, mask: number): number {
  if (weight.spread === 0) return mask !== 0 && weight.amount(0, "weight") > 0 ? mask : 0;
  let counted = 0;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    if (weight.amount(slots[firstSlot(block, left)], "weight") > 0) counted |= lowestBit(left);
  }
  return counted;
}

/** Those of these options for which `column` holds. */
export function holdingForOptions(column: Column, frame: Frame, block: number, mask: number): number {
  if (column.spread === 0) return holding(column, frame, block, mask);
  return sift(column, needForOptions(column, frame, block, mask), block, mask);
}

function sift(column: Column, slots: Int32Array, block: number, mask: number): number {
  const { values } = column;
  let held = 0;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = slots[firstSlot(block, left)];
    const value = values[slot];
    // Without a branch on the value, which would be mispredicted.
    held |= lowestBit(left) & -Number(Number.isNaN(value) ? column.holds(slot) : value !== 0);
  }
  return held;
}
