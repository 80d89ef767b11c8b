/** The parts of Tiled's formats that bear on play. Numbers may be text, as they are in XML and in old JSON. */
import * as v from "valibot";
import { isMap, listOf, named, numberFrom, oneOf, text, wholeFrom } from "../../brain/shape.js";
import { COMPRESSIONS } from "./compression.js";
import { record, uncheckedList } from "./files.js";
import { MAP_LIMITS, type Properties, propertyText } from "./map.js";

type Schema<Output> = v.GenericSchema<unknown, Output>;

function after<Output>(tidy: (value: unknown) => unknown, schema: Schema<Output>): Schema<Output> {
  return v.pipe(v.unknown(), v.transform(tidy), schema);
}

function numeric(schema: Schema<number>): Schema<number> {
  return after(
    (value) => (typeof value === "string" && value.trim() && !Number.isNaN(+value) ? +value : value),
    schema,
  );
}

/** Tiled writes "" for none. */
function blankOr<Output>(schema: Schema<Output>): v.OptionalSchema<Schema<Output | undefined>, undefined> {
  return v.optional(after((value) => value || undefined, v.optional(schema)));
}

const FARTHEST = 0x7fffffff;
const number = numeric(numberFrom());
const coordinate = numeric(wholeFrom(-FARTHEST, FARTHEST));
const count = numeric(wholeFrom(0));
const positive = numeric(wholeFrom(1));
const name = v.nullish(text);

/** In JSON, each item of a list is wrapped with its type, at any depth of lists and classes. */
function unwrap(value: unknown, depth = 0): unknown {
  if (depth > MAP_LIMITS.depth) return value;
  if (Array.isArray(value)) {
    return value.map((item) => unwrap(isMap(item) && "type" in item && "value" in item ? item.value : item, depth + 1));
  }
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, unwrap(member, depth + 1)]));
}

/** A list of names and values since Tiled 1.2, and a plain map before. */
const properties: Schema<Properties> = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((given) => {
      if (!Array.isArray(given)) return isMap(given) ? given : {};
      return Object.fromEntries(
        given.filter(isMap).map((property) => [propertyText(property.name), unwrap(property.value)]),
      );
    }),
  ),
  {},
);

/** Says what shape an object has, by being there. */
const mark = v.optional(v.unknown());
const points = v.optional(listOf(record({ x: number, y: number })));

/** Tiled 1.9 says `class` where all other versions say `type`. */
const described = { class: name, type: name, properties };

export const ALIGNMENTS = [
  ...["topleft", "top", "topright"],
  ...["left", "center", "right"],
  ...["bottomleft", "bottom", "bottomright"],
];

/** Either names a file, or is a tileset too. */
export const tilesetUseSchema = record({ firstgid: positive, source: name });

/** What is left out may come from a template. */
export const objectSchema = record({
  ...described,
  name,
  id: v.optional(count),
  template: name,
  gid: v.optional(count),
  x: v.optional(number, 0),
  y: v.optional(number, 0),
  width: v.optional(number),
  height: v.optional(number),
  rotation: v.optional(number),
  polygon: points,
  polyline: points,
  ellipse: mark,
  capsule: mark,
  point: mark,
  text: mark,
});

/** Indices of a tile's edges and corners. XML has them as one text, in which a blank is none. */
const brushIndices = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((given) => {
      const list: unknown[] = Array.isArray(given) ? given : propertyText(given).split(",");
      return list.slice(0, 8).map((index) => Number(propertyText(index) || -1));
    }),
  ),
  [],
);
const colour = { name, class: name, properties };
const size = v.optional(number);

export const tilesetSchema = record({
  class: name,
  properties,
  tilewidth: size,
  tileheight: size,
  tileoffset: v.nullish(record({ x: v.optional(number, 0), y: v.optional(number, 0) }), {}),
  objectalignment: v.optional(oneOf("object alignment", ["unspecified", ...ALIGNMENTS]), "unspecified"),
  // Before Tiled 1.2, tiles and their properties were two maps from ids.
  tiles: v.optional(
    after(
      (tiles) => (isMap(tiles) ? Object.entries(tiles).map(([id, tile]) => ({ ...Object(tile), id })) : tiles),
      listOf(
        record({
          ...described,
          id: count,
          width: size,
          height: size,
          imagewidth: size,
          imageheight: size,
          terrain: brushIndices,
          objectgroup: v.nullish(record({ objects: v.optional(listOf(objectSchema), []) })),
        }),
      ),
    ),
    [],
  ),
  tileproperties: v.optional(named(properties), {}),
  terrains: v.nullish(listOf(record(colour)), []),
  wangsets: v.nullish(
    listOf(
      record({
        ...colour,
        colors: v.optional(listOf(record(colour)), []),
        wangtiles: v.optional(listOf(record({ tileid: count, wangid: brushIndices })), []),
      }),
    ),
    [],
  ),
});

export const templateSchema = record({ object: objectSchema, tileset: v.optional(v.unknown()) });

export const layerSchema = record({
  type: text,
  name: v.nullish(text, ""),
  class: name,
  properties,
  offsetx: v.optional(number, 0),
  offsety: v.optional(number, 0),
  x: v.optional(number, 0),
  y: v.optional(number, 0),
  layers: v.nullish(uncheckedList, []),
  objects: v.nullish(uncheckedList, []),
});

const data = v.optional(v.unknown());

export const tileLayerSchema = record({
  encoding: blankOr(oneOf("encoding", ["csv", "base64"])),
  compression: blankOr(oneOf("compression", COMPRESSIONS)),
  x: v.optional(coordinate, 0),
  y: v.optional(coordinate, 0),
  width: v.optional(count),
  height: v.optional(count),
  data,
  chunks: v.nullish(listOf(record({ x: coordinate, y: coordinate, width: positive, height: positive, data }))),
});

export const mapSchema = record({
  orientation: oneOf("orientation", ["orthogonal", "isometric", "oblique", "staggered", "hexagonal"]),
  staggeraxis: v.optional(oneOf("stagger axis", ["x", "y"]), "y"),
  staggerindex: v.optional(oneOf("stagger index", ["odd", "even"]), "odd"),
  hexsidelength: v.optional(number, 0),
  skewx: v.optional(number, 0),
  skewy: v.optional(number, 0),
  tiledversion: v.optional(after(propertyText, text), ""),
  infinite: v.optional(
    v.pipe(
      v.unknown(),
      v.transform((flag) => ["1", "true"].includes(propertyText(flag))),
    ),
    false,
  ),
  width: count,
  height: count,
  tilewidth: positive,
  tileheight: positive,
  properties,
  tilesets: v.optional(uncheckedList, []),
  layers: uncheckedList,
});

export type TiledMap = v.InferOutput<typeof mapSchema>;
export type TiledTileset = v.InferOutput<typeof tilesetSchema>;
export type TiledLayer = v.InferOutput<typeof layerSchema>;
export type TiledObject = v.InferOutput<typeof objectSchema>;
