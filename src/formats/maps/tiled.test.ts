import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../brain/fault.js";
import { base64, bytesOf, csvLayer, readFiles, tmj, tmx, zstd } from "./maps.fixture.js";
import { fetchMap, readMap } from "./read.js";

const FLAGGED = [1, 0, 0x80000002, 0x10000003, 0xf0000004, 500];
const CLEAN = [1, 0, 2, 3, 4, 500];
const raw = bytesOf(FLAGGED);
const packings = { "": raw, zlib: deflateSync(raw), gzip: gzipSync(raw), zstd: zstd([raw]) };
const packed = (compression, bytes) =>
  tmx({}, `<layer name="a"><data encoding="base64" compression="${compression}">\n ${base64(bytes)}\n</data></layer>`);
const tilesOf = (text) => readMap(text).layers.map(({ tiles }) => [...tiles]);

describe("tile data", () => {
  const elements = FLAGGED.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("\n");
  const files = [
    tmx({}, csvLayer("a", FLAGGED)),
    tmx({}, `<layer><data>${elements}</data></layer>`),
    tmx(
      {},
      `<layer><data>${elements.replaceAll('"', "'").replace("<tile/>", "<!-- gap --><tile></tile>")}</data></layer>`,
    ),
    tmj({ layers: [{ type: "tilelayer", data: FLAGGED }] }),
    ...Object.entries(packings).flatMap(([compression, bytes]) => [
      packed(compression, bytes),
      tmj({ layers: [{ type: "tilelayer", encoding: "base64", compression, data: base64(bytes) }] }),
    ]),
  ];

  test("every encoding gives the same tiles with their flags cleared, also with a BOM and CRLF", () => {
    for (const file of files) {
      expect(tilesOf(file)).toEqual([CLEAN]);
      expect(tilesOf(`\uFEFF\r\n${file.replaceAll("\n", "\r\n")}`)).toEqual([CLEAN]);
    }
  });

  test.each([":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"])(
    "the editor's own tileset %s needs no file",
    (source) => {
      expect(tilesOf(tmx({}, `<tileset firstgid="1" source="${source}"/>${csvLayer("a", CLEAN)}`))).toEqual([CLEAN]);
    },
  );

  test("a file cut short anywhere is refused", () => {
    for (const file of files) {
      for (let end = 0; end < file.trimEnd().length; end += 3)
        expect(() => readMap(file.slice(0, end))).toThrow(InputError);
    }
  });

  test("a file with one character changed is read or refused, and never crashes", () => {
    const property = fc.property(
      fc.constantFrom(...files),
      fc.nat(),
      fc.constantFrom(...'09-a"<{[,= '),
      (file, at, by) => {
        try {
          const map = readMap(file.slice(0, at % file.length) + by + file.slice((at % file.length) + 1));
          for (const { tiles } of map.layers) expect(tiles.length).toBe(map.width * map.height);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test.each(["zlib", "gzip"])("a wrong bit in %s data never reads as another map", (compression) => {
    for (let bit = 0; bit < packings[compression].length * 8; bit++) {
      const bytes = Uint8Array.from(packings[compression]);
      bytes[bit >> 3] ^= 1 << (bit & 7);
      let tiles = [CLEAN];
      try {
        tiles = tilesOf(packed(compression, bytes));
      } catch {}
      expect(tiles).toEqual([CLEAN]);
    }
  });

  test("a zstd window larger than the layer is not taken at its word", () => {
    expect(tilesOf(packed("zstd", zstd([raw], 0xf8)))).toEqual([CLEAN]);
  });

  test.each([
    [packed("zlib", deflateSync(new Uint8Array(20_000_000))), /layer "a".*past the limit of 24 bytes/],
    [packed("gzip", gzipSync(new Uint8Array(20_000_000))), /past the limit of 24 bytes/],
    [packed("zstd", zstd(Array(10_000).fill(131072))), /past the limit of 24 bytes/],
    [packed("zstd", Buffer.concat([packings.zstd, packings.zstd])), /past its end/],
    [packed("zlib", deflateSync(raw.slice(4))), /unpacks to 20 bytes, and its cells need 24/],
    [packed("lzma", raw), /unknown compression "lzma".*zlib, gzip, zstd$/],
    [packed("", raw).replace("AQ", "*"), /not valid base64/],
    [tmx({}, csvLayer("a", [1, 2])), /has 2 tiles, and its width and height call for 6/],
    [tmx({}, csvLayer("a", [1, 2, -3, 4, 5, 6])), /tile 3 should be a number .* "-3"/],
    [tmj({ layers: [{ type: "tilelayer", data: [1, 2, 3, 4, 5, 0.5] }] }), /tile 6 should be/],
    [tmx({ width: 100000, height: 100000 }, ""), /too large.*limit is 16777216/],
    [tmx({ width: 4096, height: 4096 }, csvLayer("a", []).repeat(3)), /in 3 layers/],
    [tmx({ width: "wide" }, ""), /width: expected a whole number/],
    [tmx({}, '<layer width="4" height="2"><data/></layer>'), /do not fit/],
    [tmx({}, "<group>".repeat(70) + "</group>".repeat(70)), /nested more than 64/],
    [tmx({}, "<group>".repeat(50000) + "</group>".repeat(50000)), /nested/],
    [tmx({}, "<layer>"), /^4:\d+: this XML is damaged/],
    ["<tileset/>", /not a map, but a "tileset" file/],
  ])("a clear refusal %#", (file, message) => expect(() => readMap(file)).toThrow(message));
});

test("groups are flattened in file order", () => {
  const body = `${csvLayer("a", CLEAN)}<group><imagelayer/><group>${csvLayer("b", CLEAN)}</group></group>${csvLayer("c", CLEAN)}`;
  expect(readMap(tmx({}, body)).layers.map(({ name }) => name)).toEqual(["a", "b", "c"]);
});

describe("infinite maps", () => {
  const layer = (x, y, data) => ({ type: "tilelayer", chunks: [{ x, y, width: 2, height: 2, data }] });

  test("are cropped to the tiles of all layers, and their objects move with them", () => {
    const objects = { type: "objectgroup", objects: [{ x: -8, y: 8 }] };
    const map = readMap(
      tmj({ infinite: true, layers: [layer(-2, -2, [0, 0, 0, 7]), layer(0, 0, [0, 8, 0, 0]), objects] }),
    );
    expect(map).toMatchObject({ width: 3, height: 2, origin: { x: -1, y: -1 }, spawns: [{ x: 0, y: 1 }] });
    expect(map.layers.map(({ tiles }) => tiles.join(""))).toEqual(["700000", "000008"]);
  });

  test.each([
    ["y", "odd", -1, 0, "hex-odd-r"],
    ["y", "odd", 0, -1, "hex-even-r"],
    ["x", "even", -3, 0, "hex-odd-q"],
    ["x", "even", -2, 1, "hex-even-q"],
  ])("%s %s cropped at %i,%i is %s", (staggeraxis, staggerindex, x, y, shape) => {
    const layers = [layer(x, y, [1, 1, 1, 1])];
    expect(readMap(tmj({ orientation: "hexagonal", infinite: true, staggeraxis, staggerindex, layers })).shape).toBe(
      shape,
    );
  });

  test("with chunks far apart are refused, and with none are empty", () => {
    const layers = [layer(0, 0, [1, 1, 1, 1]), layer(1e6, 1e6, [1, 1, 1, 1])];
    expect(() => readMap(tmj({ infinite: true, layers }))).toThrow(/too large/);
    expect(readMap(tmx({ infinite: 1 }, csvLayer("a", [])))).toMatchObject({ width: 0, layers: [{ name: "a" }] });
  });
});

describe("objects", () => {
  const cellOf = (map, object, layer = {}) => {
    const layers = [{ type: "group", ...layer, layers: [{ type: "objectgroup", objects: [object] }] }];
    const [{ x, y }] = readMap(tmj({ ...map, layers })).spawns;
    return [x, y];
  };
  const isometric = { orientation: "isometric", tilewidth: 32 };
  const pointy = { orientation: "hexagonal", tilewidth: 28, tileheight: 32, hexsidelength: 16 };
  const flat = { orientation: "hexagonal", tilewidth: 32, tileheight: 28, hexsidelength: 16, staggeraxis: "x" };
  const staggered = { orientation: "staggered", tilewidth: 32 };
  const tile = { gid: 1, width: 16, height: 16 };

  test.each([
    ["a point", {}, { x: 32, y: 15 }, [2, 0]],
    ["a rectangle, by its middle", {}, { x: 0, y: 16, width: 48, height: 16 }, [1, 1]],
    [
      "a polygon",
      {},
      {
        x: 32,
        y: 0,
        polygon: [
          { x: 0, y: 0 },
          { x: -9, y: 0 },
          { x: -9, y: 9 },
        ],
      },
      [1, 0],
    ],
    ["a tile, above its anchor", {}, { ...tile, x: 16, y: 16 }, [1, 0]],
    ["a tall tile, by its feet", {}, { ...tile, x: 16, y: 32, height: 64 }, [1, 1]],
    ["a tile turned 90°", {}, { ...tile, x: 16, y: 16, rotation: 90 }, [1, 1]],
    ["a tile turned -180°", {}, { ...tile, x: 16, y: 16, rotation: -180 }, [0, 1]],
    ["a bar turned 30°", {}, { width: 320, height: 0, y: 8, rotation: 30 }, [8, 5]],
    [
      "a tile aligned top right",
      { tilesets: [{ firstgid: 1, objectalignment: "topright" }] },
      { ...tile, x: 16, y: 16 },
      [0, 1],
    ],
    ["an isometric point", isometric, { x: 40, y: 8 }, [2, 0]],
    ["an isometric tile", isometric, { gid: 1, width: 32, height: 48, x: 48, y: 16 }, [2, 0]],
    ["a hex's tip", pointy, { x: 28, y: 25 }, [0, 1]],
    ["beside a hex's tip", pointy, { x: 17, y: 25 }, [0, 0]],
    ["an even hex row", { ...pointy, staggerindex: "even" }, { x: 14, y: 40 }, [0, 1]],
    ["a hex tile", pointy, { gid: 1, width: 28, height: 32, x: 42, y: 56 }, [1, 1]],
    ["a flat hex", flat, { x: 40, y: 41 }, [1, 0]],
    ["left of the first flat hex", flat, { x: -8, y: 0 }, [-1, -1]],
    ["a staggered diamond", staggered, { x: 16, y: 15 }, [0, 0]],
    ["a staggered corner", staggered, { x: 30, y: 14 }, [0, 1]],
  ])("%s", (_, map, object, cell) => expect(cellOf(map, object)).toEqual(cell));

  test("a group's offset moves them, in screen pixels", () => {
    expect(cellOf({}, { x: 8, y: 8 }, { offsetx: 16, offsety: -16 })).toEqual([1, -1]);
    expect(cellOf(isometric, { x: 8, y: 8 }, { offsetx: 16, offsety: 8 })).toEqual([1, 0]);
  });
});

describe("other files", () => {
  const objects = `<objectgroup name="foes">
    <object template="../parts/orc.tx" x="16" y="32"><properties><property name="hp" type="int" value="9"/></properties></object>
    <object template="gone.tx" name="Ghost" x="0" y="0"/></objectgroup>`;
  const files = {
    "maps/a.tmx": tmx({}, `<tileset firstgid="10" source="..\\parts\\set.tsj"/>${csvLayer("a", CLEAN)}${objects}`),
    "parts/set.tsj": JSON.stringify({ tiles: [{ id: 2, class: "orc", properties: [{ name: "team", value: "red" }] }] }),
    "parts/orc.tx": `<template><tileset firstgid="1" source="set.tsj"/><object name="Grunt" gid="3" width="16" height="16">
      <properties><property name="hp" type="int" value="5"/><property name="boss" type="bool" value="false"/></properties></object></template>`,
  };

  test("an object takes what it lacks from its template and its tile, and a missing template is a warning", () => {
    const map = readFiles(files);
    expect(map.spawns[0]).toEqual({
      name: "Grunt",
      kind: "orc",
      layer: "foes",
      x: 1,
      y: 1,
      properties: { hp: 9, boss: false, team: "red" },
    });
    expect(map.spawns[1].name).toBe("Ghost");
    expect(map.warnings).toEqual([expect.stringContaining('"gone.tx" is missing')]);
    expect(map.layers[0].kinds.get(12).names).toEqual(["orc"]);
  });

  test("a missing or damaged tileset is named", () => {
    expect(() => readFiles({ ...files, "parts/set.tsj": undefined })).toThrow(
      /a\.tmx: the tileset .*set\.tsj" is missing/,
    );
    expect(() => readFiles({ ...files, "parts/set.tsj": "{" })).toThrow(/set\.tsj.*damaged/);
  });

  test("a map cannot send the reader to another host", () => {
    for (const source of ["https://example.invalid/a.tsx", "//example.invalid/a.tsx", " \\\\host\\a.tsx"]) {
      expect(() => readFiles({ "a.tmj": tmj({ layers: [], tilesets: [{ firstgid: 1, source }] }) })).toThrow(
        /another host/,
      );
    }
  });

  test("a reader that answers later gives the same map", async () => {
    const read = async (path) => files[path.replace("maps/../", "")] ?? Promise.reject(new Error("no such file"));
    expect(await fetchMap("maps/a.tmx", { read })).toEqual(readFiles(files));
  });

  test("tilesets from before Tiled 1.2 are understood", () => {
    const tilesets = [{ firstgid: 1, tiles: { 0: { type: "mud" } }, tileproperties: { 0: { cost: "3" } } }];
    const [{ kinds }] = readMap(tmj({ tilesets, layers: [{ type: "tilelayer", data: CLEAN }] })).layers;
    expect(kinds.get(1)).toEqual({ names: ["mud"], properties: { cost: "3" } });
  });
});
