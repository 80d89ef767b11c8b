/** A small sound map in each format, by file name, and the files that they name. */
import { deflateSync, gzipSync } from "node:zlib";
import { base64, bytesOf, csvLayer, tmj, tmx, zstd } from "../../src/formats/maps/maps.fixture.js";

const TILES = [1, 2, 1, 0x80000003, 1, 1];
const packed = (compression: string, bytes: Uint8Array): string =>
  `<layer name="${compression}"><data encoding="base64" compression="${compression}">${base64(bytes)}</data></layer>`;
const TILESET = '<tileset firstgid="1" source="tiles.tsx"/>';
const OBJECTS = `<objectgroup name="spawns" offsetx="4">
  <object name="red" type="unit" x="8" y="8"><properties><property name="hp" type="int" value="7"/></properties></object>
  <object gid="2" x="16" y="32" width="16" height="32" rotation="90"/>
  <object template="unit.tx" x="20" y="4"/>
  <object x="0" y="0"><polygon points="0,0 16,0 16,16"/></object>
</objectgroup>`;

const ldtkLayer = { __type: "IntGrid", __cWid: 4, __cHei: 2, __gridSize: 8 };
const hero = { __identifier: "Hero", px: [12, 16], __pivot: [0.5, 1], width: 8, height: 8 };
const level = {
  identifier: "Cave",
  layerInstances: [
    {
      ...ldtkLayer,
      __identifier: "Things",
      __type: "Entities",
      __pxTotalOffsetX: 8,
      entityInstances: [{ ...hero, fieldInstances: [{ __identifier: "hp", __value: 7 }] }],
    },
    { ...ldtkLayer, __identifier: "Top", intGridCsv: [1, 0, 2, 0, 0, 0, 0, 0] },
    { ...ldtkLayer, __identifier: "Under", __cWid: 2, __cHei: 1, __gridSize: 16, intGrid: [{ coordId: 1, v: 0 }] },
  ],
};
const intGridValues = [
  { value: 1, identifier: "brick", groupUid: 1 },
  { value: 2, identifier: "bridge" },
];
const defs = { layers: [{ identifier: "Top", intGridValues, intGridValuesGroups: [{ uid: 1, identifier: "walls" }] }] };

export const NAMED_FILES: Readonly<Record<string, string>> = {
  "tiles.tsx": `<?xml version="1.0"?>
<tileset name="tiles" objectalignment="bottom">
  <tile id="0" type="floor"/>
  <tile id="1" class="forest"><properties><property name="cost" type="float" value="2.5"/></properties></tile>
  <tile id="2"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
</tileset>`,
  "unit.tx": `<template>${TILESET}<object name="blue" gid="1" width="16" height="16"/></template>`,
  "Cave.ldtkl": JSON.stringify(level),
};

export const MAPS: Readonly<Record<string, string>> = {
  "plain.tmx": tmx({}, `${TILESET}\n<group name="all" offsety="2">${csvLayer("ground", TILES)}\n${OBJECTS}</group>`),
  "packed.tmx": tmx(
    { orientation: "hexagonal", staggeraxis: "x", staggerindex: "even", hexsidelength: 8 },
    [
      TILESET,
      packed("zlib", deflateSync(bytesOf(TILES))),
      packed("gzip", gzipSync(bytesOf(TILES))),
      packed("zstd", zstd([bytesOf(TILES.slice(0, 4)), 8])),
      OBJECTS,
    ].join("\n"),
  ),
  "infinite.tmx": tmx(
    { orientation: "staggered", infinite: 1 },
    `${TILESET}\n<layer name="walls"><data><chunk x="-2" y="1" width="2" height="1"><tile gid="1"/><tile/></chunk>
<chunk x="4" y="3" width="1" height="1"><tile gid="2"/></chunk></data></layer>\n${OBJECTS}`,
  ),
  "plain.tmj": tmj({
    orientation: "isometric",
    tilesets: [{ firstgid: 1, tiles: [{ id: 1, type: "hill", properties: [{ name: "elevation", value: 1 }] }] }],
    layers: [
      { type: "tilelayer", name: "ground", width: 3, height: 2, data: TILES },
      { type: "group", layers: [{ type: "tilelayer", encoding: "base64", data: base64(bytesOf(TILES)) }] },
      {
        type: "objectgroup",
        objects: [{ name: "red", x: 8, y: 8, polyline: [{ x: 0, y: 4 }] }, { template: "unit.tx" }],
      },
    ],
  }),
  "infinite.tmj": tmj({
    infinite: true,
    tilesets: [{ firstgid: 1, source: "tiles.tsx" }],
    layers: [{ type: "tilelayer", chunks: [-3, 6].map((x) => ({ x, y: x, width: 3, height: 2, data: TILES })) }],
  }),
  "inline.ldtk": JSON.stringify({ defs, levels: [], worlds: [{ identifier: "Up", levels: [level] }] }),
  "split.ldtk": JSON.stringify({
    defs,
    levels: [{ identifier: "Cave", layerInstances: null, externalRelPath: "Cave.ldtkl" }],
  }),
  "arena.map": "type octile\nheight 3\nwidth 4\nmap\n..@.\n.TW.\nSG..\n",
  "ford.txt": "turnwise: 1\nshape: hex-odd-r\nf = forest cost=3 cover=1\nA = spawn=red\n\nA . f ~\n . # = f\n. . ^ @\n",
};
