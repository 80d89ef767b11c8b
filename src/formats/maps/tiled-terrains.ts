/** What a tile is by the Terrain Brush: its colours in the tileset's terrain sets, which Tiled's files call Wang sets. */
import { mergeKinds, PLAIN_TILE, type TileKind } from "./map.js";
import type { TiledTileset } from "./tiled-schema.js";

type Colour = TiledTileset["terrains"][number];

/** By tile id. */
export function kindsByBrush({ wangsets, terrains, tiles }: TiledTileset): Map<number, TileKind> {
  const kinds = new Map<number, TileKind>();
  const paint = (id: number, kind: TileKind): void =>
    void kinds.set(id, mergeKinds([kinds.get(id) ?? PLAIN_TILE, kind]));
  // Before Tiled 1.5, a tile listed the terrains of its four corners, counted from 0.
  for (const { id, terrain } of tiles) {
    for (const colour of mainColours(terrain, terrains)) paint(id, kindOf(colour));
  }
  for (const set of wangsets) {
    // The name of a set of several colours, such as "Grass to water", tells nothing about any one tile.
    const shared = kindOf({ ...set, name: set.colors.length === 1 ? set.name : "" });
    for (const { tileid, wangid } of set.wangtiles) {
      // Edges and corners take turns, and count colours from 1. An edge's colour runs to the middle of the tile.
      const hasEdges = wangid.some((colour, place) => place % 2 === 0 && colour > 0);
      const places = wangid.filter((colour, place) => (hasEdges ? colour > 0 : place % 2 === 1));
      const indices = places.map((colour) => colour - 1);
      for (const colour of mainColours(indices, set.colors)) paint(tileid, mergeKinds([shared, kindOf(colour)]));
    }
  }
  return kinds;
}

/** Those on at least half of the tile, since the narrowest river that the brush draws is all half tiles. */
function mainColours(indices: readonly number[], colours: readonly Colour[]): Colour[] {
  return [...new Set(indices)]
    .filter((index) => colours[index] && 2 * indices.filter((other) => other === index).length >= indices.length)
    .sort((a, b) => a - b)
    .map((index) => colours[index]);
}

function kindOf(colour: Colour): TileKind {
  return { names: [colour.class ?? "", colour.name ?? ""].filter(Boolean), properties: colour.properties };
}
