/** The numbers of the rules, before any dice. The rules roll on them, and the kit takes them as its estimates. */
import type { Fighter, RpgState, Skill } from "./state.js";

/** The stat at which a skill does just its `power`. */
export const PLAIN_STAT = 10;
const WEAK = 1.75;
const RESISTED = 0.5;
const GUARDED = 0.5;
/** Defence counts only when its bearer is the one attacked, and only against weapons. */
const ARMOUR_RELEVANCE = 0.35;

export function affinity({ profile }: Fighter, element: string | undefined): number {
  if (element === undefined) return 1;
  if (profile.immune.includes(element)) return 0;
  return profile.weak.includes(element) ? WEAK : profile.resists.includes(element) ? RESISTED : 1;
}

/** The HP that a heal or a revival gives. An item is the same in anyone's hands. */
export function strength(user: Fighter, skill: Skill): number {
  return skill.isMagic ? (skill.power * user.magic) / PLAIN_STAT : skill.power;
}

/** Magic and items go through armour. */
export function damage(user: Fighter, skill: Skill, target: Fighter): number {
  const raw = skill.isMagic || skill.slot >= 0 ? strength(user, skill) : (skill.power * user.attack) / target.defense;
  return raw * affinity(target, skill.element) * (target.isGuarding ? GUARDED : 1);
}

export function statusChance({ status, statusChance }: Skill, { profile }: Fighter): number {
  if (status === undefined || profile.immune.includes(status.id)) return 0;
  return profile.resists.includes(status.id) ? statusChance * RESISTED : statusChance;
}

/** A status's chance, less where it would hardly matter: silence on a knight, or might on a mage. */
export function potency(_user: Fighter, skill: Skill, target: Fighter): number {
  const { status } = skill;
  if (status === undefined) return 0;
  const { attack, magic, skills } = target.profile;
  const isAboutMagic = status.silences || status.magic !== 1;
  const isAboutArms = status.attack !== 1;
  const isAboutMore = status.stuns || status.hpEachTurn !== 0 || status.speed !== 1;
  let relevance = 1;
  if (!isAboutMore && isAboutArms !== isAboutMagic) {
    const casts = skills.some(({ isMagic, cost }) => isMagic && cost <= target.mp);
    relevance = isAboutArms ? attack / Math.max(attack, magic, PLAIN_STAT) : casts ? 1 : 0;
  } else if (!isAboutMore && !isAboutArms && status.defense !== 1) relevance = ARMOUR_RELEVANCE;
  return statusChance(skill, target) * relevance;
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
