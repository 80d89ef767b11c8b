import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AMBUSH, BANDIT, expect, test } from "./studio.js";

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
  expect(studio.read("bandit.yaml")).toBe(`${THEIRS}# Mine.\n`);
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
  await studio.openStaticSite();
  await studio.step();
  await studio.typeAtEnd("# Mine.\n");
  const [download] = await Promise.all([page.waitForEvent("download"), studio.button("Download").click()]);
  expect(readFileSync(await download.path(), "utf8")).toBe(`${readFileSync("brains/cover.yaml", "utf8")}# Mine.\n`);
});

test("opens a brain whose YAML is broken, and finds its situation once it is mended", async ({ studio, page }) => {
  await studio.open({ "bandit.yaml": `${BANDIT}\tweight: 9\n`, "ambush.yaml": AMBUSH });
  await expect(studio.field("Faults")).toContainText("a tab cannot indent");
  await expect(page.getByText("No rules yet")).toBeHidden();
  await studio.field("Faults").getByRole("button").click();
  await expect(studio.text).toBeFocused();
  await page.keyboard.press("Delete");
  await page.keyboard.insertText("    ");
  await expect(studio.rules.last()).toContainText("Guard (weight 9)");
  await studio.button(/^Find a game/).click();
  await expect(studio.chance("guard")).toHaveText("75%");
});

const BRIGAND = `# Le brigand à l'épée
rules:
  - &base
    name: épée # première
    do: stab
    weight: 2
  - <<: *base
    name: garde
    do: guard
  - name: soin
    do: heal
    score:
      soif:
        of: self.hp # les points
        curve: { to: 50 }
    say: ["Ouf: {self.hp < 5 || self.hp > 8}"]
`;

test("loses no mark, line end, accent, comment or anchor to a form", async ({ studio }) => {
  const asOnWindows = (text: string): string => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  await studio.open({ "brigand.yaml": asOnWindows(BRIGAND), "ambush.yaml": AMBUSH });
  await studio.unfoldRule(0);
  await studio.field("Weight").fill("5");
  await studio.unfoldRule(1);
  await expect(studio.field("Weight")).toHaveValue("5");
  await studio.field("Weight").fill("6");
  await studio.unfoldRule(2);
  await studio.button(/^soif/).click();
  await studio.field("Curve shape").selectOption("");
  await studio.enter("Lines to speak", `${await studio.field("Lines to speak").inputValue()} | Aïe`);
  await studio.save();
  const edited = BRIGAND.replace("guard\n", "guard\n    weight: 6\n")
    .replace("weight: 2", "weight: 5")
    .replace(/ +curve.*\n/, "")
    .replace('}"]', '}", "Aïe"]');
  expect(studio.read("brigand.yaml")).toBe(asOnWindows(edited));
});

test("saves a read-only file as a copy beside it, until it may be written", async ({ studio, page }) => {
  await studio.open({ "north/bandit.yaml": BANDIT, "ambush.yaml": AMBUSH });
  const file = join(studio.folder, "north/bandit.yaml");
  chmodSync(file, 0o444);
  await expect(page.getByText("Read-only")).toBeVisible();
  await studio.typeAtEnd("# Mine.\n");
  await studio.save();
  expect([studio.read("north/bandit.yaml"), studio.read("north/my-bandit.yaml")]).toEqual([
    BANDIT,
    `${BANDIT}# Mine.\n`,
  ]);
  await studio.field("Brain file").selectOption({ label: "north/bandit.yaml" });
  await expect(page.getByText("Read-only")).toBeVisible();
  chmodSync(file, 0o644);
  await expect(studio.button("Save")).toBeDisabled();
});

test("says that the open file has been deleted, and can put it back", async ({ studio }) => {
  await studio.open({ "bandit.yaml": BANDIT, "other.yaml": BANDIT, "ambush.yaml": AMBUSH });
  for (const name of ["bandit.yaml", "other.yaml"]) rmSync(join(studio.folder, name));
  await expect(studio.region("Changed on disk")).toContainText("bandit.yaml is gone");
  await expect(studio.field("Brain file")).not.toContainText("other.yaml");
  await studio.button("Save").click();
  await expect(studio.region("Changed on disk")).toBeHidden();
  expect(studio.read("bandit.yaml")).toBe(BANDIT);
});

test("follows a situation that changes on disk", async ({ studio }) => {
  await studio.openBandit();
  studio.write("ambush.yaml", AMBUSH.replace("  - { action: stab, target: knight }\n", ""));
  await expect(studio.chance("guard")).toHaveText("100%");
});

test("saves what is still being typed in a box, and refuses what is no number or no name", async ({ studio, page }) => {
  await studio.openBandit();
  await studio.unfoldRule(0);
  await studio.enter("Weight, exactly", "1,5");
  await expect(page.locator(".toasts")).toContainText("“1,5” is not a number");
  await studio.field("Rule name").fill("lunge");
  await page.keyboard.press("ControlOrMeta+s");
  await expect.poll(() => studio.read("bandit.yaml")).toBe(BANDIT.replace("name: stab", "name: lunge"));
  await studio.button("New brain").click();
  await studio.field("Name").fill("orc/chief");
  await expect(studio.button("Create")).toBeDisabled();
});
