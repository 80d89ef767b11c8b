/** Draws a board for a terminal. A cell is three characters wide, with a gap between cells for edges. */
import type { Board, Point } from "../board.js";
import { Grid } from "../grid.js";
import { HEX_ROW } from "../shapes.js";
import { createScene, type Overlay } from "./scene.js";

export interface TextOptions extends Overlay {
  /** Adds ANSI colours. Off by default, so that the text is fit for files and logs. */
  readonly color?: boolean;
}

const GROUND_GLYPHS = { open: ".", rough: ",", opaque: "%", blocked: "~", solid: "###" };
/** For an edge between columns, then for one between rows. */
const EDGE_GLYPHS = { wall: "|-", fence: "!=", curtain: ":~" };
const WIDE =
  /\p{Emoji_Presentation}|\ufe0f|[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]|\p{sc=Han}/u;
const GRAPH_COLUMNS = 72;

/** As much of a label as fits, centred in three columns. */
function centred(label: string): string {
  let text = "";
  let columns = 0;
  for (const letter of label.match(/\P{M}(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gu) ?? []) {
    const width = WIDE.test(letter) ? 2 : 1;
    if (columns + width > 3) break;
    text += letter;
    columns += width;
  }
  return [`   `, ` ${text} `, ` ${text}`, text][columns];
}

function paint(text: string, fill: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(fill.slice(at, at + 2), 16));
  return `\x1b[48;2;${red};${green};${blue};${green < 128 && red < 220 ? 97 : 30}m${text}\x1b[0m`;
}

/** Where each cell starts, in columns and rows. `roomy` leaves a line between rows. */
function placeCells(board: Board, roomy: boolean): Point[] {
  const centres = Array.from({ length: board.size }, (_, cell) => board.centreOf(cell));
  const left = centres.reduce((least, { x }) => Math.min(least, x), Infinity);
  const top = centres.reduce((least, { y }) => Math.min(least, y), Infinity);
  const span = centres.reduce((most, { x, y }) => Math.max(most, x - left, y - top), 0) || 1;
  let [columns, rows] = [GRAPH_COLUMNS / span, GRAPH_COLUMNS / span / 2];
  if (board instanceof Grid) {
    const { rowShear, columnShear } = board.lattice;
    columns = columnShear ? 4 / HEX_ROW : 4;
    rows = (roomy ? 2 : 1) * (columnShear ? 2 : rowShear ? 1 / HEX_ROW : 1);
  }
  return centres.map(({ x, y }) => ({ x: Math.round((x - left) * columns), y: Math.round((y - top) * rows) }));
}

export function renderText(board: Board, options: TextOptions = {}): string {
  const { tiles, edges, paths, marks, title } = createScene(board, options);
  const places = placeCells(board, edges.length > 0);
  const onPath = new Set(paths.flat());
  const marked = new Map(marks.map((mark) => [mark.cell, mark]));
  const lines: string[][] = [];
  const put = (x: number, y: number, ...columns: string[]): void => {
    lines[y] ??= [];
    for (const [offset, text] of columns.entries()) lines[y][x + offset] = text;
  };
  for (const [cell, { ground, value, fill, highlighted }] of tiles.entries()) {
    const mark = marked.get(cell);
    const plain = highlighted && ground === "open" ? "o" : GROUND_GLYPHS[ground];
    const glyph = mark?.label ?? (onPath.has(cell) ? "*" : (value ?? plain));
    const text = centred(highlighted && glyph.length === 1 && glyph !== "o" && !mark ? `(${glyph})` : glyph);
    let { x, y } = places[cell];
    // Points of a graph may land on each other; the later one moves down.
    while ([0, 1, 2].some((offset) => lines[y]?.[x + offset] !== undefined)) y++;
    put(x, y, options.color ? paint(text, mark?.fill ?? fill) : text, "", "");
  }
  for (const { cell, other, edge } of edges) {
    const [from, to] = [places[cell], places[other]];
    const beside = Math.abs(to.x - from.x) === 4;
    const arrow = beside ? (to.x > from.x ? ">" : "<") : to.y > from.y ? "v" : "^";
    const glyph = EDGE_GLYPHS[edge as keyof typeof EDGE_GLYPHS]?.[beside ? 0 : 1] ?? arrow;
    const [x, y] = [(from.x + to.x) / 2 + 1, (from.y + to.y) >> 1];
    if (from.x === to.x) put(x - 1, y, glyph, glyph, glyph);
    else put(x, y, glyph);
  }
  const drawn = Array.from(lines, (line = []) =>
    Array.from(line, (text = " ") => text)
      .join("")
      .trimEnd(),
  );
  return (title ? [title, ...drawn] : drawn).join("\n");
}
