/** Which part of the board is in view. A board too large to read is followed around the unit to move. */
import { clamp } from "../ui/scale.js";
import { type Box, boxAround, UNIT, wholeBoard } from "./geometry.js";

export interface View extends Box {
  /** Pixels to a unit of the drawing. */
  readonly scale: number;
}

/** A cell's width in pixels: the least that can be read, what a close view aims for, and the most. */
const [LEAST_CELL, CLOSE_CELL, MOST_CELL] = [20, 34, 72];

type Size = Pick<Box, "width" | "height">;

const scaleToFit = (box: Box, { width, height }: Size): number => Math.min(width / box.width, height / box.height);

export const isTooLarge = (screen: Size): boolean => scaleToFit(wholeBoard.value, screen) * UNIT < LEAST_CELL;

/** `cells` are those to keep in view. With none, it is the whole board. */
export function viewOf(screen: Size, cells: readonly number[]): View {
  const board = wholeBoard.value;
  const wanted = cells.length > 0 ? boxAround(cells, UNIT) : board;
  const close = Math.min(scaleToFit(wanted, screen), CLOSE_CELL / UNIT);
  const scale = clamp(close, scaleToFit(board, screen), MOST_CELL / UNIT);
  const start = (axis: "x" | "y", side: keyof Size): number => {
    const spare = board[side] - screen[side] / scale;
    const centred = wanted[axis] + (wanted[side] - screen[side] / scale) / 2;
    return spare < 0 ? board[axis] + spare / 2 : clamp(centred, board[axis], board[axis] + spare);
  };
  return {
    x: start("x", "width"),
    y: start("y", "height"),
    width: screen.width / scale,
    height: screen.height / scale,
    scale,
  };
}
