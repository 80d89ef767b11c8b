import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { AMBUSH, BANDIT, expect, test } from "./studio.js";

test("under a personality, a curve, a weight and a layer change for it alone", async ({ studio, page }) => {
  await studio.openStock("cover");
  await expect(page.getByTestId("destination")).toHaveText("Edits go to your own copy, my-cover.yaml, for all.");
  await studio.field("Personality").selectOption("timid");
  await expect(page.getByTestId("destination")).toContainText("for timid alone");
  const attack = studio.rules.getByRole("button", { name: /^\d+ attack/ });
  await attack.click();
  await studio.field("Weight").fill("2");
  await studio.button(/^prey/).click();
  await studio.field("Curve shape").selectOption("power");
  await expect(attack).toContainText("changed");
  await studio.tab("Layers");
  await studio.button(/^safety/).click();
  await studio.field("Curve shape").selectOption("logistic");
  await studio.save();

  const [saved, stock] = [parse(studio.read("my-cover.yaml")), parse(readFileSync("brains/cover.yaml", "utf8"))];
  const { rules, define, replace, ...rest } = saved.personality.timid;
  expect({ ...saved, personality: { ...saved.personality, timid: rest } }).toEqual(stock);
  expect(Object.keys(rules[0]).sort()).toEqual(["name", "score", "weight"]);
  expect(rules[0].score).toMatchObject({ position: "position", prey: { of: "prey", curve: { power: 2 } } });
  expect(define.safety).toMatchObject({ ...stock.define.safety, curve: { logistic: 8 } });
  expect(studio.cli("check", "my-cover.yaml", "--game", "cover")).toMatchObject({
    status: 0,
    text: expect.not.stringContaining("my-cover.yaml:"),
  });
});

test("a personality changes an unnamed rule, adds its own, and follows a new name", async ({ studio }) => {
  await studio.open({
    "bandit.yaml": "turnwise: 1\npick: first\nrules:\n  - { do: stab, when: self.hp > 20 }\n  - do: guard\n",
    "ambush.yaml": AMBUSH,
  });
  await studio.tab("Tuning");
  await studio.enter("New personality", "bold");
  await studio.tab("Rules");
  await studio.unfoldRule(0);
  await studio.button("Remove condition").click();
  await expect(studio.chance("stab")).toHaveText("100%");
  await studio.addRule("heal");
  await expect(studio.chance("heal")).toHaveText("100%");
  await studio.field("Personality").selectOption("");
  await expect(studio.chance("guard")).toHaveText("100%");
  await studio.enter("Rule name", "lunge");
  await studio.save();
  expect(parse(studio.read("bandit.yaml")).personality.bold.rules).toEqual([
    { do: "heal", before: "lunge" },
    { name: "lunge", do: "stab" },
  ]);
  expect(studio.cli("decide", "bandit.yaml", "ambush.yaml", "--personality", "bold").text).toMatch(/^[^\n]*heal/);
});

test("a rule goes anywhere among inherited gambits, and an unsaved parent is saved with its heir", async ({
  studio,
  page,
}) => {
  await studio.create("ogre", "rpg");
  await studio.addRule("attack");
  await studio.create("chief", "rpg", "ogre.yaml");
  await expect(studio.region("Unsaved parent")).toContainText("unsaved text of ogre.yaml");
  await studio.addRule("guard", "brace");
  await expect(studio.choice).toContainText("Defend");
  await studio.button("Move down").click();
  await expect(studio.rules.locator(".sentence")).toHaveText([/^Attack/, /^Guard/, /^Do anything/]);
  await expect(studio.choice).not.toContainText("Defend");
  await studio.button("Move up").click();
  await studio.save();
  await expect(studio.toast).toContainText("but not ogre.yaml");
  await studio.button("Save both").click();
  await expect(studio.region("Unsaved parent")).toBeHidden();
  await expect(page.getByText("No faults")).toBeVisible();
  await studio.saveTest("braces.yaml");
  expect(studio.cli("test")).toMatchObject({
    status: 0,
    text: expect.stringMatching(/always chooses (defend|guard)/i),
  });
});

const LAYERED = `define:
  health: self.hp / self.maxHp
rules:
  - { name: mend, do: heal, when: health < 0.5 and target.hp > 0, score: { health: 1 - health }, say: "At {health}, health." }
`;

test("a layer's readers follow its name, or the page says why it cannot change", async ({ studio }) => {
  await studio.open({ "bandit.yaml": LAYERED, "ambush.yaml": AMBUSH });
  await studio.tab("Layers");
  await studio.button(/^health/).click();
  await studio.button("Delete factor").click();
  await expect(studio.toast).toContainText("is read by the rule “mend”");
  await studio.enter("Factor name", "vigour");
  await studio.save();
  expect(parse(studio.read("bandit.yaml"))).toEqual({
    define: { vigour: "self.hp / self.maxHp" },
    rules: [
      {
        name: "mend",
        do: "heal",
        when: "vigour < 0.5 and target.hp > 0",
        score: { health: "1 - vigour" },
        say: "At {vigour}, health.",
      },
    ],
  });
  await studio.create("heir", undefined, "bandit.yaml");
  await studio.tab("Layers");
  await studio.button(/^vigour/).click();
  await studio.enter("Factor name", "pep");
  await expect(studio.toast).toContainText("comes from bandit.yaml, whose rules read it");
  await studio.button("Delete factor").click();
  await expect(studio.toast).toContainText("can be deleted only there");
  await expect(studio.button("Undo")).toBeDisabled();
});

test("names that cannot be used are refused, and a personality is tuned as the brain is", async ({ studio }) => {
  const brain = `${BANDIT.replace("turnwise: 1", "turnwise: 2")}params:\n  nerve: { value: 1, min: 0, max: 4 }\n`;
  await studio.open({ "bandit.yaml": brain, "ambush.yaml": AMBUSH });
  await studio.tab("Tuning");
  await studio.enter("New param", "fear of fire");
  await expect(studio.toast).toContainText("such as “fearOfFire”");
  await studio.enter("New personality", "default");
  await expect(studio.toast).toContainText("“default” has a meaning already");
  await expect(studio.button("Undo")).toBeDisabled();

  await studio.enter("New personality", "meek");
  await studio.field("Fallback").selectOption("");
  await expect(studio.field("Fallback")).toHaveValue("");
  await studio.field("Pick").selectOption("first");
  await studio.button("Remove Pick").click();
  await expect(studio.field("Pick")).toHaveValue("weighted");
  await studio.enter("nerve, exactly", "9");
  await expect(studio.field("Faults")).toContainText("outside its range, 0 to 4");
  await studio.save();
  expect(parse(studio.read("bandit.yaml")).personality.meek).toEqual({ fallback: false, params: { nerve: 9 } });
  expect(studio.cli("check", "bandit.yaml").text).toContain("outside its range, 0 to 4");
});
