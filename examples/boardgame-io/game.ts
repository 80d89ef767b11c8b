/** The same rules, bound for Turnwise. The two players are its units, and a column is a cell. */
import { defineGame, type OptionBuffer } from "turnwise";
import { type Board, drawBoard, drop, emptyBoard, isFull, isOpen, WIDTH } from "./connect-four.js";

interface Drop {
  readonly action: "drop";
  readonly cell: number;
}

const PLAYERS = [0, 1];
const TO_MOVE = [[0], [1]];

export default defineGame({
  name: "connect four",
  units: (_: Board) => PLAYERS,
  options(board: Board, _: number, buffer: OptionBuffer<number, Drop>) {
    for (let column = 0; column < WIDTH; column++) if (isOpen(board, column)) buffer.add("drop", undefined, column);
    return buffer;
  },
  facts: { unit: { team: (player) => player } },
  play: {
    start: emptyBoard,
    toMove: (board) => TO_MOVE[board.discs % 2],
    apply: (board, choices) => drop(board, (choices[0] as Drop).cell, board.discs % 2),
    outcome: (board) => (board.winner !== null || isFull(board) ? { winner: board.winner } : undefined),
    copy: ({ cells, discs, winner }) => ({ cells: cells.slice(), discs, winner }),
  },
  // It knows no strategy: every column is as good as another, and playouts are random.
  brain: {
    pick: "weighted",
    rules: [{ name: "drop a disc", do: "drop" }],
    difficulty: {
      easy: {},
      moderate: { lookahead: { steps: 3000, random: 1 } },
      hard: { lookahead: { steps: 100_000, random: 1 } },
    },
  },
  draw: drawBoard,
});
