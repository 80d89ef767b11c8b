/** Ways to damage a sound file: as text, which tries the parsers, and as data, which gets past them. */
import type { Random } from "turnwise";

/** Mostly one, since each slip makes it likelier that the rest are never reached. */
const SLIPS = [1, 1, 1, 1, 2, 3];
const NUMBERS = [0, -0, -1, 1, 2, 0.5, -0.5, 3, 255, 1000, 65536, 2 ** 31, 2 ** 32, 2 ** 53, 1e308, -1e308, 5e-324];
const WORDS = ["", " ", "*", "{", "{x}", "{self}", "1,5", "é", "💥", "\u0000", "\u001b[2J", ".inf", "0", "a/b", "../x"];
const INHERITED = ["__proto__", "constructor", "toString", "valueOf", "length", "hasOwnProperty", "locate", "then"];
const SYMBOLS = [
  ..."\n\t\r \"'`:,.-#&*!|<>=[]{}()%@?\\/;\u00a0\u2028\ufeff\ud800",
  "- ",
  ": ",
  "---\n",
  "<<: ",
  "!!",
  "&a ",
  "*a",
];
const ODD_VALUES: unknown[] = [
  null,
  true,
  false,
  Number.NaN,
  Infinity,
  -Infinity,
  [],
  {},
  [[]],
  [null],
  [{}],
  { toString: 1 },
];

/** One to three slips, of the kinds that typing, merging and cut-off downloads make. */
export function damageText(sound: string, random: Random): string {
  let text = sound;
  for (let slips = random.pick(SLIPS); slips > 0; slips--) {
    const at = random.below(text.length + 1);
    const [before, after] = [text.slice(0, at), text.slice(at)];
    const lines = text.split("\n");
    text = random.pick([
      () => before + after.slice(1 + random.below(12)),
      () => before + random.pick(SYMBOLS) + after,
      () => before + random.pick(SYMBOLS) + after.slice(1),
      () => before + after.replace(/-?\d+(\.\d+)?/, String(random.pick(NUMBERS))),
      () => before + after.replace(/\d/, String(random.below(10))),
      () => before + after.replace(/\p{L}+/u, random.pick(text.match(/\p{L}+/gu) ?? WORDS)),
      () => before + after.replace(/\p{L}+/u, random.pick([...WORDS, ...INHERITED])),
      () => lines.toSpliced(random.below(lines.length), 1).join("\n"),
      () => lines.toSpliced(random.below(lines.length), 0, random.pick(lines)).join("\n"),
      () => (random.chance(0.3) ? before : before + after.slice(0, 40).repeat(random.below(50)) + after),
    ])();
  }
  return text;
}

type Holder = Record<string, unknown>;

function placesIn(value: unknown): [holder: Holder, key: string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[value as Holder, key], ...placesIn(inner)]);
}

/** A copy with one to three values dropped, renamed or replaced, often by a like value from elsewhere in it. */
export function damageData(sound: unknown, random: Random): unknown {
  const data = structuredClone(sound);
  for (let slips = random.pick(SLIPS); slips > 0; slips--) {
    const places = placesIn(data);
    if (places.length === 0) break;
    const [holder, key] = random.pick(places);
    const [other, otherKey] = random.pick(places);
    const [twin, twinKey] = random.pick(places.filter(([at, name]) => typeof at[name] === typeof holder[key]));
    // Assigning to "__proto__" would not make a key of it.
    const put = (name: string, value: unknown): unknown =>
      Object.defineProperty(holder, name, {
        value: structuredClone(value),
        enumerable: true,
        writable: true,
        configurable: true,
      });
    const add = (name: string, value: unknown): unknown =>
      Array.isArray(holder) ? holder.push(structuredClone(value)) : put(name, value);
    random.pick([
      () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]),
      () => put(key, twin[twinKey]),
      () => put(key, other[otherKey]),
      () => put(key, random.pick(ODD_VALUES)),
      () => put(key, random.pick<unknown>(typeof holder[key] === "number" ? NUMBERS : [...WORDS, ...INHERITED])),
      () => put(key, random.pick<unknown>(typeof holder[key] === "number" ? NUMBERS : [[holder[key]], []])),
      () => add(otherKey, other[otherKey]),
      () => add(random.pick([...WORDS, ...INHERITED]), holder[key]),
    ])();
  }
  return data;
}
