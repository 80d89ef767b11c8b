import { expect, type Studio, test } from "./studio.js";

/** Each of red's units has a shape of turn to try on blue's, which stand within reach. */
const DRILL = `game: army
name: Drill
map: |
  .........
  .........
  .........
  .........
  .........
kinds:
  rider: { hp: 30, damage: 5, movement: 4, mounted: true }
  mage: { hp: 30, damage: 1, movement: 1, spell: 4, uses: 1 }
  lord: { hp: 30, damage: 5, movement: 3, leader: true }
  post: { hp: 40, damage: 2, movement: 1 }
goals:
  - { kind: seize, team: red, at: [[0, 0]] }
units:
  - { name: rider, kind: rider, team: red, at: [1, 4] }
  - { name: mage, kind: mage, team: red, at: [3, 2] }
  - { name: lord, kind: lord, team: red, at: [0, 2] }
  - { name: post, kind: post, team: blue, at: [4, 3] }
  - { name: far, kind: post, team: blue, at: [8, 0] }
`;

const piece = (studio: Studio, id: string) => studio.page.locator(`.piece[data-unit="${id}"] .token-shape`);

test("the stage shows an army's danger, goals, order and forecasts, and a person plays every shape of turn", async ({
  studio,
  page,
}) => {
  await studio.open();
  await studio.drop({ "drill.yaml": DRILL });
  await expect(page).toHaveTitle("army.yaml · Turnwise");
  await expect(page.getByTestId("order")).toHaveText([/\d/, /\d/, /\d/]);
  await expect(page.getByTestId("goals")).toHaveAttribute("d", /^M[^M]*$/);
  await studio.button("Play it yourself").click();
  await studio.button(/^Easy/).click();
  const [yours, move] = [studio.region("Your move"), page.getByTestId("move")];
  const take = async (id: string): Promise<void> => {
    await expect(yours).toBeVisible();
    if (!(await yours.innerText()).toLowerCase().includes(`your move: ${id}`)) await studio.clickOn(piece(studio, id));
    await expect(yours).toContainText(`Your move: ${id}`, { ignoreCase: true });
  };

  await take("rider");
  await expect(page.getByTestId("danger").locator("path").first()).toHaveAttribute("d", /M/);
  await studio.clickOn(piece(studio, "post"));
  await expect(studio.region("Forecast")).toContainText(/rider5 damage at 80%post1 damage, struck back/);
  await yours.getByRole("button", { name: /^strike → post from .*struck back for 1 damage/i }).click();
  await expect(move).toHaveText("Move 2");
  await expect(yours).toContainText("Your move: rider", { ignoreCase: true });
  await studio.button("stay here").click();
  await expect(move).toHaveText("Move 3");

  await take("mage");
  if (await studio.button("spell…").isVisible()) await studio.button("spell…").click();
  await yours
    .getByRole("button", { name: /^spell → \d, \d/ })
    .first()
    .click();
  await expect(move).toHaveText("Move 4");

  await take("lord");
  await studio.clickOn(page.getByTestId("goals"), { clickCount: 2 });
  await expect(page.getByTestId("outcome")).toContainText("You win");
});
