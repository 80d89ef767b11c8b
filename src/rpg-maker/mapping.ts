/** RPG Maker's battles, bound through the RPG kit. */
import { defineRpg, type RpgGame } from "../rpg/index.js";
import { costOf, hitChance, hpTaken, statusChances, strikes } from "./estimates.js";
import type { Fight, Fighter } from "./fight.js";
import type { Skill } from "./skills.js";

export type MakerGame = RpgGame<Fight, Fighter, Skill>;

const stat =
  (name: "atk" | "def" | "mat" | "mdf" | "agi" | "luk") =>
  ({ battler }: Fighter, fight: Fight): number =>
    fight.ask(() => battler[name]);

function skillsOf(fighter: Fighter, fight: Fight): Skill[] {
  const known = fight.ask(() => fight.skillsOf(fighter));
  // Another plugin may have put skills on offer that the database does not list.
  return fight.choice?.fighter === fighter ? [...new Set([...fight.choice.offers.keys(), ...known])] : known;
}

/** The engine checked each cost by itself, but a battler with several actions must afford them all. */
function canUse(user: Fighter, skill: Skill, fight: Fight): boolean {
  if (fight.choice?.fighter !== user || !fight.choice.offers.has(skill)) return false;
  const planned = fight.orders.filter(({ unit }) => unit === user).map(({ option }) => option.action);
  return (
    planned.length === 0 || [skill, ...planned].reduce((tp, next) => tp + costOf(user, next, fight).tp, 0) <= user.tp
  );
}

export function bind(skills: readonly Skill[]): MakerGame {
  const actions = skills.filter(Boolean);
  return defineRpg({
    name: "RPG Maker",
    fighters: (fight: Fight) => fight.fighters,
    skills: skillsOf,
    actions,
    facts: {
      unit: {
        id: (fighter) => fighter.id,
        name: (fighter) => fighter.name,
        team: (fighter) => fighter.team,
        role: (fighter) => fighter.profile.role,
        alive: (fighter) => fighter.alive,
        hp: (fighter) => fighter.hp,
        maxHp: (fighter) => fighter.maxHp,
        mp: (fighter) => fighter.mp,
        maxMp: (fighter) => fighter.maxMp,
        tp: (fighter) => fighter.tp,
        statuses: (fighter) => fighter.statuses,
        attack: stat("atk"),
        defense: stat("def"),
        magic: stat("mat"),
        magicDefense: stat("mdf"),
        agility: stat("agi"),
        luck: stat("luk"),
      },
      action: {
        id: (skill) => skill.id,
        name: (skill) => skill.name,
        kind: (skill) => skill.kind,
        tags: (skill) => skill.tags,
        reach: (skill) => (skill.reach === "all" ? "foe" : skill.reach),
        isArea: (skill) => !skill.isAimed && skill.reach !== "self",
        cost: (skill, fight, self) => costOf(self, skill, fight).mp,
        status: (skill) => skill.statuses[0],
        cures: (skill) => skill.cures,
        weight: (skill, fight) => skill.weight * (fight.choice?.offers.get(skill) ?? 1),
      },
      world: { round: (fight) => fight.round },
    },
    damage: (user, skill, target, fight) => hpTaken(user, skill, target, fight) * strikes(user, skill, target, fight),
    healing: (user, skill, target, fight) => -hpTaken(user, skill, target, fight),
    hitChance,
    potency: (user, skill, target, fight) => statusChances(user, skill, target, fight)[0] ?? 1,
    canUse,
    canTarget: (user, skill, target, { choice }) =>
      !skill.isAimed || choice?.fighter !== user || !choice.overlooked.has(target.battler),
    turn: (fight) => fight.round,
    personality: ({ profile }) => profile.personality,
    brainFor: ({ profile }) => profile.brain,
  });
}
