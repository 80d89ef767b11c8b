/** The kit's own records of a battle's fighters and of a fighter's skills. They are reused from decision to decision. */
import type { Id } from "../decide/game.js";
import type { Stake } from "../forecast/index.js";
import { NO_IDS } from "./estimates.js";
import type { Reach, SkillKind } from "./mapping.js";

/** A fighter as the deciding side sees it, once that side's orders are carried out. */
export class Member<Fighter> implements Stake {
  fighter!: Fighter;
  isFriend = false;
  isVital = false;
  /** 0 if it has fallen. */
  hp = 0;
  fullHp = 0;
  /**
   * The HP at which the forecast gives it its whole worth. Anyone in a party battle can be hit at any time, so a blow
   * counts by its share of the HP that is left, and this is set for each effect. That makes a side focus its attacks.
   */
  maxHp = 0;
  /** The HP that it can take from a foe, or give to a friend, in a turn. */
  power = 0;
  worth = 0;
  statuses: readonly Id[] = NO_IDS;
  /** The chance that the orders leave it as it is now: standing or, if it has fallen, down. */
  unclaimed = 1;
}

/** A skill of the deciding fighter, and whom it may be used on. */
export class Move<Fighter, Skill> {
  skill!: Skill;
  kind: SkillKind = "attack";
  reach: Reach = "foe";
  isArea = false;
  isItem = false;
  /** The statuses that it gives, with `undefined` for a change of stats that has no name, and those that it takes away. */
  gives: readonly (Id | undefined)[] = NO_IDS;
  cures: readonly Id[] = NO_IDS;
  changesStatuses = false;
  /** In MP. */
  cost = 0;
  /** None if it cannot be used now. */
  targets: readonly Member<Fighter>[] = [];
  /** The target of an all-target skill's one option. */
  aim: Member<Fighter> | undefined = undefined;
  /** The survey's count of decisions when this was filled in. */
  decision = -1;
}
