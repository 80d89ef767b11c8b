/** `npm run test:phaser`: builds examples/phaser and plays it in Chromium. Screenshots go to test-results/. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { expect as expectSoon, type Page } from "@playwright/test";
import { build, preview } from "vite";
import { launchChromium, watchForErrors } from "./chromium.js";

const [COLUMNS, ROWS] = [16, 10];
const expect = expectSoon.configure({ timeout: 120_000 });

// Not at the root, as on a site that hosts many games.
const config = { root: "examples/phaser", logLevel: "warn" } as const;
await build(config);
const server = await preview({ ...config, base: "/games/ford/", preview: { host: "127.0.0.1", port: 0 } });
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

async function openGame(prepare?: (page: Page) => Promise<unknown>): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 720 }, reducedMotion: "reduce" });
  const errors = watchForErrors(page);
  await prepare?.(page);
  await page.goto(`${server.resolvedUrls?.local[0]}?seed=1`);
  return { page, errors };
}

async function clickCell(page: Page, column: number, row: number): Promise<void> {
  const canvas = page.locator("canvas");
  const { width, height } = (await canvas.boundingBox()) ?? assert.fail("There is no board.");
  await canvas.click({ position: { x: ((column + 0.5) * width) / COLUMNS, y: ((row + 0.5) * height) / ROWS } });
}

test("a player moves and attacks, and Hard answers from its worker", async () => {
  const { page, errors } = await openGame(async (page) => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    // Brakka starts at 5,4, within reach. The worker reads the map too.
    const map = readFileSync("examples/phaser/public/ford.tmx", "utf8").replace('x="432" y="208"', 'x="176" y="144"');
    await page.context().route("**/ford.tmx", (route) => route.fulfill({ body: map }));
  });
  await expect(page.getByRole("status")).toContainText("Aldric to wait");
  await clickCell(page, 7, 4); // the river, which does nothing
  await clickCell(page, 4, 4);
  await expect(page.getByRole("status")).toContainText("Now click");
  await clickCell(page, 5, 4);
  await expect(page.getByRole("listitem")).toHaveText([/^Brakka .* \d+ playouts/, /^Aldric (hits|misses) Brakka/]);
  await expect(page.getByRole("status")).toContainText("Wren to wait");
  await page.screenshot({ path: "test-results/phaser-turn.png" });
  assert.deepEqual(errors, []);
});

test("a battle plays to its end", async () => {
  const { page, errors } = await openGame();
  await page.getByLabel("Play my side").check();
  await expect(page.getByRole("status")).toContainText(/ford.*play again/);
  await expect(page.getByRole("listitem").first()).toContainText("fells");
  await page.screenshot({ path: "test-results/phaser-end.png" });
  assert.deepEqual(errors, []);
});

test("eval is forbidden, in the page and in the worker", async () => {
  const { page } = await openGame();
  await expect(page.getByRole("status")).toContainText("Your turn");
  // The debugger's own code is exempt, so this waits for a task of the page's.
  const tryEval = "new Promise((wake) => setTimeout(wake)).then(() => eval('1')).catch(({ name }) => name)";
  const [worker] = page.workers();
  assert.deepEqual([await page.evaluate(tryEval), await worker.evaluate(tryEval)], ["EvalError", "EvalError"]);
});

test("a missing tileset is named", async () => {
  const { page } = await openGame((page) => page.route("**/terrain.tsj", (route) => route.fulfill({ status: 404 })));
  await expect(page.getByRole("status")).toContainText(/ford\.tmx.*terrain\.tsj.*404/);
});
