/** The RPG kit's forecast and worth, cut down to what the reference RPG's mirror battle uses, in flat arrays. */
import { type RpgFighter, type RpgSkill, rpgFormulas } from "turnwise/games";

const { damage, potency, strength } = rpgFormulas;
type Status = NonNullable<RpgSkill["status"]>;

// By a fighter's index.
const powers = new Float64Array(256);
const worths = new Float64Array(256);
const battle = { worth: 0.5, rounds: 0.5, usualBlow: 0.5, variance: 0.5, isAlone: false };
let living: readonly RpgFighter[] = [];
let enemies: readonly RpgFighter[] = [];
let decider: RpgFighter;
let frailest: RpgFighter | undefined;
let sturdiest: RpgFighter;

function blow(user: RpgFighter, skill: RpgSkill, target: RpgFighter, lethal: number): number {
  const dealt = damage(user, skill, target);
  return Math.min(dealt, target.profile.maxHp) * skill.accuracy * (dealt >= target.hp ? lethal : 1);
}

function powerOf(fighter: RpgFighter, isFriend: boolean, isSilenced: boolean): number {
  let power = 0;
  for (const skill of fighter.profile.skills) {
    if (skill.slot >= 0) break;
    if (skill.cost > fighter.mp || (isSilenced && skill.isMagic)) continue;
    let amount = 0;
    if (skill.kind === "heal") amount = 0.5 * Math.min(strength(fighter, skill), fighter.profile.maxHp / 2);
    else if (skill.kind === "attack") {
      amount = isFriend ? blow(fighter, skill, sturdiest, 1) : blow(fighter, skill, decider, 2);
      if (!isFriend && frailest) amount = (amount + blow(fighter, skill, frailest, 2)) / 2;
      if (skill.isArea) amount *= Math.sqrt((isFriend ? enemies : living).length);
    }
    if (amount > power) power = amount;
  }
  return power;
}

const worthOf = (power: number, mean: number, count: number): number =>
  (Math.sqrt(power * mean) + 0.1 * mean) / (count * 1.1 * mean);

export function weigh(
  self: RpgFighter,
  allies: readonly RpgFighter[],
  foes: readonly RpgFighter[],
  fallen: readonly RpgFighter[],
  variance: number,
): void {
  living = allies;
  enemies = foes;
  decider = self;
  frailest = undefined;
  sturdiest = foes[0];
  let foesHp = 0;
  let alliesHp = 0;
  for (const foe of foes) {
    foesHp += foe.hp;
    if (foe.hp > sturdiest.hp) sturdiest = foe;
  }
  for (const ally of allies) {
    alliesHp += ally.hp;
    if (ally !== self && (!frailest || ally.hp < frailest.hp)) frailest = ally;
  }
  let foesPower = 0;
  let alliesPower = 0;
  for (const foe of foes) foesPower += powers[foe.index] = powerOf(foe, false, false);
  for (const ally of allies) alliesPower += powers[ally.index] = powerOf(ally, true, false);
  const rounds = Math.min(Math.max(Math.min(foesHp / alliesPower, alliesHp / foesPower), 2), 20);
  let total = 0;
  for (const foe of foes) {
    let worth = worthOf(powers[foe.index], foesPower / foes.length, foes.length);
    for (const { status, turnsLeft } of foe.conditions)
      if (status.stuns) worth *= 1 - 0.5 * Math.min(turnsLeft / rounds, 1);
    total += worths[foe.index] = worth;
  }
  const mean = alliesPower / allies.length;
  for (const ally of allies) total += worths[ally.index] = worthOf(powers[ally.index], mean, allies.length);
  for (const ally of fallen) worths[ally.index] = worthOf(powerOf(ally, true, false), mean, allies.length);
  battle.worth = 2 * total;
  battle.rounds = rounds;
  battle.usualBlow = foesPower / foes.length;
  battle.variance = variance;
  battle.isAlone = allies.length === 1;
}

/** The worth that a status gives its bearer. */
function statusWorth(status: Status, lasts: number, bearer: RpgFighter): number {
  const { maxHp } = bearer.profile;
  const turns =
    Math.min(lasts, (0.6 * battle.rounds * bearer.hp) / maxHp) *
    (status.endsWhenHit ? (enemies.length === 1 && bearer === enemies[0] ? 0 : 0.9) : 1);
  let acts = status.stuns ? 0 : status.attack;
  if (status.silences) acts *= powerOf(bearer, bearer.team === decider.team, true) / powers[bearer.index];
  const hp = Math.max(status.hpEachTurn * maxHp * turns, -bearer.hp);
  const share = 0.7 * (((acts - 1 / status.defense) * turns) / battle.rounds + hp / bearer.hp);
  return Math.min(Math.max(share, -1), 1) * worths[bearer.index];
}

function dangerTo(ally: RpgFighter): number {
  let danger = 0;
  for (const foe of enemies) {
    let worst = 0;
    for (const skill of foe.profile.skills)
      if (skill.kind === "attack" && skill.slot < 0 && skill.cost <= foe.mp)
        worst = Math.max(worst, blow(foe, skill, ally, 1));
    danger += worst;
  }
  return danger;
}

/** `gain - loss - price` of `skill` aimed at `group[at]`. */
export function netGain(self: RpgFighter, skill: RpgSkill, group: readonly RpgFighter[], at: number): number {
  const { kind, accuracy, status } = skill;
  const to = skill.isArea ? group.length : at + 1;
  const sign = group === enemies ? -1 : 1;
  let net = 0;
  let offered = 0;
  let used = 0;
  let allFall = skill.isArea || group.length === 1 ? 1 : 0;
  for (let index = skill.isArea ? 0 : at; index < to; index++) {
    const target = group[index];
    const { hp, conditions } = target;
    const { maxHp } = target.profile;
    const worth = worths[target.index];
    let falls = 0;
    if (kind === "attack") {
      const dealt = damage(self, skill, target);
      const least = dealt * (1 - battle.variance);
      const most = dealt * (1 + battle.variance);
      const lethal = least >= hp ? 1 : most <= hp ? 0 : (most - hp) / (most - least);
      falls = accuracy * lethal;
      net += worth * (falls + ((accuracy - falls) * 0.5 * (lethal > 0 ? (least + hp) / 2 : dealt)) / hp);
      offered += dealt;
      used += Math.min(dealt, hp);
      if (dealt > 0)
        for (const held of conditions)
          if (held.status.endsWhenHit) net += (accuracy - falls) * statusWorth(held.status, held.turnsLeft, target);
    } else if (kind === "heal") {
      const amount = Math.min(strength(self, skill), maxHp);
      const restored = Math.min(amount, maxHp - hp);
      offered += amount;
      used += restored;
      net += (accuracy * worth * 0.5 * restored) / (hp + restored + 0.25 * battle.usualBlow);
      if (battle.isAlone && restored > 0) {
        const danger = dangerTo(target);
        if (hp <= danger && danger < hp + restored) net += accuracy * 0.25 * battle.worth;
      }
    } else if (kind === "revive") net += accuracy * worth * (0.5 + 0.5 * Math.min(strength(self, skill) / maxHp, 1));
    else if (kind === "cure")
      for (const held of conditions)
        if (skill.cures.includes(held.status.id)) net -= accuracy * statusWorth(held.status, held.turnsLeft, target);
    allFall *= falls;
    if (status === undefined || target.statuses.includes(status.id)) continue;
    const takes = (accuracy - falls) * potency(self, skill, target);
    if (takes > 0) net += sign * takes * statusWorth(status, status.turns, target);
  }
  if (net > 0 && (skill.cost > 0 || skill.slot >= 0))
    net *= 1 - (skill.cost > 0 ? (0.25 * skill.cost) / self.mp : 0) - (offered > 0 ? 0.3 * (1 - used / offered) : 0);
  return net + allFall * battle.worth;
}
