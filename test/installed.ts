/** For the tests that use the package as it is installed, outside the checkout. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import type { TestContext } from "node:test";
import type { Browser, Page } from "@playwright/test";
import { watchForErrors } from "./chromium.js";

export function run(cwd: string, command: string, ...words: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(command, words, { cwd, encoding: "utf8" });
  assert.equal(status, 0, `${command} ${words.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

export const install = (cwd: string, ...packages: string[]): string =>
  run(cwd, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...packages);

/** Runs the project's `turnwise edit` until the test ends, and opens its page. */
export async function openEditor(
  context: TestContext,
  browser: Browser,
  project: string,
  ...words: string[]
): Promise<{ page: Page; errors: string[] }> {
  const server = spawn("node_modules/.bin/turnwise", ["edit", "--port", "0", ...words], {
    cwd: project,
    stdio: ["ignore", "pipe", "inherit"],
  });
  context.after(() => server.kill());
  const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const errors = watchForErrors(page);
  await page.goto(/http:\S+/.exec(said)?.[0] ?? assert.fail(`The editor gave no address: ${said}`));
  return { page, errors };
}
