/** Stacks a map's tiles and objects into one terrain for each cell. */
import { ShapeScanner, type Step } from "./coverage.js";
import { refuseIn } from "./files.js";
import { type Area, DOT, type MapLayer, type MapObject, PLAIN_TILE, type TileMap } from "./map.js";
import { GAP, isObstacle, keyOf, type LookUp, type Meaning, meaningOf, overrule, readTable } from "./meaning.js";
import type { Traits } from "./traits.js";

/** By the class of a tile or object, its layer's name or its number. `empty` is for cells with no tile. */
export type TerrainTable = Readonly<Record<string, Traits>>;

export interface Terrain extends Traits {
  readonly name: string;
  readonly cost: number;
  readonly opaque: boolean;
  readonly elevation: number;
}

const FLOOR: Terrain = { name: "floor", cost: 1, opaque: false, elevation: 0 };

/** Where the map has no ground. */
export const VOID: Terrain = { ...FLOOR, ...GAP, name: "void" };

/** Something too thin to fill a cell, that stands between two. */
interface Barrier {
  readonly step: Step;
  readonly blocks?: boolean;
  readonly opaque?: boolean;
}

interface TerrainMap {
  readonly terrains: readonly Terrain[];
  /** Each cell's place in `terrains`. */
  readonly indices: Uint32Array;
  readonly barriers: readonly Barrier[];
  /** The objects that are spawn points after all, since the table says that they do not block. */
  readonly cleared: readonly MapObject[];
  /** The names in the table that nothing answered to. */
  readonly unmatched: readonly string[];
  readonly warnings: readonly string[];
}

/** Stacks the layers from the bottom up. A tile changes only what it speaks of, so flowers on a wall leave a wall. */
export function resolveTerrain(map: TileMap, table: TerrainTable = {}): TerrainMap {
  const refuse = refuseIn(map.file);
  const own = readTable(table, refuse);
  const asked = new Set<string>();
  const lookUp: LookUp = (key) => {
    asked.add(key);
    return own.get(key);
  };
  const warnings = new Map<string, string>();
  const report = ({ misfits }: Meaning, part: string, isTile: boolean): void => {
    for (const { message, isSlip } of misfits) {
      // A text map's legend is written for Turnwise, while an editor's properties may be the game's own.
      if (map.format === "text" || (isSlip && isTile)) throw refuse(`${part}: ${message}`);
      remember(warnings, message, () => `${part}: ${message}, so it is ignored`);
    }
  };

  const stack = new Stack(map);
  const cleared: MapObject[] = [];
  const layObject = (object: MapObject, area: Area): void => {
    const meaning = meaningOf({ ...area, label: object.name }, lookUp);
    report(meaning, `layer "${object.layer}", object ${object.id ?? `"${object.name}"`}`, false);
    if (meaning.isTerrain) stack.layArea(area, meaning);
    if (map.format === "tiled" && meaning.traits.cost !== Infinity && isObstacle(object)) cleared.push(object);
  };
  const numbered = new Set([...own.keys()].map(Number));
  let hasGround = false;
  const layTiles = (layer: MapLayer): void => {
    const meanings = new Map<number, Meaning>();
    const describeTile = (tile: number): Meaning => {
      const meaning = meaningOf({ layer: layer.kind, kind: layer.kinds.get(tile) ?? PLAIN_TILE, tile }, lookUp);
      const part =
        map.format === "text" ? `symbol "${String.fromCodePoint(tile || DOT)}"` : `layer "${layer.name}", tile ${tile}`;
      report(meaning, part, true);
      hasGround ||= meaning.isGround;
      return meaning;
    };
    stackLayer(stack.indices, layer, numbered, (below, tile) =>
      stack.cover(
        below,
        remember(meanings, tile, () => describeTile(tile)),
      ),
    );
  };

  const layers = map.format === "ldtk" ? [...map.layers].reverse() : map.layers;
  let laid = 0;
  for (const object of [...(map.objects ?? [])].sort((a, b) => (a.area?.above ?? 0) - (b.area?.above ?? 0))) {
    if (!object.area) continue;
    while (laid < Math.min(object.area.above, layers.length)) layTiles(layers[laid++]);
    layObject(object, object.area);
  }
  layers.slice(laid).forEach(layTiles);

  // Tiled maps leave holes where there is no ground, unless all that was drawn is what stands in the way.
  const empty = lookUp("empty");
  if (empty) stack.fillHoles({ ...FLOOR, ...overrule({}, empty), name: "empty" });
  else if (map.format === "tiled" && hasGround) stack.fillHoles(VOID);
  return {
    terrains: stack.terrains,
    indices: stack.indices,
    barriers: [...stack.barriers.values()],
    cleared,
    unmatched: Object.keys(table).filter((name) => !asked.has(keyOf(name))),
    warnings: [...warnings.values()],
  };
}

/** What has been laid so far. Cells that are alike share one terrain. */
class Stack {
  readonly terrains = [FLOOR];
  readonly indices: Uint32Array;
  readonly barriers = new Map<string, Barrier>();
  readonly #scanner: ShapeScanner;
  readonly #known = new Map<string, number>();
  /** The terrains of cells that have no tile, and no object that stands in for one. */
  readonly #holes = new Set([0]);

  constructor(map: TileMap) {
    this.indices = new Uint32Array(map.width * map.height);
    this.#scanner = new ShapeScanner(map);
  }

  /** The terrain that results from laying something on the terrain `below`. */
  cover(below: number, meaning: Meaning, staysHole = false): number {
    const terrain = cover(this.terrains[below], meaning, below === 0);
    const index = remember(this.#known, JSON.stringify([terrain, staysHole]), () => this.terrains.push(terrain) - 1);
    if (staysHole) this.#holes.add(index);
    return index;
  }

  /** A wood or a plateau is drawn loosely, over walls and holes too, so only the likes of a bridge open what is blocked. */
  layArea({ outlines }: Area, meaning: Meaning): void {
    const { cost = Number.NaN, opaque } = meaning.traits;
    const blocks = cost === Infinity;
    const opens = !blocks && (cost <= FLOOR.cost || meaning.stock.cost === FLOOR.cost);
    const overBlocked = blocks || opens ? meaning : { ...meaning, traits: { ...meaning.traits, cost: Infinity } };
    const results: number[] = [];
    for (const outline of outlines) {
      const { cells, steps } = this.#scanner.cover(outline);
      for (const cell of cells) {
        const below = this.indices[cell];
        const laid = this.terrains[below].cost === Infinity ? overBlocked : meaning;
        results[below] ??= this.cover(below, laid, this.#holes.has(below) && !blocks && !opens);
        this.indices[cell] = results[below];
      }
      for (const step of steps) {
        const earlier = this.barriers.get(String(step));
        if (blocks || opaque)
          this.barriers.set(String(step), {
            step,
            blocks: blocks || earlier?.blocks,
            opaque: opaque ?? earlier?.opaque,
          });
        else if (opens) this.barriers.delete(String(step));
      }
    }
  }

  fillHoles(empty: Terrain): void {
    for (const index of empty.cost === Infinity ? this.#holes : [0]) this.terrains[index] = empty;
  }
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
