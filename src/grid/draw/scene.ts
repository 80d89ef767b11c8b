/** What a picture of a board shows, in a form that the terminal and SVG share. */
import type { Board, Cells } from "../board.js";
import { checkCell, refuseName } from "../checks.js";
import { type Edge, Grid } from "../grid.js";
import { printable } from "./printable.js";

/** Values by cell: a distance field or any array, a function, an influence map, or a range. */
export type Heat =
  | ArrayLike<number>
  | ((cell: number) => number | undefined)
  | { get(cell: number): number | undefined }
  | { costAt(cell: number): number };

export const COLORS = {
  red: "#c62828",
  blue: "#1558c0",
  green: "#23762a",
  orange: "#b45300",
  purple: "#7b2fa8",
  grey: "#4a5059",
} as const;

export interface Mark {
  readonly cell: number;
  /** The terminal has room for three characters. */
  readonly label: string;
  readonly color?: keyof typeof COLORS;
}

export interface Overlay {
  readonly title?: string;
  /** Cells without a finite value are left plain. */
  readonly heat?: Heat;
  /** Cells to pick out, such as a field of view. */
  readonly highlight?: Cells;
  readonly paths?: readonly Cells[];
  readonly marks?: readonly Mark[];
  /** Whose terrain costs to show; `walk` by default. */
  readonly movement?: string;
}

/** `solid` stops movement and sight, `blocked` only movement, and `opaque` only sight. `rough` costs more than 1. */
export type Ground = "open" | "rough" | "opaque" | "blocked" | "solid";

export interface Tile {
  readonly ground: Ground;
  /** Its heat, as short text, if it has any. */
  readonly value?: string;
  readonly fill: string;
  readonly highlighted: boolean;
}

export interface Scene {
  readonly tiles: Tile[];
  readonly edges: { readonly cell: number; readonly other: number; readonly edge: Edge }[];
  readonly paths: number[][];
  readonly marks: { readonly cell: number; readonly label: string; readonly fill: string }[];
  readonly title: string;
}

const GROUND_FILLS = { open: "#f4f1ea", rough: "#cfdcb4", opaque: "#9db89a", blocked: "#a9c7de", solid: "#3d4148" };
const HIGHLIGHT_FILL = "#ffe27a";
const COLD = [255, 247, 200];
const HOT = [240, 110, 70];

function readerOf(heat: Heat = []): (cell: number) => number | undefined {
  if (typeof heat === "function") return heat;
  if ("get" in heat) return (cell) => heat.get(cell);
  return "costAt" in heat ? (cell) => heat.costAt(cell) : (cell) => heat[cell];
}

function heatFill(share: number): string {
  const channels = COLD.map((cold, index) => Math.round(cold + (HOT[index] - cold) * share).toString(16));
  return `#${channels.join("")}`;
}

/** A number in three characters, as nearly as they allow. */
function brief(value: number): string {
  const fixed = [2, 1, 0].map((digits) => String(Number(value.toFixed(digits))).replace(/^(-?)0\./, "$1."));
  // A zero culls a cell, so a value that is merely small must not look like one.
  if (value !== 0 && Math.abs(value) < 0.05 && (value < 0 || fixed[0] === "0")) return value > 0 ? ">0" : "<0";
  const forms = Math.abs(value) < 999.5 ? fixed : [`${Math.round(value / 1000)}k`];
  return forms.find((form) => form.length <= 3) ?? (value < 0 ? "---" : "+++");
}

function groundOf(board: Board, cell: number, movement?: string): Ground {
  const cost = board.costAt(cell, movement);
  if (board instanceof Grid && board.isOpaque(cell)) return cost === Infinity ? "solid" : "opaque";
  return cost === Infinity ? "blocked" : cost > 1 ? "rough" : "open";
}

function edgesOf(board: Board): Scene["edges"] {
  const edges: Scene["edges"] = [];
  if (!(board instanceof Grid)) return edges;
  for (let cell = 0; cell < board.size; cell++) {
    for (const side of board.sides) {
      const other = board.neighbour(cell, side);
      const edge = board.edgeAt(cell, side);
      const once = edge === "one-way" ? other >= 0 : edge !== "no-entry" && other > cell;
      if (edge !== "open" && once) edges.push({ cell, other, edge });
    }
  }
  return edges;
}

export function createScene(board: Board, overlay: Overlay): Scene {
  const read = readerOf(overlay.heat);
  const values = Array.from({ length: board.size }, (_, cell) => read(cell) ?? Number.NaN);
  const finite = values.filter(Number.isFinite);
  const low = finite.reduce((a, b) => Math.min(a, b), Infinity);
  const high = finite.reduce((a, b) => Math.max(a, b), -Infinity);
  const highlight = new Set(overlay.highlight);
  const paths = (overlay.paths ?? []).map((path) => [...path]);
  const marks = (overlay.marks ?? []).map(({ cell, label, color = "grey" }) => ({
    cell,
    label: printable(label),
    fill: Object.hasOwn(COLORS, color) ? COLORS[color] : refuseName("A mark's color", Object.keys(COLORS), color),
  }));
  for (const cell of [...highlight, ...paths.flat(), ...marks.map((mark) => mark.cell)]) checkCell(board, cell);
  const tiles = values.map((value, cell): Tile => {
    const ground = groundOf(board, cell, overlay.movement);
    const highlighted = highlight.has(cell);
    if (Number.isFinite(value) && ground !== "solid") {
      return {
        ground,
        highlighted,
        value: brief(value),
        fill: heatFill(high > low ? (value - low) / (high - low) : 1),
      };
    }
    return { ground, highlighted, fill: highlighted && ground === "open" ? HIGHLIGHT_FILL : GROUND_FILLS[ground] };
  });
  return { tiles, edges: edgesOf(board), paths, marks, title: printable(overlay.title ?? "") };
}
