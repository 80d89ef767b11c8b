/** Takes docs/images/rpg-maker-editor.png: the guide's dragon, in the project for the stand-in engine. */
import { chromium } from "@playwright/test";
import { guideProject } from "../../test/rpg-maker/project.js";
import { chromiumOptions } from "./browser.js";
import { runEditor } from "./command.js";

const folder = guideProject();
const editor = await runEditor(folder, "--troop", "Dragon");
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 800 }, colorScheme: "dark" });
  await page.goto(editor.address);
  await page.getByTestId("choice").waitFor();
  // Past the party's choices and the dragon's first turn.
  for (let move = 2; move <= 9; move++) {
    await page.getByLabel("Step", { exact: true }).click();
    await page.getByText(`Move ${move}`, { exact: true }).waitFor();
  }
  await page.waitForTimeout(1000);
  await page.screenshot({ path: "docs/images/rpg-maker-editor.png" });
} finally {
  await browser.close();
  editor.stop();
}
