/** Maps from a seed, for the games that are played on a board. */
import { createGrid, distancesWithin, type Grid, type Shape } from "../grid/index.js";
import type { Random } from "../index.js";

/** A patch of one terrain on a generated map. */
export interface Feature {
  readonly symbol: string;
  /** The share of the map that it covers. */
  readonly share: number;
  /** The most cells in one patch. */
  readonly patch: number;
}

export interface Landscape {
  /** Each map takes one. On a single width, the same side would mostly come into range first. */
  readonly widths: readonly number[];
  readonly height: number;
  readonly features: readonly Feature[];
}

/** The cell that a half turn of the board puts in this one's place. Hex boards need an even number of rows for it. */
export function opposite(grid: Grid, cell: number): number {
  return grid.size - 1 - cell;
}

/** The rows of a map that looks the same from both ends. */
export function scatter(shape: Shape, { widths, height, features }: Landscape, random: Random): string[] {
  const width = random.pick(widths);
  const blank = createGrid({ shape, width, height });
  const symbols = new Array<string>(blank.size).fill(".");
  for (const { symbol, share, patch } of features) {
    let left = Math.round((share * blank.size) / 2);
    while (left > 0) {
      let cell = random.below(blank.size);
      for (let length = 1 + random.below(patch); length > 0 && left > 0 && symbols[cell] === "."; length--) {
        symbols[cell] = symbols[opposite(blank, cell)] = symbol;
        left--;
        // Off the board there is no symbol, which ends the patch.
        cell = blank.neighbour(cell, random.pick(blank.sides));
      }
    }
  }
  return Array.from({ length: height }, (_, y) => symbols.slice(y * width, (y + 1) * width).join(""));
}

/** The largest stretch of joined-up ground. */
export function mainland(grid: Grid): readonly number[] {
  const visited = new Uint8Array(grid.size);
  let largest: readonly number[] = [];
  for (let cell = 0; cell < grid.size; cell++) {
    if (visited[cell] || grid.costAt(cell) === Infinity) continue;
    const { cells } = distancesWithin(grid, cell, Infinity);
    for (const reached of cells) visited[reached] = 1;
    if (cells.length > largest.length) largest = cells;
  }
  return largest;
}
