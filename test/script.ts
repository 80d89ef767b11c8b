/** `npm run test:script -- QJS`: the classic script decides as Node does, in QuickJS and in other engines. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { Battle, brainPlayer, createAgent, recordSituation } from "turnwise";
import { createRpgGame } from "turnwise/games";
import { launchChromium, watchForErrors } from "./chromium.js";
import { playBattles } from "./engines/battles.js";
import { folder, type Host, OTHER_HOSTS, shell } from "./engines/hosts.js";

const BATTLES = 6;
const SCRIPT = readFileSync("dist/turnwise.js", "utf8");
const sample = (language: string): string =>
  new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(readFileSync("docs/embedding.md", "utf8"))?.[1] ?? "";

/** Takes away all that QuickJS's shell adds to the language, and the methods that came after ES2020. */
const BARE = `for (const name of ["console", "performance", "print", "scriptArgs", "__loadScript", "WeakRef", "Iterator"]) delete globalThis[name];
  for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed", "with", "replaceAll"])
    for (const owner of [Array.prototype, String.prototype, Object.getPrototypeOf(Int8Array.prototype)]) delete owner[name];
  delete Object.hasOwn, delete Object.groupBy, delete Map.groupBy;`;
const qjs = shell(process.argv[2] ?? "qjs", "print");
const quickJs: Host = (script, expression) => qjs(BARE + script, expression);

/** The reference games are bundled less the engine, the kits and the search, which they take from the script. */
const fromScript: Plugin = {
  name: "from the script",
  setup(bundler) {
    const filter = /^turnwise(\/search)?$|\.\.\/((rpg|tactics|grid)\/)?index\.js$/;
    bundler.onResolve({ filter }, () => ({ path: "Turnwise", namespace: "global" }));
    bundler.onLoad({ filter: /./, namespace: "global" }, () => ({ contents: "module.exports = Turnwise;" }));
  },
};
const { outputFiles } = await build({
  entryPoints: ["test/engines/battles.ts"],
  bundle: true,
  globalName: "battles",
  write: false,
  plugins: [fromScript],
});

function recordBattle(seed: number): string[] {
  const game = createRpgGame();
  const battle = new Battle(
    game,
    [0, 1].map(() => brainPlayer(game, game.brain)),
    seed,
  );
  const lines: string[] = [];
  for (const agent = createAgent(game, game.brain); !battle.outcome; battle.step())
    for (const unit of game.play.toMove(battle.state))
      lines.push(JSON.stringify(recordSituation(agent, battle.state, unit)));
  return lines;
}

const BRAIN = "extends: rpg\nparams: { wits: 3 }\n";
const LINES = [...recordBattle(1), '{ "id": "é", "self": 1, "option": [] }', ...recordBattle(2)];
writeFileSync(join(folder, "brain.yaml"), BRAIN);

function askCommand(): unknown[] {
  const words = ["dist/cli/main.js", "decide", join(folder, "brain.yaml"), "--remember", "--seed", "7"];
  const { stdout } = spawnSync(process.execPath, words, {
    input: LINES.join("\n"),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return stdout
    .replaceAll("stdin", "situation")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const [answers, battles] = [askCommand(), playBattles(BATTLES)];

test("the command's answers hold choices and one error, and the battles hold searches", () => {
  assert.equal(answers.filter(({ choice }) => choice).length, LINES.length - 1);
  assert.equal(battles.filter((line) => /hard.* [1-9]\d* searches/.test(line)).length, 2);
});

for (const [name, host] of Object.entries({ QuickJS: quickJs, ...OTHER_HOSTS })) {
  test(`${name} answers ${LINES.length} situations as the command does`, async () => {
    const decider = `Turnwise.createDecider(${JSON.stringify(BRAIN)}, { remember: true, seed: 7 })`;
    assert.deepEqual(
      await host(SCRIPT, `${JSON.stringify(LINES)}.map(${decider}).map((text) => JSON.parse(text))`),
      answers,
    );
  });
}

for (const [name, host] of Object.entries({ QuickJS: quickJs, Chromium: OTHER_HOSTS.Chromium })) {
  test(`${name} plays ${BATTLES} battles as Node does`, async () => {
    assert.deepEqual(await host(SCRIPT + outputFiles[0].text, `battles.playBattles(${BATTLES})`), battles);
  });
}

test("the manual's host works in QuickJS", async () => {
  const expression = `JSON.parse(decide(${JSON.stringify(sample("json"))})).choice.option`;
  assert.equal(await quickJs(SCRIPT + sample("js"), expression), 1);
});

test("the manual's page works from a folder", async (context) => {
  cpSync("dist/turnwise.js", join(folder, "turnwise.js"));
  writeFileSync(join(folder, "index.html"), sample("html"));
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  const errors = watchForErrors(page);
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  assert.deepEqual([await page.title(), errors], ["Mage", []]);
});
