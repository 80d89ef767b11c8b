/**
 * What fighters and statuses are worth. By default a side is worth 1, shared out by what each fighter can do in a turn,
 * so that a tenth of a boss weighs as much as a tenth of the party, whatever their numbers.
 */
import type { Id } from "../decide/game.js";
import { battleWorth, defaultWorth } from "../forecast/index.js";
import { checkNumber, checkShare } from "./estimates.js";
import { refuse, type StatusEffect } from "./mapping.js";
import type { Member } from "./member.js";
import type { Survey } from "./survey.js";

// These were tuned in the reference RPG, on the mirror battle and on random parties.
/** A foe's blow counts so many times over where it would kill. */
const LETHAL = 2;
/** The share of its worth that a fighter loses if it never acts again, or if a status drains all its HP. */
const DISABLED = 0.7;
/** A fighter at full HP is expected to stand for this share of the battle. */
const LIFESPAN = 0.6;
/** The share of its turns that a status loses if damage ends it. It is small, since allies then leave its bearer be. */
const CUT_SHORT = 0.1;
/** Healing is of use only while someone is hurt, so it counts for this share of as much damage. */
const HEALING = 0.5;
/** A status that the game does not describe gives or takes this share of its bearer's worth, within so many turns. */
const [USUAL_SHARE, USUAL_TURNS] = [0.175, 4];
const [FEWEST_ROUNDS, MOST_ROUNDS] = [2, 20];

export class Worths<State, Fighter, Skill> {
  battle = 0;
  /** How long the battle looks like lasting. */
  rounds = 0;
  /** What a foe takes in a turn, on average. */
  usualBlow = 0;
  private friendsPower = 0;
  private friendsHp = 0;
  /** Whom attacks are tried on: the deciding fighter and its most wounded friend, and the foe with most HP. */
  private frailest: Member<Fighter> | undefined = undefined;
  private sturdiest: Member<Fighter> | undefined = undefined;

  constructor(private readonly survey: Survey<State, Fighter, Skill>) {}

  /** Fills in each member's `power`, `worth` and `isVital`. */
  weigh(): void {
    const { friends, foes, fallen, self } = this.survey;
    let foesHp = 0;
    this.friendsHp = 0;
    this.frailest = this.sturdiest = undefined;
    for (const foe of foes) {
      foesHp += foe.hp;
      if (!this.sturdiest || foe.hp > this.sturdiest.hp) this.sturdiest = foe;
    }
    for (const friend of friends) {
      this.friendsHp += friend.hp;
      if (friend !== self && (!this.frailest || friend.hp < this.frailest.hp)) this.frailest = friend;
    }
    const foesPower = this.measure(foes);
    this.friendsPower = this.measure(friends);
    this.usualBlow = foesPower / (foes.length || 1);
    const rounds = Math.min(foesHp / this.friendsPower, this.friendsHp / foesPower);
    this.rounds = rounds > FEWEST_ROUNDS ? Math.min(rounds, MOST_ROUNDS) : FEWEST_ROUNDS;
    let total = 0;
    for (const foe of foes) total += this.price(foe, foesPower, foes.length);
    for (const friend of friends) total += this.price(friend, this.friendsPower, friends.length);
    for (const friend of fallen) this.weighNewcomer(friend);
    this.battle = battleWorth(total);
  }

  /** For one who is not among the living: fallen, or yet to be summoned. */
  weighNewcomer(member: Member<Fighter>): void {
    const count = this.survey.friends.length || 1;
    const power = this.powerOf(member);
    member.power = power >= 0 ? power : this.friendsPower / count;
    this.price(member, this.friendsPower, count);
  }

  /** What a helper adds: a side's strength is its power times its HP, and the helper brings some of each. */
  ofHelper(helper: Member<Fighter>): number {
    this.weighNewcomer(helper);
    return this.survey.estimates.mapping.worth ? helper.worth : Math.sqrt((helper.worth * helper.hp) / this.friendsHp);
  }

  /** The HP that `friend` would lose if every foe turned its best attack on it. */
  dangerTo(friend: Member<Fighter>): number {
    let danger = 0;
    for (const foe of this.survey.foes) danger += Math.max(this.powerOf(foe, undefined, friend), 0);
    return danger;
  }

  effectOf(status: Id, bearer: Member<Fighter>): StatusEffect<Skill> | undefined {
    const { estimates, state } = this.survey;
    return estimates.statusEffect(status, bearer.fighter, state);
  }

  /** The share of its worth that a status gives its bearer or, below 0, takes. */
  shareOf(effect: StatusEffect<Skill>, bearer: Member<Fighter>): number {
    const { hpEachTurn = 0, dealt = 1, taken = 1, stops } = effect;
    const turns = this.turnsOf(effect, bearer);
    const acts = stops ? dealt * this.shareLeft(stops, bearer) : dealt;
    const stronger = acts - taken;
    const hp = Math.min(Math.max(hpEachTurn * turns, -bearer.hp), bearer.fullHp);
    const share = DISABLED * ((stronger * turns) / this.rounds + hp / (hp > 0 ? bearer.fullHp : bearer.hp));
    return Math.min(Math.max(checkNumber("statusEffect", share, "numbers for its turns, HP and multipliers"), -1), 1);
  }

  /** The size of that share for a status that the game does not describe. */
  usualShare(bearer: Member<Fighter>): number {
    return (USUAL_SHARE * Math.min(USUAL_TURNS / this.rounds, 1) * bearer.hp) / bearer.fullHp;
  }

  /** A status is worth most on someone who will be around to feel it. */
  private turnsOf(effect: StatusEffect<Skill>, bearer: Member<Fighter>): number {
    const lasts = Math.min(effect.turns ?? Infinity, (LIFESPAN * this.rounds * bearer.hp) / bearer.fullHp);
    // The last foe cannot be left to sleep, since there is nobody else to attack.
    const isLastFoe = !bearer.isFriend && this.survey.foes.length === 1;
    return lasts * (1 - (isLastFoe ? 1 : CUT_SHORT) * endChance(effect));
  }

  /** The share of its power that a fighter keeps without the skills that a status stops. */
  private shareLeft(stops: true | ((skill: Skill) => boolean), bearer: Member<Fighter>): number {
    if (stops === true) return 0;
    return bearer.power > 0 ? Math.min(Math.max(this.powerOf(bearer, stops), 0) / bearer.power, 1) : 1;
  }

  /** Returns the side's power. One whose power cannot be told is taken for an average one. */
  private measure(side: readonly Member<Fighter>[]): number {
    let total = 0;
    let known = 0;
    for (const member of side) {
      member.power = this.powerOf(member);
      if (member.power < 0) continue;
      total += member.power;
      known++;
    }
    if (known === side.length) return total;
    for (const member of side) if (member.power < 0) member.power = total / (known || 1);
    return (total * side.length) / (known || 1);
  }

  private price(member: Member<Fighter>, sidePower: number, count: number): number {
    const { estimates, state } = this.survey;
    const { worth, isVital, statusEffect } = estimates.mapping;
    member.isVital = isVital !== undefined && Boolean(isVital(member.fighter, state));
    if (worth) {
      member.worth = worth(member.fighter, state);
      if (!(member.worth >= 0 && member.worth < Infinity)) refuse("worth", "a number from 0 up", member.worth);
      return member.worth;
    }
    const mean = sidePower / count;
    // Power is a rough estimate, and changes from turn to turn, so it is drawn halfway towards the side's mean.
    member.worth = defaultWorth(Math.sqrt(member.power * mean), mean) / (count * defaultWorth(mean, mean));
    // A foe that is asleep can wait.
    if (statusEffect && !member.isFriend) {
      for (const status of member.statuses) {
        const effect = this.effectOf(status, member);
        if (effect?.stops === true) member.worth *= 1 - 0.5 * Math.min((effect.turns ?? Infinity) / this.rounds, 1);
      }
    }
    return member.worth;
  }

  /**
   * The best that a fighter can do with the skills that it can pay for, or −1 if the mapping cannot say. A mapping
   * need only cover the fighters that decide, so it may well fail on the player's heroes.
   */
  private powerOf(member: Member<Fighter>, stops?: (skill: Skill) => boolean, victim?: Member<Fighter>): number {
    const { estimates, state, self, friends, foes } = this.survey;
    const { action, unit, mapping } = estimates;
    const { fighter, isFriend } = member;
    const first = victim ?? (isFriend ? this.sturdiest : self);
    const second = victim || isFriend ? undefined : this.frailest;
    let power = 0;
    try {
      const mp = unit.mp?.(fighter, state, fighter) ?? 0;
      for (const skill of mapping.skills(fighter, state)) {
        const kind = action.kind(skill);
        if (kind !== "attack" && (kind !== "heal" || victim)) continue;
        if (action.isItem?.(skill) || (action.cost?.(skill, state, fighter) ?? 0) > mp || stops?.(skill)) continue;
        let amount = 0;
        if (kind === "heal")
          amount = HEALING * Math.min(Math.abs(estimates.healing(fighter, skill, fighter, state)), member.fullHp / 2);
        else if (first) {
          amount = this.blow(fighter, skill, first, !isFriend && !victim);
          if (second) amount = (amount + this.blow(fighter, skill, second, true)) / 2;
          // Spread damage fells nobody soon, so it counts for less than its sum.
          if (!victim && estimates.isArea(skill)) amount *= Math.sqrt((isFriend ? foes : friends).length);
        }
        if (amount > power) power = amount;
      }
    } catch {
      return -1;
    }
    return power;
  }

  private blow(user: Fighter, skill: Skill, target: Member<Fighter>, countsKills: boolean): number {
    const { estimates, state } = this.survey;
    const { fighter } = target;
    const damage = estimates.damage(user, skill, fighter, state) * estimates.strikes(user, skill, fighter, state);
    const expected = Math.min(damage, target.fullHp) * estimates.hitChance(user, skill, fighter, state);
    return countsKills && damage >= target.hp ? LETHAL * expected : expected;
  }
}

/** That damage ends a status. */
export function endChance<Skill>({ endsWhenHit }: StatusEffect<Skill>): number {
  return endsWhenHit ? checkShare("statusEffect's endsWhenHit", Number(endsWhenHit)) : 0;
}
