import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { createRpgGame } from "turnwise/games";
import { createPlayer, findEntrant, formatReplay, recordReplay } from "turnwise/lab";
import { DUEL, expect, type Studio, test } from "./studio.js";

const YARD = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="12" height="9" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="tiles/yard.tsx"/>
 <layer name="ground" width="12" height="9"><data encoding="csv">${Array.from({ length: 108 }, (_, cell) => (cell % 12 === 6 && cell > 24 && cell < 84 ? 2 : 1))}</data></layer>
</map>`;
const YARD_TILES = `<tileset name="yard" tilewidth="16" tileheight="16" tilecount="2" columns="2"><tile id="1" type="wall"/></tileset>`;

test("plays a battle to its end, scrubs back, and plays on differently after an edit", async ({ studio, page }) => {
  await studio.openStock("rpg");
  await studio.step(3);
  const [choice, stage] = [await studio.choice.innerText(), await page.locator(".party").innerText()];
  await studio.runToTheEnd();
  await expect(page.getByTestId("outcome")).toContainText(/Victory for|draw/);

  await studio.field("Timeline").fill("3");
  await expect(studio.choice).toHaveText(choice);
  await expect(page.locator(".party")).toHaveText(stage, { useInnerText: true });

  await studio.field("Timeline").fill("0");
  const first = await studio.choice.innerText();
  await studio.button("Add rule").click();
  await studio.field("Action").selectOption("guard");
  await page.getByText("Rank, cooldown").click();
  await studio.field("Rank").fill("1");
  await expect(studio.choice).toContainText("Defend");
  await expect(studio.region("Why")).toContainText(`In this battle it chose ${first}`);
  await studio.step();
  await expect(studio.field("Timeline")).toHaveAttribute("max", "1");
  await expect(page.locator(".party")).toContainText("guarding");
});

test("explains at every step the very move that is then played", async ({ studio, page }) => {
  await studio.openStock("rpg");
  await studio.field("Difficulty").selectOption("easy");
  await studio.step(24);
  for (let step = 0; step < 24; step++) {
    await studio.field("Timeline").fill(String(step));
    await expect(page.getByTestId("move")).toHaveText(`Move ${step + 1}`);
    expect(await studio.region("Why").innerText()).not.toContain("In this battle it chose");
  }
});

test("pauses a running battle", async ({ studio, page }) => {
  await studio.openStock("hex");
  await studio.field("Pace").selectOption("3×");
  await studio.button("Run").click();
  await expect(page.getByTestId("move")).not.toHaveText("Move 1");
  await studio.button("Pause").click();
  const move = await page.getByTestId("move").innerText();
  await page.waitForTimeout(1000);
  await expect(page.getByTestId("move")).toHaveText(move);
});

/** Takes the first thing on offer, until the AI has the move. */
async function playOwnTurns(studio: Studio): Promise<void> {
  const [yours, theirs] = [studio.region("Your move"), studio.region("Their move")];
  await expect(yours.or(theirs)).toBeVisible();
  while (await yours.isVisible()) {
    const before = await studio.region("Stage").innerText();
    await yours.locator(".plain").first().click();
    await expect(studio.region("Stage")).not.toHaveText(before, { useInnerText: true });
  }
}

for (const [game, level] of [
  ["rpg", "Easy"],
  ["cover", "Moderate"],
  ["hex", "Hard"],
]) {
  test(`plays ${game} against ${level}, which announces its intent before it moves`, async ({ studio, page }) => {
    await studio.openStock(game);
    await studio.field("Pace").selectOption("½×");
    await studio.button("Play it yourself").click();
    await studio.button(new RegExp(`^${level}`)).click();
    await expect(studio.field("Difficulty")).toHaveValue("");
    await playOwnTurns(studio);
    const move = await page.getByTestId("move").innerText();
    await expect(studio.region("Their move")).toContainText("It means to play");
    await expect(page.getByTestId("intent")).toBeVisible();
    await expect(page.getByTestId("move")).toHaveText(move);
    await studio.field("Pace").selectOption("Max");
    await expect(studio.region("Your move")).toBeVisible();
  });
}

test("shows what Hard's lookahead made of each candidate", async ({ studio }) => {
  await studio.openStock("rpg");
  await studio.field("Difficulty").selectOption("hard");
  await expect(studio.region("Lookahead")).toContainText(/\d+ playouts/);
  await studio.region("Lookahead").getByRole("button").nth(1).click();
  await expect(studio.region("Why not")).toContainText("worth");
});

test("plays on a Tiled map that is dropped in with its tileset", async ({ studio, page }) => {
  await studio.openStock("rpg");
  await studio.drop({ "yard.tmx": YARD });
  await expect(page.getByRole("alert")).toContainText(/yard\.tsx.*drop it together with the map/);
  await studio.drop({ "yard.tmx": YARD, "yard.tsx": YARD_TILES });
  await expect(studio.field("Scene")).toHaveValue("opened/yard.tmx");
  expect((await page.locator(".ground .wall").getAttribute("d")).match(/M/g)).toHaveLength(5);
  await studio.runToTheEnd();

  const spawns =
    '<objectgroup name="starts"><object id="1" name="orcs" type="spawn" x="24" y="24"><point/></object></objectgroup>';
  await studio.drop({ "camp.tmx": YARD.replace("</map>", `${spawns}</map>`), "yard.tsx": YARD_TILES });
  await expect(studio.region("Stage")).toContainText("The map's spawn points are not used");
});

test("runs the user's own game", async ({ studio, page }) => {
  await studio.open({ "duel.ts": DUEL, "boxer.yaml": "rules:\n  - do: jab\n" }, "duel.ts");
  await expect(studio.choice).toHaveText("jab → Bo");
  await studio.runToTheEnd();
  await expect(page.getByTestId("outcome")).toContainText("Victory for east");
  await expect(page.getByTestId("move")).toHaveText("Move 7");
});

test("steps through a replay, and refuses one that the game no longer matches", async ({ studio, page }) => {
  const game = createRpgGame();
  const replay = recordReplay(game, [createPlayer(game, findEntrant(game, "easy"))], 5, { game: "rpg" });
  await studio.open({ "last.json": formatReplay(replay), "stale.json": formatReplay({ ...replay, seed: 6 }) });
  await studio.field("Scene").selectOption("file/last.json");
  await expect(page.locator(".party")).toBeVisible();
  await studio.runToTheEnd();
  await expect(page.getByTestId("outcome")).toContainText(String(replay.outcome.winner));
  await expect(page.getByTestId("move")).toHaveText(`Move ${replay.steps.length + 1}`);
  await studio.field("Scene").selectOption("file/stale.json");
  await expect(page.getByRole("alert")).toContainText(/does not play as recorded.*At step \d+/);
  await expect(studio.field("Scene")).toHaveValue("file/last.json");
});

test("gives an edited boss brain to the boss alone", async ({ studio }) => {
  await studio.openStock("rpg-boss");
  await expect(studio.field("Scene")).toHaveValue("rpg-lair");
  const why = studio.region("Why");
  while ((await why.innerText()).includes("Another brain plays")) await studio.step();
  await expect(why).toContainText(/dragon.* chooses/i);
});

test("opens every stock brain and every stock scene without a fault", async ({ studio, page }) => {
  await studio.open();
  const expectSound = async (): Promise<void> => {
    await studio.step();
    await expect(studio.choice).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  };
  for (const file of readdirSync("brains")) {
    await studio.openStock(basename(file, ".yaml"));
    await expectSound();
  }
  for (const title of await studio.field("Scene").locator("option").allTextContents()) {
    await studio.field("Scene").selectOption({ label: title });
    await expect(page.getByTestId("move")).toHaveText("Move 1");
    await expectSound();
  }
});

test("compares an edit with the saved brain", async ({ studio, page }) => {
  await studio.openStock("rpg");
  await studio.step(6);
  await studio.field("Use rule 1").click();
  await studio.button("Add rule").click();
  await studio.button("Add condition").click();
  await studio.field("Percentage").fill("0");
  await studio.button("Did my edit help?").click();
  await expect(page.getByRole("dialog")).toContainText("No, the edited brain is weaker", { timeout: 150_000 });
  await expect(page.getByTestId("tally")).toContainText(/95% interval [\d.]+% to [\d.]+% .* of 400/);
  expect((await page.locator(".estimate polyline").getAttribute("points")).split(" ").length).toBeGreaterThan(2);
  await expect(studio.region("Rules that never fired")).toContainText("self.hp / self.maxHp < 0 was false");
  await expect(page.getByTestId("sides")).toContainText(/% as \w+ · [\d.]+% as \w+/);
  await page.getByRole("dialog").getByLabel("Side").selectOption({ index: 2 });
  await expect(page.getByTestId("sides")).toContainText(/the saved brain scores .* a change of -/, {
    timeout: 150_000,
  });
  await expect(page.getByRole("dialog")).toContainText("No, the edited brain is weaker");
  const changed = studio.region("Recorded decisions that changed");
  await expect(changed).toContainText(/[1-7] of 7/);
  await changed.getByRole("button", { name: "Move 1" }).click();
  await expect(page.getByTestId("move")).toHaveText("Move 1");
});
