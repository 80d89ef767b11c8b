import type { StepTable } from "./steps.js";

/** Cells as an array, a typed array, a Set or any other iterable. */
export type Cells = Iterable<number>;

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** What paths, ranges, fields and influence maps need. Grids and point graphs are both boards. */
export interface Board {
  /** Cells are the whole numbers below this. */
  readonly size: number;
  /** The distance between two cells, whatever lies between them: steps on a grid, a straight line on a graph. */
  distance(a: number, b: number): number;
  /** The cells within that distance of `centre`. */
  area(centre: number, radius: number): number[];
  /** The cells beside this one, whether or not they can be entered. */
  neighbours(cell: number): number[];
  centreOf(cell: number): Point;
  /** The cost of entering a cell. */
  costAt(cell: number, movement?: string): number;
  setCost(cell: number, cost: number, movement?: string): void;
  /** An independent board, in constant time: the two share their terrain until one of them changes it. */
  copy(): Board;
  /** @internal */
  stepTable(movement?: string): StepTable;
  /** @internal A lower bound on the length of any walk between two cells. */
  shortestWalk(a: number, b: number): number;
}
