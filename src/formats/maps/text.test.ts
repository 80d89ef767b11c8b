import { expect, test } from "vitest";
import { Place } from "../../brain/fault.js";
import { readMap } from "./read.js";
import { readRows } from "./rows.js";

const TEXT = `turnwise: 1
shape: hex-odd-r
f = deep forest cost=3 opaque=true
A = spawn=red

A . #
 f = .
`;

test("a text map has settings, a legend and rows", () => {
  const map = readMap(TEXT);
  expect(map).toMatchObject({ shape: "hex-odd-r", width: 3, height: 2, spawns: [{ kind: "red", x: 0, y: 0 }] });
  expect([...map.layers[0].tiles]).toEqual([65, 0, 35, 102, 61, 0]);
  expect(map.layers[0].kinds.get(102)).toEqual({ names: ["deep forest"], properties: { cost: 3, opaque: true } });
});

test.each([
  `\uFEFF${TEXT.replaceAll("\n", " \r\n")}`,
  TEXT.replaceAll("\n", "\r"),
  TEXT.replace("A . #\n f = .", "A.#\nf=."),
  TEXT.replace("A . #\n f = .", "A\t.\t#\nf\t=\t."),
  TEXT.replace("f = deep forest cost=3 ", 'Legend:\n  "f":  deep forest, cost = 3, '),
])("it reads the same however it is typed %#", (text) => expect(readMap(text)).toEqual(readMap(TEXT)));

test.each([
  ["..\n.x", /^a\.txt:2:2: the symbol "x" at 1,1 is not in the legend/],
  ["...\n..", /^a\.txt:2:1: row 2 has 2 cells, and the first row has 3/],
  ["#  #\n#  #", /^a\.txt:1:2: row 1 has a gap/],
  ["shape: hex-odd\n.", /unknown shape/],
  ["turnwise: 2\n.", /Upgrade/],
  ["x = mud\nx = wall\nx", /2:1: the legend has "x" twice/],
  ['{"name": "x"}', /neither a Tiled map nor/],
  ["x = mud", /no rows/],
  [" \n", /empty/],
  ["type octile\nheight 3\nwidth 2\nmap\n..\n..\n", /height of 3, but there are 2 rows of 2/],
  ["type octile\nheight 1\nwidth 2\nmap\n.x\n", /^a\.txt:5:2: the symbol "x"/],
  ["type octile\nheight 99999\nwidth 99999\nmap\n", /too large/],
  ["type octile\nheight 1\nwid", /cut short/],
])("%j is refused", (text, message) => expect(() => readMap(text, { file: "a.txt" })).toThrow(message));

test("a file of too many lines is refused", () => {
  expect(() => readMap(".\n".repeat(100_001))).toThrow(/limit is 100000 lines/);
});

test("rows come as a list or as one text, with any symbols", () => {
  const legend = { "🌲": "forest", " ": "floor", B: { spawn: "blue" } };
  const map = readRows([" 🌲B", "#  "], { legend });
  expect(map).toMatchObject({ width: 3, height: 2, spawns: [{ kind: "blue", x: 2, y: 0 }] });
  expect(readRows(" 🌲B\r\n#  \r\n", { legend })).toEqual(map);
});

test("a fault in rows from another file is placed in that file", () => {
  const locate = (path, column) => ({ line: 10 + path[1], column });
  const place = new Place({ data: {}, file: "battle.yaml", locate }, ["map"]);
  expect(() => readRows(["...", "..?"], { place })).toThrow(/^battle\.yaml:11:2: the symbol "\?"/);
});
