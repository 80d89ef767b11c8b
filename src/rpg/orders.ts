/** Pictures a battle as the orders of the deciding side will leave it, so that nothing is claimed twice. */
import type { Estimates } from "./estimates.js";
import type { Member } from "./member.js";

export interface Claims {
  count: number;
  /** By the deciding fighter's own earlier orders. */
  mpSpent: number;
  /** The ids of the items that are used, once for each use. */
  readonly items: string[];
}

/** A sure kill is still given this chance to fail, so that a party with nothing else to do goes on attacking. */
const LEAST_UNCLAIMED = 0.02;

/** Changes `members`. Fighters are matched by id, since an order may have been given on a copy of the state. */
export function followOrders<State, Fighter, Skill>(
  estimates: Estimates<State, Fighter, Skill>,
  state: State,
  self: Fighter,
  members: readonly Member<Fighter>[],
): Claims {
  const { mapping, action: facts, ids } = estimates;
  const byKey = new Map(members.map((member) => [ids.keyOf(member.fighter), member]));
  const claims: Claims = { count: 0, mpSpent: 0, items: [] };
  for (const { unit, option } of mapping.orders?.(state) ?? []) {
    const user = byKey.get(ids.keyOf(unit));
    if (!option || !user?.isFriend || user.hp === 0) continue;
    const { action } = option;
    claims.count++;
    if (user.fighter === self) claims.mpSpent += facts.cost?.(action, state, self) ?? 0;
    if (facts.isItem?.(action)) claims.items.push(ids.idOfAction(action));
    for (const fighter of estimates.affected(state, user.fighter, option)) {
      const target = fighter === undefined || fighter === null ? undefined : byKey.get(ids.keyOf(fighter));
      if (target) foresee(estimates, state, user.fighter, action, target);
    }
  }
  return claims;
}

/** Gives `target` what a skill is expected to do to it. */
function foresee<State, Fighter, Skill>(
  estimates: Estimates<State, Fighter, Skill>,
  state: State,
  user: Fighter,
  skill: Skill,
  target: Member<Fighter>,
): void {
  const { fighter } = target;
  const kind = estimates.action.kind(skill);
  const reflected = estimates.mapping.reflection?.(user, skill, fighter, state) ?? 0;
  const chance = estimates.hitChance(user, skill, fighter, state) * (1 - reflected);
  if (target.hp === 0) {
    target.unclaimed *= 1 - chance;
    return;
  }
  if (kind === "heal") strike(target, -estimates.healing(user, skill, fighter, state), chance);
  if (kind === "attack") {
    const damage = estimates.damage(user, skill, fighter, state);
    for (let left = estimates.strikes(user, skill, fighter, state); left > 0; left--) strike(target, damage, chance);
  }
  const cures = chance >= 0.5 ? (estimates.action.cures?.(skill) ?? []) : [];
  const takes = estimates
    .gives(skill)
    .filter((id) => chance * estimates.potency(user, skill, fighter, state, id) >= 0.5);
  target.statuses = [...new Set([...target.statuses.filter((id) => !cures.includes(id)), ...takes])];
}

function strike<Fighter>(target: Member<Fighter>, amount: number, chance: number): void {
  if (chance === 0) return;
  if (amount < target.hp) target.hp = Math.min(target.hp - amount * chance, target.fullHp);
  else if (!target.isFriend) target.unclaimed = Math.max(target.unclaimed * (1 - chance), LEAST_UNCLAIMED);
}
