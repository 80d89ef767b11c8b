/** `npm run test:phaser`: copies examples/phaser out of the package, builds it and plays it in Chromium. Screenshots go to test-results/. */
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { expect as expectSoon, type Page } from "@playwright/test";
import { preview } from "vite";
import { launchChromium, watchForErrors } from "./chromium.js";
import { install, openEditor, run } from "./installed.js";

const [COLUMNS, ROWS] = [16, 10];
const expect = expectSoon.configure({ timeout: 90_000 });

const scratch = mkdtempSync(join(tmpdir(), "turnwise-phaser-"));
const project = join(scratch, "my game");
const tarball = join(
  scratch,
  run(".", "npm", "pack", "--ignore-scripts", "--pack-destination", scratch).trim().split("\n").at(-1) as string,
);
run(scratch, "tar", "-xf", tarball);
cpSync(join(scratch, "package/examples/phaser"), project, { recursive: true });
install(project, tarball);
run(project, "npm", "run", "build");

/** Builds the game with one of its files changed, into a folder of the site. */
function buildVariant(name: string, file: string, change: (text: string) => string): void {
  const text = readFileSync(join(project, file), "utf8");
  writeFileSync(join(project, file), change(text));
  run(project, "npx", "vite", "build", "--outDir", `dist/${name}`);
  writeFileSync(join(project, file), text);
}

// Not at the root, as on a site that hosts many games.
const server = await preview({
  root: project,
  logLevel: "warn",
  base: "/games/ford/",
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]).then(() => rmSync(scratch, { recursive: true })));
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

async function openGame(
  variant = "",
  reducedMotion: "reduce" | "no-preference" = "reduce",
): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 720 }, reducedMotion });
  const errors = watchForErrors(page);
  await page.goto(`${server.resolvedUrls?.local[0]}${variant}?seed=1`);
  return { page, errors };
}

async function clickCell(page: Page, column: number, row: number, button: "left" | "right" = "left"): Promise<void> {
  const canvas = page.locator("canvas");
  const { width, height } = (await canvas.boundingBox()) ?? assert.fail("There is no board.");
  await canvas.click({ button, position: { x: ((column + 0.5) * width) / COLUMNS, y: ((row + 0.5) * height) / ROWS } });
}

test("a player moves, attacks and waits, and Hard answers from its worker", async () => {
  // Brakka starts at 5,4, within reach.
  buildVariant("near", "data/ford.tmx", (map) => map.replace('x="432" y="208"', 'x="176" y="144"'));
  const { page, errors } = await openGame("near/", "no-preference");
  await expect(page.getByRole("status")).toContainText("Aldric's turn");
  await clickCell(page, 7, 4); // the river, which does nothing
  await clickCell(page, 2, 4, "right"); // nor does this, although a left click would end his turn
  await clickCell(page, 4, 4);
  await expect(page.getByRole("status")).toContainText("Now click");
  await clickCell(page, 5, 4);
  await expect(page.getByRole("listitem")).toHaveText([/^Brakka .* \d+ playouts/, /^Aldric (hits|misses) Brakka/]);
  await expect(page.getByRole("status")).toContainText("Wren's turn");
  await page.screenshot({ path: "test-results/phaser-turn.png" });
  assert.deepEqual(errors, []);
});

test("a wounded healer can wait, and so can a bandit whose brain has no move", async () => {
  writeFileSync(join(project, "data/idle.yaml"), "rules: [{ do: heal, when: false }]\ndifficulty: { hard: {} }");
  buildVariant(
    "idle",
    "src/game.ts",
    (code) =>
      `${code.replace("data/bandits", "data/idle")}\nObject.defineProperty(Healer.prototype, "hp", { get: () => 1, set() {} });`,
  );
  const { page, errors } = await openGame("idle/");
  for (const guard of ["Aldric", "Wren", "Isolde"]) {
    await expect(page.getByRole("status")).toContainText(`${guard}'s turn`);
    await page.getByRole("button", { name: "Wait" }).click();
  }
  const waits = ["Old Moss", "Isolde", "Snik", "Wren", "Brakka", "Aldric"].map((name) => new RegExp(`^${name} waits`));
  await expect(page.getByRole("listitem")).toHaveText(waits);
  assert.deepEqual(errors, []);
});

test("a battle plays to its end, and starts again at the same difficulty", async () => {
  const { page, errors } = await openGame();
  await page.getByLabel("Bandits").selectOption("moderate");
  await page.getByLabel("Play my side").check();
  await expect(page.getByRole("button", { name: "Play again" })).toBeVisible();
  await expect(page.getByRole("listitem").first()).toContainText("fells");
  await expect(page.getByRole("list")).toContainText(/attack → \w+ from \d+,\d+/);
  await page.screenshot({ path: "test-results/phaser-end.png" });
  await page.getByLabel("Play my side").uncheck();
  await page.getByRole("button", { name: "Play again" }).click();
  await expect(page.getByRole("status")).toContainText("Aldric's turn");
  await expect(page.locator("canvas")).toHaveCount(1);
  await clickCell(page, 2, 4);
  await expect(page.getByRole("listitem")).toHaveText([/^Brakka/, /^Aldric waits/]);
  await expect(page.getByLabel("Bandits")).toHaveValue("moderate");
  assert.deepEqual(errors, []);
});

test("eval is forbidden, in the page and in the worker", async () => {
  const { page } = await openGame();
  await expect(page.getByRole("status")).toContainText("Aldric's turn");
  // The debugger's own code is exempt, so this waits for a task of the page's.
  const tryEval = "new Promise((wake) => setTimeout(wake)).then(() => eval('1')).catch(({ name }) => name)";
  const [worker] = page.workers();
  assert.deepEqual([await page.evaluate(tryEval), await worker.evaluate(tryEval)], ["EvalError", "EvalError"]);
});

test("its brain has no warnings, and its knights do not speak of guns", () => {
  assert.doesNotMatch(run(project, "npm", "run", "check"), /warning:/);
  const battle = run(project, "npx", "turnwise", "play", "src/game.ts", "moderate", "moderate", "--seed", "1");
  assert.match(battle, /Brakka.*attack/);
  assert.doesNotMatch(battle, /firing|gun/i);
  assert.match(run(project, "npm", "run", "arena", "--", "--battles", "4", "--threads", "1"), /4 battles/);
});

test("it opens in the editor", async (context) => {
  const { page, errors } = await openEditor(context, browser, project, "data", "--game", "src/game.ts");
  await expect(page.getByTestId("choice")).toContainText(/move to \d/);
  await page.screenshot({ path: "test-results/phaser-editor.png" });
  assert.deepEqual(errors, []);
});
