/** Rewrites Tiled's XML files as their JSON twins, so that one reader serves both. Attributes stay text. */
import { parseXml, XmlElement, XmlError, type XmlNode, XmlText } from "@rgrove/parse-xml";
import { parseJson, refuseIn } from "./files.js";
import { MAP_LIMITS } from "./map.js";

type Data = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["group", "group"],
]);

/** A map, tileset or template in either syntax. */
export function parseTiled(text: string, file: string | undefined): unknown {
  if (!/^\s*</.test(text)) return parseJson(text, file);
  // A million elements would take the parser seconds, so plain cells become CSV first.
  const xml = text.trimStart().replace(/<tile(?: gid="(\d+)")? ?\/>/g, "0$1,");
  for (let tags = 0, at = 0; at >= 0; at = xml.indexOf("<", at + 1)) {
    if (++tags > MAP_LIMITS.tags) throw refuseIn(file)(`this XML is too large: the limit is ${MAP_LIMITS.tags} tags`);
  }
  try {
    const root = parseXml(xml).root as XmlElement;
    return { ...convert(root), type: root.name };
  } catch (error) {
    if (error instanceof RangeError) throw refuseIn(file)("this XML is nested too deeply");
    if (!(error instanceof XmlError)) throw error;
    const reason = error.message.split(" (line ")[0];
    throw refuseIn(file, { line: error.line, column: error.column })(`this XML is damaged or cut short: ${reason}`);
  }
}

function childrenOf(element: XmlElement, name?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (!name || child.name === name),
  );
}

function convert(element: XmlElement): Data {
  const all = (name: string): Data[] => childrenOf(element, name).map(convert);
  const data: Data = { ...element.attributes, properties: convertProperties(element) };
  const layers = (): Data[] =>
    childrenOf(element)
      .filter(({ name }) => LAYER_TYPES.has(name))
      .map((layer) => ({ ...convert(layer), type: LAYER_TYPES.get(layer.name) }));
  switch (element.name) {
    case "map":
      return { ...data, tilesets: all("tileset"), layers: layers() };
    case "group":
      return { ...data, layers: layers() };
    case "layer":
      return { ...data, ...childrenOf(element, "data").map(convertData)[0] };
    case "objectgroup":
      return { ...data, objects: all("object") };
    case "object":
      return {
        ...data,
        ...Object.fromEntries(["ellipse", "capsule", "point", "text"].map((shape) => [shape, all(shape)[0]])),
        polygon: all("polygon")[0]?.points,
        polyline: all("polyline")[0]?.points,
      };
    case "polygon":
    case "polyline":
      return { points: element.attributes.points?.match(/\S+/g)?.map(convertPoint) };
    case "tileset":
      return {
        ...data,
        tiles: all("tile"),
        tileoffset: all("tileoffset")[0],
        terrains: all("terraintypes")[0]?.terrains,
        wangsets: all("wangsets")[0]?.wangsets,
      };
    case "terraintypes":
      return { terrains: all("terrain") };
    case "wangsets":
      return { wangsets: all("wangset") };
    case "wangset":
      return { ...data, colors: all("wangcolor"), wangtiles: all("wangtile") };
    case "tile": {
      const [image] = all("image");
      return { ...data, imagewidth: image?.width, imageheight: image?.height, objectgroup: all("objectgroup")[0] };
    }
    case "template":
      return { tileset: all("tileset")[0], object: all("object")[0] };
    default:
      return data;
  }
}

function convertPoint(pair: string): Data {
  const [x, y] = pair.split(",");
  return { x, y };
}

function convertData(element: XmlElement): Data {
  const { encoding, compression } = element.attributes;
  const textOf = (node: XmlNode): string => {
    if (node instanceof XmlElement) return node.name === "tile" ? `${node.attributes.gid ?? 0},` : "";
    return node instanceof XmlText ? node.text : "";
  };
  const tilesIn = (parent: XmlElement): string => parent.children.map(textOf).join("");
  const chunks = childrenOf(element, "chunk").map((chunk) => ({ ...chunk.attributes, data: tilesIn(chunk) }));
  return chunks.length > 0 ? { encoding, compression, chunks } : { encoding, compression, data: tilesIn(element) };
}

function convertProperties(owner: XmlElement): Data {
  const properties = childrenOf(owner, "properties").flatMap((list) => childrenOf(list, "property"));
  return Object.fromEntries(properties.map((property) => [property.attributes.name, convertValue(property)]));
}

function convertValue(property: XmlElement): unknown {
  // Text of several lines is the element's content.
  const { type, value = property.text } = property.attributes;
  if (type === "class") return convertProperties(property);
  if (type === "list") return childrenOf(property, "item").map(convertValue);
  if (type === "bool") return value === "true";
  return ["int", "float", "object"].includes(type) && !Number.isNaN(Number(value)) ? Number(value) : value;
}
