/** A tile's properties as people write them, read as the few traits that bear on movement and sight. */
import { decimalHint, showValue } from "../../brain/shape.js";
import { type Properties, propertyText, type Refuse } from "./map.js";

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

/** Games have their own uses for these words, as in `collision: top`, so a value of another kind is no fault. */
const SHARED_WORDS = ["height", "collide", "collides", "collision", "blocked", "transparent"];

export function readTraits(properties: Properties, refuse: Refuse): Traits {
  return Object.fromEntries(
    Object.entries(properties).flatMap(([key, value]): [string, unknown][] => {
      if (value === undefined || value === "") return [];
      const word = key.toLowerCase().replace(/^is(?=.)|[\s_-]/g, "");
      const spelling = SPELLINGS.find(({ words }) => words.includes(word));
      const converted = spelling?.convert(value);
      if (spelling && converted !== undefined) return [[spelling.trait, converted]];
      if (!spelling || (SHARED_WORDS.includes(word) && !decimalHint(value))) return [[key, value]];
      throw refuse(`"${key}" should be ${spelling.expects}, but is ${showValue(value)}${decimalHint(value)}`);
    }),
  );
}
