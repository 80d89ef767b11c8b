import { DUEL, expect, test } from "./studio.js";

test("playing changes no setting, and a comparison names what it measures", async ({ studio, page }) => {
  await studio.openStock("cover");
  await studio.field("Use rule 1").click();
  await studio.button("Play it yourself").click();
  await studio.button(/^Easy/).click();
  await expect(studio.region("Stage")).toContainText("against cover.yaml on easy");
  await expect(studio.field("Difficulty")).toHaveValue("");
  await studio.field("Personality").selectOption("timid");
  await studio.button("Did my edit help?").click();
  await expect(page.getByTestId("setup")).toHaveText(
    /^The edited cover.yaml against the saved one, in Cover tactics, personality timid\.$/,
  );
});

test("Why gives the reasons of the brain that played, which the command line bears out", async ({ studio }) => {
  await studio.create("coward", "rpg");
  await studio.addRule("guard", "cower");
  await studio.field("Opponent").selectOption("moderate");
  const why = studio.region("Why");
  while (!(await why.innerText()).includes("Another brain plays")) await studio.step();
  await expect(why).toContainText("these are the reasons of “moderate”");
  const choice = await studio.choice.innerText();
  expect(choice).not.toContain("Defend");
  await studio.step();
  await studio.button("Step back").click();
  await expect(studio.choice).toHaveText(choice);
  await expect(why).not.toContainText("cower");

  await studio.saveTest("cowers.yaml");
  expect(studio.cli("test")).toMatchObject({
    status: 0,
    text: expect.stringMatching(/always chooses (defend|guard)/i),
  });
  await studio.field("Opponent").selectOption("random");
  await studio.field("Seed").fill("2");
  await studio.page.keyboard.press("Enter");
  await expect(studio.page.getByTestId("move")).toHaveText("Move 1");
  while (!/Another brain plays|“random” plays/.test(await why.innerText())) await studio.step();
  await expect(why).toContainText("gives no reasons");
});

test("What if is worked out again or marked as not, and a missing skill is accounted for", async ({ studio }) => {
  await studio.openStock("rpg");
  while (!(await studio.region("Why").innerText()).includes("Cleric chooses")) await studio.step();
  await studio.button("Change a fact").click();
  await studio.field("Supposed fact").selectOption("mp");
  await studio.field("Supposed value, exactly").fill("0");
  await expect(studio.region("Not offered by the game")).toContainText(/it costs \d+ MP, and there is 0/);
  await expect(studio.region("What if")).not.toContainText("Only the brain sees this");

  await studio.button("Change a fact").click();
  const second = studio.field("Supposed fact").last();
  await expect(second.locator("option[value=mp]")).toHaveCount(0);
  await second.selectOption("statuses");
  await studio.field("Supposed value").last().fill("silence");
  await expect(studio.region("What if")).toContainText("Only the brain sees this");
});

test("units with no ids have none on the stage either", async ({ studio }) => {
  await studio.open({ "duel.ts": DUEL, "boxer.yaml": "rules:\n  - { do: jab, when: self.hp > 0 }\n" }, "duel.ts");
  await studio.unfoldRule(0);
  await expect(studio.field("Fact").locator("option[value='self.hp']")).toHaveCount(1);
  await expect(studio.field("Fact").locator("option[value='self.id']")).toHaveCount(0);
  await studio.typeAtEnd(`  - { do: wait, rank: 1, when: 'self.id == "Ann #1"' }\n`);
  await expect(studio.field("Faults")).toContainText("units have no ids");
  await expect(studio.choice).toHaveText("jab → Bo");
});

test("in fog, a person sees only what their side does", async ({ studio, page }) => {
  await studio.openStock("hex");
  await studio.field("Scene").selectOption("hex-fog");
  await expect(page.getByTestId("move")).toHaveText("Move 1");
  await studio.button("Play it yourself").click();
  await studio.button(/^Moderate/).click();
  await expect(page.getByTestId("fog")).toHaveAttribute("d", /M/);
  await studio.field("Pace").selectOption("Max");
  const yours = studio.region("Your move");
  let move = 1;
  // The foes have moved once the count has risen by more than the person's own move.
  for (let last = 0; move <= last + 1 || last === 0; ) {
    await expect(yours).toBeVisible();
    last = Number((await page.getByTestId("move").innerText()).slice(5));
    await studio.button("stay here").click();
    await expect(page.getByTestId("move")).not.toHaveText(`Move ${last}`);
    await expect(yours).toBeVisible();
    move = Number((await page.getByTestId("move").innerText()).slice(5));
  }
  await studio.button("Step back").click();
  await expect(studio.region("Their move")).toContainText("out of your sight");
  await expect(studio.region("Why")).toContainText("Hidden by the fog");
  for (const drawn of ["heat", "path", "intent"]) await expect(page.getByTestId(drawn)).toHaveCount(0);
});

test("a loss has no trophy, and a fallen unit with no maxHp an empty bar", async ({ studio, page }) => {
  await studio.open({ "duel.ts": DUEL, "boxer.yaml": "rules:\n  - do: jab\n" }, "duel.ts");
  await studio.field("Pace").selectOption("Max");
  await studio.button("Play it yourself").click();
  await studio.button("Play against boxer.yaml as it is").click();
  for (let round = 0; round < 4; round++) {
    await expect(page.getByTestId("move")).toHaveText(`Move ${2 * round + 1}`);
    await studio.region("Your move").getByRole("button", { name: "wait" }).click();
  }
  await expect(page.getByTestId("outcome")).toContainText("You lose");
  await expect(page.getByTestId("outcome").locator("svg")).toHaveClass(/lucide-flag/);
  await expect(page.locator(".member .meter > span").first()).toHaveAttribute("style", /width: 0%/);
});

test("a comparison that fails says so, and a long fault can be read to its end", async ({ studio, page }) => {
  const broken = DUEL.replace("apply(_, choices) {", 'apply(_, choices) { throw new Error("the ring fell in");');
  await studio.open({ "duel.ts": broken, "boxer.yaml": "rules:\n  - do: jab\n" }, "duel.ts");
  await studio.button("Did my edit help?").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("the ring fell in");
  await expect(page.getByRole("dialog")).not.toContainText("Playing…");
  await page.keyboard.press("Escape");

  await studio.typeAtEnd(`    when: self.${"stamina".repeat(30)} > 1\n`);
  const fault = studio.field("Faults").getByRole("button");
  await expect(fault).toContainText("stamina".repeat(8));
  expect(await fault.evaluate((line) => line.scrollWidth - line.clientWidth)).toBe(0);
});
