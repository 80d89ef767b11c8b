import fc from "fast-check";
import { expect, it } from "vitest";
import { Blows, battleWorth, defaultWorth, Fight, Forecast, resourcePrice } from "./index.js";

const blows = (fields) => Object.assign(new Blows(), fields);
const health = (hp, maxHp = hp) => ({ hp, maxHp });
const foe = (hp, more = {}) => ({ hp, maxHp: 10, worth: 10, isFriend: false, isVital: false, ...more });
const friend = (hp, more = {}) => foe(hp, { isFriend: true, ...more });
const fight = (attacker, target, own, counter?) =>
  new Fight().begin(attacker, target).exchange(blows(own), counter && blows(counter));

function table(result) {
  const chances = {};
  for (let row = 0; row < result.size; row++) {
    const key = `${result.attackerHp(row)} ${result.targetHp(row)}`;
    chances[key] = (chances[key] ?? 0) + result.chanceOf(row);
  }
  return chances;
}

it("agrees with playing out every sequence of hits and misses", () => {
  const side = fc.record({
    hp: fc.integer({ min: 1, max: 30 }),
    amount: fc.integer({ min: 0, max: 12 }),
    chance: fc.constantFrom(0, 0.3, 0.6, 1),
    strikes: fc.integer({ min: 0, max: 4 }),
    drain: fc.constantFrom(0, 0.5),
    slowsTo: fc.constantFrom(-1, 2),
    firstStrike: fc.boolean(),
  });
  fc.assert(
    fc.property(side, side, (...sides) => {
      const expected = {};
      const play = (turn, hp, left, slowed, chance) => {
        if (chance === 0) return;
        if (Math.min(...hp) <= 0 || Math.max(...left) === 0) {
          expected[hp.join(" ")] = (expected[hp.join(" ")] ?? 0) + chance;
          return;
        }
        if (left[turn] === 0) return play(1 - turn, hp, left, slowed, chance);
        const [own, other, fewer] = [sides[turn], 1 - turn, left.map((n, i) => n - Number(i === turn))];
        play(other, hp, fewer, slowed, chance * (1 - own.chance));
        const taken = Math.min(slowed[turn] ? 2 : own.amount, hp[other]);
        const after = hp.map((n, i) => (i === turn ? Math.min(n + Math.floor(taken * own.drain), 30) : n - taken));
        const slower = slowed.map((was, i) => was || (i === other && own.slowsTo >= 0));
        play(other, after, fewer, slower, chance * own.chance);
      };
      const [a, b] = sides;
      play(Number(b.firstStrike && !a.firstStrike), [a.hp, b.hp], [a.strikes, b.strikes], [false, false], 1);
      const found = table(fight(health(a.hp, 30), health(b.hp, 30), a, b));
      expect(Object.keys(found).sort()).toEqual(Object.keys(expected).sort());
      for (const key in expected) expect(found[key]).toBeCloseTo(expected[key], 12);
    }),
  );
});

it("knows criticals, strikes in a row, rounds, and hits that shrink with HP", () => {
  const critical = { amount: 3, chance: 0.5, criticalChance: 0.5, criticalAmount: 9 };
  expect(table(fight(health(5), health(9), critical))).toEqual({ "5 9": 0.5, "5 6": 0.25, "5 0": 0.25 });
  expect(table(fight(health(5), health(8), { amount: 4, strikes: 2, inARow: 2 }, { amount: 5 }))).toEqual({ "5 0": 1 });
  const toTheDeath = fight(health(1), health(1), { amount: 1, chance: 0.5, rounds: 30 }, { amount: 1, chance: 0.5 });
  expect(toTheDeath.killChance).toBeCloseTo(2 / 3, 6);
  expect(table(fight(health(10), health(10), { amount: 5 }, { amount: 6, scalesWithHp: true }))).toEqual({ "7 5": 1 });
});

it("chains attackers, and takes a game's own outcomes", () => {
  const half = { amount: 5, chance: 0.5 };
  expect(fight(health(1), health(10), half).nextAttacker(health(3)).exchange(blows(half)).killChance).toBe(0.25);
  const own = new Fight().begin(health(4), health(6)).apply([{ chance: 0.25, damage: 9, damageTaken: 1 }]);
  expect(table(own)).toEqual({ "3 0": 0.25, "4 6": 0.75 });
});

it("counts wounds and kills as gain on foes and loss on friends, and healing the other way", () => {
  const forecast = new Forecast().begin(3, 3, 100);
  forecast.hit(foe(10), 4);
  expect(forecast.hit(foe(4), 2, 0.5, 2)).toBe(0.25);
  forecast.heal(friend(8), 99);
  expect([forecast.gain, forecast.loss, forecast.killChance]).toEqual([2 + 0.5 + 1.75 + 1, 0, 0.25]);
  forecast.heal(friend(10), -10);
  forecast.heal(foe(2), 2);
  forecast.spend(resourcePrice(20, 40, 8));
  expect([forecast.loss, forecast.friendDeathChance]).toEqual([12, 1]);
});

it("counts the battle for a vital unit, and for all that is left of a side", () => {
  const forecast = new Forecast().begin(2, 5, battleWorth(50));
  forecast.hit(foe(1, { isVital: true }), 1, 0.5);
  forecast.hit(friend(1), 1);
  expect([forecast.winChance, forecast.defeatChance]).toEqual([0.5, 0]);
  forecast.hit(friend(1), 1, 0.25);
  expect(forecast.defeatChance).toBe(0.25);
  expect(forecast.gain).toBeGreaterThan(50);
});

it("gives a slayer more worth than a page, and the harmless some", () => {
  expect(defaultWorth(10, 5)).toBeGreaterThan(defaultWorth(1, 5));
  expect(Math.min(defaultWorth(0, 5), defaultWorth(0, 0))).toBeGreaterThan(0);
});
