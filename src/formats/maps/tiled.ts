/** Maps from the Tiled editor, as TMX or JSON. */

import { isMap, showValue } from "../../brain/shape.js";
import type { Point } from "../../grid/index.js";
import { check, type Reading, refuseIn, within } from "./files.js";
import {
  MAP_LIMITS,
  type MapObject,
  type MapShape,
  mergeKinds,
  ORIGIN,
  PLAIN_TILE,
  type Refuse,
  type TileKind,
  type TileMap,
  toSpawn,
} from "./map.js";
import { isObstacle, wordsIn } from "./meaning.js";
import { layOutTiles } from "./tiled-layers.js";
import { placeObject } from "./tiled-objects.js";
import {
  layerSchema,
  mapSchema,
  objectSchema,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
} from "./tiled-schema.js";
import {
  findTile,
  kindOf,
  kindsByTile,
  type Template,
  TILE_ID,
  TiledFiles,
  type TilesetUse,
} from "./tiled-tilesets.js";

/** What a layer has once its groups' share is added. */
interface Inherited {
  readonly offset: Point;
  readonly kind: TileKind;
}

interface FlatLayer extends TiledLayer, Inherited {
  readonly data: unknown;
  readonly refuse: Refuse;
}

export function* readTiled(data: unknown, file: string | undefined): Reading<TileMap> {
  const refuse = refuseIn(file);
  if (isMap(data) && (data.type ?? "map") !== "map")
    throw refuse(`this is not a map, but a ${showValue(data.type)} file`);
  if (!isMap(data) || !["orientation", "tilewidth", "type"].some((key) => key in data)) {
    throw refuse("this JSON is neither a Tiled map nor an LDtk project or level");
  }
  const map = check(mapSchema, data, refuse);
  const layers = flatten(map, map.layers, { offset: ORIGIN, kind: PLAIN_TILE }, 0, refuse);
  const tileLayers = layers.filter(({ type }) => type === "tilelayer");
  const { box, tiles } = layOutTiles(map, tileLayers, refuse);

  const files = new TiledFiles();
  const tilesets: TilesetUse[] = [];
  for (const tileset of map.tilesets) tilesets.push(yield* files.tileset(tileset, file));
  tilesets.sort((a, b) => a.firstgid - b.firstgid);
  const kinds = kindsByTile(tilesets, tiles);

  const objects: MapObject[] = [];
  let above = 0;
  for (const layer of layers) {
    if (layer.type === "tilelayer") above++;
    for (const [index, written] of layer.objects.entries()) {
      const object = check(objectSchema, written, within(layer.refuse, `object ${index + 1}`));
      const template = object.template ? yield* files.template(object.template, file) : undefined;
      objects.push(readObject({ map, tilesets, origin: box, layer, above }, object, template));
    }
  }
  return {
    file,
    format: "tiled",
    shape: shapeOf(map, box),
    width: box.width,
    height: box.height,
    origin: { x: box.x, y: box.y },
    layers: tileLayers.map(({ name, kind }, index) => ({ name, tiles: tiles[index], kind, kinds })),
    spawns: objects.filter((object) => !isObstacle(object)).map(toSpawn),
    objects,
    properties: map.properties,
    warnings: files.warnings,
  };
}

function flatten(map: TiledMap, list: unknown[], group: Inherited, depth: number, refuseMap: Refuse): FlatLayer[] {
  if (depth > MAP_LIMITS.depth) throw refuseMap(`groups are nested more than ${MAP_LIMITS.depth} deep`);
  return list.flatMap((data, index) => {
    const refuse = within(refuseMap, `layer ${showValue((isMap(data) && data.name) || index + 1)}`);
    const layer = check(layerSchema, data, refuse);
    // Old versions of Tiled moved a layer by whole tiles, with x and y.
    const offset = {
      x: group.offset.x + layer.offsetx + layer.x * map.tilewidth,
      y: group.offset.y + layer.offsety + layer.y * map.tileheight,
    };
    const kind = {
      names: [...group.kind.names, layer.class ?? "", layer.name].filter(Boolean),
      properties: { ...group.kind.properties, ...layer.properties },
    };
    if (layer.type === "group") return flatten(map, layer.layers, { offset, kind }, depth + 1, refuseMap);
    return [{ ...layer, offset, kind, data, refuse }];
  });
}

/** Cropping at an odd row or column turns the odd ones into the even ones. */
function shapeOf({ orientation, staggeraxis, staggerindex }: TiledMap, origin: Point): MapShape {
  if (orientation !== "hexagonal" && orientation !== "staggered") return "square-4";
  const isOdd = (staggerindex === "odd") === (origin[staggeraxis] % 2 === 0);
  return `${orientation === "hexagonal" ? "hex" : "staggered"}-${isOdd ? "odd" : "even"}-${staggeraxis === "y" ? "r" : "q"}`;
}

/** Where an object lies. `above` counts the tile layers under it. */
interface Setting {
  readonly map: TiledMap;
  readonly tilesets: readonly TilesetUse[];
  readonly origin: Point;
  readonly layer: FlatLayer;
  readonly above: number;
}

/** An object's own values come first, then its template's, then its tile's. */
function readObject(
  { map, tilesets, origin, layer, above }: Setting,
  own: TiledObject,
  template?: Template,
): MapObject {
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  const base = template?.object;
  const object = { ...base, ...Object.fromEntries(given) } as TiledObject;
  const tile = findTile(own.gid || !template ? tilesets : template.tilesets, object.gid ?? 0);
  const { cell, points, outlines } = placeObject(map, object, tile, layer.offset, origin);
  const name = object.name ?? "";
  const className = own.class || own.type || base?.class || base?.type || (tile.own.names[0] ?? "");
  const properties = { ...base?.properties, ...own.properties };
  // With a class, a name is only a label: an event called "Teleport to Sea" is no water.
  const inherited = { ...tile.kind, names: tile.kind.names.filter((name) => !tile.own.names.includes(name)) };
  // The collision shape of something in particular, such as a coin or a hero, is its hit box and not a wall.
  const hitBox = tile.collision.length > 0 && (className || name) ? { collisionShape: false } : {};
  const kind = mergeKinds([inherited, kindOf(className || wordsIn(name), { ...hitBox, ...properties })]);
  const number = own.gid ? own.gid & TILE_ID : template && numberInMap(template, tilesets);
  return {
    ...(own.id ? { id: own.id } : {}),
    name,
    kind: className,
    layer: layer.name,
    ...cell,
    properties: { ...tile.own.properties, ...properties },
    ...(points && { points }),
    ...(outlines.length > 0 && { area: { outlines, above, layer: layer.kind, kind, tile: number } }),
  };
}

/** A template counts its tile within its own list of tilesets. */
function numberInMap({ object, tilesets: [source] }: Template, tilesets: readonly TilesetUse[]): number | undefined {
  const shared = source && tilesets.find(({ path }) => path !== undefined && path === source.path);
  return shared && object.gid ? (object.gid & TILE_ID) - source.firstgid + shared.firstgid : undefined;
}
