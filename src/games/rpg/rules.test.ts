import { describe, expect, test } from "vitest";
import { Battle, brainPlayer, listOptions, Random, randomPlayer } from "../../index.js";
import { readSource } from "../../node/source.js";
import { createRpgGame } from "./index.js";

/** A hero who knows `skill` as "x", against a dummy too slow ever to move first. */
function duel(skill, { dummy = {}, seed = 0, ...rest } = {}) {
  const game = createRpgGame({
    scenario: {
      turnwise: 1,
      game: "rpg",
      variance: 0,
      elements: ["fire"],
      statuses: {
        poison: { turns: 2, hpEachTurn: -0.1 },
        sleep: { turns: 2, stuns: true, endsWhenHit: true },
        mute: { turns: 2, silences: true },
        frail: { turns: 1, defense: 0.5 },
      },
      skills: {
        x: skill,
        hit: { kind: "attack", power: 10 },
        zap: { kind: "attack", power: 10, magic: true },
        defend: { kind: "guard" },
      },
      items: { potion: { kind: "heal", power: 5 } },
      fighters: {
        hero: { hp: 100, mp: 10, attack: 20, magic: 30, speed: 100, skills: ["x", "hit", "defend"] },
        dummy: { hp: 100, speed: 1, skills: ["hit", "zap", "defend"], ...dummy },
      },
      parties: { us: { members: ["hero"], items: { potion: 1 } }, them: { members: ["dummy"] } },
      ...rest,
    },
  });
  const battle = new Battle(game, [randomPlayer(game)], seed);
  const options = () => listOptions(game, battle.state, battle.toMove()[0]);
  const use = (...ids) => {
    for (const id of ids) battle.apply([options().find(({ action }) => action.id === id)]);
  };
  const menu = () => options().map(({ action }) => action.id);
  return { game, battle, use, menu, hero: battle.state.fighters[0], foe: battle.state.fighters[1] };
}

describe("rules", () => {
  const fire = { kind: "attack", power: 4, magic: true, element: "fire" };

  test.each([
    [{ kind: "attack", power: 10 }, { defense: 40 }, 5],
    [fire, { defense: 40 }, 12],
    [fire, { weak: ["fire"] }, 21],
    [fire, { resists: ["fire"] }, 6],
    [fire, { immune: ["fire"] }, 0],
  ])("%j on %j takes %d", (skill, dummy, expected) => {
    const { use, foe } = duel(skill, { dummy });
    use("x");
    expect(100 - foe.hp).toBe(expected);
  });

  test("attacks miss and vary as the scenario says", () => {
    const dealt = Array.from({ length: 400 }, (_, seed) => {
      const { use, foe } = duel({ kind: "attack", power: 20, accuracy: 0.75 }, { variance: 0.25, seed });
      use("x");
      return 100 - foe.hp;
    });
    const hits = dealt.filter((amount) => amount > 0);
    expect(Math.abs(hits.length - 300)).toBeLessThan(35);
    expect([Math.min(...hits), Math.max(...hits)]).toEqual([30, 50]);
  });

  test("MP and items run out, and guarding halves damage until the next turn", () => {
    const { use, menu, hero, foe } = duel({ kind: "attack", power: 1, cost: 6 });
    use("x", "hit");
    expect([hero.mp, hero.hp, menu()]).toEqual([4, 90, ["hit", "defend", "potion"]]);
    use("potion", "defend", "hit", "zap");
    expect([hero.hp, foe.hp, menu()]).toEqual([85, 88, ["hit", "defend"]]);
    use("hit");
    expect(foe.hp).toBe(68);
  });

  test("statuses act, and wear off", () => {
    const inflict = (status) => duel({ kind: "inflict", status });
    const poisoned = inflict("poison");
    poisoned.use("x", "hit", "defend", "hit", "defend", "hit");
    expect([poisoned.foe.hp, poisoned.foe.statuses]).toEqual([80, []]);
    const asleep = inflict("sleep");
    asleep.use("x");
    expect(asleep.battle.toMove()).toEqual([asleep.hero]);
    asleep.use("hit");
    expect(asleep.battle.toMove()).toEqual([asleep.foe]);
    const mute = inflict("mute");
    mute.use("x");
    expect(mute.menu()).toEqual(["hit", "defend"]);
    const frail = inflict("frail");
    frail.use("x");
    expect(frail.foe.defense).toBe(5);
    frail.use("hit");
    expect(frail.foe.defense).toBe(10);
  });

  test("a battle ends with a winner, or stalls after its last round", () => {
    const won = duel({ kind: "attack", power: 50 }, { rounds: 1 });
    won.use("x");
    expect(won.battle.outcome).toEqual({ winner: "us" });
    const stalled = duel({ kind: "guard" }, { rounds: 2 });
    stalled.use("x", "defend", "x");
    expect(stalled.battle.outcome).toBeUndefined();
    stalled.use("defend");
    expect(stalled.battle.outcome).toEqual({ winner: null, stalled: true });
  });

  test("the drawing shows what happened, bars and statuses", () => {
    const { game, battle, use } = duel({ name: "Sting", kind: "attack", power: 25, status: "poison" });
    use("x");
    expect(game.draw(battle.state).split("\n")).toEqual([
      "hero uses Sting.",
      "  dummy loses 50 HP.",
      "  dummy now has poison.",
      "",
      "Round 1, to move: dummy",
      "us (potion ×1)",
      "  ████████████████████  HP 100/100  MP  10/10   hero",
      "them",
      "> ██████████░░░░░░░░░░  HP  50/100  MP   0/0    dummy [poison 2]",
    ]);
  });
});

const lair = createRpgGame({ scenario: readSource("scenarios/rpg-lair.yaml") });

test.each([createRpgGame(), lair])("a copy plays on alone, with the original's options, to the same end", (game) => {
  const { play } = game;
  for (let seed = 0; seed < 10; seed++) {
    const state = play.start(seed);
    const picks = new Random(seed);
    for (let step = 0; !play.outcome(state); step++) {
      const option = picks.pick(listOptions(game, state, play.toMove(state)[0]));
      const before = game.draw(state);
      const copy = play.copy(state);
      play.apply(copy, [option], new Random(step), () => {});
      expect(game.draw(state)).toBe(before);
      play.apply(state, [option], new Random(step), () => {});
      expect(game.draw(copy)).toBe(game.draw(state));
      expect(state.fighters.every(({ hp, mp, profile }) => hp >= 0 && hp <= profile.maxHp && mp >= 0)).toBe(true);
    }
  }
});

describe("the dragon's lair", () => {
  const player = brainPlayer(lair, lair.brain);
  const battles = Array.from({ length: 60 }, (_, seed) => {
    const moves = [];
    for (const battle = new Battle(lair, [player], seed); !battle.outcome; ) {
      const { round } = battle.state;
      const { hp } = battle.toMove()[0];
      const [{ unit, choice }] = battle.step();
      moves.push({ round, hp, who: unit.id, rule: choice.rule });
    }
    return moves;
  });
  const dragons = battles.map((moves) => moves.filter(({ who }) => who === "Dragon"));

  test("every rule of every gambit brain is seen", () => {
    const seen = new Set(battles.flat().map(({ rule }) => rule));
    for (const { rules } of Object.values(lair.brains).slice(1))
      for (const { name } of rules) expect(seen).toContain(name);
  });

  test("the boss opens with its rotation, two actions a turn", () => {
    for (const moves of dragons) {
      const opening = moves.slice(0, 4).map(({ round, rule }) => `${round} ${rule}`);
      expect(opening).toEqual(["1 maul the weakest", "1 curse", "2 sweep", "2 lash out"]);
    }
  });

  test("the boss changes phase once, at half HP, and strikes in the round after each charge", () => {
    for (const moves of dragons) {
      const where = (name) => moves.filter(({ rule }) => rule === name);
      const turning = moves.find(({ hp }) => hp <= 280);
      expect(where("change phase")).toEqual(turning ? [turning] : []);
      expect(where("charge").every((move) => moves.indexOf(move) > moves.indexOf(turning))).toBe(true);
      const due = where("charge").flatMap(({ round }) => moves.find((move) => move.round === round + 1) ?? []);
      expect(where("unleash")).toEqual(due);
    }
  });
});
