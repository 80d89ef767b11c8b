/** One level of an LDtk project: its IntGrid layers and its entities. */
import * as v from "valibot";
import { unknownName } from "../../brain/nearest.js";
import { isMap, listOf, numberFrom, showValue, text, wholeFrom } from "../../brain/shape.js";
import type { Point } from "../../grid/index.js";
import {
  besideFile,
  check,
  parseJson,
  type Reading,
  record,
  refuseIn,
  request,
  uncheckedList,
  within,
} from "./files.js";
import {
  checkSize,
  type MapLayer,
  type MapObject,
  ORIGIN,
  type Properties,
  type Refuse,
  stepInward,
  type TileKind,
  type TileMap,
  toSpawn,
} from "./map.js";
import { moveOutline, rectangle } from "./outlines.js";
import { decodeTiles } from "./tile-data.js";

const number = numberFrom();
const pair = v.tuple([number, number]);
const name = v.nullish(text);
const fieldInstances = v.optional(
  listOf(record({ __identifier: text, __type: name, __value: v.optional(v.unknown()) })),
  [],
);

const entitySchema = record({
  __identifier: text,
  iid: name,
  px: pair,
  __pivot: v.optional(pair, [0, 0]),
  width: v.optional(number),
  height: v.optional(number),
  fieldInstances,
});

const layerSchema = record({
  __identifier: text,
  __type: text,
  __cWid: wholeFrom(1),
  __cHei: wholeFrom(1),
  __gridSize: wholeFrom(1),
  __pxTotalOffsetX: v.optional(number, 0),
  __pxTotalOffsetY: v.optional(number, 0),
  intGridCsv: v.optional(uncheckedList),
  intGrid: v.nullish(uncheckedList),
  entityInstances: v.optional(listOf(entitySchema), []),
});

const levelSchema = record({
  identifier: text,
  externalRelPath: name,
  layerInstances: v.nullish(listOf(layerSchema)),
  fieldInstances,
});

const definitionSchema = record({
  identifier: text,
  intGridValues: v.optional(
    listOf(record({ value: v.optional(number), identifier: name, groupUid: v.optional(number) })),
    [],
  ),
  intGridValuesGroups: v.optional(listOf(record({ uid: number, identifier: name })), []),
});

const projectSchema = record({
  defs: v.optional(record({ layers: listOf(definitionSchema) }), { layers: [] }),
  levels: v.optional(uncheckedList, []),
  worlds: v.nullish(listOf(record({ identifier: text, levels: uncheckedList })), []),
});

type Level = v.InferOutput<typeof levelSchema>;
type Layer = v.InferOutput<typeof layerSchema>;
type Definition = v.InferOutput<typeof definitionSchema>;

export function isLdtk(data: unknown): data is Record<string, unknown> {
  return isMap(data) && ["__header__", "jsonVersion", "levels", "layerInstances"].some((key) => key in data);
}

/** `wanted` names a level. By default, the first is read. */
export function* readLdtk(data: Record<string, unknown>, file: string | undefined, wanted?: string): Reading<TileMap> {
  const refuse = refuseIn(file);
  const warnings: string[] = [];
  const project =
    "layerInstances" in data
      ? { levels: [data], worlds: [], defs: { layers: yield* findDefinitions(file, warnings) } }
      : check(projectSchema, data, refuse);
  const listed = [{ identifier: "", levels: project.levels }, ...project.worlds].flatMap((world) =>
    world.levels.map((level) => {
      const { identifier } = check(record({ identifier: text }), level, within(refuse, "level"));
      return { level, name: project.worlds.length > 1 ? `${world.identifier}/${identifier}` : identifier };
    }),
  );
  const levels = listed.map(({ name }) => name);
  const chosen = listed[wanted === undefined ? 0 : levels.indexOf(wanted)];
  if (!chosen) throw refuse(wanted === undefined ? "this project has no levels" : unknownName("level", wanted, levels));

  let refuseLevel = within(refuse, `level ${showValue(chosen.name)}`);
  let level = check(levelSchema, chosen.level, refuseLevel);
  if (!level.layerInstances && level.externalRelPath) {
    const path = besideFile(file, level.externalRelPath);
    const source = yield* request(
      path,
      within(refuse, `the level file "${level.externalRelPath}" is missing or unreadable`),
    );
    refuseLevel = refuseIn(path);
    level = check(levelSchema, parseJson(source, path), refuseLevel);
  }
  const content = readLevel(level, project.defs.layers, refuseLevel);
  return { file, format: "ldtk", shape: "square-4", origin: ORIGIN, ...content, level: chosen.name, levels, warnings };
}

/** A level file holds no names for its values. They are in the project, which LDtk names like the level's folder. */
function* findDefinitions(file: string | undefined, warnings: string[]): Reading<Definition[]> {
  const folder = besideFile(file, "").slice(0, -1);
  try {
    const project = parseJson(yield* request(`${folder}.ldtk`, refuseIn(file)), file);
    return check(projectSchema, project, refuseIn(file)).defs.layers;
  } catch {
    warnings.push("this level's project file was not found, so its IntGrid values have no names");
    return [];
  }
}

function readLevel(
  level: Level,
  definitions: readonly Definition[],
  refuse: Refuse,
): Pick<TileMap, "width" | "height" | "layers" | "spawns" | "objects" | "properties"> {
  const all = level.layerInstances ?? [];
  if (all.length === 0) throw refuse("it has no layers");
  const intGrids = all.filter((layer) => layer.__type === "IntGrid");
  // Layers may differ in cell size. The finest loses nothing.
  const base = (intGrids.length > 0 ? intGrids : all).reduce((a, b) =>
    (b.__gridSize - a.__gridSize || distanceMoved(b) - distanceMoved(a)) < 0 ? b : a,
  );
  for (const layer of [base, ...intGrids]) checkSize(layer.__cWid, layer.__cHei, intGrids.length, refuse);
  const layers = intGrids.map((layer): MapLayer => {
    const name = layer.__identifier;
    const tiles = resample(readValues(layer, within(refuse, `layer ${showValue(name)}`)), layer, base);
    const kinds = nameValues(definitions.find(({ identifier }) => identifier === name));
    return { name, tiles, kind: { names: [name], properties: {} }, kinds };
  });
  let above = intGrids.length;
  const objects = all.flatMap((layer) => {
    if (layer.__type === "IntGrid") above--;
    return readEntities(layer, base, above);
  });
  const spawns = objects.map(toSpawn);
  return { width: base.__cWid, height: base.__cHei, layers, spawns, objects, properties: readFields(level) };
}

function distanceMoved(layer: Layer): number {
  return Math.abs(layer.__pxTotalOffsetX) + Math.abs(layer.__pxTotalOffsetY);
}

/** In pixels from the map's first cell. That is the level's corner, or less than a cell away, to line up with `base`. */
function offsetOf(layer: Layer, base: Layer): Point {
  const along = (key: "__pxTotalOffsetX" | "__pxTotalOffsetY"): number => {
    const cells = base[key] / base.__gridSize;
    return layer[key] - base[key] + Math.sign(cells) * Math.ceil(Math.abs(cells) - 0.5) * base.__gridSize;
  };
  return { x: along("__pxTotalOffsetX"), y: along("__pxTotalOffsetY") };
}

function readValues({ intGridCsv, intGrid, __cWid, __cHei }: Layer, refuse: Refuse): Uint32Array {
  const count = __cWid * __cHei;
  if (intGridCsv || !intGrid) return decodeTiles(intGridCsv, {}, count, refuse);
  // Before LDtk 0.8, only filled cells were listed, and values counted from 0.
  const cells = check(listOf(record({ coordId: wholeFrom(0, count - 1), v: wholeFrom(-1) })), intGrid, refuse);
  const tiles = new Uint32Array(count);
  for (const cell of cells) tiles[cell.coordId] = cell.v + 1;
  return tiles;
}

/** Gives each cell of the map the value that the layer has at its centre. */
function resample(tiles: Uint32Array, layer: Layer, base: Layer): Uint32Array {
  const offset = offsetOf(layer, base);
  const isAlike = (["__gridSize", "__cWid", "__cHei"] as const).every((key) => layer[key] === base[key]);
  if (isAlike && offset.x === 0 && offset.y === 0) return tiles;
  const along = (line: number, moved: number): number =>
    Math.floor(((line + 0.5) * base.__gridSize - moved) / layer.__gridSize);
  return new Uint32Array(base.__cWid * base.__cHei).map((_, cell) => {
    const x = along(cell % base.__cWid, offset.x);
    const y = along(Math.floor(cell / base.__cWid), offset.y);
    return x >= 0 && y >= 0 && x < layer.__cWid && y < layer.__cHei ? tiles[y * layer.__cWid + x] : 0;
  });
}

function nameValues(definition: Definition | undefined): Map<number, TileKind> {
  return new Map(
    definition?.intGridValues.map(({ value, identifier, groupUid }, index) => {
      const group = definition.intGridValuesGroups.find(({ uid }) => uid === groupUid);
      return [
        value ?? index + 1,
        { names: [group?.identifier ?? "", identifier ?? ""].filter(Boolean), properties: {} },
      ];
    }),
  );
}

function readEntities(layer: Layer, base: Layer, above: number): MapObject[] {
  const offset = offsetOf(layer, base);
  const size = layer.__gridSize;
  return layer.entityInstances.map((entity) => {
    const { __identifier: name, iid, px, __pivot: pivot, width = size, height = size } = entity;
    const inCells = (pixel: number, axis: 0 | 1): number => (pixel + (axis ? offset.y : offset.x)) / base.__gridSize;
    const cellAlong = (pixel: number, extent: number, axis: 0 | 1): number =>
      Math.floor(inCells(pixel + stepInward(pivot[axis], extent, base.__gridSize), axis));
    // A point names a cell of the entity's layer, and becomes the cell that the entity would have if it stood there.
    const properties = readFields(entity, (point) => {
      if (!isMap(point) || typeof point.cx !== "number" || typeof point.cy !== "number") return point;
      const along = (line: number, extent: number, axis: 0 | 1): number =>
        cellAlong((line + pivot[axis]) * size, extent || size, axis);
      return { cx: along(point.cx, width, 0), cy: along(point.cy, height, 1) };
    });
    const outline = moveOutline(rectangle(width, height), ({ x, y }) => ({
      x: inCells(px[0] - pivot[0] * width + x, 0),
      y: inCells(px[1] - pivot[1] * height + y, 1),
    }));
    return {
      ...(iid ? { id: iid } : {}),
      name,
      kind: name,
      layer: layer.__identifier,
      x: cellAlong(px[0], width, 0),
      y: cellAlong(px[1], height, 1),
      properties,
      area: {
        outlines: [outline],
        above,
        layer: { names: [layer.__identifier], properties: {} },
        kind: { names: [name], properties },
      },
    };
  });
}

function readFields(owner: Pick<Level, "fieldInstances">, movePoint = (point: unknown): unknown => point): Properties {
  return Object.fromEntries(
    owner.fieldInstances.map(({ __identifier: name, __type: type, __value: value }) => {
      if (type === "Array<Point>" && Array.isArray(value)) return [name, value.map((point) => movePoint(point))];
      return [name, type === "Point" ? movePoint(value) : value];
    }),
  );
}
