/** Which skills a fighter can pay for, and whom each one would affect. */
import { unknownName } from "../brain/nearest.js";
import type { OptionBuffer } from "../decide/game.js";
import { REACHES, type Reach, type RpgMapping, type RpgOption, USUAL_REACH, unknownKind } from "./mapping.js";

export interface Targeting<State, Fighter, Skill> {
  alive(fighter: Fighter, state: State, self: Fighter): boolean;
  hpShare(fighter: Fighter, state: State, self: Fighter): number;
  options<Buffer extends OptionBuffer<Fighter, RpgOption<Fighter, Skill>>>(
    state: State,
    self: Fighter,
    buffer: Buffer,
  ): Buffer;
  /** Everyone that `skill` could be used on. */
  inReach(state: State, self: Fighter, skill: Skill): readonly Fighter[];
  affected(state: State, self: Fighter, option: RpgOption<Fighter, Skill>): readonly Fighter[];
}

const usualReaches = new Map<string, Reach>(Object.entries(USUAL_REACH));

export function createTargeting<State, Fighter, Skill>(
  mapping: RpgMapping<State, Fighter, Skill>,
): Targeting<State, Fighter, Skill> {
  const { fighters, skills, canUse, canTarget, hostile, facts } = mapping;
  const { hp, maxHp, mp, team, alive = (fighter, state, self) => hp(fighter, state, self) > 0 } = facts.unit;
  const { kind, cost, reach, isArea } = facts.action;

  const hpShare = (fighter: Fighter, state: State, self: Fighter): number =>
    hp(fighter, state, self) / maxHp(fighter, state, self);

  function reachOf(skill: Skill): Reach {
    const found = reach?.(skill) ?? usualReaches.get(kind(skill));
    if (found === undefined) throw unknownKind(kind(skill));
    return found;
  }

  function group(state: State, self: Fighter, reach: Reach): Fighter[] {
    if (reach === "self") return [self];
    if (reach !== "foe" && reach !== "ally" && reach !== "fallen")
      throw new TypeError(unknownName("reach", String(reach), REACHES));
    const side = team(self, state, self);
    const found: Fighter[] = [];
    for (const other of fighters(state)) {
      const isFoe = hostile ? other !== self && hostile(self, other, state) : team(other, state, self) !== side;
      if (isFoe === (reach === "foe") && !alive(other, state, self) === (reach === "fallen")) found.push(other);
    }
    return found;
  }

  function allowed(candidates: readonly Fighter[], state: State, self: Fighter, skill: Skill): readonly Fighter[] {
    return canTarget ? candidates.filter((target) => canTarget(self, skill, target, state)) : candidates;
  }

  function mostWounded(targets: readonly Fighter[], state: State, self: Fighter): Fighter {
    return targets.reduce((worst, next) => (hpShare(next, state, self) < hpShare(worst, state, self) ? next : worst));
  }

  const inReach = (state: State, self: Fighter, skill: Skill): readonly Fighter[] =>
    allowed(group(state, self, reachOf(skill)), state, self, skill);

  return {
    alive,
    hpShare,
    inReach,
    affected: (state, self, { action, target }) => (isArea?.(action) ? inReach(state, self, action) : [target]),
    options(state, self, buffer) {
      const budget = mp?.(self, state, self) ?? 0;
      let foes: Fighter[] | undefined;
      let allies: Fighter[] | undefined;
      for (const skill of skills(self, state)) {
        if ((cost?.(skill, state, self) ?? 0) > budget || (canUse && !canUse(self, skill, state))) continue;
        const reach = reachOf(skill);
        if (reach === "foe") foes ??= group(state, self, reach);
        if (reach === "ally") allies ??= group(state, self, reach);
        const known = reach === "foe" ? foes : reach === "ally" ? allies : undefined;
        const candidates = known ?? group(state, self, reach);
        if (isArea?.(skill)) {
          const targets = allowed(candidates, state, self, skill);
          if (targets.length > 0) buffer.add(skill, mostWounded(targets, state, self));
          continue;
        }
        for (const target of candidates) {
          if (!canTarget || canTarget(self, skill, target, state)) buffer.add(skill, target);
        }
      }
      return buffer;
    },
  };
}
