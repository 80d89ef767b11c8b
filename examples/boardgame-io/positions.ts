/** Positions with one right answer, for testing a bot. */
import { Random } from "turnwise";
import { type Board, COLUMNS, drop, emptyBoard, isFull, isOpen } from "./connect-four.js";

export interface Puzzle {
  readonly board: Board;
  readonly player: number;
  /** The columns that win at once or, failing those, the only one after which the other player cannot. */
  readonly answers: readonly number[];
}

function columnsWhere(board: Board, player: number, holds: (after: Board) => boolean): number[] {
  return COLUMNS.filter((column) => {
    if (!isOpen(board, column)) return false;
    const after = { ...board, cells: [...board.cells] };
    drop(after, column, player);
    return holds(after);
  });
}

function wins(board: Board, player: number): number[] {
  return columnsWhere(board, player, ({ winner }) => winner === player);
}

function answersTo(board: Board, player: number): number[] {
  const winning = wins(board, player);
  if (winning.length > 0 || wins(board, 1 - player).length === 0) return winning;
  return columnsWhere(board, player, (after) => wins(after, 1 - player).length === 0);
}

/** From random games, so that many are lost already, which tempts a search to give up. */
export function puzzles(count: number, seed: number): Puzzle[] {
  const random = new Random(seed);
  const found: Puzzle[] = [];
  for (let board = emptyBoard(); found.length < count; ) {
    const player = board.discs % 2;
    const answers = answersTo(board, player);
    if (answers.length > 0) found.push({ board: structuredClone(board), player, answers });
    drop(board, random.pick(COLUMNS.filter((column) => isOpen(board, column))), player);
    if (board.winner !== null || isFull(board)) board = emptyBoard();
  }
  return found;
}
