/** RPG Maker's battles, bound through the RPG kit. */
import type { Id } from "../decide/game.js";
import { defineRpg, type RpgGame, type RpgMapping, type StatusEffect } from "../rpg/index.js";
import {
  costOf,
  counterChance,
  type Estimate,
  hitChance,
  hpTaken,
  hpTakenFromOrdinary,
  reflection,
  statusChances,
  strikes,
} from "./estimates.js";
import type { Fight, Fighter } from "./fight.js";
import { isDraining, type Skill } from "./skills.js";

export type MakerGame = RpgGame<Fight, Fighter, Skill>;

const stat =
  (name: "atk" | "def" | "mat" | "mdf" | "agi" | "luk") =>
  ({ double }: Fighter, fight: Fight): number =>
    fight.ask(() => double[name]);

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

const healing: Estimate = (user, skill, target, fight) => -hpTaken(user, skill, target, fight);

function statusEffect(id: Id, bearer: Fighter, fight: Fight): StatusEffect<Skill> | undefined {
  const status = fight.database.statuses.named(id);
  if (!status) return undefined;
  const { state, regeneration, stopsAll, sealedTypes, endsWhenHit, dealt, taken } = status;
  const turnsLeft = state?.autoRemovalTiming ? bearer.battler._stateTurns?.[state.id] : undefined;
  return {
    turns: turnsLeft || status.turns,
    hpEachTurn: regeneration * bearer.maxHp,
    stops: stopsAll || (sealedTypes.length > 0 && (({ data }) => sealedTypes.includes(data.stypeId))),
    endsWhenHit,
    dealt,
    taken,
  };
}

const LEARNING: RpgMapping<Fight, Fighter, Skill>["learning"] = {
  element: ({ data: { damage } }) => (damage.elementId > 0 ? damage.elementId : undefined),
  damage: hpTakenFromOrdinary,
  learns: ({ team }) => team === "troop",
};

export function bind(skills: readonly Skill[], isLearning: boolean): MakerGame {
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
        reach: (skill) => skill.reach,
        isArea: (skill) => !skill.isAimed && skill.reach !== "self",
        cost: (skill, fight, self) => costOf(self, skill, fight).mp,
        status: (skill) => skill.statuses,
        cures: (skill) => skill.cures,
        weight: (skill, fight) => skill.weight * (fight.choice?.offers.get(skill) ?? 1),
      },
      world: { round: (fight) => fight.round },
    },
    damage: hpTaken,
    healing,
    revival: (user, skill, target, fight) => Math.max(healing(user, skill, target, fight), 1),
    hitChance,
    strikes,
    variance: (_, skill) => (skill.hasFormula ? Math.min(skill.data.damage.variance / 100, 1) : 0),
    drain: (_, skill) => Number(isDraining(skill)),
    reflection,
    counter: (user, skill, target, fight) =>
      counterChance(user, skill, target, fight) > 0
        ? fight.ask(() => skills[target.battler.attackSkillId()])
        : undefined,
    counterChance,
    potency: (user, skill, target, fight, status) =>
      statusChances(user, skill, target, fight)[skill.statuses.indexOf(status as string)] ?? 1,
    statusEffect,
    learning: isLearning ? LEARNING : undefined,
    orders: (fight) => fight.orders,
    canUse,
    canTarget: (user, skill, target, { choice }) =>
      !skill.isAimed || choice?.fighter !== user || !choice.overlooked.has(target.battler),
    turn: (_, self) => self.turn,
    difficulty: ({ profile }) => profile.difficulty,
    personality: ({ profile }) => profile.personality,
    brainFor: ({ profile }) => profile.brain,
  });
}
