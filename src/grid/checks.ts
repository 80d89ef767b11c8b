/** Arguments are checked here, once, so that the hot loops can trust them. */

/** The most cells that a board may have: 4,096 × 4,096. */
export const MAX_CELLS = 16_777_216;

export function refuse(what: string, expected: string, value: unknown): never {
  throw new RangeError(`${what} must be ${expected}, not ${shown(value)}.`);
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  return Array.isArray(value) ? "a list" : Object(value) === value ? "an object" : String(value);
}

export function checkCallback(what: string, value: unknown): void {
  if (value !== undefined && typeof value !== "function") refuse(what, "a function", value);
}

export function checkIndex(what: string, value: number, count: number): void {
  if (value >>> 0 !== value || value >= count) refuse(what, `a whole number from 0 to ${count - 1}`, value);
}

export function checkCell(board: { readonly size: number }, cell: number): void {
  checkIndex("A cell on this board", cell, board.size);
}

/** For costs, budgets and radii, where Infinity has a meaning. */
export function isAmount(value: unknown): boolean {
  return typeof value === "number" && value >= 0;
}

export function checkAmount(what: string, value: number): void {
  if (!isAmount(value)) refuse(what, "a number of 0 or more", value);
}

export function checkFinite(what: string, value: number): void {
  if (!Number.isFinite(value)) refuse(what, "a finite number", value);
}

export function refuseName(what: string, names: Iterable<string | number>, value: unknown): never {
  return refuse(what, `one of ${[...names].join(", ")}`, value);
}
