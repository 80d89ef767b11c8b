/** A tile's properties as people write them, read as the few traits that bear on movement and sight. */
import { decimalHint, isMap, showValue } from "../../brain/shape.js";
import { MAP_LIMITS, type Properties, propertyText } from "./map.js";

/** What a terrain table says about a name. Any other property is passed on to the terrain. */
export interface Traits {
  /** Of entering the cell. `Infinity` blocks it. */
  readonly cost?: number;
  /** Blocks sight. */
  readonly opaque?: boolean;
  readonly elevation?: number;
  /** Can be entered only from another enclosed cell. */
  readonly enclosed?: boolean;
  readonly [property: string]: unknown;
}

type Convert = (value: unknown) => number | boolean | undefined;

const numberFrom =
  (least: number, most: number): Convert =>
  (value) =>
    ["number", "string"].includes(typeof value) && Number(value) >= least && Number(value) <= most
      ? Number(value)
      : undefined;

const flagMeaning =
  (yes: boolean): Convert =>
  (value) => {
    const index = ["false", "true", "no", "yes", "0", "1"].indexOf(propertyText(value).toLowerCase());
    return index < 0 ? undefined : (index % 2 === 1) === yes;
  };

const FLAG = { convert: flagMeaning(true), expects: "true or false" };
const OPPOSITE = { ...FLAG, convert: flagMeaning(false) };

/** The words that people use for each trait. */
const SPELLINGS = [
  {
    trait: "cost",
    words: ["cost", "movecost", "movementcost"],
    convert: numberFrom(0, Infinity),
    expects: "a number from 0 up, or Infinity",
  },
  {
    trait: "elevation",
    words: ["elevation", "height"],
    convert: numberFrom(-Number.MAX_VALUE, Number.MAX_VALUE),
    expects: "a number",
  },
  {
    trait: "solid",
    words: ["solid", "collide", "collides", "collision", "collidable", "blocked", "impassable"],
    ...FLAG,
  },
  { trait: "solid", words: ["walkable", "passable"], ...OPPOSITE },
  { trait: "opaque", words: ["opaque", "blockssight"], ...FLAG },
  { trait: "opaque", words: ["transparent"], ...OPPOSITE },
  { trait: "enclosed", words: ["enclosed"], ...FLAG },
];

/** Games have their own uses for these words, as in `collision: top`, so a value of another kind is no misfit. */
const SHARED_WORDS = ["height", "collide", "collides", "collision", "blocked", "transparent"];

/** A property that is named like a trait, but whose value cannot be one. */
export interface Misfit {
  readonly trait: string;
  readonly message: string;
  /** It is a number, mistyped, as in "1,5". */
  readonly isSlip: boolean;
}

export function readTraits(properties: Properties): { traits: Traits; misfits: Misfit[] } {
  const entries: [string, unknown][] = [];
  const misfits: Misfit[] = [];
  for (const [key, value] of Object.entries(properties)) {
    if (value === undefined || value === "") continue;
    const { word, spelling } = spellingOf(key);
    const converted = spelling?.convert(value);
    if (spelling && converted !== undefined) {
      entries.push([spelling.trait, converted]);
      continue;
    }
    // The value is passed on to the terrain, unless it would stand in a trait's place.
    if (key !== spelling?.trait) entries.push([key, value]);
    if (spelling?.trait !== "cost") entries.push(...Object.entries(traitsOfMembers(value, 1)));
    const hint = decimalHint(value);
    if (spelling && (hint || !SHARED_WORDS.includes(word))) {
      const message = `"${key}" should be ${spelling.expects}, but is ${showValue(value)}${hint}`;
      misfits.push({ trait: spelling.trait, message, isSlip: hint !== "" && spelling.expects !== FLAG.expects });
    }
  }
  return { traits: Object.fromEntries(entries), misfits };
}

/** A property of a custom class holds others, as in `physics.solid`. A `height` in there is more likely a sprite's. */
function traitsOfMembers(owner: unknown, depth: number): Traits {
  const traits: Record<string, unknown> = {};
  for (const [key, value] of isMap(owner) && depth <= MAP_LIMITS.depth ? Object.entries(owner) : []) {
    const { word, spelling } = spellingOf(key);
    const converted = word === "height" || value === "" ? undefined : spelling?.convert(value);
    if (spelling && converted !== undefined) traits[spelling.trait] = converted;
    else Object.assign(traits, traitsOfMembers(value, depth + 1));
  }
  return traits;
}

function spellingOf(key: string): { word: string; spelling?: (typeof SPELLINGS)[number] } {
  const word = key.toLowerCase().replace(/^is(?=.)|[\s_-]/g, "");
  return { word, spelling: SPELLINGS.find(({ words }) => words.includes(word)) };
}
