import { parse } from "yaml";
import { AMBUSH, BANDIT, expect, test } from "./studio.js";

test("two tabs lose neither's edits, whatever the other does", async ({ studio: a }) => {
  await a.create("ogre", "rpg");
  await a.save();
  const b = await a.secondTab();
  await a.addRule("guard", "from A");
  await b.addRule("heal", "from B");
  await expect(b.region("Edited in another tab")).toBeVisible();
  await b.button("Back to the saved version").click();
  await a.page.reload();
  await expect(a.rules.first()).toContainText("from A");

  await b.typeAtEnd("fallback: guard\n");
  await b.save();
  await a.page.reload();
  await expect(a.rules.first()).toContainText("from A");
  await a.button("Keep both changes").click();
  await a.save();
  expect(parse(a.read("ogre.yaml"))).toMatchObject({ fallback: "guard", rules: [{ name: "from A" }, {}] });
  expect(a.cli("check", "ogre.yaml").status).toBe(0);
});

test("a closed tab's edits are offered to the next", async ({ studio }) => {
  await studio.openBandit();
  const closed = await studio.secondTab();
  await closed.typeAtEnd("    weight: 9\n");
  await expect(closed.chance("guard")).toHaveText("75%");
  await closed.page.close();
  await studio.page.reload();
  await studio.button("Use those edits here").click();
  await studio.save();
  expect(studio.read("bandit.yaml")).toBe(`${BANDIT}    weight: 9\n`);
  await studio.page.reload();
  await expect(studio.choice).toBeVisible();
  await expect(studio.region("Edited in another tab")).toBeHidden();
});

test("Undo takes back only your own edits", async ({ studio }) => {
  await studio.openBandit();
  await studio.unfoldRule(0);
  await studio.field("Weight").fill("5");
  await studio.save();
  studio.write("bandit.yaml", `${studio.read("bandit.yaml")}# Theirs.\n`);
  await studio.text.press("ControlOrMeta+End");
  await expect(studio.text).toContainText("# Theirs.");
  for (const _ of [1, 2]) await studio.page.keyboard.press("ControlOrMeta+z");
  await studio.save();
  expect(studio.read("bandit.yaml")).toBe(`${BANDIT}# Theirs.\n`);
});

test("a card shows its own rule while the brain has a fault", async ({ studio }) => {
  await studio.create("ogre", "rpg");
  await studio.addRule("attack");
  await studio.field("Chance").fill("0.5");
  await studio.tab("Tuning");
  await studio.field("Pick").selectOption("weighted");
  await expect(studio.field("Faults")).toContainText("chance");
  await studio.tab("Rules");
  await studio.addRule("guard");
  await studio.button("Move down").click();
  await expect(studio.rules.locator(".sentence")).toHaveText([/^Attack/, /^Guard/, /^Do anything/]);
});

test("half a number is not written, and a curve keeps its range", async ({ studio, page }) => {
  await studio.openStock("cover");
  await studio.unfoldRule(0);
  await studio.field("Weight, exactly").selectText();
  await page.keyboard.type("0,5\n");
  await expect(studio.toast).toContainText("“0,5” is not a number");
  await expect(studio.button("Undo")).toBeDisabled();
  await expect(page).toHaveTitle("cover.yaml · Turnwise");

  await studio.tab("Layers");
  await studio.button(/^position/).click();
  await studio.field("Curve shape").selectOption("logistic");
  await studio.save();
  expect(parse(studio.read("my-cover.yaml")).define.position.curve).toEqual({ from: 0, to: 2, logistic: 8, top: 10 });
  expect(studio.cli("check", "my-cover.yaml", "--game", "cover").status).toBe(0);
});

test("dropped maps and situations are still there after a reload, until they are forgotten", async ({
  studio,
  page,
}) => {
  await studio.open();
  await studio.drop({ "ambush.yaml": AMBUSH });
  await expect(studio.field("Scene")).toHaveValue("opened/ambush.yaml");
  await studio.drop({ "yard.txt": `${"..........\n".repeat(4)}....##....\n${"..........\n".repeat(4)}` });
  await expect(studio.field("Scene")).toHaveValue("opened/yard.txt");
  await page.reload();
  await expect(studio.field("Scene")).toHaveValue("opened/yard.txt");
  await expect(page.locator(".ground .wall")).toHaveCount(1);
  await studio.button("Forget this file").click();
  await page.reload();
  await expect(studio.field("Scene")).toContainText("ambush.yaml");
  await expect(studio.field("Scene")).not.toContainText("yard.txt");
});

const MIXED = BANDIT.replace(/(bandit|foe|guard)\n/g, "$1\r\n");

test("a save keeps each line's end", async ({ studio }) => {
  await studio.open({ "bandit.yaml": MIXED, "ambush.yaml": AMBUSH });
  await studio.unfoldRule(0);
  await studio.field("Weight").fill("5");
  await studio.save();
  expect(studio.read("bandit.yaml")).toBe(MIXED.replace("weight: 3", "weight: 5"));
});

test("on a static site, a download keeps them too, and a newer copy can replace a brain", async ({ studio, page }) => {
  await studio.openStaticSite();
  await studio.drop({ "ambush.yaml": AMBUSH, "bandit.yaml": BANDIT, "heir.yaml": "extends: bandit.yaml\n" });
  await expect(page).toHaveTitle("• heir.yaml · Turnwise");
  await expect(studio.chance("stab")).toHaveText("75%");
  const newer = MIXED.replace("weight: 3", "weight: 1");
  await studio.drop({ "bandit.yaml": newer });
  await studio.button("Replace it").click();
  await expect(page).toHaveTitle("• bandit.yaml · Turnwise");
  await page.reload();
  await studio.button("Download").click();
  await expect.poll(() => studio.files().length && studio.read("bandit.yaml")).toBe(newer);
  await studio.field("Brain file").selectOption({ label: "heir.yaml •" });
  await expect(page).toHaveTitle("• heir.yaml · Turnwise");
  await expect(studio.chance("stab")).toHaveText("50%");
});
