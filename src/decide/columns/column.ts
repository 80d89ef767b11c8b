/**
 * A column holds one subexpression's values: one for the turn, or one for each action, target, cell or option,
 * whichever is the least that it depends on. Nothing is worked out until it is asked for, and nothing twice.
 */
import { decimalHint, isMap, showValue } from "../../brain/shape.js";
import type { Frame } from "../frame.js";
import { countOf } from "../likeness.js";
import * as sets from "./slots.js";

const { firstSlot, lowestBit } = sets;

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

export interface Recipe {
  /** With the inputs, it tells equal columns apart. Left out, the column is never shared. */
  readonly key?: string;
  readonly kernel: Kernel;
  readonly text: string;
  /** The kernel's own setting: an operator, a reader, a curve. */
  readonly setting?: unknown;
  readonly type?: ValueType;
  readonly isFlag?: boolean;
}

const NO_BLOCKS = new Int32Array(0);

export function scopeOf(reads: number): number {
  if (reads & ITEM) return ITEM;
  return reads & (reads - 1) ? OPTION : reads;
}

export class Column {
  /** The slots that have been worked out: in the first block, which is all that most decisions have, and by block. */
  private known = 0;
  private later = NO_BLOCKS;
  /** Numbers, with booleans as 1 and 0. NaN marks anything else, which `get` gives. */
  readonly values = [Number.NaN];
  /** Text, units and lists; `undefined` for an absent value. */
  private readonly things: unknown[] = [];
  /** For each option, its slot here. */
  slots: Int32Array = NO_BLOCKS;
  readonly kernel: Kernel;
  readonly setting: unknown;
  /** The first two inputs, which a kernel reaches sooner here. */
  readonly a: Column;
  readonly b: Column;
  readonly scope: number;
  /** `slot & spread` is this column's slot: 0 where it has one value for the whole turn. */
  readonly spread: number;
  /** Whether several options may have one slot, other than by all sharing it. */
  private readonly isGathered: boolean;
  readonly type: ValueType;
  readonly text: string;
  readonly depth: number;
  isConstant = false;
  /** Whether its 1 and 0 are always shown as true and false. */
  readonly isFlag: boolean;
  /** Once the game has given it a boolean, `things` tells which of its 1s and 0s were. */
  private hasHadBooleans = false;

  constructor(
    readonly index: number,
    { kernel, setting, type = "unknown", text, isFlag = false }: Recipe,
    readonly inputs: readonly Column[],
    /** What it depends on, as bits. */
    readonly reads: number,
  ) {
    this.kernel = kernel;
    this.setting = setting;
    this.a = inputs[0] ?? this;
    this.b = inputs[1] ?? this.a;
    this.scope = scopeOf(reads);
    this.spread = reads === TURN ? 0 : -1;
    this.isGathered = this.scope !== TURN && this.scope !== OPTION;
    this.type = type;
    this.text = text;
    this.depth = 1 + inputs.reduce((deepest, input) => Math.max(deepest, input.depth), 0);
    this.isFlag = isFlag;
  }

  /** Makes sure that it has its values for these slots of its own scope. */
  need(frame: Frame, block: number, mask: number): void {
    const missing = mask & ~this.known;
    if ((block & this.spread) !== 0) this.needLater(frame, block, mask);
    else if (missing !== 0) {
      this.kernel(this, frame, 0, this.spread === 0 ? 1 : missing);
      this.known |= missing | ~this.spread;
    }
  }

  /** Makes sure that it has its values for these options. */
  needForOptions(frame: Frame, block: number, mask: number): void {
    const { slots } = this;
    let ownBlock = block;
    let ownMask = mask;
    if (this.isGathered === true) {
      ownBlock = ownMask = 0;
      for (let left = mask | 0; left !== 0; left &= left - 1) {
        const slot = slots[firstSlot(block, left)];
        if (slot >> 5 !== ownBlock) {
          this.need(frame, ownBlock, ownMask);
          ownBlock = slot >> 5;
          ownMask = 0;
        }
        ownMask |= 1 << slot;
      }
    }
    this.need(frame, ownBlock, ownMask);
  }

  slotOf(option: number): number {
    return this.spread === 0 ? 0 : this.slots[option];
  }

  /** Works it out for one option, and returns that option's slot. */
  slotFor(frame: Frame, option: number): number {
    const slot = this.slotOf(option);
    this.need(frame, slot >> 5, 1 << slot);
    return slot;
  }

  valueFor(frame: Frame, option: number): unknown {
    return this.get(this.slotFor(frame, option));
  }

  numberFor(frame: Frame, option: number): number {
    return this.number(this.slotFor(frame, option));
  }

  numberOrNaN(frame: Frame, option: number): number {
    try {
      return this.numberFor(frame, option);
    } catch {
      return Number.NaN;
    }
  }

  /** Whether this decision has worked out the slot. */
  has(slot: number): boolean {
    const known = slot < 32 ? this.known : this.later[slot >> 5];
    return (known & (1 << slot)) !== 0;
  }

  /** Makes its present value that of every decision. */
  keep(): void {
    this.isConstant = true;
    this.known = -1;
  }

  forget(blocks: number): void {
    this.known = 0;
    for (let block = 1; block < blocks; block++) this.later[block] = 0;
  }

  /** Makes room for `size` values, in a decision of up to so many `blocks`. */
  reserve(size: number, blocks: number, slots: Int32Array): void {
    while (this.values.length < size) this.values.push(Number.NaN);
    if (blocks > 1) this.later = new Int32Array(blocks);
    this.slots = slots;
  }

  set(slot: number, value: unknown): void {
    if (typeof value === "number" && !Number.isNaN(value) && this.hasHadBooleans === false) this.values[slot] = value;
    else this.setOther(slot, value);
  }

  get(slot: number): unknown {
    const value = this.values[slot];
    if (Number.isNaN(value)) return this.thing(slot);
    return this.isFlag || (this.hasHadBooleans && typeof this.things[slot] === "boolean") ? value === 1 : value;
  }

  copy(slot: number, from: Column, fromSlot: number): void {
    const value = from.values[fromSlot];
    this.values[slot] = value;
    if (Number.isNaN(value)) this.things[slot] = from.thing(fromSlot);
  }

  /** False for 0, empty text, an empty list and an absent value. */
  holds(slot: number): boolean {
    const value = this.values[slot];
    if (!Number.isNaN(value)) return value !== 0;
    const thing = this.thing(slot);
    return Boolean(countOf(thing) ?? thing);
  }

  /** Those of these slots for which it holds. */
  holding(frame: Frame, block: number, mask: number): number {
    this.need(frame, block, mask);
    return this.sift(frame.ownSlots, block, mask);
  }

  /** Those of these options for which it holds. */
  holdingForOptions(frame: Frame, block: number, mask: number): number {
    this.needForOptions(frame, block, mask);
    return this.sift(this.slots, block, mask);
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

  /** For a weight: those of these slots where it is not 0. `slots` gives each one's slot in this column. */
  counting(slots: Int32Array, block: number, mask: number): number {
    const { values, spread } = this;
    let counted = 0;
    for (let left = mask | 0; left !== 0; left &= left - 1) {
      const slot = spread && slots[firstSlot(block, left)];
      if ((values[slot] > 0 && values[slot] < Infinity) || this.amount(slot, "weight") > 0) counted |= lowestBit(left);
    }
    return counted;
  }

  mismatch(slot: number, wanted: string): Error {
    if (this.isFaulty(slot)) return this.trace(slot);
    const value = this.get(slot);
    if (value === undefined) return new Error(`${this.text} is absent, where ${wanted} is needed`);
    return new Error(
      `${this.text} is ${isMap(value) ? "an object" : showValue(value)}, not ${wanted}${decimalHint(value)}`,
    );
  }

  private needLater(frame: Frame, block: number, mask: number): void {
    const missing = mask & ~this.later[block];
    if (missing !== 0) this.kernel(this, frame, block, missing);
    this.later[block] |= missing;
  }

  private setOther(slot: number, value: unknown): void {
    if (typeof value === "boolean") {
      this.values[slot] = value ? 1 : 0;
      this.hasHadBooleans = true;
    } else if (typeof value === "number") {
      if (Number.isNaN(value)) throw new Error(`${this.text} is NaN`);
      this.values[slot] = value;
    } else {
      // Either would always hold.
      if (typeof value === "function") throw new Error(`${this.text} is a function. Its reader should call it`);
      if (value instanceof Promise) throw new Error(`${this.text} is a promise. A reader cannot be async`);
      this.values[slot] = Number.NaN;
    }
    this.things[slot] = value ?? undefined;
  }

  private thing(slot: number): unknown {
    if (this.isFaulty(slot)) throw this.trace(slot);
    return this.things[slot];
  }

  /** Arithmetic has no things and checks nothing, so its NaN is a fault. */
  private isFaulty(slot: number): boolean {
    return slot >= this.things.length && Number.isNaN(this.values[slot]);
  }

  /** Follows a fault back to where it began. */
  private trace(slot: number): Error {
    const operands = this.inputs.map(({ values, spread }) => values[slot & spread]);
    const input = this.inputs[operands.findIndex(Number.isNaN)];
    return (
      input?.mismatch(slot & input.spread, "a number") ??
      new Error(`${this.text} is NaN, from ${operands.join(" and ")}`)
    );
  }

  private sift(slots: Int32Array, block: number, mask: number): number {
    if (this.spread === 0) return mask !== 0 && this.holds(0) ? mask : 0;
    const { values } = this;
    let held = 0;
    for (let left = mask | 0; left !== 0; left &= left - 1) {
      const slot = slots[firstSlot(block, left)];
      const value = values[slot];
      // Without a branch on the value, which would be mispredicted.
      held |= lowestBit(left) & -Number(Number.isNaN(value) ? this.holds(slot) : value !== 0);
    }
    return held;
  }
}
