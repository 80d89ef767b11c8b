import { parse } from "yaml";
import { AMBUSH, BANDIT, expect, test } from "./studio.js";

test("gives a brain a memory, and a rule that sets it", async ({ studio, page }) => {
  await studio.openBandit();
  await studio.field("Tuning").check();
  for (const name of ["mood", "grudge", "spare"]) await studio.enter("New variable", name);
  await studio.enter("mood starts as", "calm");
  await studio.enter("grudge starts as", "");
  await studio.button("Remove spare").click();
  await studio.field("Rules").first().check();
  await studio.unfoldRule(0);
  for (const name of ["mood", "grudge"]) await studio.field("Set a variable").selectOption(name);
  await studio.enter("Set mood to", '"angry"');
  await studio.enter("Set grudge to", "target");
  await studio.button("Add condition").click();
  await studio.field("Fact").selectOption("memory.mood");
  await expect(studio.chance("stab")).toHaveText("75%");
  await studio.save();
  await expect(page.getByText("No faults")).toBeVisible();
  const { memory, rules } = parse(studio.read("bandit.yaml"));
  expect(memory).toEqual({ mood: "calm", grudge: null });
  expect(rules[0]).toMatchObject({ when: 'memory.mood == "calm"', set: { mood: "angry", grudge: { of: "target" } } });
});

test("writes tuning into the overlay in force, and keeps the overlays that are inherited", async ({ studio }) => {
  const parent = `${BANDIT}params:\n  nerve: { value: 1, min: 0, max: 4 }\ndifficulty:\n  easy: { within: 0.5 }\n`;
  await studio.open({ "apprentice.yaml": "extends: bandit.yaml\n", "bandit.yaml": parent, "ambush.yaml": AMBUSH });
  await studio.field("Tuning").check();
  await studio.enter("New personality", "shy");
  await studio.button("Delete shy").click();
  await studio.enter("New difficulty", "épique");
  await expect(studio.field("Difficulty")).toHaveValue("épique");
  await studio.field("Favour or shun an action").selectOption("guard");
  await studio.field("Strategy for guard").fill("3");
  await studio.field("nerve").fill("2");
  await studio.field("nerve").fill("3");
  await expect(studio.chance("guard")).toHaveText("50%");
  await studio.field("Difficulty").selectOption("");
  await expect(studio.chance("guard")).toHaveText("25%");
  await studio.save();
  expect(parse(studio.read("apprentice.yaml"))).toEqual({
    extends: "bandit.yaml",
    personality: {},
    difficulty: { épique: { strategy: { guard: 3 }, params: { nerve: 3 } } },
  });
});

test("shows an inherited overlay merged, and writes only what is changed in it", async ({ studio, page }) => {
  const hard = "hard: { lookahead: { steps: 40, depth: 2, optional: true }, rules: [{ name: shy, do: guard }] }";
  const parent = `${BANDIT}memory: { mood: calm }\ndifficulty:\n  easy: { within: 0.5 }\n  ${hard}\n`;
  const heir = "turnwise: 1\nextends: bandit.yaml\n";
  await studio.open({ "apprentice.yaml": heir, "bandit.yaml": parent, "ambush.yaml": AMBUSH });
  await studio.field("Difficulty").selectOption("hard");
  await studio.field("Use rule 1").uncheck();
  await studio.field("Tuning").check();
  await studio.enter("Depth", "3");
  await expect(studio.field("Steps")).toHaveValue("40");
  await studio.enter("New variable", "rage");
  await expect(studio.field("mood starts as")).toHaveValue('"calm"');
  await studio.field("Difficulty").selectOption("easy");
  await studio.button("Delete easy").click();
  await expect(page.getByText("No faults")).toBeVisible();
  await studio.save();
  expect(parse(studio.read("apprentice.yaml"))).toEqual({
    turnwise: 2,
    extends: "bandit.yaml",
    memory: { rage: 0 },
    difficulty: {
      hard: { rules: [{ name: "shy", enabled: false }], lookahead: { depth: 3 } },
      easy: { enabled: false },
    },
  });
});

test("keeps the usual rules under an overlay that only changes one", async ({ studio, page }) => {
  const rules = "rules: [{ name: hit, do: attack }, { name: hide, do: guard }]";
  const brain = `${rules}\ndifficulty:\n  hard:\n    rules: [{ name: hit, weight: 2 }]\n`;
  await studio.open({ "bandit.yaml": brain, "ambush.yaml": AMBUSH });
  await studio.field("Difficulty").selectOption("hard");
  await page.locator(".card-head > button").first().click();
  await studio.button("Back to the inherited rule").click();
  await expect(page.locator(".cards > .card")).toHaveCount(2);
  await studio.save();
  expect(parse(studio.read("bandit.yaml")).difficulty).toEqual({ hard: {} });
});

test("makes a brain look ahead", async ({ studio }) => {
  await studio.open({ "brawler.yaml": "rules:\n  - { do: attack, target: foe }\n" });
  await studio.field("Tuning").check();
  await studio.enter("Steps", "300");
  await expect(studio.text).toContainText("lookahead: 300");
  await studio.enter("Candidates", "2");
  await studio.field("Value of a position").fill("sum(allies, it.hp) / sum(units, it.hp)");
  await expect(studio.region("Lookahead")).toContainText(/\d+ playouts/);
  await expect(studio.region("Lookahead").getByRole("button")).toHaveCount(2);
  await studio.enter("Steps", "0");
  await expect(studio.region("Lookahead")).toBeHidden();
});
