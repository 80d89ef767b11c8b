import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./studio.js";

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
  ).toEqual([]);
  const overflow = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
  });
  expect(overflow).toEqual([0, 0]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`fits 1280×720 with no serious axe finding, in ${colorScheme}`, async ({ studio, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await studio.openStock("cover");
    await studio.field("Layers").first().check();
    await studio.button(/^position/).click();
    await studio.button("Change a fact").click();
    await studio.chance("move").click();
    await expectAccessible(page);

    await studio.openStock("rpg-gambler");
    await studio.step(8);
    await studio.unfoldRule(1);
    await studio.field("Use rule 1").click();
    await studio.typeAtEnd("    cooldown: soon\n");
    await expect(studio.field("Faults")).toBeVisible();
    await expectAccessible(page);

    await studio.openStock("hex");
    await studio.field("Tuning").check();
    await studio.button("Did my edit help?").click();
    await studio.field("Number of battles").selectOption("100");
    await expect(page.getByRole("dialog")).toContainText("No clear difference", { timeout: 150_000 });
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await studio.button("Balance").click();
    await expect(page.getByTestId("tally")).toContainText("95% interval");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await studio.button("Play it yourself").click();
    await expectAccessible(page);
    await studio.button(/^Easy/).click();
    await expect(studio.region("Your move")).toBeVisible();
    await expectAccessible(page);
  });
}

test("switches theme, and remembers it", async ({ studio, page }) => {
  await studio.openBandit();
  await studio.button("Switch between light and dark").click();
  await page.reload();
  await expect(studio.region("Why")).toHaveCSS("background-color", "rgb(20, 23, 31)");
});

async function tabTo(target: Locator, key = "Tab"): Promise<void> {
  await target.waitFor();
  for (let presses = 0; presses < 100; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    // In the text, Tab indents unless Escape comes first.
    if (await target.evaluate(() => document.activeElement.matches(".cm-content")))
      await target.page().keyboard.press("Escape");
    await target.page().keyboard.press(key);
  }
  throw new Error(`${key} never reaches ${target}`);
}

test("builds and reorders a rule by keyboard alone", async ({ studio, page: { keyboard } }) => {
  await studio.openBandit();
  await tabTo(studio.button("Add rule"));
  await keyboard.press("Enter");
  await expect(studio.field("Action")).toBeFocused();
  await keyboard.type("heal");
  await tabTo(studio.field("Weight"));
  for (let presses = 0; presses < 30; presses++) await keyboard.press("ArrowRight");
  await expect(studio.chance("heal")).toHaveText("50%");
  await tabTo(studio.button("Move down"));
  await keyboard.press("Enter");
  await expect(studio.rules.nth(1).getByLabel("Move down")).toBeFocused();
  await tabTo(studio.button("Change a fact"));
  await keyboard.press("ControlOrMeta+s");
  await expect
    .poll(() => studio.read("bandit.yaml"))
    .toMatch(/name: stab[\s\S]*do: heal\s+weight: 4[\s\S]*name: cower/);
});

test("moves a unit on the board by keyboard alone", async ({ studio, page }) => {
  const { keyboard } = page;
  await studio.openStock("cover");
  await tabTo(studio.button("Play it yourself"));
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await expect(studio.region("Your move")).toBeVisible();
  await tabTo(page.getByRole("application"));
  for (const key of ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp"]) {
    await keyboard.press(key);
    await keyboard.press("Enter");
    if (await studio.button("move").isVisible()) break;
  }
  await expect(studio.region("Your move")).toContainText(/From \d+, \d+/);
  await keyboard.press("Enter");
  await expect(page.getByTestId("move")).toHaveText("Move 2");
});

test("needs no sideways scrolling in a narrow window", async ({ studio, page }) => {
  await studio.openStock("cover");
  for (const width of [1000, 830, 480]) {
    await page.setViewportSize({ width, height: 700 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await expect(studio.button("Did my edit help?")).toBeInViewport({ ratio: 1 });
    await studio.step();
  }
});
