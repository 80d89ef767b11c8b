/** A text map file: rows of symbols, and before or after them any settings and legend lines. */
import { formatVersion, oneOf } from "../../brain/shape.js";
import { check, refuseIn, splitLines } from "./files.js";
import { MAP_SHAPES, type MapShape, type Refuse, type TileMap } from "./map.js";
import { type LegendEntry, STOCK_LEGEND, scanRows } from "./rows.js";

const SETTING = /^\s*(turnwise|shape)\s*[:=](.*)$/i;
const HEADING = /^\s*(legend|map|rows)\s*:\s*$/i;
/** No row looks like this: it has both a space between two characters and two characters with none. */
const LEGEND_LINE = /^\s*(?:(["'])(.)\1|(\S))\s*[:=]\s+(\p{L}[\p{L}\p{N}_-].*)$/u;

export function readTextMap(text: string, file: string | undefined): TileMap {
  const legend = { ...STOCK_LEGEND };
  const defined = new Set<string>();
  let shape: MapShape = "square-4";
  const rows = splitLines(text, file).map((line, index) => {
    const refuse = refuseIn(file, { line: index + 1, column: 1 });
    const [, key, value] = SETTING.exec(line) ?? [];
    if (key?.toLowerCase() === "shape") shape = check(oneOf("shape", MAP_SHAPES), value.trim().toLowerCase(), refuse);
    else if (key) check(formatVersion(1), readValue(value.trim()), refuse);
    else if (!HEADING.test(line)) {
      const [, , quoted, symbol = quoted, meaning] = LEGEND_LINE.exec(line) ?? [];
      if (!meaning) return line;
      if (defined.has(symbol)) throw refuse(`the legend has "${symbol}" twice`);
      defined.add(symbol);
      legend[symbol] = readEntry(meaning, refuse);
    }
    return "";
  });
  const map = scanRows(rows, legend, shape, (message, row, offset) =>
    refuseIn(file, { line: row + 1, column: offset + 1 })(message),
  );
  return { ...map, file };
}

/** `deep forest cost=3 opaque=true`: a name, then properties. */
function readEntry(meaning: string, refuse: Refuse): LegendEntry {
  const words = meaning
    .replace(/\s+/g, " ")
    .replace(/ ?[:=] ?/g, "=")
    .trim()
    .split(/,? /);
  const first = words.findIndex((word) => word.includes("="));
  const name = words.splice(0, first < 0 ? words.length : first).join(" ");
  const properties = words.map((word) => {
    const [, key, value] = /^([^=]+)=([^=]+)$/.exec(word) ?? [];
    if (!key) throw refuse(`expected a property such as cost=2, but found "${word}"`);
    return [key, readValue(value)];
  });
  return { terrain: name || undefined, ...Object.fromEntries(properties) };
}

function readValue(text: string): unknown {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return text && !Number.isNaN(Number(text)) ? Number(text) : text;
}
