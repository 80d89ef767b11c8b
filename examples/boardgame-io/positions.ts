/** Positions with one right answer, for testing a bot. */
import { Random } from "turnwise";
import { type Board, COLUMNS, drop, emptyBoard, isFull, isOpen } from "./connect-four.js";

export interface Puzzle {
  readonly board: Board;
  readonly player: number;
  /** The columns that win at once or, failing those, the one that stops the other player from doing so. */
  readonly answers: readonly number[];
}

function winningColumns(board: Board, player: number): number[] {
  return COLUMNS.filter((column) => {
    const trial = structuredClone(board);
    if (isOpen(trial, column)) drop(trial, column, player);
    return trial.winner === player;
  });
}

/** From random games, so that many are lost already, which tempts a search to give up. */
export function puzzles(count: number, seed: number): Puzzle[] {
  const random = new Random(seed);
  const found: Puzzle[] = [];
  for (let board = emptyBoard(); found.length < count; ) {
    const player = board.discs % 2;
    const [wins, threats] = [winningColumns(board, player), winningColumns(board, 1 - player)];
    if (wins.length > 0 || threats.length === 1)
      found.push({ board: structuredClone(board), player, answers: wins.length > 0 ? wins : threats });
    drop(board, random.pick(COLUMNS.filter((column) => isOpen(board, column))), player);
    if (board.winner !== null || isFull(board)) board = emptyBoard();
  }
  return found;
}
