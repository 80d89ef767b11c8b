import { DUEL, expect, test } from "./studio.js";

test("with --game in a new folder, it opens on that game and offers a brain that fits it", async ({ studio, page }) => {
  await studio.open({ "duel.ts": DUEL }, "duel.ts");
  await expect(studio.field("Scene")).toHaveValue("own");
  await expect(page.getByText("No faults")).toBeVisible();
  await studio.button("Start a brain of your own").click();
  await studio.button("Create").dblclick();
  await expect(page).toHaveTitle("• goblin.yaml · Turnwise");
  await studio.addRule("jab");
  await expect(studio.choice).toHaveText("jab → Bo");
  await studio.save();
  expect(studio.files()).toEqual(["duel.ts", "goblin.yaml"]);
  expect(studio.cli("check", "goblin.yaml", "--game", "duel.ts").status).toBe(0);
});

test("the designer chooses the game, and their brain stays open", async ({ studio, page }) => {
  await studio.openStock("hex");
  await expect(studio.field("Scene")).toHaveValue("hex");
  await studio.create("ogre", "rpg", "rpg.yaml");
  await expect(studio.field("Scene")).toHaveValue("rpg");
  await studio.field("Scene").selectOption("cover");
  await expect(studio.region("Why")).toContainText("ogre.yaml has faults in Cover tactics");
  await page.reload();
  await expect(page).toHaveTitle("• ogre.yaml · Turnwise");
  await expect(studio.field("Scene")).toHaveValue("cover");
});

test("a game that does not load is shown with the place of its error, and is back once it is mended", async ({
  studio,
  page,
}) => {
  await studio.open({ "duel.ts": DUEL, "boxer.yaml": "rules:\n  - do: jab\n" }, "duel.ts");
  const reloadWith = async (text: string): Promise<void> => {
    studio.write("duel.ts", text);
    await page.reload();
    await expect(studio.field("Scene")).toHaveValue("own");
  };
  await reloadWith(DUEL.replace("export default", "export default )"));
  await expect(page.getByRole("alert")).toContainText(/duel\.ts:3:16: Unexpected "\)"/);
  await reloadWith(DUEL.replace("export default", 'throw new Error("no arena");\nexport default'));
  await expect(page.getByRole("alert")).toContainText(/duel\.ts:3:\d+: no arena/);
  await reloadWith(DUEL.replace("apply(_, choices) {", 'apply(_, choices) { throw new Error("no floor");'));
  await studio.step();
  await studio.button("Step").click();
  await expect(page.getByRole("alert")).toContainText(/duel\.ts:10:\d+: no floor/);
  await reloadWith(DUEL);
  await expect(studio.choice).toHaveText("jab → Bo");
});

test("a double click spends one turn, and makes one copy", async ({ studio, page }) => {
  await studio.openStock("cover");
  await studio.button("Save a copy").dblclick();
  await expect(page).toHaveTitle("my-cover.yaml · Turnwise");
  await studio.button("Play it yourself").click();
  await studio.button(/^Easy/).click();
  await studio.clickOn(studio.button("stay here"), { clickCount: 1 });
  await expect(page.getByTestId("move")).toHaveText("Move 2");
  await studio.button("stay here").dispatchEvent("click", { detail: 2 });
  await studio.button("Step back").click();
  await expect(studio.field("Timeline")).toHaveAttribute("max", "1");
  expect(studio.files()).toEqual(["my-cover.yaml"]);
});

test("a click on a foe that can be hit after moving offers the attack", async ({ studio, page }) => {
  await studio.openStock("cover");
  await studio.button("Play it yourself").click();
  await studio.button(/^Easy/).click();
  await studio.field("Pace").selectOption("Max");
  const yours = studio.region("Your move");
  for (;;) {
    await expect(yours).toBeVisible();
    if ((await page.locator(".aiming").getAttribute("d")) && !(await yours.innerText()).includes("shoot")) break;
    const move = await page.getByTestId("move").innerText();
    await studio.button("stay here").click();
    await expect(page.getByTestId("move")).not.toHaveText(move);
  }
  for (const piece of await page.locator(".piece .token-shape").all()) {
    await studio.clickOn(piece);
    if (/ from \d+, \d+/.test(await yours.innerText())) break;
  }
  const move = await page.getByTestId("move").innerText();
  await yours
    .getByRole("button", { name: /→ .* from \d+, \d+/ })
    .first()
    .click();
  await expect(page.getByTestId("move")).not.toHaveText(move);
});

test("the Action menu has every unit's skills, and Tab indents in the text", async ({ studio, page }) => {
  await studio.create("ogre", "rpg");
  await studio.unfoldRule(0);
  const names = await studio.field("Action").locator("option").allTextContents();
  expect(names).toEqual(expect.arrayContaining(["anything", "heal", "guard"]));
  expect(names).not.toContain("*");
  await studio.typeAtEnd("");
  await page.keyboard.press("Tab");
  await page.keyboard.insertText("- do: guard\n");
  await expect(studio.rules).toHaveCount(2);
});
