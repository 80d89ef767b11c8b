import { readdirSync } from "node:fs";
import { join } from "node:path";
import { projectFiles } from "../../test/rpg-maker/project.js";
import { expect, test } from "./studio.js";

test("plays an RPG Maker project's troops, says what it left out, and saves brains where the plugin looks", async ({
  studio,
}) => {
  await studio.open(
    projectFiles({ plugins: { Drawing: "new Sprite_Fancy();", Named: "document.currentScript.src.trim();" } }),
  );
  await expect(studio.region("Stage")).toContainText("Plugins not run: Drawing (Sprite_Fancy is not defined).");
  await studio.button("Put this notice away").click();
  await expect(studio.region("Stage")).not.toContainText("Plugins not run");
  await expect(studio.region("Stage")).toContainText("Shaman");
  await studio.button("New brain").click();
  await expect(studio.page.getByRole("dialog")).toContainText("<Turnwise brain: goblin>");
  await studio.button("Close").click();
  await studio.field("Scene").selectOption({ label: "2 Dragon" });
  await expect(studio.region("Stage")).not.toContainText("Shaman");
  await studio.runToTheEnd();
  await studio.typeAtEnd("\n# Mine.\n");
  await studio.save();
  expect(readdirSync(join(studio.folder, "data/brains"))).toHaveLength(1);
});
