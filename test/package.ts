/** `npm run test:package`: installed outside the checkout, from a tarball and from git, everything works. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { launchChromium, watchForErrors } from "./chromium.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const ENTRIES = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith(".json"))
  .map((path) => `turnwise${path.slice(1)}`);
const [, README_CODE, README_OUTPUT] =
  /```ts\n(.*?)```\s*```text\n(.*?)```/s.exec(readFileSync("README.md", "utf8")) ?? [];

/** As in a Node project, and as in a browser game that has no Node types. */
const TYPE_SETTINGS = {
  nodenext: { module: "nodenext", lib: ["es2022"], types: ["node"] },
  bundler: { module: "preserve", moduleResolution: "bundler", lib: ["es2022", "dom"], types: [] },
};

const scratch = mkdtempSync(join(tmpdir(), "turnwise-package-"));
after(() => rmSync(scratch, { recursive: true }));

function run(cwd: string, command: string, ...words: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(command, words, { cwd, encoding: "utf8" });
  assert.equal(status, 0, `${command} ${words.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

const ownTool = (name: string): string => resolve("node_modules/.bin", name);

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
    const turnwise = (line: string): string => run(project, command, ...line.split(" "));
    const write = (file: string, text: string): void => writeFileSync(join(project, file), text);

    before(() => {
      mkdirSync(project);
      write("package.json", JSON.stringify({ private: true, type: "module" }));
      const types = `@types/node@${manifest.devDependencies["@types/node"]}`;
      run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", publish(), types);
      assert.ok(README_CODE, "README.md must have a block of code, and then its output.");
      write("enemy.mts", README_CODE);
      write("entries.mts", ENTRIES.map((entry, index) => `export * as entry${index} from "${entry}";`).join("\n"));
      cpSync("test/stored/brawl.ts", join(project, "brawl.ts"));
      for (const file of ["brain.yaml", "situation.yaml"])
        cpSync(`test/stored/fixtures/1/${file}`, join(project, file));
    });

    it("runs the README's first example", () => {
      assert.equal(run(project, ownTool("tsx"), "enemy.mts"), README_OUTPUT);
    });

    it("imports every entry in plain Node, and finds the schema", () => {
      const imports = ENTRIES.map((entry) => `Object.keys(await import("${entry}")).length > 0`);
      write(
        "imports.js",
        `console.log(JSON.stringify([${imports}]), import.meta.resolve("turnwise/brain.schema.json"));`,
      );
      const [filled, schema] = run(project, process.execPath, "imports.js").trim().split(" ");
      assert.deepEqual(JSON.parse(filled), ENTRIES.map(Boolean));
      assert.equal(JSON.parse(readFileSync(new URL(schema), "utf8")).title, "Turnwise brain");
    });

    for (const [name, settings] of Object.entries(TYPE_SETTINGS)) {
      it(`has sound types under ${name} resolution`, () => {
        const strictly = { strict: true, skipLibCheck: false, noEmit: true, target: "es2022" };
        write("wrong.mts", 'import { Random } from "turnwise";\n// @ts-expect-error\nnew Random("a seed");');
        const files = ["entries.mts", "enemy.mts", "brawl.ts", "wrong.mts"];
        write("tsconfig.json", JSON.stringify({ compilerOptions: { ...strictly, ...settings }, files }));
        run(project, ownTool("tsc"));
      });
    }

    it("runs the command on its own files", () => {
      assert.equal(turnwise("--version").trim(), manifest.version);
      turnwise("init starter");
      turnwise("test starter/situation.yaml");
      assert.ok(JSON.parse(turnwise("decide starter/brain.yaml starter/situation.yaml --json")).choice);
      write("heir.yaml", "turnwise: 1\nextends: cover\nparams: { caution: 2 }\n");
      assert.equal(JSON.parse(turnwise("arena cover heir.yaml easy --battles 4 --json")).battles, 4);
    });

    it("runs the command on a user's TypeScript game, in threads too", () => {
      write("game.ts", 'export { brawl as default } from "./brawl.js";');
      turnwise("check brain.yaml --game game.ts");
      const [alone, threaded] = [1, 2].map((threads) =>
        JSON.parse(turnwise(`arena game.ts brain.yaml random --battles 200 --threads ${threads} --json`)),
      );
      assert.ok(alone.score > 0.7, `it scored ${alone.score} against random moves`);
      assert.deepEqual([threaded.battles, threaded.wins], [200, alone.wins]);
    });

    it("opens the editor on a user's TypeScript game", async (context) => {
      write("game.ts", 'export { brawl as default } from "./brawl.js";');
      const words = ["edit", "--port", "0", "--game", "game.ts"];
      const server = spawn(command, words, { cwd: project, stdio: ["ignore", "pipe", "inherit"] });
      context.after(() => server.kill());
      const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
      const browser = await launchChromium();
      context.after(() => browser.close());
      const page = await browser.newPage();
      const errors = watchForErrors(page);
      await page.goto(/http:\S+/.exec(said)?.[0] ?? assert.fail(`The editor gave no address: ${said}`));
      await expect(page.getByTestId("choice")).toContainText(/jab|smash|bandage/, { timeout: 120_000 });
      assert.deepEqual(errors, []);
    });
  });
}
