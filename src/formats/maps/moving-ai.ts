/** Maps from the Moving AI pathfinding benchmarks. */
import { refuseIn, splitLines } from "./files.js";
import { checkSize, type TileMap } from "./map.js";
import { type Legend, scanRows } from "./rows.js";

/** The benchmarks' own rules, whatever the stock terrain of these names may say. */
const LEGEND: Legend = {
  ".": "ground",
  G: "ground",
  S: { terrain: "swamp", cost: 1 },
  W: { terrain: "water", cost: 1, enclosed: true },
  T: { terrain: "tree", cost: Infinity, opaque: true },
  "@": "wall",
  O: "wall",
};

export function isMovingAi(text: string): boolean {
  return /^\s*(type|height|width)[ \t]+\w/i.test(text);
}

export function readMovingAi(text: string, file: string | undefined): TileMap {
  const refuse = refuseIn(file);
  const lines = splitLines(text, file);
  const start = lines.findIndex((line) => line.trim().toLowerCase() === "map") + 1;
  if (start === 0) throw refuse('this Moving AI map is cut short: it has no line "map" before its rows');
  const header = lines.slice(0, start).map((line) => line.trim().toLowerCase().split(/\s+/));
  const [width, height] = ["width", "height"].map((key) => {
    const value = header.find(([name]) => name === key)?.[1] ?? "";
    if (!/^0*[1-9]\d*$/.test(value)) throw refuse(`the header needs a ${key} of 1 or more, as in "${key} 32"`);
    return Number(value);
  });
  checkSize(width, height, 1, refuse);
  const map = scanRows(lines.slice(start), LEGEND, "square-8", (message, row, offset) =>
    refuseIn(file, { line: start + row + 1, column: offset + 1 })(message),
  );
  if (map.width !== width || map.height !== height) {
    throw refuse(
      `the header gives a width of ${width} and a height of ${height}, but there are ${map.height} rows of ${map.width}`,
    );
  }
  return { ...map, file, format: "moving-ai" };
}
