/**
 * Follows the manual as a reader would. A sample whose first line names a file is saved under that name, the other
 * samples of a page are one program, and each command is run. All must type-check, and print what the page shows.
 */
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { checkBrain } from "turnwise";
import { parseYaml } from "turnwise/formats";
import { readSituationFile, testSituation } from "turnwise/lab";
import { readSource } from "turnwise/node";
import { afterAll, expect, it } from "vitest";

/** The checkout, or a copy of the package that is installed elsewhere. */
const PACKAGE = resolve(process.env.TURNWISE_PACKAGE ?? ".");
const PAGES = [
  "README.md",
  ...readdirSync(join(PACKAGE, "docs")).flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])),
];
/** The pages on boards, maps and the tactics kit have tests of their own, which also redraw their pictures. */
const PROGRAMS = [
  "README.md",
  ..."recipes engine rpg search army army-game lab testing".split(" ").map((it) => `docs/${it}.md`),
];
const FOLDER = mkdtempSync(join(tmpdir(), "turnwise-manual-"));
const TOOLS = { tsx: ["--import", "tsx"], turnwise: [join(PACKAGE, "dist/cli/main.js")] };

const read = (page) => readFileSync(resolve(PACKAGE, page), "utf8");
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
const fileNamedIn = (code) => /^(?:\/\/|#) ([\w-]+\.\w+)\n/.exec(code)?.[1];
const programOf = (page) => `${basename(page, ".md")}.page.ts`;
const run = (...words) =>
  spawnSync(process.execPath, words, {
    cwd: FOLDER,
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
  });

afterAll(() => rmSync(FOLDER, { recursive: true }));
mkdirSync(join(FOLDER, "node_modules"));
const links = { turnwise: PACKAGE, tsx: resolve("node_modules/tsx"), "@types": resolve("node_modules/@types") };
for (const [name, target] of Object.entries(links)) symlinkSync(target, join(FOLDER, "node_modules", name), "junction");

const save = (file, text) => writeFileSync(join(FOLDER, file), text, { flag: "wx" });
save("package.json", '{ "type": "module" }');
for (const code of PAGES.flatMap((page) => blocks(page, "(?:ts|yaml)")).filter(fileNamedIn))
  save(fileNamedIn(code), code);
for (const page of PROGRAMS)
  save(
    programOf(page),
    blocks(page, "ts")
      .filter((code) => !fileNamedIn(code))
      .join("\n"),
  );

const commands = PAGES.flatMap((page) => blocks(page, "console"))
  .flatMap((session) => session.split(/^\$ npx /m).slice(1))
  .map((text) => text.split(/\n(.*)/s));

it.each(commands)("%s prints what the manual shows", (command, shown) => {
  const [tool, ...words] = command.split(" ");
  const { stdout, stderr } = run(...TOOLS[tool], ...words);
  const pieces = shown
    .split("…")
    .map((piece) => piece.trim().replace(/[^\w\s]/gu, (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`));
  expect(stderr).toBe("");
  expect(stdout.trim()).toMatch(new RegExp(`^${pieces.join(".*")}$`, "su"));
});

it.each(PROGRAMS)("%s prints what it says", (page) => {
  const { stdout, stderr } = run(...TOOLS.tsx, programOf(page));
  expect(stdout, stderr).toBe(blocks(page, "text").join(""));
});

it("the programs type-check", () => {
  const compilerOptions = {
    module: "nodenext",
    target: "es2022",
    types: ["node"],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  };
  save("tsconfig.json", JSON.stringify({ compilerOptions }));
  expect(run(resolve("node_modules/typescript/bin/tsc"))).toMatchObject({ stdout: "", status: 0 });
});

it("samples import only files that the manual shows", () => {
  const imported = PAGES.flatMap(
    (page) =>
      blocks(page, "[tj]s")
        .join()
        .match(/(?<=^import .*"\.\/)[\w-]+(?=\.js")/gm) ?? [],
  );
  expect(imported.length).toBeGreaterThan(0);
  expect(imported.filter((name) => !existsSync(join(FOLDER, `${name}.ts`)))).toEqual([]);
});

it.each(["brains", "search", "army", "rpg"])("the brains in docs/%s.md have no faults", (page) => {
  const stock = (name) => readSource(`brains/${name}.yaml`);
  const brains = blocks(`docs/${page}.md`, "yaml");
  expect(brains.length).toBeGreaterThan(0);
  expect(brains.flatMap((text) => checkBrain(parseYaml(text, { resolve: stock })))).toEqual([]);
});

it("the sample situation loads, and the sample expectations hold on the files of init", () => {
  const situation = parseYaml(blocks("docs/situations.md", "yaml").join(""));
  expect(readSituationFile(situation).game.tags).toEqual(["potion", "heal"]);
  const [brain, starter] = ["brain.yaml", "situation.yaml"].map((file) => readSource(join(FOLDER, file)));
  const expectations = parseYaml(blocks("docs/testing.md", "yaml")[0]).data;
  const results = testSituation(brain, { ...starter.data, ...expectations });
  expect(results.map(({ passed }) => passed)).toEqual([true, true, true]);
});

it("init points to the project's own schema", () => {
  const [, path] = /^# yaml-language-server: \$schema=(\.\/.*)/.exec(read(join(FOLDER, "brain.yaml")));
  expect(JSON.parse(read(join(FOLDER, path))).title).toBe("Turnwise brain");
});

it("the dialogue example speaks to the moment", () => {
  const lines = ["You owe me 10 crowns.", "Come in, and sit by the fire.", "Do you know the time?", ""];
  expect(run(...TOOLS.tsx, join(PACKAGE, "examples/dialogue.ts")).stdout).toBe(lines.join("\n"));
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it("every link leads to a file, and to a heading in it", () => {
  const broken = [...PAGES, "CHANGELOG.md"].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      return existsSync(join(PACKAGE, file)) && (!anchor || anchorsOf(file).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

it("every export is named in the manual", async () => {
  const manual = PAGES.map((page) => read(page));
  const words = new Set(manual.join().match(/\w+/g));
  const modules = Object.values(JSON.parse(read("package.json")).exports).flatMap((entry) => entry.default ?? []);
  const names = await Promise.all(
    modules.map(async (file) => Object.keys(await import(/* @vite-ignore */ join(PACKAGE, file)))),
  );
  expect(names.flat().filter((name) => !words.has(name))).toEqual([]);
}, 60_000);
