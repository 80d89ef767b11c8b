/** `npm run test:package -- [OLDEST_NODE]`: installed outside the checkout, from a tarball and from git, everything works. */
import assert from "node:assert/strict";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { launchChromium } from "./chromium.js";
import { install, openEditor, run } from "./installed.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const ENTRIES = Object.keys(manifest.exports)
  .filter((path) => !/\.js(on)?$/.test(path))
  .map((path) => `turnwise${path.slice(1)}`);
const [, README_CODE, README_OUTPUT] =
  /```ts\n(.*?)```\s*```text\n(.*?)```/s.exec(readFileSync("README.md", "utf8")) ?? [];

const [, JEST_CODE] = /```js\n(.*?)```/s.exec(readFileSync("docs/install.md", "utf8")) ?? [];
const NODES = [process.execPath, ...process.argv.slice(2)];
const OLDEST_TYPESCRIPT = "5.4.2";

/** Projects for Node, with its types, and a browser game, without. The ending of a file says how Node loads it. */
const forNode = { lib: ["es2022"], types: ["node"] };
const PROJECTS = {
  "an ES module": { ending: "mts", settings: { module: "nodenext", ...forNode } },
  "CommonJS by its name": { ending: "cts", settings: { module: "node16", ...forNode } },
  "module: commonjs": { ending: "ts", settings: { module: "commonjs", target: "es2015", types: [] } },
  "a bundler": { ending: "ts", settings: { module: "esnext", moduleResolution: "bundler", types: [] } },
};

const scratch = mkdtempSync(join(tmpdir(), "turnwise-package-"));
after(() => rmSync(scratch, { recursive: true }));

const ownTool = (name: string): string => resolve("node_modules/.bin", name);

/** Tools lie in a folder above the projects, so that those hold Turnwise alone. */
writeFileSync(join(scratch, "package.json"), "{}");
install(
  scratch,
  `typescript@${OLDEST_TYPESCRIPT}`,
  `@types/node@${manifest.devDependencies["@types/node"]}`,
  "jest@30",
);
const COMPILERS = [join(scratch, "node_modules/.bin/tsc"), ownTool("tsc")];

function pack(): string {
  run(".", "npm", "pack", "--pack-destination", scratch);
  const tarball = join(scratch, `${manifest.name}-${manifest.version}.tgz`);
  assert.match(run(scratch, ownTool("publint"), "run", tarball, "--strict"), /All good/);
  return tarball;
}

/** A repository of the files as they are now, committed or not. */
function commit(): string {
  const repository = join(scratch, "repository");
  const files = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Snapshot");
  return `git+${pathToFileURL(repository)}`;
}

for (const [origin, publish] of Object.entries({ "npm pack": pack, git: commit })) {
  describe(`installed from ${origin}`, () => {
    // A space and an accent, as real paths have.
    const project = join(scratch, `Zoë's game from ${origin}`);
    const command = join(project, "node_modules/.bin/turnwise");
    const write = (file: string, text: string): void => writeFileSync(join(project, file), text);

    before(() => {
      mkdirSync(project);
      write("package.json", JSON.stringify({ private: true, type: "module" }));
      install(project, publish());
      assert.ok(README_CODE, "README.md must have a block of code, and then its output.");
      write("enemy.mts", README_CODE);
      cpSync("test/stored/brawl.ts", join(project, "brawl.ts"));
      for (const file of ["brain.yaml", "situation.yaml"])
        cpSync(`test/stored/fixtures/1/${file}`, join(project, file));
    });

    it("runs the README's first example", () => {
      assert.equal(run(project, ownTool("tsx"), "enemy.mts"), README_OUTPUT);
    });

    it("takes at most 20 MB and 25 packages", () => {
      const folder = join(project, "node_modules");
      const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) =>
        lstatSync(join(folder, name)),
      );
      // A file with two names, as esbuild's program has, is stored once.
      const stored = [...new Map(files.map((file) => [file.ino, file])).values()];
      const bytes = stored.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
      const bytesOnDisk = stored.reduce((sum, file) => sum + 512 * file.blocks, 0);
      const packages = run(project, "npm", "ls", "--all", "--parseable").trim().split("\n").length - 1;
      const measured = `${packages} packages, ${bytes} bytes, ${bytesOnDisk} on disk`;
      console.log(measured);
      assert.ok(packages <= 25 && bytes <= 20e6 && bytesOnDisk <= 20 * 2 ** 20, measured);
    });

    it("has all that its manual links to", () => {
      const folder = join(project, "node_modules/turnwise");
      const pages = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
      const links = pages.flatMap((page) =>
        (readFileSync(join(folder, page), "utf8").match(/(?<=\]\()(?!https?:)[^)#]+/g) ?? []).map((link) =>
          join(dirname(page), link),
        ),
      );
      assert.ok(links.includes("examples/phaser/README.md"));
      assert.deepEqual(
        links.filter((link) => !existsSync(join(folder, link))),
        [],
      );
    });

    // Both ways of installing give the same files, so one is enough for each version of each tool.
    const isThorough = publish === pack;

    if (isThorough)
      it("runs every sample of its manual", () => {
        const setting = `TURNWISE_PACKAGE=${join(project, "node_modules/turnwise")}`;
        run(".", "env", setting, ownTool("vitest"), "run", "test/docs.test.ts");
      });

    for (const compiler of isThorough ? COMPILERS : []) {
      for (const [name, { ending, settings }] of Object.entries(PROJECTS)) {
        it(`compiles as ${name}, with tsc ${run(".", compiler, "--version").trim()}`, () => {
          const folder = mkdtempSync(join(project, "typed-"));
          const sources = {
            entries: ENTRIES.map((entry, index) => `export * as entry${index} from "${entry}";`).join("\n"),
            enemy: README_CODE,
            brawl: readFileSync("test/stored/brawl.ts", "utf8"),
            wrong: `import { type AgentSave, Random } from "turnwise";
              // @ts-expect-error\nnew Random("a seed");
              // @ts-expect-error\nexport const save: AgentSave["units"] = 1;`,
          };
          for (const [file, code] of Object.entries(sources)) writeFileSync(join(folder, `${file}.${ending}`), code);
          const compilerOptions = {
            strict: true,
            skipLibCheck: false,
            target: "es2022",
            lib: ["es2022", "dom"],
            ...settings,
          };
          writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
          writeFileSync(
            join(folder, "package.json"),
            JSON.stringify({ type: name === "a bundler" ? "module" : "commonjs" }),
          );
          run(folder, compiler);
          for (const node of NODES)
            assert.equal(run(folder, node, `enemy.${ending.replace("ts", "js")}`), README_OUTPUT);
        });
      }
    }

    for (const node of isThorough ? NODES : NODES.slice(0, 1)) {
      const version = `Node ${run(".", node, "--version").trim()}`;
      const turnwise = (line: string): string => run(project, node, command, ...line.split(" "));

      it(`gives the same names to import and to require, on ${version}`, () => {
        const names = (load: string): string =>
          `console.log(${ENTRIES.map((entry) => `Object.keys(${load}("${entry}")).sort()`)});`;
        write("imports.mjs", names("await import"));
        write("requires.cjs", names("require"));
        assert.match(run(project, node, "imports.mjs"), /createAgent/);
        assert.equal(run(project, node, "requires.cjs"), run(project, node, "imports.mjs"));
        assert.equal(run(project, node, "-p", 'require("turnwise/brain.schema.json").title'), "Turnwise brain\n");
      });

      it(`runs in Jest with no settings, on ${version}`, () => {
        write("goblin.test.cjs", JEST_CODE);
        cpSync("test/package-jest.cjs", join(project, "entries.test.cjs"));
        run(project, node, join(scratch, "node_modules/.bin/jest"), "--runInBand", "goblin.test", "entries.test");
      });

      it(`runs the command on its own files, on ${version}`, () => {
        assert.equal(turnwise("--version").trim(), manifest.version);
        rmSync(join(project, "starter"), { recursive: true, force: true });
        turnwise("init starter");
        turnwise("test starter/situation.yaml");
        assert.ok(JSON.parse(turnwise("decide starter/brain.yaml starter/situation.yaml --json")).choice);
        write("heir.yaml", "turnwise: 1\nextends: cover\nparams: { caution: 2 }\n");
        assert.equal(JSON.parse(turnwise("arena cover heir.yaml easy --battles 4 --json")).battles, 4);
        turnwise("arena rpg moderate easy --battles 4 --report report.html");
        assert.match(readFileSync(join(project, "report.html"), "utf8"), /<svg/);
      });

      it(`runs the command on a user's TypeScript game, in threads too, on ${version}`, () => {
        write("game.ts", 'export { brawl as default } from "./brawl.js";');
        turnwise("check brain.yaml --game game.ts");
        const [alone, threaded] = [1, 2].map((threads) =>
          JSON.parse(turnwise(`arena game.ts brain.yaml random --battles 40 --threads ${threads} --json`)),
        );
        assert.ok(alone.score > 0.7, `it scored ${alone.score} against random moves`);
        assert.deepEqual([threaded.battles, threaded.wins], [40, alone.wins]);
      });
    }

    it("opens the editor on a user's TypeScript game", async (context) => {
      write("game.ts", 'export { brawl as default } from "./brawl.js";');
      const browser = await launchChromium();
      context.after(() => browser.close());
      const { page, errors } = await openEditor(context, browser, project, "--game", "game.ts");
      await expect(page.getByTestId("choice")).toContainText(/jab|smash|bandage/, { timeout: 120_000 });
      assert.deepEqual(errors, []);
    });
  });
}
