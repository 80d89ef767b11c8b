import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Battle, brainPlayer, createAgent } from "turnwise";
import { parseYaml } from "turnwise/formats";
import { createRpgGame } from "turnwise/games";
import { expect, test } from "vitest";
import { game } from "./enemy.js";
import { battle, imp } from "./my-game.js";

const guide = readFileSync("docs/rpg.md", "utf8");
const block = (page: string, language: string) => page.split(`\`\`\`${language}\n`)[1].split("```")[0];

test("the guide's code is the example, and prints what the guide says", () => {
  expect(block(guide, "ts")).toBe(readFileSync("examples/rpg/enemy.ts", "utf8"));
  const printed = execFileSync(process.execPath, ["--import", "tsx", "examples/rpg/enemy.ts"], { encoding: "utf8" });
  expect(printed).toBe(block(guide, "text"));
});

test("the guide's brain extends the stock one", () => {
  expect(createAgent(game, parseYaml(block(guide, "yaml"))).decide(battle, imp).say).toBe("Burn, Dryad!");
});

const rpg = createRpgGame();
const gambits = [...guide.matchAll(/^\| ((?:Ally|Foe|Self): .*?) +\| `(.*)` +\|$/gm)].map(([, name, keys]) => [
  name,
  keys,
]);

test.each(gambits)("the gambit %s fires in the reference RPG, but not on everyone always", (_name, keys) => {
  const gambit = createAgent(rpg, parseYaml(`rules: [{ do: "*", ${keys} }]`));
  const player = brainPlayer(rpg, rpg.brain);
  let [taken, refused] = [false, false];
  for (let seed = 0; seed < 5; seed++) {
    for (const fight = new Battle(rpg, [player], seed); !fight.outcome && !(taken && refused); fight.step()) {
      const { options, rejected } = gambit.explain(fight.state, fight.toMove()[0]);
      taken ||= options.length > 0;
      refused ||= rejected.some(({ cause }) => cause !== "target" || !/when|prefer/.test(keys));
    }
  }
  expect([taken, refused]).toEqual([true, true]);
});

test("the reference RPG's sample scenario is played to a win", () => {
  const sample = createRpgGame({ scenario: parseYaml(block(readFileSync("docs/rpg-game.md", "utf8"), "yaml")) });
  expect(["Heroes", "Monsters"]).toContain(new Battle(sample, [brainPlayer(sample, sample.brain)], 0).finish().winner);
});
