/** Takes docs/images/editor.png from the built editor: a firefight, with a curve open and its heat map on the board. */
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./browser.js";
import { runEditor } from "./command.js";

const LEAST_CELLS = 16;

const editor = await runEditor("brains");
const browser = await chromium.launch(chromiumOptions());
try {
  const viewport = { width: 1440, height: 930 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, colorScheme: "dark" });
  const field = (label: string) => page.getByLabel(label, { exact: true });
  await page.goto(editor.address);
  await page.getByTestId("choice").waitFor();
  const isWorthShowing = async (): Promise<boolean> =>
    (await page.getByTestId("choice").innerText()).startsWith("shoot") &&
    (await page.locator(".heat > path").count()) > LEAST_CELLS &&
    ((await page.getByTestId("path").getAttribute("points")) ?? "").split(" ").length > 2;
  for (let move = 2; !(await isWorthShowing()); move++) {
    await field("Step").click();
    await page.getByText(`Move ${move}`, { exact: true }).waitFor();
  }
  await page.getByRole("button", { name: /^\d+ attack/ }).click();
  await page.getByRole("button", { name: /^position/ }).click();
  await field("Curve shape").selectOption("logistic");
  const end = page.getByRole("slider", { name: "Curve end" });
  while (Number(await end.getAttribute("aria-valuenow")) > 4.5) await end.press("ArrowLeft");
  await page.getByRole("button", { name: "Heat map" }).click();
  await page.locator(".brain .pane-body").evaluate((pane) => pane.scrollTo(0, 0));
  await page.mouse.click(700, 24);
  await page.waitForTimeout(1000);
  await page.screenshot({ path: "docs/images/editor.png" });
} finally {
  await browser.close();
  editor.stop();
}
