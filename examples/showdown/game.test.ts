import { readFileSync } from "node:fs";
import { Battle, brainPlayer, checkBrain, createAgent } from "turnwise";
import { describe, expect, test } from "vitest";
import { baselineChoice } from "./baseline.js";
import { decide, staged, step } from "./battles.fixture.js";
import { actionFacts, optionFacts, unitFacts, worldFacts } from "./facts.js";
import game, { stockBrain } from "./game.js";

const CHOMP = "Garchomp|roughskin||earthquake,dragonclaw,swordsdance,stealthrock|Ground";
const BLISSEY = "Blissey|naturalcure||seismictoss";

function factsOf(match, command) {
  const { scene } = match.seats.p1;
  const choice = scene.choices.find((choice) => choice.command === command);
  return Object.fromEntries(Object.entries(optionFacts).map(([name, read]) => [name, read(choice, scene)]));
}

describe("fair play", () => {
  test("a foe's hidden moves, item, ability, Tera type and bench change nothing that we know", () => {
    const [one, other] = [
      ["Bronzong|levitate|choiceband|ironhead,earthquake|Water", BLISSEY],
      ["Bronzong|heatproof|assaultvest|ironhead,icespinner|Flying", CHOMP],
    ].map((theirs) => staged([CHOMP, BLISSEY], theirs));
    // Even an agent that is handed the whole match reads only its own seat.
    const scores = (match) => createAgent(game, stockBrain).explain(match, match.seats.p1.scene.self).options;
    expect(one.seats.p2.scene.team).not.toEqual(other.seats.p2.scene.team);
    expect(one.seats.p1.scene).toEqual(other.seats.p1.scene);
    expect(scores(one).map(({ score }) => score)).toEqual(scores(other).map(({ score }) => score));

    for (const match of [one, other]) step(match, "move 1", "move 1");
    expect(one.seats.p1.scene.foe.ability).toBe("levitate");
    expect(other.seats.p1.scene.foe.ability).toBeUndefined();
  });

  test("a foe's HP is known only to the percent, and its Illusion deceives us", () => {
    const match = staged([BLISSEY], ["Zoroark|illusion||nastyplot", CHOMP]);
    expect(match.seats.p1.scene.foe.name).toBe("Garchomp");
    expect(match.seats.p2.scene.self.species.name).toBe("Zoroark");
    step(match, "move 1", "move 1");
    const { hp, maxhp } = match.simulator.p2.active[0];
    expect(match.seats.p1.scene.foe).toMatchObject({ name: "Zoroark", hp: Math.ceil((100 * hp) / maxhp) / 100 });
  });
});

describe("facts", () => {
  test.each(["move 1", "move 2", "move 1 terastallize"])(
    "the range for %s holds the damage really dealt",
    (command) => {
      const match = staged([CHOMP], ["Slowbro|regenerator||splash"]);
      step(match, "move 3", "move 1");
      const { minDamage, maxDamage } = factsOf(match, command);
      step(match, command, "move 1");
      const { hp, maxhp } = match.simulator.p2.active[0];
      expect((maxhp - hp) / maxhp).toBeGreaterThanOrEqual(minDamage);
      expect((maxhp - hp) / maxhp).toBeLessThanOrEqual(maxDamage);
      expect(maxDamage / minDamage).toBeLessThan(1.2);
    },
  );

  test("speeds, hazards and boosts agree with the simulator", () => {
    const match = staged([BLISSEY, "Talonflame|flamebody|choicescarf|bravebird,swordsdance"], [CHOMP]);
    step(match, "move 1", "move 4");
    const switching = factsOf(match, "switch 2");
    step(match, "switch 2", "move 1");
    const [ours, theirs] = match.simulator.sides.map(({ active }) => active[0]);
    expect(switching.hp).toBeCloseTo(ours.hp / ours.maxhp, 2);
    expect([switching.nextSpeed, switching.nextFoeSpeed]).toEqual([ours.getStat("spe"), theirs.getStat("spe")]);
    expect(factsOf(match, "move 2").attackStages).toBe(2);
  });

  test("an item or ability counts from the moment that it shows itself", () => {
    const match = staged(["Arcanine|justified||flamethrower,crunch"], ["Heatran|flashfire|lifeorb|flamethrower"]);
    step(match, "move 1", "move 1");
    expect(match.seats.p1.scene.foe).toMatchObject({ item: "lifeorb", ability: "flashfire", volatiles: ["flashfire"] });
  });

  test("Booster Energy's boost to Speed is counted", () => {
    const match = staged([BLISSEY], ["Iron Bundle|quarkdrive|boosterenergy|icebeam"]);
    expect(worldFacts.foeSpeed(match.seats.p1.scene)).toBe(match.simulator.p2.active[0].getStat("spe"));
  });

  test("the manual lists every fact", () => {
    const manual = readFileSync(new URL("../../docs/showdown.md", import.meta.url), "utf8");
    const names = [unitFacts, actionFacts, worldFacts, optionFacts].flatMap(Object.keys);
    expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  });
});

describe("the baselines", () => {
  const commands = (ours, theirs) =>
    [false, true].map((mended) => baselineChoice(staged(ours, theirs).seats.p1.scene, { mended }).command);

  test.each([
    ["lay hazards while three foes remain", [CHOMP], [BLISSEY, "Slowbro|owntempo||surf", CHOMP], ["move 4", "move 4"]],
    ["set up only when mended", [CHOMP], [BLISSEY], ["move 1", "move 3"]],
    [
      "Terastallize for a super-effective hit",
      [CHOMP],
      ["Heatran|flashfire||lavaplume"],
      ["move 1 terastallize", "move 3"],
    ],
    [
      "flee a matchup under -2",
      [CHOMP, "Heatran|flashfire||flamethrower"],
      ["Glaceon|icebody||icebeam"],
      ["switch 2", "switch 2"],
    ],
    [
      "stay when the bench is no good either",
      [CHOMP, "Gliscor|hypercutter||uturn"],
      ["Glaceon|icebody||icebeam"],
      ["move 1 terastallize", "move 1 terastallize"],
    ],
  ])("%s", (_, ours, theirs, expected) => {
    expect(commands(ours, theirs)).toEqual(expected);
  });
});

describe("the brain", () => {
  test("loads with no fault or warning", () => {
    expect(checkBrain(stockBrain, game)).toEqual([]);
  });

  test("takes a sure kill over a stronger move that may miss, and says so", () => {
    const decision = decide(staged(["Starmie|analytic||hydropump,surf"], ["Magcargo|flamebody||lavaplume", BLISSEY]));
    expect(decision).toMatchObject({ rule: "finish it", option: { command: "move 2" } });
    expect(decision.say).toMatch(/Starmie|Surf|Magcargo/);
  });

  test("leaves a trade that it would lose for one that it wins", () => {
    const match = staged(
      ["Heatran|flashfire||flashcannon|Steel", "Corviknight|pressure||bravebird"],
      ["Dugtrio|sandveil||earthquake"],
    );
    expect(decide(match)).toMatchObject({ rule: "switch", target: { name: "Corviknight" } });
  });

  test("wins most of 24 battles against the mended baseline, and none stalls", () => {
    const players = [brainPlayer(game, stockBrain), game.players.mended];
    const outcomes = Array.from({ length: 24 }, (_, battle) => {
      const swapped = battle % 2 === 1;
      const outcome = new Battle(game, swapped ? players.toReversed() : players, battle >> 1).finish();
      return { ...outcome, won: outcome.winner === (swapped ? "p2" : "p1") };
    });
    expect(outcomes.filter(({ stalled }) => stalled)).toEqual([]);
    expect(outcomes.filter(({ won }) => won).length).toBeGreaterThanOrEqual(17);
  });
});

describe("after a faint", () => {
  test("the baseline ranks its bench against a foe that has fainted too", () => {
    const ours = ["Electrode|static||explosion", "Slowbro|owntempo||surf", CHOMP];
    const match = staged(ours, ["Pichu|static||splash", BLISSEY]);
    step(match, "move 1", "move 1");
    const { scene } = match.seats.p1;
    expect(scene.foe).toBeUndefined();
    expect(baselineChoice(scene, { mended: false }).fighter.name).toBe("Garchomp");
  });

  test("a Zoroark that faints in disguise stays counted when the real Pokémon comes in", () => {
    const match = staged(["Pichu|static||splash"], ["Zoroark|illusion||memento", BLISSEY, CHOMP]);
    step(match, "move 1", "move 1");
    step(match, "switch 3");
    expect(match.seats.p1.scene.foesLeft).toBe(2);
  });

  test("a revived foe counts again", () => {
    const match = staged(["Pichu|static||splash"], ["Zoroark|owntempo||memento", "Pawmot|ironfist||revivalblessing"]);
    step(match, "move 1", "move 1");
    step(match, "switch 2");
    expect(match.seats.p1.scene.foesLeft).toBe(1);
    step(match, "move 1", "move 1");
    step(match, "switch 2");
    expect(match.seats.p1.scene.foesLeft).toBe(2);
  });
});
