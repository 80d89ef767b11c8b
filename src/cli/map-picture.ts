/** What `turnwise map` draws: the part of a grid that fits, and a key to it. */
import type { MapGrid, Terrain, TileMap } from "../formats/maps/index.js";
import type { Overlay } from "../grid/draw/index.js";
import { createGrid, type Grid, NO_CELL, type Reach } from "../grid/index.js";

export interface MapOverlay extends Omit<Overlay, "heat"> {
  readonly heat?: Reach;
}

interface Window {
  readonly width: number;
  readonly height: number;
}

const MOST_LISTED = 20;
/** The terminal has room for "@" and two digits. */
export const MOST_NUMBERED = 99;

/** The cells around `centre` that fit in the window, as a grid of their own with the overlay moved to match. */
export function crop(
  whole: Grid,
  overlay: MapOverlay,
  centre: number,
  window: Window,
): { grid: Grid; overlay: Overlay; corners?: [number, number] } {
  if (whole.width <= window.width && whole.height <= window.height) return { grid: whole, overlay };
  const span = (middle: number, room: number, size: number): [number, number] => {
    // An even start keeps the same hexes shifted.
    const start = Math.max(0, Math.min(middle - (room >> 1), size - room + 1)) & ~1;
    return [start, Math.min(room, size - start)];
  };
  const [left, width] = span(whole.xOf(centre), window.width, whole.width);
  const [top, height] = span(whole.yOf(centre), window.height, whole.height);
  const outer = (x: number, y: number): number => whole.cellAt(left + x, top + y);
  const grid = createGrid({
    shape: whole.shape,
    width,
    height,
    cost: (x, y) => whole.costAt(outer(x, y)),
    opaque: (x, y) => whole.isOpaque(outer(x, y)),
  });
  for (let cell = 0; cell < grid.size; cell++) {
    for (const side of grid.sides) {
      const edge = whole.edgeAt(outer(grid.xOf(cell), grid.yOf(cell)), side);
      if (edge !== "open" && grid.neighbour(cell, side) !== NO_CELL) grid.setEdge(cell, side, edge);
    }
  }
  const inner = (cell: number): number => {
    const [x, y] = [whole.xOf(cell) - left, whole.yOf(cell) - top];
    return grid.contains(x, y) ? grid.cellAt(x, y) : NO_CELL;
  };
  const { heat, highlight = [], paths = [], marks = [] } = overlay;
  return {
    grid,
    corners: [outer(0, 0), outer(width - 1, height - 1)],
    overlay: {
      heat: heat && ((cell) => heat.costAt(outer(grid.xOf(cell), grid.yOf(cell)))),
      highlight: Array.from(highlight, inner).filter((cell) => cell !== NO_CELL),
      paths: paths.flatMap((path) => runsInside(Array.from(path, inner))),
      marks: marks.map((mark) => ({ ...mark, cell: inner(mark.cell) })).filter(({ cell }) => cell !== NO_CELL),
    },
  };
}

function runsInside(cells: readonly number[]): number[][] {
  const runs: number[][] = [[]];
  for (const cell of cells) {
    if (cell === NO_CELL) runs.push([]);
    else runs[runs.length - 1].push(cell);
  }
  return runs.filter((run) => run.length > 0);
}

export function describeMap({ width, height, shape, layers, level, levels = [], origin }: TileMap): string[] {
  return [
    `${width} × ${height}, ${shape}. Layers: ${layers.map(({ name }) => name).join(", ") || "none"}`,
    levels.length > 1 && `Level ${level}. Choose with --level: ${levels.join(", ")}`,
    (origin.x !== 0 || origin.y !== 0) && `Cropped: 0,0 here is ${origin.x},${origin.y} in the editor.`,
    shape.startsWith("staggered") && "Drawn turned by 45°, so that diamonds are squares.",
  ].filter((line) => line !== false);
}

export function describeTerrain(map: TileMap, { terrainAt, cellAt }: MapGrid): string[] {
  const counts = new Map<Terrain, number>();
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      const terrain = terrainAt(cellAt(x, y));
      counts.set(terrain, (counts.get(terrain) ?? 0) + 1);
    }
  }
  const lines = new Map<string, number>();
  for (const [{ name, cost, opaque, elevation }, count] of counts) {
    const traits = [
      cost === Infinity ? "blocks movement" : `cost ${cost}`,
      opaque && "blocks sight",
      elevation && `elevation ${elevation}`,
    ];
    const line = `${name}: ${traits.filter(Boolean).join(", ")}`;
    lines.set(line, (lines.get(line) ?? 0) + count);
  }
  const sorted = [...lines].sort((a, b) => b[1] - a[1]);
  return list(
    "Terrain, with its count of cells",
    sorted.map(([line, count]) => `${line} (${count})`),
  );
}

export function describeSpawns(map: TileMap, { cellAt }: MapGrid): string[] {
  return list(
    "Spawn points",
    map.spawns.map(({ name, kind, x, y }, index) => {
      const label = [...new Set([name, kind])].filter(Boolean).join(", ") || "unnamed";
      return `@${index + 1} ${label} at ${x},${y}${cellAt(x, y) === NO_CELL ? " (off the map)" : ""}`;
    }),
  );
}

function list(title: string, lines: readonly string[]): string[] {
  const more = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [];
  return lines.length === 0
    ? []
    : ["", `${title}:`, ...[...lines.slice(0, MOST_LISTED), ...more].map((line) => `  ${line}`)];
}
