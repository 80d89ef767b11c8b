/** The facts of a whole option. Most are sums over everyone affected, so one rule scores single and all-target skills. */
import type { Id, OptionContext } from "../decide/game.js";
import { type Estimate, type RpgMapping, type RpgOption, refuse } from "./mapping.js";
import type { Targeting } from "./targets.js";

type Context<State, Fighter, Skill> = OptionContext<State, Fighter, RpgOption<Fighter, Skill>>;

export type OptionFacts<State, Fighter, Skill> = Record<
  "damage" | "harm" | "hitChance" | "healing" | "restored" | "impact" | "cured" | "affected",
  (context: Context<State, Fighter, Skill>) => unknown
>;

const certain = (): number => 1;

function noHealing(): never {
  throw new TypeError('a game with skills of the kind "heal" needs a "healing" function');
}

/** A chance given in percent would otherwise pass, and skew every choice. */
function share(name: string, value: number): number {
  return value >= 0 && value <= 1 ? value : refuse(name, "a number from 0 to 1", value);
}

function amount(name: string, value: number): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(name, "a number of HP", value);
}

export function optionFacts<State, Fighter, Skill>(
  mapping: RpgMapping<State, Fighter, Skill>,
  { inReach, affected, hpShare }: Targeting<State, Fighter, Skill>,
): OptionFacts<State, Fighter, Skill> {
  type PerTarget = Estimate<State, Fighter, Skill>;
  const { damage: hurts, healing: heals = noHealing, hitChance: hits = certain, potency: takes = certain } = mapping;
  const damage: PerTarget = (user, skill, target, state) => amount("damage", hurts(user, skill, target, state));
  const healing: PerTarget = (user, skill, target, state) => amount("healing", heals(user, skill, target, state));
  const hitChance: PerTarget = (user, skill, target, state) => share("hitChance", hits(user, skill, target, state));
  const potency: PerTarget = (user, skill, target, state) => share("potency", takes(user, skill, target, state));
  const { hp, maxHp, statuses } = mapping.facts.unit;
  const { kind, isArea, status, cures } = mapping.facts.action;

  function total(estimate: PerTarget, { self, action, target, state }: Context<State, Fighter, Skill>): number {
    if (!isArea?.(action)) return estimate(self, action, target, state);
    let sum = 0;
    for (const other of inReach(state, self, action)) sum += estimate(self, action, other, state);
    return sum;
  }

  function has(target: Fighter, wanted: Id, state: State, self: Fighter): boolean {
    const held = statuses?.(target, state, self);
    if (!held) return false;
    if (Array.isArray(held) && typeof held[0] !== "object") return held.includes(wanted);
    if (typeof held === "object" && "has" in held) return held.has(wanted);
    return refuse("facts.unit.statuses", "ids in a list or a set", Array.isArray(held) ? held[0] : held);
  }

  const harm: PerTarget = (user, skill, target, state) => {
    const dealt = damage(user, skill, target, state);
    // Damage below 0 is absorbed, and counts against an all-target skill.
    return dealt === 0 ? 0 : Math.min(dealt / hp(target, state, user), 1) * hitChance(user, skill, target, state);
  };

  // A full heal of "9999" wastes no more than the target could ever hold.
  const offered: PerTarget = (user, skill, target, state) =>
    Math.min(healing(user, skill, target, state), maxHp(target, state, user));

  const restored: PerTarget = (user, skill, target, state) => {
    const lacking = maxHp(target, state, user) - hp(target, state, user);
    return lacking > 0 ? Math.min(healing(user, skill, target, state), lacking) : 0;
  };

  const impact: PerTarget = (user, skill, target, state) => {
    const given = status?.(skill) ?? undefined;
    if (given !== undefined && has(target, given, state, user)) return 0;
    // A status is worth most on someone who will be around to feel it.
    return potency(user, skill, target, state) * hitChance(user, skill, target, state) * hpShare(target, state, user);
  };

  const cured: PerTarget = (user, skill, target, state) => {
    let count = 0;
    for (const ailment of cures?.(skill) ?? []) if (has(target, ailment, state, user)) count++;
    return count;
  };

  /** A buff or debuff may be a change of stats with no status to name. */
  function hasLastingEffect(skill: Skill): boolean {
    const its = kind(skill);
    return its === "attack"
      ? (status?.(skill) ?? undefined) !== undefined
      : its !== "heal" && its !== "revive" && its !== "cure";
  }

  return {
    damage: ({ self, action, target, state }) => (kind(action) === "attack" ? damage(self, action, target, state) : 0),
    harm: (context) => (kind(context.action) === "attack" ? total(harm, context) : 0),
    hitChance: ({ self, action, target, state }) => hitChance(self, action, target, state),
    healing: (context) => (kind(context.action) === "heal" ? total(offered, context) : 0),
    restored: (context) => (kind(context.action) === "heal" ? total(restored, context) : 0),
    impact: (context) => (hasLastingEffect(context.action) ? total(impact, context) : 0),
    cured: (context) => (cures?.(context.action)?.length ? total(cured, context) : 0),
    affected: (context) => affected(context.state, context.self, context),
  };
}
