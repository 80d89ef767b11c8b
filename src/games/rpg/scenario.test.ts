import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseYaml } from "../../formats/index.js";
import { Battle, brainPlayer, InputError, Random } from "../../index.js";
import { createRpgGame } from "./index.js";

const stock = readFileSync("scenarios/rpg.yaml", "utf8");
const load = (text, resolve) => createRpgGame({ scenario: parseYaml(text, { file: "my.yaml", resolve }) });

function actionsOf(game, id) {
  const player = brainPlayer(game, game.brain);
  const used = new Set();
  for (let seed = 0; seed < 10; seed++) {
    for (const battle = new Battle(game, [player], seed); !battle.outcome; ) {
      for (const { unit, choice } of battle.step()) if (unit.id === id) used.add(choice.action.id);
    }
  }
  return used;
}

test.each([
  ["[strike, smash,", "[strike, smsh,", "smsh", 'unknown skill "smsh". Did you mean "smash"?'],
  ["attack: 15", "attack: -15", "-15", "expected a number from 1 to 1000000, but found -15"],
  ["[knight, rogue, mage, cleric]", "[]", "[]", "a party needs at least one member"],
  ["[knight, rogue,", "[knight, rouge,", "rouge", 'unknown fighter "rouge". Did you mean "rogue"?'],
  ["{ potion: 2", "{ potoin: 2", "potoin", 'unknown item "potoin". Did you mean "potion"?'],
  ["element: ice", "element: ise", "ise, power", 'unknown element "ise". Did you mean "ice"?'],
  ["status: might", "status: mite", "mite", 'unknown status "mite"'],
  ["immune: [poison]", "immune: [poisn]", "poisn", 'unknown element or status "poisn"'],
  ["attack, power: 26,", "attack,", "strike:", 'the kind "attack" needs the key "power"'],
  ["0.7, cost: 4 }", "0.7, cost: 17 }", "smash, rally", '"smash" costs 17 MP, but "knight" has 16'],
  ["kind: guard", "kind: guard, reach: fallen", "fallen", 'the kind "revive", and no other'],
  ["name: Knight", "brain: rpg-bos", "rpg-bos", 'unknown stock brain "rpg-bos". Did you mean "rpg-boss"?'],
  ["name: Knight", "personality: heeler", "heeler", 'unknown personality "heeler". Did you mean "healer"?'],
  ["name: Knight", 'name: "K\\e[2J"', '"K', "a name may not hold a line break or another control character"],
])("%s changed to %s is a fault at its place", (from, to, spot, message) => {
  const text = stock.replace(from, to);
  const before = text.slice(0, text.indexOf(spot)).split("\n");
  expect(() => load(text)).toThrow(`my.yaml:${before.length}:${before.at(-1).length + 1}: ${message}`);
});

test("every fault is reported at once", () => {
  const text = stock.replace("hp: 130", "hp: -1").replace("[strike, venom", "[strike, venum");
  expect(() => load(text.slice(0, text.indexOf("  Red:")))).toThrow(/-1\n.*venum.*\n.*2 to 16 parties, but found 1$/);
});

test("a new skill and a new monster are used", () => {
  const text = stock
    .replace("skills:\n", "skills:\n  spit: { kind: attack, power: 30, element: ice }\n")
    .replace("fighters:\n", "fighters:\n  slime: { name: Slime, hp: 60, skills: [spit] }\n")
    .replace("members: [", "members: [slime, slime, ");
  expect(actionsOf(load(text), "Slime 2")).toContain("spit");
});

test("a fighter can have a brain file of its own, whose faults name that file", () => {
  const text = stock.replace("name: Knight", "name: Knight\n    brain: coward.yaml");
  const withRule = (action) => load(text, (file) => parseYaml(`rules:\n  - do: ${action}`, { file }));
  expect(actionsOf(withRule("defend"), "Red Knight")).toEqual(new Set(["defend"]));
  expect(() => withRule("defnd")).toThrow('coward.yaml:2:9: unknown action or tag "defnd"');
});

test("any value in the wrong shape is a fault, or else the battle can be played", () => {
  const { data } = parseYaml(readFileSync("scenarios/rpg-lair.yaml", "utf8"));
  const oddities = [null, [], {}, [null], -1, 0, 1e9, "", "toString", true];
  const random = new Random(1);
  let refused = 0;
  for (let trial = 0; trial < 300; trial++) {
    const scenario = structuredClone(data);
    let holder = scenario;
    let key = random.pick(Object.keys(holder));
    while (typeof holder[key] === "object" && random.chance(0.8)) {
      holder = holder[key];
      key = random.pick(Object.keys(holder));
    }
    holder[key] = random.pick(oddities);
    try {
      const game = createRpgGame({ scenario });
      new Battle(game, [brainPlayer(game, game.brain)], trial).finish();
    } catch (error) {
      expect(error, `${key}: ${JSON.stringify(holder[key])}`).toBeInstanceOf(InputError);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(150);
  expect(refused).toBeLessThan(300);
});
