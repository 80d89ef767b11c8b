/** Which skills a fighter can pay for, and whom each one would affect. */
import { unknownName } from "../brain/nearest.js";
import type { OptionBuffer } from "../decide/game.js";
import { REACHES, type Reach, type RpgMapping, type RpgOption, refuse, usualReach } from "./mapping.js";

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

export function createTargeting<State, Fighter, Skill>(
  mapping: RpgMapping<State, Fighter, Skill>,
): Targeting<State, Fighter, Skill> {
  const { fighters, skills, canUse, canTarget, hostile, facts } = mapping;
  const { hp, maxHp, mp, team, alive = hasLife } = facts.unit;
  const { kind, cost, reach, isArea } = facts.action;

  /** A misspelt field would otherwise pass for a fighter who has fallen. */
  function hasLife(fighter: Fighter, state: State, self: Fighter): boolean {
    const life = hp(fighter, state, self);
    return typeof life === "number" ? life > 0 : refuse("facts.unit.hp", "a number", life);
  }

  const hpShare = (fighter: Fighter, state: State, self: Fighter): number =>
    hp(fighter, state, self) / maxHp(fighter, state, self);

  const reachOf = (skill: Skill): Reach => reach?.(skill) ?? usualReach(kind(skill));

  function group(state: State, self: Fighter, reach: Reach): Fighter[] {
    if (reach !== "foe" && reach !== "ally" && reach !== "fallen" && reach !== "self")
      throw new TypeError(unknownName("reach", String(reach), REACHES));
    const side = team(self, state, self);
    if (side === undefined && !hostile) refuse("facts.unit.team", "a team", side);
    const found: Fighter[] = [];
    for (const other of reach === "self" ? [self] : fighters(state)) {
      const isFoe = hostile ? other !== self && hostile(self, other, state) : team(other, state, self) !== side;
      if (isFoe === (reach === "foe") && !alive(other, state, self) === (reach === "fallen")) found.push(other);
    }
    return found;
  }

  function allowed(candidates: Fighter[], state: State, self: Fighter, skill: Skill): Fighter[] {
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
      hasLife(self, state, self);
      const fullLife = maxHp(self, state, self);
      if (!(fullLife > 0)) refuse("facts.unit.maxHp", "a number above 0", fullLife);
      const budget = mp?.(self, state, self);
      let foes: Fighter[] | undefined;
      let allies: Fighter[] | undefined;
      for (const skill of skills(self, state) ?? refuse("skills", "a list", undefined)) {
        const price = cost?.(skill, state, self) ?? 0;
        if (price > 0 && typeof budget !== "number") refuse("facts.unit.mp", "a number", budget);
        if (price > (budget ?? 0) || (canUse && !canUse(self, skill, state))) continue;
        const reach = reachOf(skill);
        if (reach === "foe") foes ??= group(state, self, reach);
        if (reach === "ally") allies ??= group(state, self, reach);
        const candidates =
          (reach === "foe" ? foes : reach === "ally" ? allies : undefined) ?? group(state, self, reach);
        const targets = allowed(candidates, state, self, skill);
        if (!isArea?.(skill)) for (let index = 0; index < targets.length; index++) buffer.add(skill, targets[index]);
        else if (targets.length > 0) buffer.add(skill, mostWounded(targets, state, self));
      }
      return buffer;
    },
  };
}
