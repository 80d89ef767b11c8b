/** A Vite project that uses one of everything. Each case is a module, and the value that it exports as `value`. */

/** A module with the function `add`. */
const WASM = Buffer.from("0061736d0100000001070160027f7f017f030201000707010361646400000a09010700200020016a0b", "hex");

const packageOf = (name: string, manifest: object, files: Record<string, string>): Record<string, string> =>
  Object.fromEntries(
    Object.entries({ ...files, "package.json": JSON.stringify({ name, version: "1.0.0", ...manifest }) }).map(
      ([file, text]) => [`node_modules/${name}/${file}`, text],
    ),
  );

const SUPPORT: Record<string, string | Buffer> = {
  "package.json": '{ "type": "module" }',
  "vite.config.ts": `import { fileURLToPath } from "node:url";
    import sparkle, { glitter } from "vite-plugin-sparkle";
    export default ({ mode }) => ({
      plugins: [sparkle({}), ...glitter()],
      assetsInclude: ["**/*.gltf"],
      define: { __LEVELS__: 3, __MODE__: JSON.stringify(mode), "process.env.SHOP": '"open"' },
      resolve: { tsconfigPaths: true, alias: { "@": fileURLToPath(new URL("./src", import.meta.url)), "~data": "/src/data" } },
    });`,
  "tsconfig.json":
    '{ "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.app.json" }] }',
  "tsconfig.node.json": '{ "include": ["vite.config.ts"] }',
  "tsconfig.app.json":
    '{ /* ours */ "include": ["src"], "compilerOptions": { "paths": { "#foes/*": ["./src/foes/*"] }, } }',
  ".env": '# Ours\r\nVITE_NAME="Ford" # a comment\r\nVITE_HP=1\r\nSECRET=hunter2\r\nVITE_TITLE=The $VITE_NAME\r\n',
  ".env.production": "VITE_HP=2",
  ".env.development": "VITE_HP=3",
  "public/maps/ford.json": '{ "width": 14 }',
  "public/flag.png": "PNG",
  "src/hero one.png": "PNG",
  "src/ship.gltf": "{}",
  "src/style.css": "a { background: url(./nothing.png) }",
  "src/hud.module.css": ".bar { color: red }",
  "src/add.wasm": WASM,
  "src/worker.ts": "postMessage(1);",
  "src/registry.ts": "export const seen: string[] = [];",
  "src/data/notes.txt": "é\n",
  "src/data/stats.json": '\ufeff{ "hp": 7 }',
  "src/foes/bat.ts": 'export default "bat"; export const hp = 1;',
  "src/foes/rat.ts": 'export default "rat"; export const hp = 2;',
  "src/late/one.ts": 'import { seen } from "../registry"; import "./common"; seen.push("one"); export default 1;',
  "src/late/two.ts": 'import { seen } from "@/registry"; import "./common"; seen.push("two"); export default 2;',
  "src/late/common.ts": 'import { seen } from "../registry"; seen.push("common");',
  ...packageOf(
    "vite-plugin-sparkle",
    { type: "module" },
    {
      "index.js": 'export default () => ({ name: "sparkle" }); export const glitter = () => [];',
    },
  ),
  ...packageOf(
    "two-builds",
    { main: "umd.js", module: "esm/index.js" },
    {
      "umd.js": "(function (make) { make(exports); })(function (out) { out.roll = () => 4; });",
      "esm/index.js": 'export { roll } from "./roll"; import "./look.css";',
      "esm/roll.js": "export const roll = () => 4;",
      "esm/look.css": "a {}",
    },
  ),
  ...packageOf(
    "compiled",
    {},
    {
      "index.js":
        'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = () => 5; exports.six = 6;',
    },
  ),
  ...packageOf(
    "for-bundlers",
    { type: "module" },
    {
      "index.js": 'export { default } from "./sides"; export const isDev = import.meta.env.DEV;',
      "sides.js": "export default 20;",
    },
  ),
  ...packageOf("computed", {}, { "index.js": 'for (const key of ["a", "b"]) module.exports[key] = key;' }),
  ...packageOf(
    "anywhere",
    { browser: { fs: false } },
    {
      "index.js": 'exports.ok = true; exports.load = () => [require("fs"), require("path")];',
    },
  ),
};

export const CASES: Record<string, [code: string, value: unknown]> = {
  picture: ['import url from "../hero one.png"; export const value = url;', "/src/hero%20one.png"],
  "public picture": ['import url from "/flag.png"; export const value = url;', "/flag.png"],
  "listed asset": ['import url from "../ship.gltf"; export const value = url;', "/src/ship.gltf"],
  raw: ['import text from "../data/notes.txt?raw"; export const value = text;', "é\n"],
  "raw script": ['import text from "../worker.ts?raw"; export const value = text;', "postMessage(1);"],
  url: ['import url from "@/data/stats.json?url"; export const value = url;', "/src/data/stats.json"],
  inline: ['import url from "../hero one.png?inline"; export const value = url.slice(0, 14);', "data:image/png"],
  styles: [
    'import "../style.css"; import hud, { bar } from "../hud.module.css"; export const value = [hud.bar.includes("bar"), bar === hud.bar];',
    [true, true],
  ],
  json: ['import all, { hp } from "~data/stats.json"; export const value = [all.hp, hp];', [7, 7]],
  worker: ['import Thinker from "../worker?worker"; export const value = typeof Thinker;', "function"],
  wasm: [
    'import init from "../add.wasm?init"; import { add } from "../add.wasm"; export const value = [(await init()).exports.add(1, 2), add(3, 4)];',
    [3, 7],
  ],
  env: [
    "const { VITE_TITLE, SECRET, SSR } = import.meta.env; export const value = [import.meta.env.DEV, import.meta.env.VITE_HP, VITE_TITLE, SECRET ?? null, SSR, import.meta.env.BASE_URL];",
    [false, "2", "The Ford", null, false, "/"],
  ],
  define: ["export const value = [__LEVELS__, __MODE__, process.env.SHOP];", [3, "production", "open"]],
  resolve: [
    'export const value = [import.meta.resolve("./x.js"), new URL("./x.js", import.meta.url).href].map((url) => url.slice(-15));',
    ["/src/cases/x.js", "/src/cases/x.js"],
  ],
  "tsconfig paths": ['export { hp as value } from "#foes/rat";', 2],
  "path from the root": ['export { hp as value } from "/src/foes/bat";', 1],
  "eager glob": [
    '// import.meta.glob(nothing)\nexport const value = import.meta.glob<Array<Array<string>>>(["../foes/*.ts", "!**/rat.ts"], {\n  eager: true, // now\n  import: "default",\n});',
    { "../foes/bat.ts": "bat" },
  ],
  "lazy glob": [
    'const foes = import.meta.glob("/src/foes/*"); export const value = [Object.keys(foes), (await foes["/src/foes/rat.ts"]()).hp];',
    [["/src/foes/bat.ts", "/src/foes/rat.ts"], 2],
  ],
  "glob of texts": [
    'export const value = import.meta.glob("@/data/*.txt", { query: "?raw", import: "default", eager: true });',
    { "/src/data/notes.txt": "é\n" },
  ],
  "glob with a base": [
    'export const value = Object.keys(import.meta.glob("./*.ts", { base: "../foes" }));',
    ["./bat.ts", "./rat.ts"],
  ],
  "glob by tsconfig": ['export const value = Object.keys(import.meta.glob("#foes/b*.ts"));', ["/src/foes/bat.ts"]],
  "import by a template": [
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the game's code
    'const kind = "bat"; export const value = (await import(`../foes/${kind}.ts`)).default;',
    "bat",
  ],
  "import by a name": [
    `import { seen } from "../registry";
    const modules = await Promise.all(["../late/one.ts", "../late/two.ts", "../late/one.ts"].map((name) => import(/* @vite-ignore */ name)));
    export const value = [modules.map((module) => module.default), seen.sort()];`,
    [
      [1, 2, 1],
      ["common", "one", "two"],
    ],
  ],
  "a method called import": [
    'const save = { import(text) { return text + "import(x)"; } }; export const value = save.import("a ");',
    "a import(x)",
  ],
  fetch: [
    'const urls = ["/maps/ford.json", "maps/ford.json?v=2", new URL("../data/stats.json", import.meta.url)]; export const value = await Promise.all(urls.map(async (url) => (await fetch(url)).json()));',
    [{ width: 14 }, { width: 14 }, { hp: 7 }],
  ],
  "module field": ['import { roll } from "two-builds"; export const value = roll();', 4],
  "default of a compiled package": [
    'import five, { six } from "compiled"; export const value = [five(), six];',
    [5, 6],
  ],
  "whole of a compiled package": ['import all from "compiled"; export const value = [all.default(), all.six];', [5, 6]],
  "package for bundlers": [
    'import sides, { isDev } from "for-bundlers"; export const value = [sides, isDev];',
    [20, false],
  ],
  "computed exports": ['import { a, b } from "computed"; export const value = a + b;', "ab"],
  "package that may use Node": ['export { ok as value } from "anywhere";', true],
};

const requestOf = (name: string): string => `./cases/${name.replaceAll(" ", "-")}.ts`;

/** `src/game.ts` exports a game whose `values` are those of all cases. */
export const FILES: Record<string, string | Buffer> = {
  ...SUPPORT,
  ...Object.fromEntries(Object.entries(CASES).map(([name, [code]]) => [`src/${requestOf(name)}`, code])),
  "src/game.ts": `${Object.keys(CASES)
    .map((name, index) => `import { value as _${index} } from "${requestOf(name)}";`)
    .join("\n")}
    export default { options: () => [], values: { ${Object.keys(CASES).map((name, index) => `"${name}": _${index}`)} } };`,
};

export const VALUES = Object.fromEntries(Object.entries(CASES).map(([name, [, value]]) => [name, value]));
