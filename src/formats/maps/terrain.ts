/** From what a file calls its tiles to what they mean for movement and sight. */
import { refuseIn, within } from "./files.js";
import { DOT, type MapLayer, PLAIN_TILE, type Refuse, type TileMap } from "./map.js";
import { readTraits, type Traits } from "./traits.js";

/** By a tile's class, its layer's name or its number. `empty` is for cells with no tile. */
export type TerrainTable = Readonly<Record<string, Traits>>;

export interface Terrain extends Traits {
  readonly name: string;
  readonly cost: number;
  readonly opaque: boolean;
  readonly elevation: number;
}

const FLOOR: Terrain = { name: "floor", cost: 1, opaque: false, elevation: 0 };
const WALL: Traits = { cost: Infinity, opaque: true };
const GAP: Traits = { cost: Infinity, opaque: false };
const CROSSING: Traits = { cost: 1, opaque: false };
const ROUGH: Traits = { cost: 2 };

/** Where the map has no ground. */
export const VOID: Terrain = { ...FLOOR, ...GAP, name: "void" };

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

interface TerrainMap {
  readonly terrains: readonly Terrain[];
  /** Each cell's place in `terrains`. */
  readonly indices: Uint32Array;
  /** The names in the table that no tile answered to. */
  readonly unmatched: readonly string[];
}

/** What a tile brings to its cell. */
interface Meaning {
  readonly name?: string;
  /** The name is the tile's own, not its layer's. */
  readonly isNamed: boolean;
  readonly traits: Traits;
  /** Can be walked on, by the file and by the table. */
  readonly isGround: boolean;
}

/** Stacks the layers from the bottom up. A tile changes only what it speaks of, so flowers on a wall leave a wall. */
export function resolveTerrain(map: TileMap, table: TerrainTable = {}): TerrainMap {
  const refuse = refuseIn(map.file);
  const own = new Map(
    Object.entries(table).map(([name, traits]) => [
      keyOf(name),
      readTraits(traits, within(refuse, `terrain "${name}"`)),
    ]),
  );
  const asked = new Set<string>();
  const lookUp = (key: string): Traits | undefined => {
    asked.add(key);
    return own.get(key);
  };
  const numbered = new Set([...own.keys()].map(Number));
  const terrains = [FLOOR];
  const known = new Map<string, number>();
  const add = (terrain: Terrain): number => remember(known, JSON.stringify(terrain), () => terrains.push(terrain) - 1);

  const indices = new Uint32Array(map.width * map.height);
  let hasGround = false;
  for (const layer of map.format === "ldtk" ? [...map.layers].reverse() : map.layers) {
    const meanings = new Map<number, Meaning>();
    stackLayer(indices, layer, numbered, (below, tile) => {
      const part =
        map.format === "text" ? `symbol "${String.fromCodePoint(tile || DOT)}"` : `layer "${layer.name}", tile ${tile}`;
      const meaning = remember(meanings, tile, () => describeTile(layer, tile, lookUp, within(refuse, part)));
      hasGround ||= meaning.isGround;
      return add(cover(terrains[below], meaning, below === 0));
    });
  }
  // Tiled maps leave holes where there is no ground, unless all that was drawn is what stands in the way.
  const empty = lookUp("empty");
  terrains[0] = empty
    ? { ...FLOOR, ...overrule({}, empty), name: "empty" }
    : map.format === "tiled" && hasGround
      ? VOID
      : FLOOR;
  return { terrains, indices, unmatched: Object.keys(table).filter((name) => !asked.has(keyOf(name))) };
}

function remember<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

/** A cell takes its name from the tile that most bears on play. */
function cover(below: Terrain, { name, isNamed, traits }: Meaning, isFirst: boolean): Terrain {
  const terrain = { ...below, ...traits };
  const changesPlay = terrain.cost !== below.cost || terrain.opaque !== below.opaque;
  const renames = isFirst || changesPlay || (isNamed && terrain.cost === FLOOR.cost);
  return { ...terrain, name: (renames && name) || below.name };
}

/** Lays each tile on what is in its cell, asking `combine` once for each pair that can differ. */
function stackLayer(
  indices: Uint32Array,
  { tiles, kinds }: MapLayer,
  numbered: ReadonlySet<number>,
  combine: (below: number, tile: number) => number,
): void {
  const emptyCounts = kinds.has(0);
  const results: Map<number, number>[] = [];
  for (let cell = 0; cell < tiles.length; cell++) {
    const tile = tiles[cell];
    if (tile === 0 && !emptyCounts) continue;
    const below = indices[cell];
    // Tiles that nobody speaks of are all alike.
    const key = kinds.has(tile) || numbered.has(tile) ? tile : -1;
    results[below] ??= new Map();
    let result = results[below].get(key);
    if (result === undefined) {
      result = combine(below, tile);
      results[below].set(key, result);
    }
    indices[cell] = result;
  }
}

/** In rising order of say: stock names, the file's properties, the user's table; in each, the layer, then the tile. */
function describeTile(
  layer: MapLayer,
  tile: number,
  lookUp: (key: string) => Traits | undefined,
  refuse: Refuse,
): Meaning {
  const kind = layer.kinds.get(tile) ?? PLAIN_TILE;
  const [layerNames, tileNames] = [layer.kind, kind].map(({ names, properties: { terrain } }) =>
    typeof terrain === "string" && terrain ? [...names, terrain] : names,
  );
  const names = [...layerNames, ...tileNames];
  const shaped = kind.properties.collisionShape ? { cost: Infinity } : {};
  const stock: Traits = Object.assign(shaped, ...names.map((name) => STOCK.get(mainWord(name))));
  const byFile = [layer.kind, kind].map(({ properties }) => readTraits(properties, refuse)).reduce(overrule, stock);
  const keys = [...names.flatMap((name) => [mainWord(name), keyOf(name)]), String(tile)];
  const traits = keys.map((key) => lookUp(key) ?? {}).reduce(overrule, byFile);
  const isGround = byFile.cost !== Infinity && traits.cost !== Infinity;
  return { name: names.at(-1), isNamed: tileNames.length > 0, traits, isGround };
}

/** `solid` is relative: it blocks, or lifts a block, and leaves to earlier words whether sight passes. */
function overrule(earlier: Traits, { solid, ...later }: Traits): Traits {
  if (solid === true) return { opaque: true, ...earlier, cost: Infinity, ...later };
  if (solid !== false || earlier.cost !== Infinity) return { ...earlier, ...later };
  const { cost, opaque, ...rest } = earlier;
  return { ...rest, ...later };
}

/** The same for a name and its plural. */
function keyOf(name: string): string {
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
