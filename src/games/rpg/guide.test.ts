/** The gambits of docs/rpg.md and the scenario of docs/rpg-game.md, in the reference RPG. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseYaml } from "../../formats/yaml.js";
import { Battle, brainPlayer, createAgent } from "../../index.js";
import { createRpgGame } from "./index.js";

const guide = readFileSync("docs/rpg.md", "utf8");
const block = (page: string, language: string) => page.split(`\`\`\`${language}\n`)[1].split("```")[0];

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
