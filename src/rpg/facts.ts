/** The facts of a whole option. Most are sums over everyone affected, so one rule scores single and all-target skills. */
import type { OptionContext } from "../decide/game.js";
import { type Appraisal, Appraiser } from "./appraise.js";
import type { Learner } from "./learning.js";
import type { RpgOption } from "./mapping.js";
import type { Member } from "./member.js";
import type { Survey } from "./survey.js";

type Context<State, Fighter, Skill> = OptionContext<State, Fighter, RpgOption<Fighter, Skill>>;

export function optionFacts<State, Fighter, Skill>(
  survey: Survey<State, Fighter, Skill>,
  learner: Learner<State, Fighter, Skill> | undefined,
): Record<string, (context: Context<State, Fighter, Skill>) => unknown> {
  type Option = Context<State, Fighter, Skill>;
  type PerTarget = (user: Fighter, skill: Skill, target: Member<Fighter>, state: State) => number;
  const { estimates } = survey;
  const { kind, cures } = estimates.action;
  const appraiser = new Appraiser(survey);

  function appraised({ state, self, action, target }: Option): Appraisal<Fighter, Skill> {
    survey.of(state, self);
    return appraiser.of(action, target);
  }

  /** What a skill that hits both sides does to the side that it is not aimed at counts against it. */
  function total(estimate: PerTarget, { state, self, action, target }: Option): number {
    survey.of(state, self);
    if (!estimates.isArea(action)) return estimate(self, action, survey.memberOf(target), state);
    const { targets, aim } = survey.moveOf(action);
    let sum = 0;
    for (const other of targets)
      sum += estimate(self, action, other, state) * (other.isFriend === aim?.isFriend ? 1 : -1);
    return sum;
  }

  const harm: PerTarget = (user, skill, { fighter, hp, unclaimed }, state) => {
    const dealt = estimates.damage(user, skill, fighter, state) * estimates.strikes(user, skill, fighter, state);
    // Damage below 0 is absorbed, and counts against an all-target skill.
    return dealt === 0 ? 0 : Math.min(dealt / hp, 1) * estimates.hitChance(user, skill, fighter, state) * unclaimed;
  };

  // A full heal of "9999" wastes no more than the target could ever hold.
  const offered: PerTarget = (user, skill, { fighter, fullHp }, state) =>
    Math.min(estimates.healing(user, skill, fighter, state), fullHp);

  const restored: PerTarget = (user, skill, { fighter, hp, fullHp }, state) =>
    Math.min(estimates.healing(user, skill, fighter, state), fullHp - hp);

  const impact: PerTarget = (user, skill, { fighter, hp, fullHp, statuses }, state) => {
    const given = estimates.gives(skill);
    const status = given.find((id) => !statuses.includes(id));
    if (given.length > 0 && status === undefined) return 0;
    const lands =
      estimates.potency(user, skill, fighter, state, status) * estimates.hitChance(user, skill, fighter, state);
    // A status is worth most on someone who will be around to feel it. A call for help is no status.
    return given.length === 0 && kind(skill) === "special" ? lands : lands * (hp / fullHp);
  };

  const cured: PerTarget = (_user, skill, { statuses }) => {
    let count = 0;
    for (const ailment of cures?.(skill) ?? []) if (statuses.includes(ailment)) count++;
    return count;
  };

  /** A buff or debuff may be a change of stats with no status to name. */
  function hasLastingEffect(skill: Skill): boolean {
    const its = kind(skill);
    return its === "attack" ? estimates.gives(skill).length > 0 : its !== "heal" && its !== "revive" && its !== "cure";
  }

  const facts: Record<string, (option: Option) => unknown> = {
    merit: (option) => appraiser.meritOf(appraised(option)),
    gain: (option) => appraised(option).gain,
    loss: (option) => appraised(option).loss,
    price: (option) => appraised(option).price,
    stakes(option) {
      appraised(option);
      return appraiser.stakes;
    },
    killChance: (option) => appraised(option).killChance,
    friendDeathChance: (option) => appraised(option).friendDeathChance,
    targetWorth(option) {
      appraised(option);
      return survey.memberOf(option.target).worth;
    },
    damage: ({ self, action, target, state }) =>
      kind(action) === "attack" ? estimates.damage(self, action, target, state) : 0,
    harm: (option) => (kind(option.action) === "attack" ? total(harm, option) : 0),
    hitChance: ({ self, action, target, state }) => estimates.hitChance(self, action, target, state),
    healing: (option) => (kind(option.action) === "heal" ? total(offered, option) : 0),
    restored: (option) => (kind(option.action) === "heal" ? total(restored, option) : 0),
    impact: (option) => (hasLastingEffect(option.action) ? total(impact, option) : 0),
    cured: (option) => (cures?.(option.action)?.length ? total(cured, option) : 0),
    affected: (option) => estimates.affected(option.state, option.self, option),
  };
  if (!learner) return facts;

  facts.isUntried = ({ action, target, state }) => learner.isUntried(action, target, state);
  const asBelieved =
    (read: (option: Option) => unknown) =>
    (option: Option): unknown => {
      if (learner.adopt(option)) survey.expire();
      return read(option);
    };
  return Object.fromEntries(Object.entries(facts).map(([name, read]) => [name, asBelieved(read)]));
}
