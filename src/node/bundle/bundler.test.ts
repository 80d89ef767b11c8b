import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.fixture.js";
import { bundleGame, bundleLate } from "../editor/game.js";
import { loadGame } from "../game.js";
import { watchReads } from "../loaded.js";
import { FILES, VALUES } from "./project.fixture.js";

const { folder, save, turnwise } = sandbox();
for (const [name, text] of Object.entries(FILES)) save(`game/${name}`, text);
const GAME = "export default { options: () => [], value };";

function load(code, name = "game/src/other.ts") {
  save(name, `${code}\n${GAME}`);
  return loadGame(join(folder, name));
}

async function fingerprint(name) {
  const loaded = new Map();
  await watchReads(loaded, () => loadGame(join(folder, name)));
  return [...loaded.values()].sort();
}

test("what loads in Vite loads here", async () => {
  expect((await loadGame(join(folder, "game/src/game.ts"))).values).toEqual(VALUES);
});

test("YAML is data, and its faults have their lines", async () => {
  save("game/src/wolf.yaml", "rules: [{ do: bite }]");
  expect((await load('import value from "./wolf.yaml";')).value).toEqual({ rules: [{ do: "bite" }] });
  save("game/src/wolf.yaml", "a: 1\nb: [");
  await expect(load('import value from "./wolf.yaml";')).rejects.toThrow(/wolf.yaml:2:/);
});

test("a file that is not there is a 404", async () => {
  expect((await load('const value = (await fetch("/none.json")).status;')).value).toBe(404);
});

test("fetchMap finds a map in public/", () => {
  save("game/public/maps/cave.txt", "..#\n");
  save(
    "game/src/cave.ts",
    'import { fetchMap } from "turnwise/formats";\nthrow new Error((await fetchMap("maps/cave.txt")).width + " wide");',
  );
  expect(turnwise("play game/src/cave.ts").stderr).toContain("3 wide");
});

test("a file for a plugin is a fault only once it is asked for", async () => {
  save("game/src/Hud.vue", "<template />");
  expect((await load('const value = Object.keys(import.meta.glob("./*.vue"));')).value).toEqual(["./Hud.vue"]);
  await expect(load('import value from "./Hud.vue";')).rejects.toThrow(/Hud.vue needs a plugin.*\?raw/);
});

test.each([
  ['const all = "./*";\nconst value = import.meta.glob(all);', /other.ts:2:15: The arguments of import.meta.glob/],
  ['\nconst value = import.meta.glob("foes/*");', /other.ts:2:15: The pattern "foes\/\*" must start with/],
  ['const name = "./none.ts", value = await import(name);', /other.ts:1:1: Could not resolve ".\/none.ts"/],
  [
    '\nconst value = [import.meta.glob("./*.png"), window.innerWidth];',
    /other.ts:2:45: window is not defined. The commands/,
  ],
])("%s is refused with its place", (code, message) => {
  save("game/src/other.ts", `${code}\n${GAME}`);
  expect(turnwise("play game/src/other.ts").stderr).toMatch(message);
});

test("a Vite config that cannot be read matters only to a game that then fails", async () => {
  save("broken/vite.config.js", 'throw new Error("no key");');
  expect((await load("const value = 1;", "broken/game.ts")).value).toBe(1);
  await expect(load('import value from "@/x";', "broken/game.ts")).rejects.toThrow(/"@\/x".*vite.config.js.*no key/s);
});

test("a page's globals in the config, and a folder called .env, keep no game from loading", async () => {
  save("odd/.env/pyvenv.cfg", "");
  save("odd/vite.config.js", 'export default { define: { global: "window", HOST: "location.host", "a-b": 1 } };');
  expect((await load("const value = global.Math;", "odd/game.ts")).value).toBe(Math);
});

test("text that is imported as text stays text", async () => {
  expect((await load('import value from "./data/notes.txt" with { type: "text" };')).value).toBe("é\n");
});

test("the fingerprint does not follow the name of the game's file", async () => {
  for (const name of ["one", "two"]) save(`game/src/${name}.ts`, `export const value = 1;\n${GAME}`);
  expect(await fingerprint("game/src/one.ts")).toEqual(await fingerprint("game/src/two.ts"));
});

test("the fingerprint follows what the game is built from, wherever it lies", async () => {
  const original = await fingerprint("game/src/game.ts");
  const after = (file, text) => {
    cpSync(join(folder, "game"), join(folder, "deep/copy"), { recursive: true });
    save(`deep/copy/${file}`, text);
    return fingerprint("deep/copy/src/game.ts");
  };
  const changesNothing = {
    "src/foes/bat.ts": `// Ours.\r\n${FILES["src/foes/bat.ts"].replace(" ", "\r\n  ")}`,
    "src/data/notes.txt": "é\r\n",
    "src/hero one.png": "PNG",
    "src/style.css": "b {}",
    ".env": `${FILES[".env"]}OTHER_SECRET=1`,
  };
  const changes = {
    ".env.production": "VITE_HP=9",
    "src/data/notes.txt": "e\n",
    "src/late/common.ts": "globalThis.changed = 1;",
    "public/maps/ford.json": '{ "width": 15 }',
    "node_modules/two-builds/esm/roll.js": "export const roll = () => 5;",
    "vite.config.ts": FILES["vite.config.ts"].replace("3", "4"),
    "src/foes/cat.ts": "export default 1;",
  };
  for (const [file, text] of Object.entries(changesNothing)) expect(await after(file, text), file).toEqual(original);
  for (const [file, text] of Object.entries(changes)) expect(await after(file, text), file).not.toEqual(original);
});

test("the editor's page gets no secret, and no file that is hidden or outside the project", async () => {
  const { code } = await bundleGame(join(folder, "game/src/game.ts"));
  expect(code).not.toContain("hunter2");
  const [, id] = /Symbol.for\("(.*?)"\)/.exec(code);
  const ask = (request) => bundleLate(new URLSearchParams({ id, request, from: "src/game.ts" }));
  expect(await ask("./data/notes.txt?raw")).toContain("\\xE9");
  for (const request of ["../.env?raw", "/.env?base64", "../../package.json", `${folder}/package.json`])
    await expect(ask(request)).rejects.toThrow("hidden, or outside the project");
});
