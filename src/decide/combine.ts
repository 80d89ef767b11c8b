/** How a group's factors make one number. */
import { COMBINES, type Combine } from "../brain/brain.js";
import { lerp } from "../math/curve.js";
import { pow } from "../math/portable.js";
import { type Column, firstSlot, holding, type Kernel, lowestBit, need } from "./column.js";

const [PRODUCT, MEAN, LERP] = (["product", "mean", "lerp"] satisfies Combine[]).map((name) => COMBINES.indexOf(name));

/** A factor's columns, as its group reads them. */
export interface Part {
  readonly value: Column;
  readonly weight: Column;
  /** The method's own two numbers: its share of the bounds for `lerp`, and 1 − 1/n for `compensated`. */
  readonly low: Column;
  readonly high: Column;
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
  let open = mask;
  for (let index = 0; index < parts.length; index++) {
    const { value, weight, low, high } = parts[index];
    const counted = holding(weight, frame, block, open);
    need(value, frame, block, counted);
    need(low, frame, block, counted);
    need(high, frame, block, counted);
    for (let left = counted | 0; left !== 0; left &= left - 1) {
      const slot = firstSlot(block, left);
      const soFar = include(
        method,
        values[slot],
        value.number(slot & value.spread),
        weight.values[slot & weight.spread],
        low.values[slot & low.spread],
        high.values[slot & high.spread],
      );
      values[slot] = soFar;
      if (soFar === 0 && method !== MEAN) open ^= lowestBit(left);
    }
  }
  if (method !== MEAN) return;
  need(totalWeight, frame, block, mask);
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const slot = firstSlot(block, left);
    values[slot] = finish(group, values[slot], totalWeight.values[slot & totalWeight.spread]);
  }
};
