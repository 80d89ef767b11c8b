/** From what a file calls its tiles to what they mean for movement and sight. */
import { decimalHint, showValue } from "../../brain/shape.js";
import { refuseIn, within } from "./files.js";
import { type MapLayer, PLAIN_TILE, type Properties, type Refuse, type TileMap } from "./map.js";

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

/** Each cell's terrain, as an index into `terrains`. */
export interface TerrainMap {
  readonly terrains: readonly Terrain[];
  readonly indices: Uint32Array;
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
  const terrains = [FLOOR];
  const known = new Map<string, number>();
  const add = (terrain: Terrain): number => {
    const key = JSON.stringify(terrain);
    if (!known.has(key)) known.set(key, terrains.push(terrain) - 1);
    return known.get(key) as number;
  };

  const indices = new Uint32Array(map.width * map.height);
  for (const layer of map.format === "ldtk" ? map.layers.toReversed() : map.layers) {
    stackLayer(indices, layer, (below, tile) => {
      const refuseTile = within(refuse, map.format === "text" ? "legend" : `layer "${layer.name}", tile ${tile}`);
      const { name, traits } = describeTile(layer, tile, own, refuseTile);
      const terrain = { ...terrains[below], ...traits };
      const changesPlay = terrain.cost !== terrains[below].cost || terrain.opaque !== terrains[below].opaque;
      const isNamed = layer.kinds.get(tile)?.names.length && terrain.cost === FLOOR.cost;
      return add({ ...terrain, name: name && (below === 0 || changesPlay || isNamed) ? name : terrains[below].name });
    });
  }
  // Tiled maps leave holes where there is no ground, unless all that was drawn is what stands in the way.
  const hasGround = map.format === "tiled" && terrains.slice(1).some(({ cost }) => cost <= FLOOR.cost);
  const empty = own.get("empty");
  terrains[0] = empty ? { ...FLOOR, ...empty, name: "empty" } : hasGround ? VOID : FLOOR;
  return { terrains, indices };
}

/** Lays each tile on what is in its cell, asking `combine` once for each distinct pair. */
function stackLayer(indices: Uint32Array, layer: MapLayer, combine: (below: number, tile: number) => number): void {
  const { tiles } = layer;
  const emptyCounts = layer.kinds.has(0);
  const results: Map<number, number>[] = [];
  for (let cell = 0; cell < tiles.length; cell++) {
    const tile = tiles[cell];
    if (tile === 0 && !emptyCounts) continue;
    const below = indices[cell];
    results[below] ??= new Map();
    let result = results[below].get(tile);
    if (result === undefined) {
      result = combine(below, tile);
      results[below].set(tile, result);
    }
    indices[cell] = result;
  }
}

/** In rising order of say: stock names, the file's properties, the user's table; in each, the layer, then the tile. */
function describeTile(
  layer: MapLayer,
  tile: number,
  own: ReadonlyMap<string, Traits>,
  refuse: Refuse,
): { name?: string; traits: Traits } {
  const kind = layer.kinds.get(tile) ?? PLAIN_TILE;
  const named = [layer.kind, kind].map(({ names, properties: { terrain } }) =>
    typeof terrain === "string" && terrain ? [...names, terrain] : names,
  );
  const names = named.flat();
  const stock = Object.assign({}, ...names.map((name) => STOCK.get(mainWord(name))));
  const shaped = kind.properties.collisionShape && stock.cost === undefined ? { cost: Infinity } : {};
  const traits = [
    readTraits(layer.kind.properties, refuse),
    readTraits(kind.properties, refuse),
    ...names.flatMap((name) => [own.get(mainWord(name)), own.get(keyOf(name))]),
    own.get(String(tile)),
  ].reduce<Traits>((sum, next) => overrule(sum, next ?? {}), { ...stock, ...shaped });
  return { name: names.at(-1), traits };
}

/** `solid` is relative: it blocks, or lifts a block, and leaves to earlier words whether sight passes. */
function overrule(earlier: Traits, { solid, ...later }: Traits): Traits {
  if (solid === true) return { opaque: true, ...earlier, cost: Infinity, ...later };
  if (solid !== false || earlier.cost !== Infinity) return { ...earlier, ...later };
  const { cost, opaque, ...rest } = earlier;
  return { ...rest, ...later };
}

function keyOf(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/(?<=\p{L}{2}[^s])s$/u, "");
}

/** "StoneWalls_2" is a wall, and "Wall shadows" is not. */
function mainWord(name: string): string {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/\p{L}+/gu) ?? [];
  return words.map(keyOf).findLast((word) => !["layer", "level", "tile"].includes(word)) ?? "";
}

/** The words that people use for each trait, and for its opposite. */
const NUMBERS = { cost: ["cost", "movecost", "movementcost"], elevation: ["height", "elevation"] };
const FLAGS = {
  solid: [
    ["solid", "collide", "collides", "collision", "collidable", "blocked", "impassable"],
    ["walkable", "passable"],
  ],
  opaque: [["opaque", "blockssight"], ["transparent"]],
  enclosed: [["enclosed"], []],
} satisfies Record<string, [string[], string[]]>;

function readTraits(properties: Properties, refuse: Refuse): Traits {
  return Object.fromEntries(
    Object.entries(properties).flatMap(([key, value]): [string, unknown][] => {
      if (value === undefined || value === "") return [];
      const word = key.toLowerCase().replace(/^is(?=.)|[\s_-]/g, "");
      const wrong = (what: string): Error =>
        refuse(`"${key}" should be ${what}, but is ${showValue(value)}${decimalHint(value)}`);
      for (const [trait, words] of Object.entries(NUMBERS)) {
        if (!words.includes(word)) continue;
        const number = typeof value === "number" || typeof value === "string" ? Number(value) : Number.NaN;
        if (trait === "elevation" && !Number.isFinite(number)) throw wrong("a number");
        if (trait === "cost" && !(number >= 0)) throw wrong("a number from 0 up, or Infinity");
        return [[trait, number]];
      }
      for (const [trait, [words, opposites]] of Object.entries<string[][]>(FLAGS)) {
        if (!words.includes(word) && !opposites.includes(word)) continue;
        const answer = ["false", "true", "no", "yes", "0", "1"].indexOf(String(value).toLowerCase());
        if (answer < 0) throw wrong("true or false");
        return [[trait, (answer % 2 === 1) === words.includes(word)]];
      }
      return [[key, value]];
    }),
  );
}
