/** What a skill does to one target, and what happens to a fighter's HP and statuses. */
import type { Random } from "../../index.js";
import { affinity, damage, statusChance, strength } from "./formulas.js";
import type { Condition, Fighter, RpgEvent, RpgState, Skill } from "./state.js";

export function note(state: RpgState, type: RpgEvent["type"], { index }: Fighter, cause = "", amount = 0): void {
  state.events.push({ type, fighter: index, cause, amount });
}

function setConditions(fighter: Fighter, conditions: readonly Condition[]): void {
  let { attack, defense, magic, speed } = fighter.profile;
  for (const { status } of conditions) {
    attack *= status.attack;
    defense *= status.defense;
    magic *= status.magic;
    speed *= status.speed;
  }
  fighter.attack = attack;
  fighter.defense = defense;
  fighter.magic = magic;
  fighter.speed = speed;
  fighter.conditions = conditions;
  fighter.statuses = conditions.map(({ status }) => status.id);
}

export function endConditions(state: RpgState, fighter: Fighter, ends: (condition: Condition) => boolean): void {
  if (!fighter.conditions.some(ends)) return;
  for (const { status } of fighter.conditions.filter(ends)) note(state, "loses", fighter, status.id);
  setConditions(
    fighter,
    fighter.conditions.filter((condition) => !ends(condition)),
  );
}

function hurt(state: RpgState, fighter: Fighter, amount: number, cause: string): void {
  fighter.hp = Math.max(fighter.hp - amount, 0);
  note(state, "hurt", fighter, cause, amount);
  if (fighter.hp > 0) return;
  setConditions(fighter, []);
  fighter.isGuarding = false;
  fighter.aimingAt = -1;
  note(state, "falls", fighter);
}

function heal(state: RpgState, fighter: Fighter, amount: number, cause: string): void {
  const restored = Math.min(amount, fighter.profile.maxHp - fighter.hp);
  note(state, fighter.hp > 0 ? "healed" : "rises", fighter, cause, restored);
  fighter.hp += restored;
}

const whole = (amount: number): number => Math.max(Math.round(amount), 1);

/** Rolls only where there is doubt, so that a search can tell a sure move from a gamble. */
const happens = (chance: number, dice: Random): boolean => chance >= 1 || (chance > 0 && dice.chance(chance));

/** Returns false for a miss. */
export function affect(state: RpgState, user: Fighter, skill: Skill, target: Fighter, dice: Random): boolean {
  if (!happens(skill.accuracy, dice)) {
    note(state, "dodges", target);
    return false;
  }
  const { kind, status, cures } = skill;
  const noted = state.events.length;
  const average = kind === "attack" ? damage(user, skill, target) : 0;
  if (average > 0) {
    const multiplier = affinity(target, skill.element);
    const cause = multiplier > 1 ? `weak to ${skill.element}` : multiplier < 1 ? `resists ${skill.element}` : "";
    const { variance } = state.scenario;
    hurt(state, target, whole(variance > 0 ? average * (1 + variance * (2 * dice.next() - 1)) : average), cause);
    endConditions(state, target, ({ status }) => status.endsWhenHit);
  } else if (kind === "heal" || kind === "revive") heal(state, target, whole(strength(user, skill)), "");
  else if (kind === "guard") {
    target.isGuarding = true;
    note(state, "guards", target);
  }
  if (cures.length > 0) endConditions(state, target, ({ status }) => cures.includes(status.id));
  if (status && target.hp > 0 && !target.statuses.includes(status.id) && happens(statusChance(skill, target), dice)) {
    // The turn in which a fighter gives itself a status does not count towards it.
    setConditions(target, [...target.conditions, { status, turnsLeft: status.turns + (target === user ? 1 : 0) }]);
    note(state, "gains", target, status.id);
  }
  if (state.events.length === noted) note(state, "unaffected", target);
  return true;
}

/** At the end of a fighter's turn, its statuses act and wear off. */
export function wearConditions(state: RpgState, fighter: Fighter): void {
  if (fighter.conditions.length === 0) return;
  for (const { status } of fighter.conditions) {
    if (status.hpEachTurn === 0 || fighter.hp === 0) continue;
    const change = status.hpEachTurn > 0 ? heal : hurt;
    change(state, fighter, whole(Math.abs(status.hpEachTurn) * fighter.profile.maxHp), status.id);
  }
  fighter.conditions = fighter.conditions.map(({ status, turnsLeft }) => ({ status, turnsLeft: turnsLeft - 1 }));
  endConditions(state, fighter, ({ turnsLeft }) => turnsLeft === 0);
}
