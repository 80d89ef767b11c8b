/** How a group's factors make one number. */
import { COMBINES, type Combine } from "../../brain/brain.js";
import { lerp } from "../../math/curve.js";
import { pow } from "../../math/portable.js";
import type { Frame } from "../frame.js";
import type { Column, Kernel } from "./column.js";
import * as sets from "./slots.js";

const { firstSlot, lowestBit } = sets;

const [PRODUCT, MEAN, LERP] = (["product", "mean", "lerp"] satisfies Combine[]).map((name) => COMBINES.indexOf(name));

/** A factor's columns, as its group reads them. */
export interface Part {
  readonly value: Column;
  readonly weight: Column;
  /** The method's own two numbers: its share of the bounds for `lerp`, and 1 − 1/n for `compensated`. */
  readonly low: Column;
  readonly high: Column;
  /** All three are constant. */
  readonly isFixed: boolean;
}

export interface Group {
  /** The place of the method in `COMBINES`. */
  readonly method: number;
  readonly parts: readonly Part[];
  readonly totalWeight: Column;
}

export function startOf({ method }: Group): number {
  return method === MEAN ? 0 : 1;
}

/** The result so far, with one more factor in it. */
export function include(
  method: number,
  soFar: number,
  value: number,
  weight: number,
  low: number,
  high: number,
): number {
  const counted = Math.max(value, 0);
  if (method === PRODUCT) return counted === 0 ? 0 : soFar * (weight === 1 ? counted : pow(counted, weight));
  if (method === LERP) return soFar * lerp(low, high, counted);
  if (method === MEAN) return soFar + weight * counted;
  const capped = Math.min(counted, 1);
  return soFar * (capped + capped * (1 - capped) * low);
}

export function finish({ method }: Group, soFar: number, totalWeight: number): number {
  if (method !== MEAN) return soFar;
  return totalWeight > 0 ? soFar / totalWeight : 1;
}

export const combined: Kernel = (column, frame, block, mask) => {
  const group = column.setting as Group;
  const { method, parts, totalWeight } = group;
  const { values } = column;
  const start = startOf(group);
  for (let left = mask | 0; left !== 0; left &= left - 1) values[firstSlot(block, left)] = start;

  // Once a product is 0, its later factors are not worked out.
  let open = mask | 0;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    const { value, weight, low, high } = part;
    const counted = part.isFixed === true ? open : prepare(part, frame, block, open);
    value.need(frame, block, counted);
    const { values: inputs, spread } = value;
    // Weights mostly hold for the whole turn, and are then read once.
    const varies = (weight.spread | low.spread) !== 0;
    let k = weight.values[0];
    let lowest = low.values[0];
    let highest = high.values[0];
    for (let left = counted | 0; left !== 0; left &= left - 1) {
      const slot = firstSlot(block, left);
      const input = inputs[slot & spread];
      if (Number.isNaN(input)) throw value.mismatch(slot & spread, "a number");
      if (varies) {
        k = weight.values[slot & weight.spread];
        lowest = low.values[slot & low.spread];
        highest = high.values[slot & high.spread];
      }
      const soFar = include(method, values[slot], input, k, lowest, highest);
      values[slot] = soFar;
      if (soFar === 0 && method !== MEAN) open ^= lowestBit(left);
    }
  }
  if (method !== MEAN) return;
  totalWeight.need(frame, block, mask);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    values[slot] = finish(group, values[slot], totalWeight.values[slot & totalWeight.spread]);
  }
};

/** `combined` for a product with no weights, as most groups are. */
export const multiplied: Kernel = (column, frame, block, mask) => {
  const { values, inputs: factors } = column;
  let open = mask | 0;
  for (let index = 0; index < factors.length; index++) {
    const factor = factors[index];
    factor.need(frame, block, open);
    const { values: inputs, spread } = factor;
    for (let left = open; left !== 0; left &= left - 1) {
      const slot = firstSlot(block, left);
      const input = inputs[slot & spread];
      const product = index === 0 ? input : values[slot] * input;
      if (product > 0) values[slot] = product;
      else {
        if (Number.isNaN(input)) throw factor.mismatch(slot & spread, "a number");
        values[slot] = 0;
        open ^= lowestBit(left);
      }
    }
  }
};

/** Works out a part's weight and settings, and returns the slots where it counts. */
function prepare({ weight, low, high }: Part, frame: Frame, block: number, mask: number): number {
  weight.need(frame, block, mask);
  const counted = weight.counting(frame.ownSlots, block, mask);
  low.need(frame, block, counted);
  high.need(frame, block, counted);
  return counted;
}
