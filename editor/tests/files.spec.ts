import { readFileSync } from "node:fs";
import { BANDIT, expect, test } from "./studio.js";

const THEIRS = BANDIT.replace("weight: 3", "weight: 1");

test("keeps unsaved work through a reload", async ({ studio, page }) => {
  await studio.openBandit();
  await studio.typeAtEnd("    weight: 9\n");
  await page.reload();
  await expect(studio.chance("guard")).toHaveText("75%");
  expect(studio.read("bandit.yaml")).toBe(BANDIT);
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByText("Saved bandit.yaml")).toBeVisible();
  expect(studio.read("bandit.yaml")).toBe(`${BANDIT}    weight: 9\n`);
});

test("follows a file that changes on disk while it has no edits", async ({ studio }) => {
  await studio.openBandit();
  studio.write("bandit.yaml", THEIRS);
  await expect(studio.chance("stab")).toHaveText("50%");
  await expect(studio.button("Save")).toBeDisabled();
});

test("never overwrites a file that changed on disk unless asked, and loses neither version", async ({
  studio,
  page,
}) => {
  await studio.openBandit();
  await studio.typeAtEnd("# Mine.\n");
  studio.write("bandit.yaml", THEIRS);
  await studio.button("Save").click();
  await expect(page.getByRole("alert")).toContainText("has changed on disk, so it was not saved");
  await page.reload();
  await expect(studio.region("Changed on disk")).toBeVisible();
  expect(studio.read("bandit.yaml")).toBe(THEIRS);

  await studio.button("Load the version on disk").click();
  await expect(studio.chance("stab")).toHaveText("50%");
  await studio.button("Undo").click();
  await expect(studio.text).toContainText("# Mine.");

  studio.write("bandit.yaml", `${THEIRS}# Again.\n`);
  await studio.button("Overwrite it with mine").click();
  await expect(studio.region("Changed on disk")).toBeHidden();
  expect(studio.read("bandit.yaml")).toBe(`${BANDIT}# Mine.\n`);
});

test("makes a new brain, which is written only when it is saved", async ({ studio, page }) => {
  await studio.openStock("rpg");
  await studio.button("New brain").click();
  await studio.field("Name").fill("ogre");
  await studio.button("Create").click();
  await expect(page).toHaveTitle("• ogre.yaml · Turnwise");
  await page.reload();
  await expect(studio.choice).toBeVisible();
  expect(() => studio.read("ogre.yaml")).toThrow();
  await studio.save();
  expect(studio.read("ogre.yaml")).toContain("name: ogre");
});

test("works as a static site under any path, where saving is a download", async ({ studio, page }) => {
  const site = "http://127.0.0.1/tools/brains/";
  await page.context().route("**/*", (route) => {
    const path = route.request().url().replace(site, "") || "index.html";
    return route.fulfill({ path: `dist/editor/${path}` });
  });
  await page.goto(site);
  await studio.step();
  await studio.typeAtEnd("# Mine.\n");
  const [download] = await Promise.all([page.waitForEvent("download"), studio.button("Download").click()]);
  expect(readFileSync(await download.path(), "utf8")).toBe(`${readFileSync("brains/cover.yaml", "utf8")}# Mine.\n`);
});
