/** What each operator, function and combiner of the brain language means. The interpreter and generated code call these. */
import type { Combine } from "../brain/brain.js";
import { decimalHint, isMap, showValue } from "../brain/shape.js";
import { lerp } from "../math/curve.js";
import { pow } from "../math/portable.js";
import { countOf, isObject, isSameValue, itemsOf, plainId } from "./identity.js";

export type Numeric = (a: number, b: number, c: number) => number | boolean;

/** Each of these gives NaN if it is given one, so generated code checks only the end of a chain of them. */
export const ARITHMETIC: Readonly<Record<string, Numeric>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  negate: (a) => -a,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
};

export const COMPARISONS: Readonly<Record<string, Numeric>> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** False for 0, empty text, an empty list and an absent value. */
export function isTrue(value: unknown): boolean {
  return Boolean(isObject(value) ? (countOf(value) ?? true) : value);
}

/** A number or a boolean as a number, and anything else as NaN. */
export function toNumber(value: unknown): number {
  return typeof value === "number" ? value : typeof value === "boolean" ? Number(value) : Number.NaN;
}

export function mismatch(text: string, value: unknown, wanted: string): Error {
  if (value === undefined) return new Error(`${text} is absent, where ${wanted} is needed`);
  return new Error(`${text} is ${isMap(value) ? "an object" : showValue(value)}, not ${wanted}${decimalHint(value)}`);
}

export type Amount = "weight" | "chance" | "intelligence";

export function checkAmount(value: number, what: Amount): number {
  if (value >= 0 && (value < Infinity || what === "intelligence")) return value;
  throw new Error(`the ${what} is ${value}, but it must be finite and not negative`);
}

/** Finds a unit, a copy of it or its id among a decision's units, and gives 0 for anything else. */
export interface UnitFinder {
  find(unit: unknown): number;
}

/** An absent value equals nothing. A unit or another object equals its id, as it does in a recorded situation. */
export function areEqual(a: unknown, b: unknown, units: UnitFinder): boolean {
  if (a === undefined || b === undefined) return false;
  if (a === b) return true;
  if (!isObject(a) && !isObject(b))
    return isSameValue(typeof a === "boolean" ? Number(a) : a, typeof b === "boolean" ? Number(b) : b);
  const [slot, other] = [units.find(a), units.find(b)];
  if (slot > 0 || other > 0) return slot === other;
  return plainId(a) !== undefined && isSameValue(plainId(a), plainId(b));
}

/** An absent list has no items. `text` is the expression that gave the value. */
export function toList(value: unknown, text: string): readonly unknown[] {
  const items = itemsOf(value ?? []);
  if (!items) throw mismatch(text, value, "a list");
  return items;
}

export function has(list: unknown, wanted: unknown, units: UnitFinder): boolean {
  return (list as unknown[]).some((item) => areEqual(item, wanted, units));
}

/** A function over a list of units, such as `count(allies, it.hp < 10)`. */
export interface Aggregate {
  /** Whether its second argument is a condition, which `step` is given as 1 or 0. */
  readonly isTest?: boolean;
  /** The result for an empty list. */
  readonly start?: number | boolean;
  /** A result that no later unit can change. */
  readonly end?: boolean;
  step(soFar: number, next: number): number | boolean;
}

export const AGGREGATES: Readonly<Record<string, Aggregate>> = {
  count: { isTest: true, start: 0, step: (count, next) => count + next },
  any: { isTest: true, start: false, end: true, step: (_, next) => next === 1 },
  all: { isTest: true, start: true, end: false, step: (_, next) => next === 1 },
  sum: { start: 0, step: (sum, next) => sum + next },
  lowest: { step: (lowest, next) => Math.min(lowest ?? next, next) },
  highest: { step: (highest, next) => Math.max(highest ?? next, next) },
};

/**
 * The result so far, with one more factor in it. `low` and `high` are the factor's share of the bounds for `lerp`, and
 * `low` is 1 − 1/n for `compensated`. A mean starts from 0. The others start from 1, and end early at 0.
 */
export type Combiner = (soFar: number, value: number, weight: number, low: number, high: number) => number;

/** `product`, where every weight is 1. */
export const multiply: Combiner = (soFar, value) => (value > 0 ? soFar * value : 0);

export const COMBINERS: Readonly<Record<Combine, Combiner>> = {
  product: (soFar, value, weight) => (value > 0 ? soFar * (weight === 1 ? value : pow(value, weight)) : 0),
  mean: (soFar, value, weight) => (value > 0 ? soFar + weight * value : soFar),
  lerp: (soFar, value, _, low, high) => soFar * lerp(low, high, value),
  compensated(soFar, value, _, low) {
    const capped = value > 0 ? Math.min(value, 1) : 0;
    return soFar * (capped + capped * (1 - capped) * low);
  },
};

export function finishMean(sum: number, totalWeight: number): number {
  return totalWeight > 0 ? sum / totalWeight : 1;
}

/** An option's score, where `scale` is its strategy times its rule's weight. A score of 0 rules it out. */
export function scoreOf(scale: number, value: number): number {
  const score = scale * value;
  if (score < Infinity) return score;
  if (scale === 0) return 0;
  throw new Error(`the score is ${score > 0 ? "infinite" : "NaN"}`);
}
