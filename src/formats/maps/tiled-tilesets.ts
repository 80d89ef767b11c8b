/** Tilesets and object templates, whether inside a map or in files of their own. */
import { isMap } from "../../brain/shape.js";
import { besideFile, check, type Reading, reasonFor, refuseIn, request, within } from "./files.js";
import { PLAIN_TILE, type Refuse, type TileKind } from "./map.js";
import { type TiledObject, templateSchema, tilesetSchema, tilesetUseSchema } from "./tiled-schema.js";
import { parseTiled } from "./tiled-xml.js";

/** The top four bits of a tile's number flip or rotate it. */
export const TILE_ID = 0x0fffffff;

interface Tileset {
  readonly alignment: string;
  readonly kinds: ReadonlyMap<number, TileKind>;
}

export interface TilesetUse extends Tileset {
  readonly firstgid: number;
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
    return { firstgid, ...tileset };
  }

  /** Tiled opens a map whose template is gone, and the terrain does not depend on it, so that is only a warning. */
  *template(name: string, file: string | undefined): Reading<Template | undefined> {
    const path = besideFile(file, name);
    if (this.#templates.has(path)) return this.#templates.get(path);
    this.#templates.set(path, undefined);
    let text: string;
    try {
      text = yield* request(path, refuseIn(path));
    } catch (error) {
      this.warnings.push(
        `the template "${name}" is missing, so its objects may lack names and sizes (${reasonFor(error)})`,
      );
      return undefined;
    }
    const { object, tileset } = check(templateSchema, parseTiled(text, path), refuseIn(path));
    this.#templates.set(path, { object, tilesets: tileset ? [yield* this.tileset(tileset, path)] : [] });
    return this.#templates.get(path);
  }
}

function readTileset(data: unknown, refuse: Refuse): Tileset {
  if (isMap(data) && (data.type ?? "tileset") !== "tileset") throw refuse("this is not a Tiled tileset");
  const { objectalignment, tiles, tileproperties } = check(tilesetSchema, data, refuse);
  const kinds = new Map<number, TileKind>();
  for (const [id, properties] of Object.entries(tileproperties)) kinds.set(Number(id), { names: [], properties });
  for (const tile of tiles) {
    const name = tile.class || tile.type;
    const shape = tile.objectgroup?.objects?.length ? { collisionShape: true } : {};
    const properties = { ...shape, ...kinds.get(tile.id)?.properties, ...tile.properties };
    kinds.set(tile.id, { names: name ? [name] : [], properties });
  }
  return { alignment: objectalignment, kinds };
}

/** `tilesets` are in order of `firstgid`. */
export function findTile(tilesets: readonly TilesetUse[], gid: number): { kind: TileKind; alignment: string } {
  const id = gid & TILE_ID;
  const tileset = tilesets.find(
    ({ firstgid }, index) => firstgid <= id && id < (tilesets[index + 1]?.firstgid ?? Infinity),
  );
  return {
    kind: tileset?.kinds.get(id - tileset.firstgid) ?? PLAIN_TILE,
    alignment: tileset?.alignment ?? "unspecified",
  };
}

/** What is known of each tile, by its number in the map. */
export function kindsByTile(tilesets: readonly TilesetUse[]): Map<number, TileKind> {
  const kinds = new Map<number, TileKind>();
  tilesets.forEach((tileset, index) => {
    const end = tilesets[index + 1]?.firstgid ?? Infinity;
    for (const [id, kind] of tileset.kinds) if (tileset.firstgid + id < end) kinds.set(tileset.firstgid + id, kind);
  });
  return kinds;
}
