/** Takes the manual's pictures of the built editor. It needs `pngquant` on the PATH, which makes them a third of the size. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { guideProject } from "../../test/rpg-maker/project.js";
import { chromiumOptions } from "./browser.js";
import { runEditor } from "./command.js";

const LEAST_CELLS = 16;
const MOST_MOVES = 80;

async function stepUntil(page: Page, isWorthShowing: (move: number) => Promise<boolean> | boolean): Promise<void> {
  for (let move = 1; !(await isWorthShowing(move)); move++) {
    if (move === MOST_MOVES) throw new Error(`None of the first ${MOST_MOVES} moves is worth showing.`);
    await page.getByLabel("Step", { exact: true }).click();
    await page.getByText(`Move ${move + 1}`, { exact: true }).waitFor();
  }
}

/** A firefight, with a curve open and its heat map on the board. */
async function stageFirefight(page: Page): Promise<void> {
  await page.getByLabel("Put this away").click();
  await stepUntil(
    page,
    async () =>
      (await page.getByTestId("choice").innerText()).startsWith("shoot") &&
      (await page.locator(".heat > path").count()) > LEAST_CELLS &&
      ((await page.getByTestId("path").getAttribute("points")) ?? "").split(" ").length > 2,
  );
  await page.getByRole("button", { name: /^\d+ attack/ }).click();
  await page.getByRole("button", { name: /^position/ }).click();
  await page.getByLabel("Curve shape").selectOption("logistic");
  await page.getByRole("button", { name: "Heat map" }).click();
  await page.mouse.click(900, 24);
}

/** The guide's dragon, past the party's choices and its own first turn. */
const stageDragon = (page: Page): Promise<void> => stepUntil(page, (move) => move === 9);

async function take(
  name: string,
  height: number,
  stage: (page: Page) => Promise<void>,
  words: string[],
): Promise<void> {
  const editor = await runEditor(...words);
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height }, colorScheme: "dark" });
    await page.goto(editor.address);
    await page.getByTestId("choice").waitFor();
    await stage(page);
    await page.waitForTimeout(1000);
    execFileSync("pngquant", ["--force", "--output", `docs/images/${name}.png`, "-"], {
      input: await page.screenshot(),
    });
  } finally {
    await browser.close();
    editor.stop();
    rmSync(words[0], { recursive: true });
  }
}

await take("editor", 930, stageFirefight, [mkdtempSync(join(tmpdir(), "turnwise-"))]);
await take("rpg-maker-editor", 800, stageDragon, [guideProject(), "--troop", "Dragon"]);
