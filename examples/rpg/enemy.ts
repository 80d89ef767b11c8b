import { createAgent } from "turnwise";
import { defineRpg, rpgBrain } from "turnwise/rpg";
import { battle, type Creature, imp } from "./my-game.js";

export const game = defineRpg({
  fighters: (creatures: Creature[]) => creatures,
  skills: (creature) => creature.spells,
  facts: {
    unit: { hp: (it) => it.life, maxHp: (it) => it.fullLife, mp: (it) => it.mana, team: (it) => it.side },
    action: { kind: (spell) => (spell.heals ? "heal" : "attack"), cost: (spell) => spell.mana },
  },
  damage: (_user, spell, target) => target.damageFrom(spell),
  healing: (_user, spell) => spell.power,
});

const agent = createAgent(game, rpgBrain, { seed: 1, difficulty: "moderate" });
const { action, target, say } = agent.decide(battle, imp);
console.log(`${action?.name} on ${target?.name}: "${say}"`);
