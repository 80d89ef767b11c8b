/**
 * Line of sight and field of view, from one rule: two cells see each other if the straight line between their centres
 * is clear. A line that runs exactly between two cells is tried a hair to the left and a hair to the right, and
 * either will do. The rule does not say which end looks, so sight is symmetric.
 *
 * Squares and hexes share the code. Two adjacent sides, A and B, span a sector. Row n of a sector holds the cells that
 * are n steps away, and its cell i is reached by n − i steps of A and i of B. A ray with slope t, from 0 along A to 1
 * along B, passes through just one cell of each row: number round(t × n).
 */
import { checkAmount, checkCell } from "./checks.js";
import type { Grid } from "./grid.js";
import { NO_CELL } from "./layout.js";

// A plain product can be −0, which sends the engine from integer to floating-point code.
const { imul } = Math;

function checkViewer(grid: Grid, cell: number): void {
  if (!grid.lattice) throw new TypeError("Sight needs a grid, not a graph.");
  checkCell(grid, cell);
}

/** Whether `a` and `b` see each other. The two cells themselves may be opaque: a wall can be seen, but not past. */
export function canSee(grid: Grid, a: number, b: number): boolean {
  checkViewer(grid, a);
  checkCell(grid, b);
  const { sides, stepQ, stepR } = grid.lattice;
  const startQ = grid.qOf(a);
  const startR = grid.rOf(a);
  const q = grid.qOf(b) - startQ;
  const r = grid.rOf(b) - startR;
  for (let sector = 0, sideA = sides[sides.length - 1]; ; sideA = sides[sector++]) {
    const sideB = sides[sector];
    const stepsA = imul(q, stepR[sideB]) - imul(r, stepQ[sideB]);
    const stepsB = imul(r, stepQ[sideA]) - imul(q, stepR[sideA]);
    if (stepsA < 0 || stepsB < 0) continue;
    const rows = stepsA + stepsB;
    // The line runs between two cells somewhere only if `rows` has more factors of 2 than `stepsB`.
    const grazes = stepsB !== 0 && (rows & -rows) > (stepsB & -stepsB);
    return (
      isClear(grid, startQ, startR, sideA, sideB, rows, stepsB, 0) ||
      (grazes && isClear(grid, startQ, startR, sideA, sideB, rows, stepsB, 1))
    );
  }
}

/** Walks one ray. Where it runs between two cells it takes the one towards B, or with a `lean` of 1, towards A. */
function isClear(
  grid: Grid,
  q: number,
  r: number,
  sideA: number,
  sideB: number,
  rows: number,
  stepsB: number,
  lean: number,
): boolean {
  const { stepQ, stepR } = grid.lattice;
  const { opaque, screened } = grid.terrain;
  let cell = grid.cellAtAxial(q, r);
  let drift = -rows - lean;
  for (let row = 1; row <= rows; row++) {
    drift += 2 * stepsB;
    const side = drift >= 0 ? sideB : sideA;
    if (drift >= 0) drift -= 2 * rows;
    if ((screened[cell] >> side) & 1) return false;
    q += stepQ[side];
    r += stepR[side];
    cell = grid.cellAtAxial(q, r);
    if (cell === NO_CELL || (opaque[cell] === 1 && row < rows)) return false;
  }
  return true;
}

export interface ViewOptions {
  /** An array to overwrite, in place of making a new one. */
  readonly into?: number[];
}

/** Slopes are fractions with small denominators. This is above their rounding error and below the gap between two. */
const HAIR = 1e-8;

/** Beams of light that have yet to be followed, three numbers each: a row, and the lowest and highest slope. */
const beams: number[] = [];

/** Every cell within `radius` steps for which `canSee(grid, from, cell)` holds, once each, `from` first. */
export function fieldOfView(grid: Grid, from: number, radius = Infinity, { into = [] }: ViewOptions = {}): number[] {
  checkViewer(grid, from);
  checkAmount("A radius", radius);
  const reach = Math.min(Math.floor(radius), grid.width + grid.height);
  const { sides } = grid;
  into[0] = from;
  let count = 1;
  for (let sector = 0; sector < sides.length; sector++) {
    count = castSector(grid, from, reach, sides[sector], sides[(sector + 1) % sides.length], into, count);
  }
  if (into.length > count) into.length = count;
  return into;
}

/** Shadowcasting. Adds the sector's visible cells to `seen`, bar those along B, which the next sector has along its A. */
function castSector(
  grid: Grid,
  from: number,
  reach: number,
  sideA: number,
  sideB: number,
  seen: number[],
  count: number,
): number {
  const { stepQ, stepR } = grid.lattice;
  const { opaque, screens } = grid.terrain;
  const acrossQ = stepQ[sideB] - stepQ[sideA];
  const acrossR = stepR[sideB] - stepR[sideA];
  const fromQ = grid.qOf(from);
  const fromR = grid.rOf(from);
  const lastRow = grid.directions === 8 ? 2 * reach : reach;
  for (let top = addBeam(0, 1, 0, 1); top > 0; ) {
    let high = beams[--top];
    let low = beams[--top];
    for (let row = beams[--top] | 0; row <= lastRow; row++) {
      const rowQ = fromQ + imul(row, stepQ[sideA]);
      const rowR = fromR + imul(row, stepR[sideA]);
      // Where a diagonal is one step, the far rows stick out of the radius at both ends.
      const first = Math.max((low * row + 0.5 + HAIR) | 0, row - reach);
      let last = Math.min((high * row + 0.5 - HAIR) | 0, reach);
      if (screens > 0) {
        const shadow = firstScreen(grid, rowQ, rowR, sideA, sideB, row, low, high);
        if (shadow >= 0) {
          top = addBeam(top, row, edgeStart(shadow + 1, row), high);
          high = edgeStart(shadow, row);
          if (high <= low) break;
          last = Math.min((high * row + 0.5 - HAIR) | 0, reach);
        }
      }
      const firstSeen = (low * row + 1 - HAIR) | 0;
      const lastSeen = Math.min((high * row + HAIR) | 0, row - 1);
      let lit = false;
      for (let index = first; index <= last; index++) {
        const cell = grid.cellAtAxial(rowQ + imul(index, acrossQ), rowR + imul(index, acrossR));
        if (cell !== NO_CELL && index >= firstSeen && index <= lastSeen) seen[count++] = cell;
        if (cell !== NO_CELL && opaque[cell] === 0) lit = true;
        else {
          if (lit) top = addBeam(top, row + 1, low, (index - 0.5) / row);
          low = (index + 0.5) / row;
          lit = false;
        }
      }
      if (!lit) break;
    }
  }
  return count;
}

function addBeam(top: number, row: number, low: number, high: number): number {
  if (high <= low) return top;
  beams[top] = row;
  beams[top + 1] = low;
  beams[top + 2] = high;
  return top + 3;
}

/**
 * The edges into a row form a zigzag: edge 2i enters cell i by a step of B, and edge 2i + 1 by a step of A. This is
 * the slope at which an edge starts, and the one before it ends.
 */
function edgeStart(edge: number, row: number): number {
  if (row === 1) return (edge - 1) / 2;
  return ((edge >> 1) - 0.5) / (row - (edge & 1));
}

/** The first edge into a row that blocks part of a beam, or -1. */
function firstScreen(
  grid: Grid,
  rowQ: number,
  rowR: number,
  sideA: number,
  sideB: number,
  row: number,
  low: number,
  high: number,
): number {
  const { stepQ, stepR } = grid.lattice;
  for (let edge = Math.max(1, 2 * ((low * row) | 0)); edge <= 2 * row && edgeStart(edge, row) < high; edge++) {
    const index = edge >> 1;
    const side = edge & 1 ? sideA : sideB;
    const before = grid.cellAtAxial(
      rowQ + imul(index, stepQ[sideB] - stepQ[sideA]) - stepQ[side],
      rowR + imul(index, stepR[sideB] - stepR[sideA]) - stepR[side],
    );
    if (before !== NO_CELL && (grid.terrain.screened[before] >> side) & 1 && edgeStart(edge + 1, row) > low)
      return edge;
  }
  return -1;
}
