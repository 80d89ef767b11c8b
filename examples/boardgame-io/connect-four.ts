/** Connect four, as an ordinary boardgame.io game. It knows nothing of Turnwise. */
import type { Game } from "boardgame.io";

export const WIDTH = 7;
const HEIGHT = 6;
export const COLUMNS = [0, 1, 2, 3, 4, 5, 6];

export interface Board {
  /** Row by row from the bottom: 0 for empty, else 1 + the player's number. */
  cells: number[];
  discs: number;
  winner: number | null;
}

export function emptyBoard(): Board {
  return { cells: Array.from({ length: WIDTH * HEIGHT }, () => 0), discs: 0, winner: null };
}

export function isOpen({ cells }: Board, column: number): boolean {
  return cells[(HEIGHT - 1) * WIDTH + column] === 0;
}

export function isFull({ discs }: Board): boolean {
  return discs === WIDTH * HEIGHT;
}

/** How many of `disc` follow a cell in one direction. */
function run(cells: readonly number[], disc: number, column: number, row: number, right: number, up: number): number {
  let count = 0;
  for (let x = column + right, y = row + up; x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT; x += right, y += up) {
    if (cells[y * WIDTH + x] !== disc) break;
    count++;
  }
  return count;
}

export function drop(board: Board, column: number, player: number): void {
  const { cells } = board;
  const disc = player + 1;
  let row = 0;
  while (cells[row * WIDTH + column] !== 0) row++;
  cells[row * WIDTH + column] = disc;
  board.discs++;
  let isWon = run(cells, disc, column, row, 0, -1) >= 3;
  for (let up = -1; up <= 1 && !isWon; up++) {
    isWon = run(cells, disc, column, row, 1, up) + run(cells, disc, column, row, -1, -up) >= 3;
  }
  if (isWon) board.winner = player;
}

export function drawBoard({ cells }: Board): string {
  const rows = Array.from({ length: HEIGHT }, (_, row) => COLUMNS.map((column) => ".XO"[cells[row * WIDTH + column]]));
  return rows
    .reverse()
    .map((row) => row.join(" "))
    .join("\n");
}

export const connectFour: Game<Board> = {
  name: "connect-four",
  setup: emptyBoard,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop: ({ G, playerID }, column: number) => (isOpen(G, column) ? drop(G, column, Number(playerID)) : "INVALID_MOVE"),
  },
  endIf: ({ G }) => (G.winner !== null ? { winner: String(G.winner) } : isFull(G) ? { draw: true } : undefined),
  ai: {
    enumerate: (G) => COLUMNS.filter((column) => isOpen(G, column)).map((column) => ({ move: "drop", args: [column] })),
  },
};
