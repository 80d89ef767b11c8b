/**
 * The six shapes as data. Every shape has axial coordinates (q, r), in which a step is the same everywhere on the
 * board. On squares they are just x and y; on hexes, every second row or column shears them by one.
 */

export const SHAPES = ["square-4", "square-8", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"] as const;
export type Shape = (typeof SHAPES)[number];

export interface Lattice {
  /** The axial step of each direction, clockwise on screen from east (on flat-topped hexes, from south-east). */
  readonly stepQ: readonly number[];
  readonly stepR: readonly number[];
  /** The directions that cross an edge: all but a square's diagonals. */
  readonly sides: readonly number[];
  /** All bits set if rows (or columns) are staggered, else none, so that conversion needs no branch. */
  readonly rowShear: number;
  readonly columnShear: number;
  /** 1 if the even rows or columns are the ones pushed along. */
  readonly even: number;
}

function lattice(shape: Shape): Lattice {
  const hex = shape.startsWith("hex");
  const eight = shape === "square-8";
  const stepQ = hex ? [1, 0, -1, -1, 0, 1] : eight ? [1, 1, 0, -1, -1, -1, 0, 1] : [1, 0, -1, 0];
  const stepR = hex ? [0, 1, 1, 0, -1, -1] : eight ? [0, 1, 1, 1, 0, -1, -1, -1] : [0, 1, 0, -1];
  return {
    stepQ,
    stepR,
    sides: eight ? [0, 2, 4, 6] : [...stepQ.keys()],
    rowShear: shape.endsWith("-r") ? -1 : 0,
    columnShear: shape.endsWith("-q") ? -1 : 0,
    even: shape.includes("even") ? 1 : 0,
  };
}

/** In the order of `SHAPES`. */
export const LATTICES: readonly Lattice[] = SHAPES.map(lattice);

/** The height of a row of hexes whose centres are 1 apart. */
export const HEX_ROW = Math.sqrt(3) / 2;
