import { createAgent } from "turnwise";
import { readSource } from "turnwise/node";
import { expect, it } from "vitest";
import { Battlefield } from "./battlefield.js";
import { Measures, playSide } from "./player.js";
import { game } from "./rules.js";

const terrainTypes = [
  { code: "Gg", healing: 0, isVillage: false, isKeep: false },
  { code: "Kh", healing: 0, isVillage: false, isKeep: true },
];
/** A column of hexes with a keep at the top, by day. */
const day = Array(9).fill(25);
const board = { width: 1, height: 9, terrain: [1, ...Array(8).fill(0)], terrainTypes, light: day, foesLight: day };

function unit(side, cell, { weapon = {}, xp = 0, hp = 30, ...traits } = {}) {
  const sword = { range: "melee", type: "blade", damage: 8, strikes: 1, specials: [], ...weapon };
  const profile = {
    ...{ type: "Soldier", level: 1, cost: 14, alignment: "neutral", maxHp: 30, maxMoves: 3, maxXp: 40 },
    ...{ isLeader: false, traits: [], abilities: [], hasZone: true, resistances: { blade: 0 } },
    ...{ weapons: [{ ...sword, canAttack: true, canDefend: true }], moveCosts: [1, 1], defences: [40, 60], ...traits },
  };
  return { id: `unit ${cell}`, side, cell, hp, xp, moves: 3, canAttack: true, profile };
}
const position = (units, gold = 0) => ({ turn: 1, side: 1, gold, recruitCosts: [14], units, villages: [] });

function forecast(...units) {
  const field = new Battlefield();
  field.beginTurn(board);
  field.update(position(units));
  const [attacker, target] = field.units;
  return game.forecast(field, attacker, { action: "weapon1", target, cell: attacker.cell });
}

it.each([
  ["daylight", { alignment: "lawful" }, {}, [10, 8]],
  ["fearlessness", { alignment: "chaotic", traits: ["fearless"] }, { alignment: "chaotic" }, [8, 6]],
  ["a charge", { weapon: { specials: ["charge"] } }, {}, [16, 16]],
  ["a defender's charge", {}, { weapon: { specials: ["charge"] } }, [8, 8]],
  ["steadfastness", {}, { resistances: { blade: 30 }, abilities: ["steadfast"] }, [4, 8]],
  ["a bow", { weapon: { range: "ranged" } }, {}, [8, undefined]],
])("knows the damage of each side with %s", (_, ours, theirs, expected) => {
  const { amount, counter } = forecast(unit(1, 2, ours), unit(2, 3, theirs));
  expect([amount, counter?.amount]).toEqual(expected);
});

it("knows backstabs and leadership", () => {
  const thief = unit(1, 2, { weapon: { specials: ["backstab"] } });
  expect(forecast(thief, unit(2, 3)).amount).toBe(8);
  expect(forecast(thief, unit(2, 3), unit(1, 4)).amount).toBe(16);
  expect(forecast(thief, unit(2, 3), unit(1, 1, { level: 2, abilities: ["leadership"] })).amount).toBe(10);
});

it("heals a unit that gains a level by a kill", () => {
  const { effects } = forecast(unit(1, 2, { hp: 20, xp: 32 }), unit(2, 3, { hp: 1 }));
  const own = effects.find((effect) => effect.unit.side === 1);
  expect(own.outcomes.map(({ hp, chance }) => `${hp}: ${chance.toFixed(2)}`)).toEqual([
    "12: 0.24",
    "20: 0.16",
    "30: 0.60",
  ]);
});

it("gives orders, keeps the leader for the recruiter, and counts a forecast that is off", async () => {
  const [leader, soldier, foe] = [unit(1, 0, { isLeader: true }), unit(1, 4), unit(2, 8, { hp: 1 })];
  const after = position([leader, { ...soldier, cell: 7, moves: 0, canAttack: false }], 20);
  const messages = [
    { board },
    { question: 1, hasRecruited: false, position: position([leader, soldier, foe], 20) },
    { simulation: { attacker: [1], defender: [1] } },
    { question: 2, hasRecruited: false, position: after },
    { question: 3, hasRecruited: true, position: after },
  ];
  const answers = [];
  const link = { read: async () => messages.shift(), answer: (question, order) => answers.push([question, order]) };
  const measures = new Measures();
  await playSide(link, createAgent(game, readSource(new URL("brain.yaml", import.meta.url))), measures);
  expect(answers).toEqual([
    [1, [4, 7, 8, 1]],
    [2, undefined],
    [3, [0, 0]],
  ]);
  expect(measures).toMatchObject({ turns: 1, attacks: 1, matched: 0 });
});
