import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { Command } from "commander";
import { gameFolder } from "../../node/rpg-maker/folder.js";
import { writeText } from "../../node/write.js";
import { plain, print, quoted } from "../terminal.js";

const SCHEMA = "node_modules/turnwise/dist/brain.schema.json";

const BRAIN = `turnwise: 2
name: goblin shaman

# Better options are likelier, and more so at a higher intelligence.
pick: softmax
intelligence: 3
difficulty:
  easy: { intelligence: 0.5 }
  hard: { pick: best }

# The numbers that \`turnwise tune\` may move.
params:
  care: { value: 2, min: 0, max: 4 }

# What to do when no rule applies.
fallback: defend

rules:
  - name: attack
    each: attack # an action's id, or a tag that several share
    target: foe
    when: damage > 0
    score:
      finishing: min(damage / target.hp, 1)
    say: ["Take that, {target.name}!", "You're next, {target.name}."]

  - name: heal
    do: heal
    target: ally
    when: target.hp < target.maxHp
    weight: params.care
    score:
      need: 1 - target.hp / target.maxHp
    say: "Hold on, {target.name}!"
`;

const SITUATION = `# One decision's facts. Any field that you add here, the brain can read.
turnwise: 1
brain: brain.yaml
self: shaman
units:
  - { id: shaman, team: goblins, hp: 20, maxHp: 20 }
  - { id: brute, team: goblins, hp: 9, maxHp: 45 }
  - { id: knight, team: heroes, hp: 40, maxHp: 50 }
  - { id: mage, team: heroes, hp: 12, maxHp: 24 }
actions:
  - { id: club, tags: [attack] }
  - { id: spark, tags: [attack] }
  - { id: heal }
  - { id: defend }
options:
  - { action: club, target: knight, damage: 3 }
  - { action: club, target: mage, damage: 6 }
  - { action: spark, target: knight, damage: 10 }
  - { action: spark, target: mage, damage: 0 }
  - { action: heal, target: shaman }
  - { action: heal, target: brute }
  - { action: defend }

# What \`turnwise test\` checks.
expect:
  - chooses: { action: heal, target: brute }
    atLeast: 80%
  - never: { action: spark, target: mage }
`;

/** The project's own install where there is one, so that the line also works in a colleague's checkout. */
function schemaAddress(folder: string): string {
  for (let above = resolve(folder); above !== dirname(above); above = dirname(above)) {
    if (existsSync(join(above, SCHEMA)))
      return `./${relative(folder, join(above, SCHEMA)).replaceAll("\\", "/")}`.replace("./..", "..");
  }
  return new URL("../../brain.schema.json", import.meta.url).href;
}

const NEXT_STEPS = {
  absent: "It is on. If the project is open in RPG Maker, open it again before you save, or RPG Maker will drop it.",
  on: "Its parameters are as they were.",
  off: "It is off in the Plugin Manager, as it was.",
};

async function install(folder: string, root: string): Promise<void> {
  const { file, was } = (await import("../../node/rpg-maker/install.js")).installPlugin(root);
  print(`Installed ${file}. ${NEXT_STEPS[was]}`);
  print("Enemies get stronger. The plugin's help says how to keep the old balance. To see by how much:");
  print(`  npx turnwise arena ${quoted(folder)} moderate engine --side troop`);
}

async function run(folder: string): Promise<void> {
  const root = gameFolder(folder);
  if (root !== undefined) return install(folder, root);
  const [brain, situation] = ["brain.yaml", "situation.yaml"].map((name) => join(folder, name));
  const taken = [brain, situation].filter((file) => existsSync(file));
  if (taken.length > 0) {
    throw new Error(
      `Nothing was written, so as to keep your ${taken.join(" and ")}. Name another folder: turnwise init FOLDER`,
    );
  }
  writeText(brain, `# yaml-language-server: $schema=${schemaAddress(folder)}\n${BRAIN}`);
  writeText(situation, SITUATION);
  const steps = [`decide ${quoted(brain)} ${quoted(situation)}`, `test ${quoted(situation)}`];
  const lines = [`Wrote ${brain} and ${situation}. Try:`, ...steps.map((step) => `  npx turnwise ${step}`)];
  console.log(lines.map(plain).join("\n"));
}

export default new Command("init")
  .description("write a starter brain and a situation to try it on; in an RPG Maker project, install the plugin")
  .argument("[folder]", "where to write brain.yaml and situation.yaml", ".")
  .action(run);
