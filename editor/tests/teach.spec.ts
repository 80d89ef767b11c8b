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
  await studio.region("Lessons").getByRole("button", { name: "passes" }).click();
  await expect(studio.region("This test")).toContainText("passes");
  await studio.button("Back to Cover tactics").click();
  await expect(studio.field("Scene")).toHaveValue("cover");
});

const WARY = `${BANDIT}  - { name: patch up, do: heal, when: "has(self.statuses, 'burn')" }\npersonality:\n  meek: {}\n`;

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
  await expect(page.getByRole("dialog")).toContainText(
    /No numbers can teach it.*\(patch up\): has\(self.statuses, 'burn'\) is false/,
  );
  await studio.button("Just keep the lesson").click();
  await expect(studio.region("Lessons")).toContainText("1 of 2 pass");
  expect(studio.cli("test").text).toContain("1 passed, 1 failed");

  await studio.region("Lessons").getByRole("button", { name: "fails" }).click();
  await expect(studio.region("This test")).toContainText("fails");
  page.once("dialog", (question) => question.dismiss());
  await studio.button("Remove lessons/bandit-move-1-2.yaml").click();
  expect(studio.files()).toContain("lessons/bandit-move-1-2.yaml");
  page.once("dialog", (question) => question.accept());
  await studio.button("Remove lessons/bandit-move-1-2.yaml").click();
  await expect(studio.region("Lessons")).toContainText("1 of 1 pass");
  await expect(studio.field("Scene")).not.toHaveValue(/move-1-2/);
  expect(studio.cli("test").text).toContain("1 passed, 0 failed");
});

const GAMBITS = `turnwise: 2
pick: first
rules:
  - do: heal
    when: self.hp > 2 and self.hp / self.maxHp < 0.1 # only when desperate
  - do: [stab, guard]
`;

test("gambits from the menus are taught by the limits in their conditions, and by a strategy", async ({ studio }) => {
  await studio.open({ "bandit.yaml": GAMBITS, "ambush.yaml": AMBUSH, "duel.yaml": AMBUSH.replace("hp: 9", "hp: 40") });
  await studio.field("Scene").selectOption("file/ambush.yaml");
  await studio.chance("heal").click();
  await studio.button("It should have done this").click();
  await expect(studio.region("Numbers that would move")).toContainText("the limit on own hp % in rule 110% → 19%");
  await studio.button("Keep it and apply").click();
  await expect(studio.choice).toContainText("heal");

  await studio.field("Scene").selectOption("file/duel.yaml");
  await expect(studio.choice).toContainText("stab");
  await studio.chance("guard").click();
  await studio.button("It should have done this").click();
  await expect(studio.region("Numbers that would move")).toContainText("the strategy weight of guard");
  await studio.button("Keep it and apply").click();
  await expect(studio.region("Lessons")).toContainText("2 of 2 pass");
  await studio.save();
  expect(studio.read("bandit.yaml")).toMatch(/< 0.19 # only when desperate\n.*\nstrategy: \{ guard: 1.\d+ \}/);
  expect(studio.cli("test").text).toContain("2 passed, 0 failed");
});

test("a gambit that picks the wrong target or action is offered the changes that would mend it", async ({ studio }) => {
  await studio.create("goblin", "rpg");
  await studio.addRule("attack");
  await expect(studio.choice).toContainText("Red Knight");
  await studio.region("Stage").getByRole("button", { name: "Red Mage" }).click();
  await studio.button("It should have done this").click();
  await expect(studio.region("A change to the rules can teach it")).not.toContainText("highest target's hp");
  await studio.button("In rule 1, prefer the lowest target's hp").click();
  await expect(studio.choice).toContainText("Red Mage");
  await studio.save();
  expect(parse(studio.read("goblin.yaml")).rules[0]).toEqual({ do: "attack", prefer: { lowest: "target.hp" } });
  expect(studio.cli("test").text).toContain("1 passed, 0 failed");

  await studio.chance("Defend").click();
  await studio.button("It should have done this").click();
  await expect(studio.page.getByRole("dialog")).toContainText("No numbers can teach it");
  // That would break the first lesson.
  await expect(studio.button(/^Add a rule for/)).toBeHidden();
  await studio.button("Close").click();
  studio.page.once("dialog", (question) => question.accept());
  await studio.button("Remove lessons/goblin-move-1.yaml").click();
  await expect(studio.region("Lessons")).toBeHidden();
  await studio.button("It should have done this").click();
  await studio.button("Add a rule for Defend before rule 1").click();
  await expect(studio.choice).toContainText("Defend");
  await expect(studio.field("Action")).toHaveValue("defend");
});

test("a factor's weight is moved where the rules' own cannot tell two targets apart", async ({ studio }) => {
  const brain =
    "turnwise: 2\nrules:\n  - do: stab\n    score: { big: target.maxHp / 100, hurt: 1 - target.hp / 100 }\n";
  const crowd = AMBUSH.replace("actions:", "  - { id: page, team: heroes, hp: 10, maxHp: 20 }\nactions:");
  await studio.open({ "bandit.yaml": brain, "ambush.yaml": `${crowd}  - { action: stab, target: page }\n` });
  await expect(studio.choice).toHaveText("stab → knight");
  await studio.region("Stage").getByRole("button", { name: "page" }).click();
  await studio.button("It should have done this").click();
  await expect(studio.region("Numbers that would move")).toContainText(/the weight of (big|hurt) in rule 1/);
  await studio.button("Keep it and apply").click();
  await expect(studio.choice).toHaveText("stab → page");
});

test("what is in the way is quoted with the designer's own numbers", async ({ studio, page }) => {
  const brain = GAMBITS.replace("self.hp / self.maxHp < 0.1", "has(self.statuses, 'burn')");
  await studio.open({ "bandit.yaml": brain, "ambush.yaml": AMBUSH });
  await studio.chance("heal").click();
  await studio.button("It should have done this").click();
  await expect(page.getByRole("dialog")).toContainText("self.hp > 2 and has(self.statuses, 'burn') is false");
  await expect(page.getByRole("dialog")).not.toContainText("params");
});
