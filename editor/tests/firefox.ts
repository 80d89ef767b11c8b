/**
 * The editor's main path in a stock Firefox: from an empty folder to a taught, saved brain that the command line tests.
 * Playwright drives only its own build of Firefox, so this uses Puppeteer.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "puppeteer-core";
import { findFirefox } from "./browser.js";
import { runEditor } from "./command.js";

/** Guards against hangs only. */
const TIMEOUT = 180_000;

const folder = mkdtempSync(join(tmpdir(), "turnwise-firefox-"));
const editor = await runEditor(folder);
const browser = await launch({ browser: "firefox", executablePath: findFirefox(), timeout: TIMEOUT });
try {
  const page = await browser.newPage();
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(TIMEOUT);
  await page.setViewport({ width: 1280, height: 720 });

  const labelled = (label: string): string => `[aria-label="${label}"]`;
  // A click by position can miss, since a dialog's buttons move as its results come in.
  const click = async (selector: string): Promise<void> => {
    const usable = page.locator(selector).filter((element) => !element.matches(":disabled"));
    await (await usable.waitHandle()).evaluate((element) => (element as HTMLElement).click());
  };
  const press = (text: string): Promise<void> => click(`::-p-xpath(//button[contains(., "${text}")])`);
  const fill = (label: string, value: string): Promise<void> => page.locator(labelled(label)).fill(value);
  const shows = (selector: string, text: string): Promise<unknown> =>
    page.waitForFunction(
      (where, wanted) => document.querySelector(where)?.textContent?.includes(wanted),
      {},
      selector,
      text,
    );
  const [choice, toast] = ['[data-testid="choice"]', ".toasts"];

  await page.goto(editor.address);
  await page.waitForSelector('[data-testid="heat"] text, [data-testid="heat"] path[style]');
  await press("Start a brain of your own");
  await fill("For the game", "rpg");
  await fill("Start as", "utility");
  await press("Create");
  await page.waitForSelector(".party");

  await press("Add rule");
  await fill("Action", "guard");
  await shows(".cards", "Guard");
  await press("Add rule");
  await page.waitForSelector(".card:nth-child(3)");
  await fill("Action", "attack");
  await press("Add factor");
  await fill("Curve shape", "power");
  await page.locator(labelled("Weight, exactly")).fill("3");
  await shows(".cm-content", "weight: 3");
  await page.reload();
  await shows(".cards", "weight 3");
  await shows(choice, "→");
  await click(labelled("Step"));
  await shows('[data-testid="move"]', "Move 2");

  await press("Defend");
  await press("It should have done this");
  await shows("dialog", "Numbers that would move");
  await press("Keep it and apply");
  await shows(choice, "Defend");
  await shows(".lessons", "1 of 1 pass");
  await click('::-p-xpath(//button[. = "Save"])');
  await shows(toast, "Saved goblin.yaml");

  await press("Balance");
  await shows('[data-testid="tally"]', "95% interval");

  assert.match(readFileSync(join(folder, "goblin.yaml"), "utf8"), /power: 2/);
  assert.match(execFileSync(process.execPath, ["dist/cli/main.js", "test", folder], { encoding: "utf8" }), /1 passed/);
  assert.deepEqual(errors, []);
  console.log(`The editor's main path passes in ${await browser.version()}.`);
} finally {
  await browser.close();
  editor.stop();
  rmSync(folder, { recursive: true });
}
