import { AMBUSH, BANDIT, expect, test } from "./studio.js";

test("builds a heal-when-low gambit from the menus, sees the chances move, and saves with the comments kept", async ({
  studio,
}) => {
  await studio.openBandit();
  await expect(studio.chance("stab")).toHaveText("75%");
  await expect(studio.chance("heal")).toHaveText("ruled out");

  await studio.button("Add rule").click();
  await studio.field("Action").selectOption("heal");
  await studio.field("Target").selectOption({ label: "itself" });
  await studio.button("Add condition").click();
  await studio.field("Fact").selectOption({ label: "own hp %" });
  await studio.field("Test").selectOption({ label: "is under" });
  await studio.field("Percentage").fill("10");
  await expect(studio.region("When")).toContainText("now 18%");
  await expect(studio.chance("heal")).toHaveText("ruled out");
  await studio.field("Percentage").fill("25");
  await expect(studio.chance("heal")).toHaveText("20%");
  await studio.field("Weight").fill("6");
  await expect(studio.chance("heal")).toHaveText("60%");
  await expect(studio.chance("stab")).toHaveText("30%");
  await expect(studio.rules.first()).toContainText("Heal self when own hp is under 25% of maxHp (weight 6)");

  await studio.save();
  const rule = "  - do: heal\n    target: self\n    when: self.hp / self.maxHp < 0.25\n    weight: 6\n";
  expect(studio.read("bandit.yaml")).toBe(BANDIT.replace("rules:\n", `rules:\n${rule}\n`));
});

test("follows the guide's first gambit", async ({ studio, page }) => {
  await studio.openStock("rpg");
  await studio.button("New brain").click();
  await studio.button("Create").click();
  await expect(page).toHaveTitle("• goblin.yaml · Turnwise");
  while (!(await studio.region("Why").innerText()).includes("Cleric chooses")) await studio.step();
  await studio.button("Add rule").click();
  await studio.field("Action").selectOption("heal");
  await studio.field("Target").selectOption({ label: "itself" });
  await studio.button("Add condition").click();
  await expect(studio.rules.first()).toContainText(/Heal self when own hp is under 30% of maxHp/);
  await studio.button("Change a fact").click();
  await studio.field("Supposed value").fill("90");
  await expect(studio.rules.first()).toContainText("idle");
  await studio.field("Supposed value").fill("5");
  await expect(studio.rules.first()).toContainText("100%");
  await studio.save();
  expect(studio.read("goblin.yaml")).toContain("when: self.hp / self.maxHp < 0.3");
});

test("reorders, duplicates, switches off and deletes rules, and undoes it all", async ({ studio, page }) => {
  await studio.openBandit();
  const names = studio.rules.locator(".card-head strong");
  await studio.rules.first().getByRole("button").dragTo(studio.rules.last());
  await expect(names).toHaveText(["cower", "stab"]);
  await expect(studio.text).toContainText(/do: guard\s*# It prefers the knife.\s*- name: stab/);

  await studio.unfoldRule(1);
  await studio.button("Move up").click();
  await studio.button("Duplicate rule").click();
  await expect(names).toHaveText(["stab", "stab 2", "cower"]);
  await expect(studio.chance("stab")).toHaveText("85.7%");
  await studio.field("Use rule 3").click();
  await expect(studio.chance("stab")).toHaveText("100%");
  await studio.button("Delete rule").click();
  await expect(names).toHaveText(["stab", "cower"]);

  for (let undone = 0; undone < 5; undone++) await page.keyboard.press("ControlOrMeta+z");
  await expect(studio.button("Undo")).toBeDisabled();
  await expect(studio.button("Save")).toBeDisabled();
  await studio.button("Redo").click();
  await expect(names).toHaveText(["cower", "stab"]);
});

test("shows typed text in the forms, and completes keys, actions and facts", async ({ studio, page }) => {
  await studio.openBandit();
  const complete = async (start: string, whole: string): Promise<void> => {
    await page.keyboard.type(start);
    await page.getByRole("listbox").getByRole("option").filter({ hasText: whole }).first().click();
  };
  await studio.typeAtEnd("  - do: ");
  await complete("he", "heal");
  await page.keyboard.insertText("\n    ");
  await complete("wh", "when");
  await complete("self.max", "self.maxHp");
  await page.keyboard.insertText(" > 40");
  await expect(studio.rules.last()).toContainText("Heal when own maxHp is over 40");
  await expect(studio.chance("heal")).toHaveText("20%");
  await studio.unfoldRule(2);
  await expect(studio.field("Value")).toHaveValue("40");
});

test("keeps the last good brain running through an invalid edit", async ({ studio, page }) => {
  await studio.openBandit();
  await studio.typeAtEnd("    weight: 9\n");
  await expect(studio.chance("guard")).toHaveText("75%");
  await studio.typeAtEnd("    when: self.hpp < 5\n");
  await expect(studio.field("Faults")).toContainText(/16:\d+.*"hpp".*"hp"/);
  await expect(page.locator(".cm-lintRange-error")).toContainText("hpp");
  await expect(studio.rules.last()).toContainText("hpp");
  await studio.typeAtEnd("  oops: [\n");
  await expect(page.getByText("Mend the fault in the text")).toBeVisible();
  await expect(studio.chance("guard")).toHaveText("75%");
});

test("survives rules of the wrong shape", async ({ studio }) => {
  await studio.openBandit();
  await studio.typeAtEnd(
    "  -\n  - 7\n  - { do: [], when: { a: 1 }, prefer: 3, score: { a: { curve: { points: 3 } }, b: } }\n",
  );
  await expect(studio.field("Faults")).toBeVisible();
  for (const place of [2, 3, 4]) await studio.unfoldRule(place);
  await studio.button("Undo").click();
  await expect(studio.rules).toHaveCount(2);
});

test("writes a change to an inherited rule into the heir alone", async ({ studio }) => {
  const heir = "turnwise: 1\nextends: bandit.yaml\n";
  await studio.open({ "apprentice.yaml": heir, "bandit.yaml": BANDIT, "ambush.yaml": AMBUSH });
  await studio.unfoldRule(0);
  await studio.field("Weight").fill("1");
  await expect(studio.chance("stab")).toHaveText("50%");
  await studio.field("Use rule 2").click();
  await expect(studio.chance("stab")).toHaveText("100%");
  await studio.save();
  expect(studio.read("apprentice.yaml")).toMatch(/name: stab[\s\S]*weight: 1\s+- name: cower\s+enabled: false/);
  expect(studio.read("bandit.yaml")).toBe(BANDIT);
});

test("edits the rules and params of the difficulty and personality in view", async ({ studio }) => {
  await studio.openStock("hex");
  await studio.field("Difficulty").selectOption("easy");
  await studio.field("Use rule 1").click();
  await studio.field("Personality").selectOption("timid");
  await studio.field("Tuning").check();
  await studio.field("caution, exactly").fill("3.25");
  await studio.save();
  const saved = studio.read("my-hex.yaml");
  expect(saved.indexOf("enabled: false")).toBeGreaterThan(saved.indexOf("easy:"));
  expect(saved).toMatch(/timid:\s+params: \{[^}]*caution: 3.25/);
});

test("keeps a layer open, and the keyboard in it, when it is renamed", async ({ studio }) => {
  await studio.openBandit();
  await studio.field("Layers").first().check();
  await studio.button("Add layer").click();
  await studio.enter("Factor name", "health");
  await expect(studio.button(/^health/)).toHaveAttribute("aria-expanded", "true");
  await expect(studio.field("Factor name")).toBeFocused();
});

test("draws a long list of rules as it is scrolled, and moves a rule from one page of it to the next", async ({
  studio,
  page,
}) => {
  const rules = Array.from({ length: 200 }, (_, index) => `  - { name: r${index + 1}, do: stab }\n`);
  await studio.open({ "bandit.yaml": `rules:\n${rules.join("")}`, "ambush.yaml": AMBUSH });
  expect(await page.locator(".card").count()).toBeLessThan(60);
  await page.getByRole("list", { name: "Rules from 181" }).scrollIntoViewIfNeeded();
  await studio.button(/^181 r181/).click();
  await studio.button("Move up").click();
  await expect(studio.button(/^180 r181/)).toHaveAttribute("aria-expanded", "true");
  await expect(studio.button("Move up")).toBeFocused();
  await studio.save();
  expect(studio.read("bandit.yaml")).toMatch(/r179.*\n.*r181.*\n.*r180/);
});
