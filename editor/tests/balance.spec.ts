import { DUEL, expect, test } from "./studio.js";

/** Ann wins if she has more HP than Bo's 3. */
const TUNABLE = DUEL.replace("  play: {", "  settings: { vigour: { value: 4, min: 1, max: 9 } },\n  play: {")
  .replace("start: () =>", "start: (_, { vigour }) =>")
  .replace("hp: 4", "hp: vigour");

test("the win rate follows a setting as it is dragged, and agrees with the command line", async ({ studio, page }) => {
  await studio.open({ "duel.ts": TUNABLE, "boxer.yaml": "rules:\n  - do: jab\n" }, "duel.ts");
  await studio.button("Balance").click();
  const [rate, tally] = [page.getByTestId("score"), page.getByTestId("tally")];
  await expect(tally).toContainText(/95% interval 9\d% to 100% · 200 won/);
  await studio.field("The setting's value").fill("0");
  await expect(tally).toContainText("0 won, 0 drawn, 200 lost");
  await expect(page.locator(".estimate circle")).toHaveCount(2);
  await studio.field("Side").selectOption("west");
  await expect(rate).toHaveText("100%");

  await studio.field("Against").selectOption("random");
  await studio.enter("The setting's value, exactly", "6");
  await expect(page.getByRole("dialog")).toContainText(/vigour at 6.*of 200/);
  const words = "arena duel.ts boxer.yaml random --side west --set vigour=6 --battles 200 --json".split(" ");
  const { wins } = JSON.parse(/\{.*\}/s.exec(studio.cli(...words).text)[0]);
  expect(wins).toBeGreaterThan(0);
  await expect(tally).toContainText(`· ${wins} won`);

  await studio.button("Watch it at this value").click();
  await expect(page.locator(".member").first()).toContainText("HP6");
  await studio.button("vigour 6").click();
  await expect(page.locator(".member").first()).toContainText("HP4");
});
