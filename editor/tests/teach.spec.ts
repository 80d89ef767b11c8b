import { parse } from "yaml";
import { AMBUSH, BANDIT, expect, test } from "./studio.js";

test("a bad move is corrected by teaching, from an empty folder to the command line", async ({ studio, page }) => {
  await studio.openStock("cover");
  await studio.step();
  const before = await studio.choice.innerText();
  await studio
    .region(/^Live options/)
    .getByRole("button")
    .filter({ hasText: "runner-up" })
    .click();
  await studio.button("It should have done this").click();
  const wanted = await studio.field("What it should have done").locator("option").first().innerText();
  await expect(studio.region("Numbers that would move")).toContainText("→");
  await expect(studio.region("Decisions that would change")).toContainText(/of 40Move 2/);
  expect(studio.files()).toEqual([]);

  await studio.button("Keep it and apply").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(studio.choice).toHaveText(wanted);
  await expect(studio.region("Lessons")).toContainText("1 of 1 pass");
  expect(studio.cli("test").status).toBe(1);
  await studio.save();
  expect(studio.cli("test")).toMatchObject({ status: 0, text: expect.stringContaining("with my-cover.yaml") });

  await studio.button("Undo").click();
  await expect(studio.choice).toHaveText(before);
  await expect(studio.region("Lessons")).toContainText("0 of 1 pass");
  await studio.button("Fit").click();
  await studio.button("Apply").click();
  await expect(studio.region("Lessons")).toContainText("1 of 1 pass");
  await studio.region("Lessons").getByRole("button").click();
  await expect(studio.region("This test")).toContainText("passes");
  await studio.button("Back to Cover tactics").click();
  await expect(studio.field("Scene")).toHaveValue("cover");
});

const WARY = `${BANDIT}  - { name: patch up, do: heal, when: self.hp <= 5 }\npersonality:\n  meek: {}\n`;

test("a brain with no params has its weights moved, for the personality in force alone", async ({ studio }) => {
  await studio.open({ "bandit.yaml": WARY.replace("pick: weighted", "pick: best"), "ambush.yaml": AMBUSH });
  await studio.field("Personality").selectOption("meek");
  await studio.chance("guard").click();
  await studio.button("It should have done this").click();
  await expect(studio.region("Numbers that would move")).toContainText(/the weight of.*for meek alone/);
  await studio.button("Keep it and apply").click();
  await expect(studio.choice).toHaveText("guard");
  await studio.save();
  expect(parse(studio.read("bandit.yaml")).rules).toEqual(parse(WARY).rules);
  expect(studio.cli("test").status).toBe(0);
});

test("where no numbers can do it, the condition or the lesson in the way is named", async ({ studio, page }) => {
  await studio.open({ "bandit.yaml": WARY, "ambush.yaml": AMBUSH });
  const teach = async (action: string): Promise<void> => {
    await studio.chance(action).click();
    await studio.button("It should have done this").click();
  };
  await teach("stab");
  await studio.button("Just keep the lesson").click();
  await expect(studio.region("Lessons")).toContainText("1 of 1 pass");
  await teach("guard");
  await expect(page.getByRole("dialog")).toContainText(/No numbers can teach it.*contradicts "bandit: stab/);
  await page.keyboard.press("Escape");
  await teach("heal");
  await expect(page.getByRole("dialog")).toContainText(/No numbers can teach it.*\(patch up\): self.hp <= 5 is false/);
  await studio.button("Just keep the lesson").click();
  await expect(studio.region("Lessons")).toContainText("1 of 2 pass");
  expect(studio.cli("test").text).toContain("1 passed, 1 failed");
});
