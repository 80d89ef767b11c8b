import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { AMBUSH, BANDIT, expect, SCOUT, test } from "./studio.js";

const CAREFUL = `${BANDIT}  - name: patch up\n    do: heal\n    when: self.hp <= 5\n    weight: 4\n`;

test("says why not, answers what if, and saves that as a test which the command line passes", async ({
  studio,
  page,
}) => {
  await studio.open({ "bandit.yaml": CAREFUL, "ambush.yaml": AMBUSH });
  await expect(page.getByRole("img", { name: /Cumulative chances. The roll was 0\.\d+/ })).toBeVisible();
  await expect(studio.region("Live options · 2")).toContainText("runner-up");
  await studio.chance("heal").click();
  await expect(studio.region("Why not")).toContainText("self.hp <= 5 is false (self.hp is 9)");

  await studio.button("Change a fact").click();
  await studio.field("Supposed value, exactly").fill("5");
  await expect(studio.chance("heal")).toHaveText("50%");

  await studio.button("Save as test").click();
  await studio.field("Expected action").selectOption("heal");
  await studio.field("Least chance in percent").fill("50");
  await studio.field("File name").fill("tests/low.yaml");
  await studio.button("Save test").click();
  await expect(page.getByText("Saved tests/low.yaml")).toBeVisible();
  const check = () =>
    execFileSync(process.execPath, ["dist/cli/main.js", "test", join(studio.folder, "tests/low.yaml")]);
  expect(String(check())).toContain("chooses heal at least 50%");
  studio.write("bandit.yaml", BANDIT);
  expect(check).toThrow();

  await studio.button("Back to the real value").click();
  await expect(studio.chance("heal")).toHaveText("ruled out");
});

test("drags a curve, and sees the heat map change", async ({ studio, page }) => {
  await studio.open({ "scout.yaml": SCOUT });
  await studio.unfoldRule(0);
  await studio.button(/^far/).click();
  await studio.button("Heat map").click();
  const [heat, legend] = [page.getByTestId("heat"), page.getByTestId("legend")];
  const before = { heat: await heat.innerHTML(), legend: await legend.innerText() };
  await expect(page.locator(".curve")).toContainText(/now [\d.]+ → [\d.]+/);

  const handle = page.getByRole("slider", { name: "Curve end" });
  await handle.hover();
  await page.mouse.down();
  const { x, y } = await handle.boundingBox();
  await page.mouse.move(x - 130, y, { steps: 6 });
  await page.mouse.up();
  const end = Number(await handle.getAttribute("aria-valuenow"));
  expect(end).toBeLessThan(4);
  await expect(studio.text).toContainText(`curve: { to: ${end} }`);
  expect(await heat.innerHTML()).not.toBe(before.heat);
  await expect(legend).not.toHaveText(before.legend, { useInnerText: true });

  await studio.button("Undo").click();
  await expect(studio.button("Undo")).toBeDisabled();
  expect(await heat.innerHTML()).toBe(before.heat);
});

test("bends every shape of curve by keyboard", async ({ studio, page }) => {
  await studio.openBandit();
  await studio.unfoldRule(0);
  await studio.button("Add factor").click();
  const keys = { power: "ArrowUp", logistic: "ArrowUp", bell: "ArrowUp", step: "ArrowLeft", points: "ArrowDown" };
  for (const [shape, key] of Object.entries(keys)) {
    await studio.field("Curve shape").selectOption(shape);
    const handle = page.locator(".curve").getByRole("slider").last();
    const before = await handle.getAttribute("aria-valuenow");
    await handle.press(key);
    await expect(handle, shape).not.toHaveAttribute("aria-valuenow", before);
    await expect(studio.text).toContainText(`${shape}:`);
  }
  await studio.button("Add a point").click();
  await expect(page.locator(".curve").getByRole("slider")).toHaveCount(4);
  await expect(page.getByText("No faults")).toBeVisible();
});

test("explains a cell of a hex board, with its path, and shows any layer", async ({ studio, page }) => {
  await studio.openStock("hex");
  await expect(page.getByTestId("intent")).toContainText("move");
  await expect(page.getByTestId("path")).toHaveAttribute("points", /\d \d/);
  const cell = await page.getByTestId("heat").locator("path").last().boundingBox();
  await page.mouse.click(cell.x + cell.width / 2, cell.y + cell.height / 2);
  await expect(studio.region("Why not")).toContainText(/Why (not )?cell \d+, \d+\?.*\(advance\)/);
  const before = await page.getByTestId("legend").innerText();
  await studio.field("Heat map").selectOption("cell.moveCost");
  await expect(page.getByTestId("legend")).not.toHaveText(before, { useInnerText: true });
});

test("shows names and lines as text, never as markup", async ({ studio, page }) => {
  const markup = "<b id=bold>x</b>";
  await studio.open({
    "bandit.yaml": `rules:\n  - { name: "${markup}", do: stab, say: "${markup}" }\n`,
    "ambush.yaml": AMBUSH.replace("id: knight,", `id: knight, name: "${markup}",`),
  });
  await expect(studio.choice).toHaveText(`stab → ${markup}`);
  await expect(page.getByTestId("intent")).toContainText(markup);
  await expect(studio.rules.first()).toContainText(markup);
  await expect(page.locator("#bold")).toHaveCount(0);
});
