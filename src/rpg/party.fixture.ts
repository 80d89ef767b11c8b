/** A small game with numbers that are easy to reason about, and the exact chances of a brain in it. */
import { createAgent } from "../index.js";
import { defineRpg, rpgBrain } from "./index.js";

export const SKILLS = {
  hit: { kind: "attack", power: 20 },
  fire: { kind: "attack", power: 20, element: "fire", cost: 4 },
  ice: { kind: "attack", power: 20, element: "ice", cost: 4 },
  quake: { kind: "attack", power: 10, isArea: true },
  sting: { kind: "attack", power: 20, status: "poison" },
  mend: { kind: "heal", power: 40 },
  prayer: { kind: "heal", power: 30, isArea: true },
  raise: { kind: "revive" },
  haste: { kind: "buff", status: "quick" },
  slow: { kind: "debuff", status: "slowed" },
  venom: { kind: "inflict", status: "poison" },
  purify: { kind: "cure", cures: ["poison"] },
  defend: { kind: "guard" },
  dance: { kind: "special" },
  potion: { kind: "heal", power: 25, isItem: true },
  tonic: { kind: "heal", power: 25, isItem: true },
  elixir: { kind: "heal", power: 9999, isItem: true },
  feather: { kind: "revive", isItem: true },
  bomb: { kind: "attack", power: 30, isItem: true },
  antidote: { kind: "cure", cures: ["poison"], isItem: true },
};

export const mapping = {
  fighters: (state) => state.fighters,
  skills: (fighter) => fighter.skills,
  facts: {
    unit: {
      hp: (it) => it.hp,
      maxHp: () => 100,
      mp: (it) => it.mp,
      maxMp: () => 10,
      team: (it) => it.team,
      statuses: (it) => it.statuses,
      role: (it) => it.role,
    },
    action: Object.fromEntries(
      ["kind", "cost", "reach", "isArea", "isItem", "status", "cures", "weight"].map((key) => [key, (it) => it[key]]),
    ),
    world: { progress: (state) => state.progress ?? 1 },
  },
  damage: (_user, skill, target) => skill.power * (target[skill.element] ?? 1),
  healing: (_user, skill) => skill.power,
  hitChance: (_user, skill) => skill.accuracy ?? 1,
  potency: (_user, skill, target) => target[skill.status] ?? 1,
};

export const game = defineRpg(mapping);

/** The first of `us` decides, and knows `skills`. Ours are called a0, a1, …, and theirs f0, f1, … */
export function battle(skills, us = [{}], them = [{}], world = {}) {
  const known = skills.map((skill) => (typeof skill === "string" ? { id: skill, ...SKILLS[skill] } : skill));
  const side = (team, members) =>
    members.map((own, index) => ({ id: team + index, team, hp: 100, mp: 10, statuses: [], skills: known, ...own }));
  return { fighters: [...side("a", us), ...side("f", them)], ...world };
}

/** By action, and by "action target". What is ruled out is missing. */
export function chances(state, { brain = rpgBrain, on = game, ...setting } = {}) {
  const found = {};
  const { options } = createAgent(on, brain, setting).explain(state, state.fighters[0]);
  for (const { action, target, probability } of options) {
    if (probability === 0) continue;
    for (const key of [action, `${action} ${target}`]) found[key] = (found[key] ?? 0) + probability;
  }
  return found;
}

export function expectRising(values) {
  if (!values.slice(1).every((value, index) => value > values[index])) throw new Error(`not rising: ${values}`);
}
