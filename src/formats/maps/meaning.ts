/** From what a file calls a tile or an object to what it means for movement and sight. */
import type { Area, MapObject, Refuse, TileKind } from "./map.js";
import { type Misfit, readTraits, type Traits } from "./traits.js";

export const GAP: Traits = { cost: Infinity, opaque: false };
const WALL: Traits = { cost: Infinity, opaque: true };
const CROSSING: Traits = { cost: 1, opaque: false };
const ROUGH: Traits = { cost: 2 };

const STOCK_WORDS: readonly [Traits, string][] = [
  [WALL, "wall rock mountain cliff building pillar solid collision collider obstacle blocked blocking impassable"],
  [GAP, "water river lake sea ocean lava pit hole chasm void fence window"],
  [ROUGH, "forest wood tree bush hill mud swamp marsh rough rubble"],
  [CROSSING, "bridge road ladder stair ford"],
  [{ cost: 1 }, "door"],
];
const STOCK = new Map(
  STOCK_WORDS.flatMap(([traits, words]) => words.split(" ").map((word) => [word, traits] as const)),
);

/** What a tile or an object brings to its cells. */
export interface Meaning {
  readonly name?: string;
  /** The name is its own, not its layer's. */
  readonly isNamed: boolean;
  readonly traits: Traits;
  /** By names alone. */
  readonly stock: Traits;
  /** Can be walked on, by the file and by the table. */
  readonly isGround: boolean;
  /** It is said to be terrain, which an object need not be. */
  readonly isTerrain: boolean;
  /** The properties that look like traits but cannot be read as such, and that the table does not overrule. */
  readonly misfits: readonly Misfit[];
}

/** A tile in its layer, or an object. `label` is an object's name, which the table may use. */
type Subject = Pick<Area, "layer" | "kind" | "tile"> & { readonly label?: string };

/** Gives the table's entry for a key. */
export type LookUp = (key: string) => Traits | undefined;

/** In rising order of say: stock names, the file's properties, the user's table; in each, the layer, then the tile. */
export function meaningOf({ layer, kind, tile, label = "" }: Subject, lookUp: LookUp): Meaning {
  const [layerNames, ownNames] = [layer, kind].map(namesOf);
  const names = [...layerNames, ...ownNames];
  const stock: Traits = Object.assign({}, ...names.map((name) => STOCK.get(mainWord(name))));
  const shaped = kind.properties.collisionShape ? { cost: Infinity, ...stock } : stock;
  const read = [layer, kind].map(({ properties }) => readTraits(properties));
  const byFile = read.map(({ traits }) => traits).reduce(overrule, shaped);
  const keys = [...names.flatMap((name) => [mainWord(name), keyOf(name)]), String(tile), keyOf(wordsIn(label))];
  const entries = keys.map(lookUp).filter((entry) => entry !== undefined);
  const traits = entries.reduce(overrule, byFile);
  const settled = entries.flatMap(Object.keys).map(settles);
  return {
    name: names.at(-1),
    isNamed: ownNames.length > 0,
    traits,
    stock,
    isGround: byFile.cost !== Infinity && traits.cost !== Infinity,
    isTerrain:
      entries.length > 0 || ["cost", "opaque", "elevation", "enclosed", "terrain"].some((trait) => trait in traits),
    misfits: read.flatMap(({ misfits }) => misfits).filter(({ trait }) => !settled.includes(settles(trait))),
  };
}

/** An object that is called "3" is not tile 3. */
export function wordsIn(name: string): string {
  return /\p{L}/u.test(name) ? name : "";
}

/** `solid` and `cost` answer the same question. */
function settles(trait: string): string {
  return trait === "solid" ? "cost" : trait;
}

function namesOf({ names, properties: { terrain } }: TileKind): readonly string[] {
  return typeof terrain === "string" && terrain ? [...names, terrain] : names;
}

/** A piece of wall or water, and no spawn point. A solid chest is both, since it is named as something else. */
export function isObstacle({ name, kind, area }: MapObject): boolean {
  if (!area) return false;
  const { traits, stock } = meaningOf(area, () => undefined);
  const isAnonymous = !name && !kind && !traits.collisionShape;
  return traits.cost === Infinity && (stock.cost === Infinity || isAnonymous);
}

/** The user's table by key. It comes from code, so a value that does not fit is an error. */
export function readTable(table: Readonly<Record<string, Traits>>, refuse: Refuse): Map<string, Traits> {
  return new Map(
    Object.entries(table).map(([name, entry]) => {
      const { traits, misfits } = readTraits(entry);
      if (misfits.length > 0) throw refuse(`terrain "${name}": ${misfits[0].message}`);
      return [keyOf(name), traits];
    }),
  );
}

/** `solid` is relative: it blocks, or lifts a block, and leaves to earlier words whether sight passes. */
export function overrule(earlier: Traits, { solid, ...later }: Traits): Traits {
  if (solid === true) return { opaque: true, ...earlier, cost: Infinity, ...later };
  if (solid !== false || earlier.cost !== Infinity) return { ...earlier, ...later };
  const { cost, opaque, ...rest } = earlier;
  return { ...rest, ...later };
}

/** The same for a name and its plural. */
export function keyOf(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/(?<=sh|ch|ss|x)es?$|(?<=\p{L}{2}[^s])s$/u, "");
}

/** "StoneWalls_2" is a wall, and "Wall shadows" is not. */
function mainWord(name: string): string {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/\p{L}+/gu) ?? [];
  return (
    words
      .reverse()
      .map(keyOf)
      .find((word) => !["layer", "level", "tile"].includes(word)) ?? ""
  );
}
