/** What a maker sets: the plugin's parameters, and note tags such as `<Turnwise role: boss>`. */
import type { Fault } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { ROLES, SKILL_KINDS } from "../rpg/index.js";
import type { Entry } from "./engine.js";

export const DIFFICULTIES = ["easy", "moderate", "hard"] as const;

/** Where `<Turnwise brain: …>` looks. RPG Maker deploys all of data/. */
export const BRAIN_FOLDER = "data/brains";

/** Turns what was typed into a value, or throws why it cannot. */
type Reader<Value> = (text: string) => Value;
type Values<Readers> = { readonly [Key in keyof Readers]?: Readers[Key] extends Reader<infer Value> ? Value : never };

function oneOf<Name extends string>(what: string, names: readonly Name[]): Reader<Name> {
  return (text) => {
    const name = names.find((one) => one === text.toLowerCase());
    if (name) return name;
    throw new Error(unknownName(what, text, names));
  };
}

function numberUpTo(most: number, unit = ""): Reader<number> {
  return (text) => {
    const digits = (unit && text.endsWith(unit) ? text.slice(0, -1).trim() : text).replace(/,(?=\d\d?$)/, ".");
    if (/^\d*\.?\d+$/.test(digits) && Number(digits) <= most) return Number(digits);
    throw new Error(`expected a number from 0 to ${most}, not "${text}"`);
  };
}

const word: Reader<string> = (text) => {
  if (text) return text;
  throw new Error("a name is missing after the colon");
};
const words: Reader<string[]> = (text) =>
  word(text)
    .split(/[\s,;]+/)
    .filter(Boolean);

const flag: Reader<boolean> = (text) => {
  if (/^(|true|yes|on)$/i.test(text)) return true;
  if (/^(false|no|off)$/i.test(text)) return false;
  throw new Error(`expected true or false, not "${text}"`);
};

const difficulty = oneOf("difficulty", DIFFICULTIES);
const share = numberUpTo(100, "%");

const PARAMETERS = {
  difficulty,
  difficultyVariable: numberUpTo(1_000_000),
  share,
  personality: word,
  brain: word,
  learn: flag,
  autoBattle: flag,
  speech: flag,
  explain: flag,
  trustedFunctions: words,
};
const BATTLER_TAGS = { off: flag, difficulty, share, personality: word, role: oneOf("role", ROLES), brain: word };
const SKILL_TAGS = { off: flag, weight: numberUpTo(100), kind: oneOf("kind", SKILL_KINDS), tags: words };

export type Parameters = Values<typeof PARAMETERS>;
export type BattlerTags = Values<typeof BATTLER_TAGS>;
export type SkillTags = Values<typeof SKILL_TAGS>;

export interface Reading<Value> {
  readonly values: Value;
  readonly faults: Fault[];
}

type Item = readonly [key: string, text: string, place: string];

function readItems<Readers extends Record<string, Reader<unknown>>>(
  readers: Readers,
  items: readonly Item[],
): Reading<Values<Readers>> {
  const values: Record<string, unknown> = {};
  const faults: Fault[] = [];
  for (const [key, text, file] of items) {
    try {
      if (!Object.hasOwn(readers, key)) throw new Error(unknownName("tag", key, Object.keys(readers)));
      const value = readers[key](text.trim().replace(/^["'“‘](.*)["'”’]$/, "$1"));
      if (key in values && String(values[key]) !== String(value)) throw new Error(`"${key}" is given twice`);
      values[key] = value;
    } catch (error) {
      faults.push({ file, message: (error as Error).message });
    }
  }
  return { values: values as Values<Readers>, faults };
}

export function parameterPlace(key: string): string {
  return `Plugin Manager, Turnwise, ${key}`;
}

/** A parameter that is missing or blank takes its default. */
export function readParameters(typed: Readonly<Record<string, unknown>>): Reading<Parameters> {
  const items = Object.keys(PARAMETERS).map(
    (key): Item => [key, String(typed[key] ?? "").normalize("NFKC"), parameterPlace(key)],
  );
  return readItems(
    PARAMETERS,
    items.filter(([, text]) => text.trim() !== ""),
  );
}

export function notePlace(table: string, { id, name }: Entry): string {
  return `${table} ${id} (${name}), Note`;
}

const TAG = /<\s*turnwise[\s:_-]*([a-z]*)\s*[:=]?([^<>\n]*)(>?)/gi;

function readNote<Readers extends Record<string, Reader<unknown>>>(
  readers: Readers,
  table: string,
  entry: Entry,
): Reading<Values<Readers>> {
  const items: Item[] = [];
  const unclosed: Fault[] = [];
  // Japanese keyboards type ＜, ： and digits at full width.
  for (const [index, line] of (entry.note ?? "").normalize("NFKC").split("\n").entries()) {
    const file = `${notePlace(table, entry)}, line ${index + 1}`;
    for (const [, key, text, end] of line.matchAll(TAG)) {
      if (end) items.push([key.toLowerCase(), text, file]);
      else unclosed.push({ file, message: 'this tag needs a ">" at its end' });
    }
  }
  const { values, faults } = readItems(readers, items);
  return { values, faults: [...unclosed, ...faults] };
}

export function readBattlerTags(table: "Enemy" | "Actor", entry: Entry): Reading<BattlerTags> {
  return readNote(BATTLER_TAGS, table, entry);
}

export function readSkillTags(entry: Entry): Reading<SkillTags> {
  return readNote(SKILL_TAGS, "Skill", entry);
}
