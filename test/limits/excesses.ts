/** For each stated limit, an input past it, and the words that its refusal must hold. */
import { deflateRawSync } from "node:zlib";
import { type BrainData, createAgent, defineGame, loadBrain, loadSituation, type OptionBuffer } from "turnwise";
import { parseYaml, readMap } from "turnwise/formats";
import { createCoverGame, createRpgGame } from "turnwise/games";
import { createGrid } from "turnwise/grid";
import { readReplay } from "turnwise/lab";
import { base64, csvLayer, tmj, tmx, zstd } from "../../src/formats/maps/maps.fixture.js";
import { brawl } from "../stored/brawl.js";

/** Makes the input, and returns the call that must refuse it. */
type Attempt = () => () => unknown;

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

function given<Input>(use: (input: Input) => unknown): (make: () => Input) => Attempt {
  return (make) => () => use.bind(undefined, make());
}

const brainText = given((text: string) => loadBrain(brawl, parseYaml(text)));
const brain = given((data: BrainData) => loadBrain(brawl, data));
const situation = given((text: string) => loadSituation(parseYaml(text)));
const replay = given((text: string) => readReplay(parseYaml(text)));
const map = given((text: string) => readMap(text));
const tactics = given((scenario: object) => createCoverGame({ scenario }));
const rpg = given((change: object) =>
  createRpgGame({
    scenario: {
      turnwise: 1,
      game: "rpg",
      skills: { hit: { kind: "attack", power: 1 } },
      fighters: { imp: { hp: 1, skills: ["hit"] } },
      parties: { a: { members: ["imp"] }, b: { members: ["imp"] } },
      ...change,
    },
  }),
);

const when = (condition: string): BrainData => ({ rules: [{ do: "jab", when: condition }] });

/** A chain of defines, each written in terms of the one before. */
function chain(length: number, link: (before: string) => string | object): BrainData {
  const define = Object.fromEntries(times(length, (n) => [`d${n}`, n ? link(`d${n - 1}`) : "self.hp"]));
  return { define, rules: [{ do: "jab", score: { last: `d${length - 1}` } }] };
}

function packedMap(compression: string, bytes: Uint8Array): string {
  return tmj({ layers: [{ type: "tilelayer", encoding: "base64", compression, data: base64(bytes) }] });
}

const nestedGroups = (depth: number): string => tmx({}, "<group>".repeat(depth) + "</group>".repeat(depth));

/** A zlib stream of 4 GiB of zeros: one flushed piece, over and over. */
function zlibBomb(): Uint8Array {
  const piece = deflateRawSync(new Uint8Array(1 << 20), { finishFlush: 3 });
  return Buffer.concat([Uint8Array.of(0x78, 0x9c), ...times(4096, () => piece)]);
}

const endless = defineGame({
  options(_: null, __: string, buffer: OptionBuffer<string, { action: string }>) {
    for (;;) buffer.add("wait");
  },
});

export const EXCESSES: Readonly<Record<string, readonly [refusal: RegExp, attempt: Attempt]>> = {
  "characters in a file": [/8000000 characters/, brainText(() => "#".repeat(50_000_000))],
  "values in a YAML list": [/1000000 values/, situation(() => `options:\n${"- a\n".repeat(1_900_000)}`)],
  "values in a YAML map": [/1000000 values/, situation(() => times(1_050_000, (n) => `${n.toString(36)}:\n`).join(""))],
  "values in JSON": [/1000000 values/, replay(() => `{"steps":[${"{},".repeat(2_500_000)}{}]}`)],
  "values in nested JSON": [/1000000 values/, replay(() => `{"steps":[${"[[[[[[]]]]]],".repeat(600_000)}0]}`)],
  "values through aliases": [
    /1000000 values/,
    brainText(() => times(30, (n) => `a${n}: &a${n} [${times(9, () => (n ? `*a${n - 1}` : 1))}]`).join("\n")),
  ],
  "nesting in YAML": [/64 levels/, brainText(() => `rules: ${"[".repeat(900_000)}`)],
  "nesting in JSON": [/64 levels/, brainText(() => `{"rules":${"[".repeat(900_000)}${"]".repeat(900_000)}}`)],
  "nesting in code": [
    /64 levels/,
    brain(() => {
      const score: Record<string, object> = {};
      score.again = { score };
      return { rules: [{ do: "jab", score }] };
    }),
  ],
  rules: [/10000 rules/, brain(() => ({ rules: times(100_000, () => ({ do: "jab" })) }))],
  "characters in an expression": [/4000 characters/, brain(() => when(`1${"+1".repeat(3_000_000)}`))],
  "nesting in an expression": [/64 deep/, brain(() => when(`${"(".repeat(1900)}1${")".repeat(1900)}`))],
  "steps in an expression": [/400 steps/, brain(() => when(`damage${"+1".repeat(1900)}`))],
  "steps through defines": [/400 steps/, brain(() => chain(5000, (before) => `${before} + 1`))],
  "factors through defines": [/2000 factors/, brain(() => chain(60, (a) => ({ score: { a, b: a } })))],
  "brains in a line of extends": [
    /32 brains/,
    brain(() => times(100_000, Number).reduce<BrainData>((parent) => ({ extends: parent }), when("true"))),
  ],
  "candidates in a search": [/1 to 1000/, brain(() => ({ ...when("true"), lookahead: { candidates: 1e9 } }))],
  "options in a decision": [
    /1000000 options/,
    () => () => createAgent(endless, { rules: [{ do: "wait" }] }).decide(null, "imp"),
  ],
  "cells in a grid": [/16,?777,?216/, () => () => createGrid({ shape: "square-4", width: 60_000, height: 60_000 })],
  "bytes in a map": [/67108864 bytes/, map(() => ".".repeat(70_000_000))],
  "cells in a Tiled map": [/16777216 cells/, map(() => tmx({ width: 60_000, height: 60_000 }, csvLayer("a", [1])))],
  "cells between two chunks": [
    /16777216 cells/,
    map(() => {
      const chunks = [0, 60_000].map((x) => ({ x, y: x, width: 1, height: 1, data: [1] }));
      return tmj({ infinite: true, layers: [{ type: "tilelayer", chunks }] });
    }),
  ],
  "cells in an LDtk level": [
    /16777216 cells/,
    map(() => {
      const layer = { __identifier: "a", __type: "IntGrid", __cWid: 6e4, __cHei: 6e4, __gridSize: 8, intGrid: [] };
      return JSON.stringify({ identifier: "Cave", layerInstances: [layer] });
    }),
  ],
  "cells in a Moving AI map": [/16777216 cells/, map(() => "type octile\nheight 60000\nwidth 60000\nmap\n.\n")],
  "cells in a text map": [/16777216 cells/, map(() => `${".".repeat(5000)}\n`.repeat(5000))],
  "cells times layers": [
    /33554432 tiles/,
    map(() => tmx({ width: 4000, height: 4000 }, csvLayer("a", [1]).repeat(99))),
  ],
  "tags in a map": [/1000000/, map(() => tmx({}, "<a/>".repeat(10_000_000)))],
  "lines in a map": [/100000 lines/, map(() => ".\n".repeat(20_000_000))],
  "groups in a map": [/64/, map(() => nestedGroups(500))],
  "nesting in XML": [/nested too deeply/, map(() => nestedGroups(100_000))],
  "a zlib bomb": [/too large/, map(() => packedMap("zlib", zlibBomb()))],
  "a zstd bomb": [/too large/, map(() => packedMap("zstd", zstd(times(100_000, () => 131_072))))],
  "members of a party": [
    /100 members/,
    rpg(() => ({ parties: { a: { members: times(500_000, () => "imp") }, b: { members: ["imp"] } } })),
  ],
  parties: [/16 parties/, rpg(() => ({ parties: Object.fromEntries(times(1e5, (n) => [n, { members: ["imp"] }])) }))],
  "rounds of the RPG": [/1 to 1000\b/, rpg(() => ({ rounds: 1e9 }))],
  "units in a tactics scenario": [
    /200 units/,
    tactics(() => ({ map: "..", units: times(100_000, (n) => ({ name: `${n}`, team: "a", at: [0, 0] })) })),
  ],
  "rounds of a tactics game": [/1 to 10000/, tactics(() => ({ rounds: 1e9 }))],
  "cells in a generated map": [/512/, () => () => createCoverGame({ size: { width: 60_000, height: 60_000 } })],
};
