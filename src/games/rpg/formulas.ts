/** The numbers of the rules, before any dice. The rules roll on them, and the kit takes them as its estimates. */
import type { StatusEffect } from "../../rpg/index.js";
import type { Fighter, RpgState, Skill, Status } from "./state.js";

/** The stat at which a skill does just its `power`. */
export const PLAIN_STAT = 10;
const WEAK = 1.75;
const RESISTED = 0.5;
const GUARDED = 0.5;
/** Defence counts only when its bearer is the one attacked, and only against weapons. */
const ARMOUR_RELEVANCE = 0.35;
/** Speed gives no more turns, only earlier ones. */
const SPEED_RELEVANCE = 0.2;

export function affinity({ profile }: Fighter, element: string | undefined): number {
  if (element === undefined) return 1;
  if (profile.immune.includes(element)) return 0;
  return profile.weak.includes(element) ? WEAK : profile.resists.includes(element) ? RESISTED : 1;
}

/** The HP that a heal or a revival gives. An item is the same in anyone's hands. */
export function strength(user: Fighter, skill: Skill): number {
  return skill.isMagic ? (skill.power * user.magic) / PLAIN_STAT : skill.power;
}

/** Before elements. Magic and items go through armour. */
export function plainDamage(user: Fighter, skill: Skill, target: Fighter): number {
  const raw = skill.isMagic || skill.slot >= 0 ? strength(user, skill) : (skill.power * user.attack) / target.defense;
  return raw * (target.isGuarding ? GUARDED : 1);
}

export function damage(user: Fighter, skill: Skill, target: Fighter): number {
  return plainDamage(user, skill, target) * affinity(target, skill.element);
}

export function statusChance({ status, statusChance }: Skill, { profile }: Fighter): number {
  if (status === undefined || profile.immune.includes(status.id)) return 0;
  return profile.resists.includes(status.id) ? statusChance * RESISTED : statusChance;
}

/** From 0 to 1, how much a status matters to a fighter: silence is nothing to a knight, and might little to a mage. */
function relevance(status: Status, { profile, mp }: Fighter): number {
  const onArms = status.attack !== 1;
  const onSpells = status.magic !== 1 || status.silences;
  const onArmour = status.defense !== 1;
  if (status.stuns || status.hpEachTurn !== 0 || status.speed !== 1 || !(onArms || onSpells || onArmour)) return 1;
  if (onSpells && profile.skills.some((skill) => skill.isMagic && skill.cost <= mp)) return 1;
  const arms = onArms ? profile.attack / Math.max(profile.attack, profile.magic) : 0;
  return Math.max(arms, onArmour ? ARMOUR_RELEVANCE : 0);
}

export function potency(_user: Fighter, skill: Skill, target: Fighter): number {
  return skill.status ? statusChance(skill, target) * relevance(skill.status, target) : 0;
}

export function plainPotency(_user: Fighter, skill: Skill, target: Fighter): number {
  return skill.status ? skill.statusChance * relevance(skill.status, target) : 0;
}

const isMagic = (skill: Skill): boolean => skill.isMagic;

/** `potency` says how much of this a fighter would feel. */
export function effectOf(status: Status, { profile, conditions }: Fighter): StatusEffect<Skill> {
  let { turns } = status;
  for (const held of conditions) if (held.status.id === status.id) turns = held.turnsLeft;
  const hitsHarder = status.attack === 1 ? status.magic : status.attack;
  return {
    turns,
    hpEachTurn: status.hpEachTurn * profile.maxHp,
    stops: status.stuns || (status.silences && isMagic),
    endsWhenHit: status.endsWhenHit,
    dealt: hitsHarder * (1 + SPEED_RELEVANCE * (status.speed - 1)),
    taken: 1 / status.defense,
  };
}

export function canUse(user: Fighter, skill: Skill, state: RpgState): boolean {
  if (skill.slot >= 0 && state.parties[user.profile.party].stock[skill.slot] === 0) return false;
  if (skill.needs !== undefined && !user.statuses.includes(skill.needs)) return false;
  return !skill.isMagic || !user.conditions.some(({ status }) => status.silences);
}

/** As in most games, the menu does not let a heal or a cure go to someone who has no use for it. */
export function canTarget(_user: Fighter, { kind, isArea, cures }: Skill, target: Fighter): boolean {
  if (kind === "heal") return isArea || target.hp < target.profile.maxHp;
  return kind !== "cure" || target.conditions.some(({ status }) => cures.includes(status.id));
}
