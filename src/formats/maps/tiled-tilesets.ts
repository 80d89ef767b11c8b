/** Tilesets and object templates, whether inside a map or in files of their own. */
import { isMap } from "../../brain/shape.js";
import type { Point } from "../../grid/index.js";
import { besideFile, check, type Reading, reasonFor, refuseIn, request, within } from "./files.js";
import { mergeKinds, ORIGIN, PLAIN_TILE, type Refuse, type TileKind } from "./map.js";
import { add, moveOutline, type Outline, rotate } from "./outlines.js";
import { type TiledObject, templateSchema, tilesetSchema, tilesetUseSchema } from "./tiled-schema.js";
import { outlineOf } from "./tiled-shapes.js";
import { kindsByBrush } from "./tiled-terrains.js";
import { parseTiled } from "./tiled-xml.js";

/** The top four bits of a tile's number flip or rotate it. */
export const TILE_ID = 0x0fffffff;

export interface Tile {
  /** Its own class and properties, which a tile object inherits. */
  readonly own: TileKind;
  /** Its tileset's, then its terrain sets', then its own. */
  readonly kind: TileKind;
  /** Of its picture, in pixels, as are `offset` and `collision`. */
  readonly width?: number;
  readonly height?: number;
  readonly offset: Point;
  readonly alignment: string;
  readonly collision: readonly Outline[];
}

const UNKNOWN_TILE: Tile = {
  own: PLAIN_TILE,
  kind: PLAIN_TILE,
  offset: ORIGIN,
  alignment: "unspecified",
  collision: [],
};

interface Tileset {
  readonly tiles: ReadonlyMap<number, Tile>;
  /** Each tile that is not listed. */
  readonly usual: Tile;
}

export interface TilesetUse extends Tileset {
  readonly firstgid: number;
  /** Of its file, spelt the same from wherever it is named. */
  readonly path?: string;
}

export interface Template {
  readonly object: TiledObject;
  /** The object's `gid` counts within this, not within the map's tilesets. */
  readonly tilesets: readonly TilesetUse[];
}

/** Reads each file that a map names once. */
export class TiledFiles {
  readonly warnings: string[] = [];
  readonly #tilesets = new Map<string, Tileset>();
  readonly #templates = new Map<string, Template | undefined>();

  *tileset(data: unknown, file: string | undefined): Reading<TilesetUse> {
    const refuse = within(refuseIn(file), "tileset");
    const { firstgid, source } = check(tilesetUseSchema, data, refuse);
    // A source that starts with ":/" or "qrc:/" is built into the editor.
    if (!source || /^(qrc)?:\//.test(source)) return { firstgid, ...readTileset(data, refuse) };
    const path = besideFile(file, source);
    let tileset = this.#tilesets.get(path);
    if (!tileset) {
      const text = yield* request(path, within(refuseIn(file), `the tileset "${source}" is missing or unreadable`));
      tileset = readTileset(parseTiled(text, path), refuseIn(path));
      this.#tilesets.set(path, tileset);
    }
    return { firstgid, path: withoutDetours(path), ...tileset };
  }

  /** Tiled opens a map whose template is gone, so that is only a warning. */
  *template(name: string, file: string | undefined): Reading<Template | undefined> {
    const path = besideFile(file, name);
    if (this.#templates.has(path)) return this.#templates.get(path);
    this.#templates.set(path, undefined);
    let text: string;
    try {
      text = yield* request(path, refuseIn(path));
    } catch (error) {
      this.warnings.push(
        `the template "${name}" is missing, so its objects may lack names and shapes (${reasonFor(error)})`,
      );
      return undefined;
    }
    const { object, tileset } = check(templateSchema, parseTiled(text, path), refuseIn(path));
    this.#templates.set(path, { object, tilesets: tileset ? [yield* this.tileset(tileset, path)] : [] });
    return this.#templates.get(path);
  }
}

function withoutDetours(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

function readTileset(data: unknown, refuse: Refuse): Tileset {
  if (isMap(data) && (data.type ?? "tileset") !== "tileset") throw refuse("this is not a Tiled tileset");
  const tileset = check(tilesetSchema, data, refuse);
  const shared = kindOf(tileset.class, tileset.properties);
  const usual: Tile = {
    ...UNKNOWN_TILE,
    kind: shared.names.length + Object.keys(shared.properties).length > 0 ? shared : PLAIN_TILE,
    width: tileset.tilewidth,
    height: tileset.tileheight,
    offset: tileset.tileoffset,
    alignment: tileset.objectalignment,
  };
  const tiles = new Map<number, Tile>();
  const extend = (id: number, own: TileKind, more?: Partial<Tile>): void => {
    const tile = tiles.get(id) ?? usual;
    tiles.set(id, { ...tile, ...more, own: mergeKinds([tile.own, own]), kind: mergeKinds([tile.kind, own]) });
  };
  for (const [id, kind] of kindsByBrush(tileset)) tiles.set(id, { ...usual, kind: mergeKinds([shared, kind]) });
  for (const [id, properties] of Object.entries(tileset.tileproperties)) extend(Number(id), kindOf("", properties));
  for (const tile of tileset.tiles) {
    const shapes = tile.objectgroup?.objects ?? [];
    const collision = shapes.flatMap(placeOutline);
    // A shape from a template is not read, so it is taken to fill the tile.
    const shape = collision.length > 0 || shapes.some(({ template }) => template) ? { collisionShape: true } : {};
    extend(tile.id, kindOf(tile.class || tile.type, { ...shape, ...tile.properties }), {
      width: tile.width ?? tile.imagewidth ?? usual.width,
      height: tile.height ?? tile.imageheight ?? usual.height,
      collision,
    });
  }
  return { tiles, usual };
}

export function kindOf(name: string | null | undefined, properties: TileKind["properties"]): TileKind {
  return { names: name ? [name] : [], properties };
}

function placeOutline(object: TiledObject): Outline[] {
  const outline = outlineOf(object);
  return outline ? [moveOutline(outline, (point) => add(object, rotate(point, object.rotation ?? 0)))] : [];
}

/** `tilesets` are in order of `firstgid`. */
export function findTile(tilesets: readonly TilesetUse[], gid: number): Tile {
  const id = gid & TILE_ID;
  const tileset = tilesets.find(
    ({ firstgid }, index) => firstgid <= id && id < (tilesets[index + 1]?.firstgid ?? Infinity),
  );
  return tileset ? (tileset.tiles.get(id - tileset.firstgid) ?? tileset.usual) : UNKNOWN_TILE;
}

/** What is known of each tile, by its number in the map. */
export function kindsByTile(tilesets: readonly TilesetUse[], layers: readonly Uint32Array[]): Map<number, TileKind> {
  const kinds = new Map<number, TileKind>();
  tilesets.forEach(({ firstgid, tiles }, index) => {
    const end = tilesets[index + 1]?.firstgid ?? Infinity;
    for (const [id, { kind }] of tiles) if (firstgid + id < end) kinds.set(firstgid + id, kind);
  });
  // A tileset's own class and properties hold for tiles that it does not list, and it need not say how many it has.
  if (tilesets.every(({ usual }) => usual.kind === PLAIN_TILE)) return kinds;
  const used = new Set<number>();
  for (const tiles of layers) for (const tile of tiles) if (tile !== 0) used.add(tile);
  for (const tile of used) {
    const { kind } = findTile(tilesets, tile);
    if (kind !== PLAIN_TILE) kinds.set(tile, kind);
  }
  return kinds;
}
