/** Wesnoth's rules of combat, as the kit's actions: one for each of a unit's weapons. */
import { Blows, Fight, type Shot, type ShotOutcome, type TacticsAction } from "turnwise/tactics";
import type { Battlefield, Unit } from "./battlefield.js";
import type { Weapon } from "./report.js";

type Attack = Pick<Shot<Battlefield, Unit>, "state" | "action" | "attacker" | "target" | "from" | "at" | "against">;

/** The actions' ids. No unit of the default era has more weapons. */
export const WEAPONS = ["weapon1", "weapon2", "weapon3", "weapon4"];
const BERSERK_ROUNDS = 30;
/** Wesnoth's own forecast follows a berserk fight only until it is this likely to be over. */
const SETTLED = 0.99;
const POISON_A_TURN = 8;

const weaponOf = (unit: Unit, action: string): Weapon => unit.profile.weapons[WEAPONS.indexOf(action)];
const has = ({ attacker, action }: Attack, special: string): boolean =>
  weaponOf(attacker, action).specials.includes(special);
const isOffence = (attack: Attack): boolean => attack.against === undefined;
/** Attacks by the foe are those of its next turn. */
const isThisTurn = (attack: Attack): boolean => attack.state.isOurs(attack.attacker) === isOffence(attack);

function timeOfDayBonus(attack: Attack): number {
  const { board } = attack.state;
  const { alignment, traits } = attack.attacker.profile;
  const light = (isThisTurn(attack) ? board.light : board.foesLight)[attack.from];
  const bonus = alignment === "lawful" ? light : alignment === "chaotic" ? -light : 0;
  return bonus < 0 && traits.includes("fearless") ? 0 : bonus;
}

function leadershipBonus({ state, attacker, from }: Attack): number {
  let levels = 0;
  for (const { side, cell, profile } of state.commanders)
    if (side === attacker.side && state.grid.distance(cell, from) === 1)
      levels = Math.max(levels, profile.level - attacker.profile.level);
  return 25 * levels;
}

function resistance(attack: Attack): number {
  const { resistances, abilities } = attack.target.profile;
  const base = resistances[weaponOf(attack.attacker, attack.action).type] ?? 0;
  return base > 0 && base < 50 && isOffence(attack) && abilities.includes("steadfast") ? Math.min(2 * base, 50) : base;
}

function isBackstab(attack: Attack): boolean {
  if (!isOffence(attack) || !has(attack, "backstab")) return false;
  const { state, attacker, from, at } = attack;
  const [near, middle] = [state.grid.cubeOf(from), state.grid.cubeOf(at)];
  const behind = state.unitAt(state.grid.cellAtAxial(2 * middle.q - near.q, 2 * middle.r - near.r));
  return behind !== attacker && behind?.side === attacker.side;
}

/** A charge doubles the damage of both sides. */
function isCharge(attack: Attack): boolean {
  return attack.against ? weaponOf(attack.target, attack.against).specials.includes("charge") : has(attack, "charge");
}

function damage(attack: Attack, isSlowed: boolean): number {
  const base = weaponOf(attack.attacker, attack.action).damage * (isBackstab(attack) || isCharge(attack) ? 2 : 1);
  const bonus = (100 + timeOfDayBonus(attack) + leadershipBonus(attack)) * (100 - resistance(attack));
  const divisor = isSlowed ? 20_000 : 10_000;
  // A half is rounded towards the base damage.
  return Math.max(1, Math.floor((base * bonus + divisor / 2 - (bonus < divisor ? 0 : 1)) / divisor));
}

/** A unit shakes off slowness as its own turn ends. */
function amount(attack: Attack): number {
  return damage(attack, attack.attacker.isSlowed && (isThisTurn(attack) || isOffence(attack)));
}

function chance(attack: Attack): number {
  if (has(attack, "magical")) return 0.7;
  const open = (100 - attack.target.profile.defences[attack.state.board.terrain[attack.at]]) / 100;
  return isOffence(attack) && has(attack, "marksman") ? Math.max(open, 0.6) : open;
}

const strikes = ({ attacker, action }: Attack): number => weaponOf(attacker, action).strikes;
const drain = (attack: Attack): number => (has(attack, "drains") && attack.target.profile.canBeDrained ? 0.5 : 0);
const firstStrike = (attack: Attack): boolean => has(attack, "firststrike");
const rounds = (attack: Attack): number => (has(attack, "berserk") ? BERSERK_ROUNDS : 1);

/** The other side of the same fight, where the target uses `action`. */
function reverse(attack: Attack, action: string): Attack {
  const { state, attacker, target, from, at } = attack;
  const against = isOffence(attack) ? attack.action : undefined;
  return { state, action, attacker: target, target: attacker, from: at, at: from, against };
}

/** What the target's blows with `answer` would take, once this attack has slowed it. */
function slowedAnswer(attack: Attack, answer: string | undefined): number | undefined {
  return answer && has(attack, "slow") ? damage(reverse(attack, answer), true) : undefined;
}

function slowsTo(attack: Attack): number | undefined {
  return has(attack, "slow") ? slowedAnswer(attack, attack.against ?? counter(attack)) : undefined;
}

/** As shares of the target's worth: poison takes about two turns to cure, and slowness spoils one turn. */
function status(attack: Attack): number {
  const { isPoisoned, isSlowed, profile } = attack.target;
  if (has(attack, "poison") && profile.canBePoisoned && !isPoisoned) return POISON_A_TURN / profile.maxHp;
  return has(attack, "slow") && !isSlowed ? 0.1 : 0;
}

function isBerserk(attack: Attack, answer: string | undefined): boolean {
  return has(attack, "berserk") || (answer !== undefined && has(reverse(attack, answer), "berserk"));
}

const fight = new Fight();
const [ourBlows, theirBlows] = [new Blows(), new Blows()];

function fillIn(blows: Blows, attack: Attack, answer: string | undefined): Blows {
  blows.amount = amount(attack);
  blows.chance = chance(attack);
  blows.strikes = strikes(attack);
  blows.drain = drain(attack);
  blows.firstStrike = firstStrike(attack);
  blows.slowsTo = slowedAnswer(attack, answer) ?? -1;
  return blows;
}

function fightOut(attack: Attack, answer: string | undefined): Fight {
  const health = ({ hp, profile }: Unit): { hp: number; maxHp: number } => ({ hp, maxHp: profile.maxHp });
  const counterBlows = answer ? fillIn(theirBlows, reverse(attack, answer), attack.action) : undefined;
  fight.begin(health(attack.attacker), health(attack.target));
  fight.exchange(fillIn(ourBlows, attack, answer), counterBlows);
  if (!isBerserk(attack, answer)) return fight;
  for (let round = 1; round < BERSERK_ROUNDS && fight.killChance + fight.deathChance < SETTLED; round++)
    fight.exchange(ourBlows, counterBlows);
  return fight;
}

/** How a fight looks to the defender: its lead in the chance to kill, and then in HP. */
function defendersView(attack: Attack, answer: string): { kills: number; hp: number } {
  const result = fightOut(attack, answer);
  let hp = 0;
  for (let row = 0; row < result.size; row++)
    hp += result.chanceOf(row) * (result.targetHp(row) - result.attackerHp(row));
  return { kills: result.deathChance - result.killChance, hp };
}

function isBetterAnswer(attack: Attack, answer: string, rival: string): boolean {
  // The foe's attacks are only guesses, and there are many, so for those the harder hitter will do.
  if (!isThisTurn(attack)) {
    const power = (back: Attack): number => amount(back) * strikes(back) * chance(back);
    return power(reverse(attack, answer)) > power(reverse(attack, rival));
  }
  const [mine, theirs] = [defendersView(attack, answer), defendersView(attack, rival)];
  return Math.abs(mine.kills - theirs.kills) > 0.01 ? mine.kills > theirs.kills : mine.hp > theirs.hp;
}

/** Wesnoth picks for the defender, among its weapons of the attack's range. */
export function counter(attack: Attack): string | undefined {
  const { range } = weaponOf(attack.attacker, attack.action);
  const { weapons } = attack.target.profile;
  let best: string | undefined;
  for (let slot = 0; slot < weapons.length && slot < WEAPONS.length; slot++) {
    if (!weapons[slot].canDefend || weapons[slot].range !== range) continue;
    if (!best || isBetterAnswer(attack, WEAPONS[slot], best)) best = WEAPONS[slot];
  }
  return best;
}

/** For killing `foe`, or only for living through a fight with it. */
export function experienceFrom({ profile: { level } }: Unit, isKill: boolean): number {
  return isKill ? 8 * level || 4 : level;
}

export function advances(unit: Unit, foe: Unit, isKill: boolean): boolean {
  return unit.xp + experienceFrom(foe, isKill) >= unit.profile.maxXp;
}

/** For what plain blows cannot describe: a unit that gains a level is healed, and a berserk fight is cut short. */
function outcomes(attack: Attack): ShotOutcome[] | undefined {
  const { attacker, target } = attack;
  if (!isThisTurn(attack) || !isOffence(attack)) return undefined;
  const answer = counter(attack);
  if (!(advances(attacker, target, true) || advances(target, attacker, true) || isBerserk(attack, answer)))
    return undefined;
  const lost = (unit: Unit, hp: number, foe: Unit, foesHp: number): number =>
    unit.hp - (hp > 0 && advances(unit, foe, foesHp === 0) ? unit.profile.maxHp : hp);
  const result = fightOut(attack, answer);
  return Array.from({ length: result.size }, (_, row) => ({
    chance: result.chanceOf(row),
    damage: lost(target, result.targetHp(row), attacker, result.attackerHp(row)),
    damageTaken: lost(attacker, result.attackerHp(row), target, result.targetHp(row)),
  }));
}

export const actions: Record<string, TacticsAction<Battlefield, Unit>> = Object.fromEntries(
  WEAPONS.map((id) => {
    const ready = (unit: Unit): boolean => weaponOf(unit, id)?.canAttack ?? false;
    const blows = { amount, chance, strikes, drain, firstStrike, rounds, slowsTo, status, outcomes };
    return [id, { range: 1, needsSight: false, ready, ...blows }];
  }),
);
