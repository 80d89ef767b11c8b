import { parse } from "yaml";
import { expect, test } from "./studio.js";

test("a test saved on a stock brain is of the designer's copy, with its target and cell", async ({ studio, page }) => {
  await studio.openStock("hex");
  const choice = await studio.choice.innerText();
  await studio.saveTest("tests/first.yaml");
  const { brain, expect: claims } = parse(studio.read("tests/first.yaml"));
  expect([brain, claims]).toEqual(["../my-hex.yaml", [{ always: { action: "move", cell: expect.any(Number) } }]]);
  expect(studio.cli("test").status).toBe(0);
  await expect(studio.region("Lessons")).toContainText("1 of 1 pass");

  await studio.rules.getByRole("button", { name: /^\d+ advance/ }).click();
  await studio.button("Delete rule").click();
  await expect(studio.region("Lessons")).toContainText("0 of 1 pass");
  await studio.save();
  expect(studio.cli("test")).toMatchObject({ status: 1, text: expect.stringContaining("0 passed, 1 failed") });

  await studio.openStock("rpg");
  await studio.field("Scene").selectOption("file/tests/first.yaml");
  await expect(page).toHaveTitle("my-hex.yaml · Turnwise");
  await expect(page.getByRole("application")).toBeVisible();
  await expect(studio.region("This test")).toContainText("fails");
  await studio.button("Undo").click();
  await expect(studio.region("This test")).toContainText("passes");
  await expect(studio.choice).toHaveText(choice);
});

test("a test saved under Hard passes, even where the search overrules the brain", async ({ studio }) => {
  await studio.openStock("rpg");
  await studio.field("Difficulty").selectOption("hard");
  for (;;) {
    await expect(studio.region("Lookahead")).toContainText(/\d+ playouts/);
    if (
      (await studio.region("Why").innerText()).includes("the brain's own choice, ") &&
      (await studio.region("Lookahead").innerText()).includes("overruled")
    )
      break;
    await studio.step();
  }
  const choice = await studio.choice.innerText();
  await studio.button("Change a fact").click();
  await expect(studio.choice).toHaveText(choice);
  await studio.saveTest("hard.yaml");
  expect(studio.cli("test")).toMatchObject({ status: 0, text: expect.stringContaining("(hard)") });

  await studio.field("Supposed value, exactly").fill("7");
  await expect(studio.region("Lookahead")).toContainText(/\d+ playouts/);
});

test("on a static site, a test runs beside the downloaded brain", async ({ studio }) => {
  await studio.openStaticSite();
  await studio.button("Save as test").click();
  await studio.button("Save test").click();
  await expect(studio.region("Lessons")).toContainText("1 of 1 pass");
  await expect.poll(() => studio.cli("test").text).toContain("with cover.yaml");
  expect(studio.cli("test").status).toBe(0);
});
