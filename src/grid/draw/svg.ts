/** Draws a board as a self-contained SVG image. */
import type { Board, Point } from "../board.js";
import { refuse } from "../checks.js";
import { Grid } from "../grid.js";
import { HEX_ROW } from "../shapes.js";
import { createScene, type Overlay, type Scene } from "./scene.js";

export interface SvgOptions extends Overlay {
  /** Pixels between the centres of neighbouring cells; on a graph, the size of a point. 32 by default. */
  readonly spacing?: number;
}

/** The drawing's own units between two centres. The `spacing` only scales the whole image. */
const UNIT = 32;
const INK = "#22252a";
const EDGE_STYLES: Record<string, string> = {
  wall: `stroke="${INK}"`,
  fence: 'stroke="#8a5a2b" stroke-dasharray="4 3"',
  curtain: 'stroke="#7b2fa8" stroke-dasharray="2 2"',
};

const short = (value: number): number => Math.round(value * 10) / 10;
const pair = ({ x, y }: Point): string => `${short(x)},${short(y)}`;
const escaped = (text: string): string => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** Keeps text legible where it crosses a line or the rim of its mark. */
const halo = (color: string): string =>
  ` stroke="${color}" stroke-width="5" stroke-linejoin="round" paint-order="stroke"`;

function label({ x, y }: Point, text: string, style = ""): string {
  return `<text x="${short(x)}" y="${short(y + 4)}"${style}>${escaped(text)}</text>`;
}

/** A cell's outline, relative to its centre. */
function outlineOf(board: Board): string {
  if (!(board instanceof Grid)) return "m-14,0a14,14 0 1 0 28,0a14,14 0 1 0-28,0z";
  if (board.lattice.rowShear) return "m0,-18.5l16,9.25v18.5l-16,9.25l-16,-9.25v-18.5z";
  return board.lattice.columnShear ? "m-18.5,0l9.25,16h18.5l9.25,-16l-9.25,-16h-18.5z" : "m-16,-16h32v32h-32z";
}

/** Each cell's centre in drawing units. A graph is scaled so that its typical link is two units long. */
function placeCells(board: Board): Point[] {
  const centres = Array.from({ length: board.size }, (_, cell) => board.centreOf(cell));
  let scale = UNIT;
  if (!(board instanceof Grid)) {
    const lengths = centres.flatMap((_, cell) => board.neighbours(cell).map((next) => board.distance(cell, next)));
    scale = (2 * UNIT) / (lengths.sort((a, b) => a - b)[lengths.length >> 1] || 1);
  }
  return centres.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
}

/** A graph's links: dotted where shut, and with an arrow where they lead one way. */
function drawLinks(board: Board, places: Point[]): string[] {
  if (board instanceof Grid) return [];
  const { firsts, offsets, lengths } = board.stepTable().outward;
  return places.flatMap((from, cell) =>
    Array.from(offsets.subarray(firsts[cell], firsts[cell + 1]), (offset, index) => {
      const to = places[cell + offset];
      const twoWay = board.neighbours(cell + offset).includes(cell);
      if (twoWay && offset <= 0) return "";
      const dots = lengths[firsts[cell] + index] === Infinity ? ' stroke-dasharray="2 4"' : "";
      const line = `<path d="M${pair(from)}L${pair(to)}" stroke="#9a968c" stroke-width="2"${dots}/>`;
      return twoWay ? line : line + drawEdge(from, to, "one-way", false);
    }),
  );
}

/** One path for each colour, which keeps large boards small. */
function drawTiles({ tiles }: Scene, places: Point[], outline: string): string[] {
  const byFill = new Map<string, string>();
  let picked = "";
  for (const [cell, { fill, highlighted, ground, value }] of tiles.entries()) {
    const shape = `M${pair(places[cell])}${outline}`;
    byFill.set(fill, (byFill.get(fill) ?? "") + shape);
    if (highlighted && (ground !== "open" || value)) picked += shape;
  }
  const fills = [...byFill].map(([fill, shapes]) => `<path d="${shapes}" fill="${fill}" stroke="#c9c4b8"/>`);
  return picked ? [...fills, `<path d="${picked}" fill="none" stroke="#e0a800" stroke-width="2"/>`] : fills;
}

function drawEdge(from: Point, to: Point, edge: string, hex: boolean): string {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const scale = UNIT / (Math.sqrt(x * x + y * y) || 1);
  // In cells, from the midpoint.
  const at = (along: number, across: number): string =>
    pair({
      x: from.x + x / 2 + (x * along - y * across) * scale,
      y: from.y + y / 2 + (y * along + x * across) * scale,
    });
  if (edge === "one-way") return `<path d="M${at(-0.1, 0.2)}L${at(0.14, 0)}L${at(-0.1, -0.2)}z" fill="${INK}"/>`;
  const half = hex ? 0.25 / HEX_ROW : 0.5;
  return `<path d="M${at(0, half)}L${at(0, -half)}" stroke-width="4" ${EDGE_STYLES[edge]}/>`;
}

export function renderSvg(board: Board, options: SvgOptions = {}): string {
  const { spacing = UNIT } = options;
  if (!(Number.isFinite(spacing) && spacing > 0)) refuse("The spacing", "a number above 0", spacing);
  const scene = createScene(board, options);
  const places = placeCells(board);
  const extreme = (pick: (a: number, b: number) => number, axis: "x" | "y"): number =>
    places.reduce((best, place) => pick(best, place[axis]), places[0][axis]);
  const margin = 22;
  const left = short(extreme(Math.min, "x") - margin);
  const top = short(extreme(Math.min, "y") - margin - (scene.title ? 22 : 0));
  const width = short(Math.max(extreme(Math.max, "x") + margin - left, scene.title.length * 8 + 12));
  const height = short(extreme(Math.max, "y") + margin - top);
  const hex = board instanceof Grid && board.directions === 6;
  const size = `width="${short((width * spacing) / UNIT)}" height="${short((height * spacing) / UNIT)}"`;
  const stroke = 'fill="none" stroke="#1558c0" stroke-opacity=".6" stroke-width="4" stroke-linejoin="round"';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" ${size} viewBox="${left} ${top} ${width} ${height}" font-family="sans-serif" font-size="11" text-anchor="middle" fill="${INK}">`,
    `<title>${escaped(scene.title || "Board")}</title>`,
    `<rect x="${left}" y="${top}" width="${width}" height="${height}" fill="#fff"/>`,
    scene.title && label({ x: left + 6, y: top + 13 }, scene.title, ' font-size="14" text-anchor="start"'),
    ...drawLinks(board, places),
    ...drawTiles(scene, places, outlineOf(board)),
    ...scene.edges.map(({ cell, other, edge }) => drawEdge(places[cell], places[other], edge, hex)),
    ...scene.paths.map((path) => `<polyline points="${path.map((cell) => pair(places[cell])).join(" ")}" ${stroke}/>`),
    ...scene.tiles.map(
      ({ value, fill }, cell) => value && label(places[cell], value, scene.paths.length > 0 ? halo(fill) : ""),
    ),
    ...scene.marks.map(({ cell, label: text, fill }) => {
      const { x, y } = places[cell];
      const style = ` fill="#fff" font-weight="bold"${halo(fill)}`;
      return `<circle cx="${short(x)}" cy="${short(y)}" r="12" fill="${fill}"/>${label({ x, y }, text, style)}`;
    }),
    "</svg>\n",
  ]
    .filter(Boolean)
    .join("\n");
}
