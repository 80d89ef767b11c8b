/** A new designer's first job, from an empty folder to the command line. */
import { parse } from "yaml";
import { expect, test } from "./studio.js";

test("builds a three-rule enemy, gives a personality its own curve, teaches it, and saves", async ({
  studio,
  page,
}) => {
  await studio.open();
  await studio.button("Start a brain of your own").click();
  await studio.field("For the game").selectOption({ label: "RPG party battle" });
  await studio.field("Start as").selectOption("utility");
  await studio.button("Create").click();
  await expect(page).toHaveTitle("• goblin.yaml · Turnwise");
  await expect(page.locator(".party")).toBeVisible();

  await studio.unfoldRule(0);
  await studio.button("Delete rule").click();
  await studio.addRule("guard", "brace");
  await studio.field("Weight").fill("0.2");
  await studio.addRule("heal", "mend");
  await studio.field("Target").selectOption({ label: "itself" });
  await studio.button("Add condition").click();
  await expect(studio.field("Fact")).toHaveValue("self.hp / self.maxHp");
  await studio.addRule("attack", "hit");
  await studio.field("Target").selectOption({ label: "a foe" });
  await studio.button("Add factor").click();
  await expect(studio.field("Factor fact")).toHaveValue("target.hp / target.maxHp");
  await studio.field("Factor fact").selectOption({ label: "own mp %" });
  await expect(studio.field("Factor name")).toHaveValue("mp");
  await studio.button("Undo").click();
  await expect(studio.field("Factor name")).toHaveValue("hp");
  await expect(studio.rules).toHaveCount(3);
  await expect(studio.choice).toContainText("→");

  await studio.tab("Tuning");
  await studio.enter("New personality", "coward");
  await studio.tab("Rules");
  await studio.button(/^hp/).click();
  await studio.field("Factor fact").selectOption({ label: "own mp %" });
  await expect(studio.button(/^mp self.mp/)).toBeVisible();
  await studio.button("Undo").click();
  await studio.field("Curve shape").selectOption("power");
  await page.getByRole("slider", { name: "Curve bend" }).press("ArrowDown");
  await studio.field("Personality").selectOption("");
  await expect(studio.field("Curve shape")).toHaveValue("");

  await page.reload();
  await studio.step();
  await studio.chance("Defend").click();
  await studio.button("It should have done this").click();
  await studio.button("Keep it and apply").click();
  await expect(studio.choice).toContainText("Defend");
  await expect(studio.region("Lessons")).toContainText("1 of 1 pass");
  await studio.save();

  const { rules, personality } = parse(studio.read("goblin.yaml"));
  expect(rules.map(({ name }) => name)).toEqual(["hit", "mend", "brace"]);
  expect(rules[0].score).toEqual({ hp: "target.hp / target.maxHp" });
  expect(personality.coward.rules[0].score.hp.curve.power).toBeGreaterThan(2);
  expect(studio.read("goblin.yaml")).toMatch(/\n {2}- name: hit\n.*\n {2}coward:\n {4}replace: false\n {4}rules:\n/s);
  expect(studio.cli("test")).toMatchObject({ status: 0, text: expect.stringContaining("1 passed") });

  await studio.button("Did my edit help?").click();
  await studio.field("Number of battles").selectOption("100");
  await expect(page.getByTestId("tally")).toContainText("95% interval");
});
