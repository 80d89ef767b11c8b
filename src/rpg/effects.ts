/** Puts one option through the forecast: all that it does to its targets, and all that comes back at its user. */
import { Forecast } from "../forecast/index.js";
import { checkNumber, checkShare } from "./estimates.js";
import { isHostile } from "./mapping.js";
import type { Member, Move } from "./member.js";
import { DOOMED, MOST_HP, type Survey } from "./survey.js";
import { endChance, type Worths } from "./worth.js";

const USUAL_REVIVAL = 0.25;
/** A few HP are little help to one who is about to be hit, so a heal is weighed against this share of a blow too. */
const NEXT_BLOW = 0.25;
/** To get a vital or a last fighter through the next round is worth this share of the battle. */
const RESCUE = 0.25;

export class Effects<State, Fighter, Skill> {
  readonly forecast = new Forecast();
  /** The damage and healing that the option offers, and the part of it that is not wasted. */
  offered = 0;
  used = 0;
  /** The HP that its user may lose, that it is expected to lose, and that it is expected to drain. */
  private backlash = 0;
  private expectedBacklash = 0;
  private drained = 0;

  constructor(
    private readonly survey: Survey<State, Fighter, Skill>,
    private readonly worths: Worths<State, Fighter, Skill>,
  ) {}

  forecastFor(move: Move<Fighter, Skill>, target: Member<Fighter>): void {
    const { self, friends, foes, hasOrders } = this.survey;
    this.offered = this.used = this.backlash = this.expectedBacklash = this.drained = 0;
    this.forecast.begin(friends.length, hasOrders ? this.foesToFell(move, target) : foes.length, this.worths.battle);
    if (!move.isArea) this.affect(move, target);
    else for (let index = 0; index < move.targets.length; index++) this.affect(move, move.targets[index]);
    if (this.drained > 0) this.restore(self, this.drained, 1);
    if (this.backlash > 0) this.hurt(self, this.backlash, this.expectedBacklash / this.backlash, 1, 0);
  }

  /** Those that must fall for the battle to be won, leaving out the others that orders will see to. */
  private foesToFell(move: Move<Fighter, Skill>, target: Member<Fighter>): number {
    const isAffected = (foe: Member<Fighter>): boolean => (move.isArea ? move.targets.includes(foe) : foe === target);
    return this.survey.foes.filter((foe) => foe.unclaimed >= DOOMED || isAffected(foe)).length;
  }

  private affect(move: Move<Fighter, Skill>, target: Member<Fighter>): void {
    const { estimates, state, self } = this.survey;
    const { reflection } = estimates.mapping;
    const reflected =
      reflection && target !== self
        ? checkShare("reflection", reflection(self.fighter, move.skill, target.fighter, state))
        : 0;
    if (reflected < 1) this.land(move, target, (1 - reflected) * target.unclaimed, move.reach === "all");
    if (reflected > 0) this.land(move, self, reflected, true);
  }

  /** What a skill does to one fighter, whom it reaches with the chance `reaches`. `isStray` if it may not be meant for it. */
  private land(move: Move<Fighter, Skill>, target: Member<Fighter>, reaches: number, isStray: boolean): void {
    const { estimates, state, self } = this.survey;
    const { skill, kind } = move;
    const chance = reaches * estimates.hitChance(self.fighter, skill, target.fighter, state);
    let falls = 0;
    if (target.hp === 0) {
      if (kind === "revive") this.revive(skill, target, chance);
      if (kind === "revive" || kind === "attack" || kind === "heal") return;
    } else if (kind === "attack") falls = this.attack(skill, target, chance, reaches);
    else if (kind === "heal")
      falls = this.changeHp(target, -estimates.healing(self.fighter, skill, target.fighter, state), chance, 1, 0);
    if (move.changesStatuses && chance > falls) this.changeStatuses(move, target, chance - falls, isStray);
  }

  private changeStatuses(move: Move<Fighter, Skill>, target: Member<Fighter>, chance: number, isStray: boolean): void {
    const { estimates, state, self } = this.survey;
    const { skill, kind, gives, cures } = move;
    // What the game does not describe is taken to serve the user or, where it strays, to do as its kind says.
    const sign = (isStray ? !isHostile(kind) : target.isFriend) ? 1 : -1;
    for (let index = 0; index < gives.length; index++) {
      const status = gives[index];
      if (status !== undefined && target.statuses.includes(status)) continue;
      const takes = chance * estimates.potency(self.fighter, skill, target.fighter, state, status);
      if (takes === 0) continue;
      const effect = status === undefined ? undefined : this.worths.effectOf(status, target);
      this.forecast.change(
        target,
        takes * (effect ? this.worths.shareOf(effect, target) : sign * this.worths.usualShare(target)),
      );
    }
    for (let index = 0; index < cures.length; index++) {
      if (!target.statuses.includes(cures[index])) continue;
      const effect = this.worths.effectOf(cures[index], target);
      this.forecast.change(
        target,
        chance * (effect ? -this.worths.shareOf(effect, target) : sign * this.worths.usualShare(target)),
      );
    }
  }

  /** Returns the chance that the target falls. */
  private attack(skill: Skill, target: Member<Fighter>, chance: number, reaches: number): number {
    const { estimates, state, self } = this.survey;
    const { variance, drain, counter, statusEffect } = estimates.mapping;
    const user = self.fighter;
    const damage = estimates.damage(user, skill, target.fighter, state);
    const strikes = estimates.strikes(user, skill, target.fighter, state);
    const luck = variance ? checkShare("variance", variance(user, skill, target.fighter, state)) : 0;
    const falls = this.changeHp(target, damage, chance, strikes, luck);
    if (counter && !target.isFriend) this.strikeBack(skill, target, Math.max(reaches - falls, 0));
    if (damage <= 0) return falls;
    if (statusEffect && target.statuses.length > 0 && chance > falls) this.wake(target, chance - falls);
    if (drain && target !== self) {
      const share = checkNumber("drain", drain(user, skill, target.fighter, state), "a share of the damage");
      const amount = share * Math.min(damage * strikes, target.hp);
      if (amount > 0) this.drained += amount * chance;
      else this.comeBack(-amount, chance);
    }
    return falls;
  }

  private wake(target: Member<Fighter>, chance: number): void {
    for (const status of target.statuses) {
      const effect = this.worths.effectOf(status, target);
      if (effect?.endsWhenHit)
        this.forecast.change(target, -chance * endChance(effect) * this.worths.shareOf(effect, target));
    }
  }

  private strikeBack(skill: Skill, { fighter }: Member<Fighter>, stands: number): void {
    const { estimates, state, self } = this.survey;
    const { counter, counterChance } = estimates.mapping;
    const user = self.fighter;
    const answer = counter?.(user, skill, fighter, state) ?? undefined;
    if (answer === undefined) return;
    const tries = counterChance ? checkShare("counterChance", counterChance(user, skill, fighter, state)) : 1;
    const damage = estimates.damage(fighter, answer, user, state) * estimates.strikes(fighter, answer, user, state);
    this.comeBack(damage, stands * tries * estimates.hitChance(fighter, answer, user, state));
  }

  /** The user may be hurt several times over, and the forecast takes one change of HP for each fighter. */
  private comeBack(amount: number, chance: number): void {
    if (!(amount > 0 && chance > 0)) return;
    this.backlash += Math.min(amount, MOST_HP);
    this.expectedBacklash += Math.min(amount, MOST_HP) * chance;
  }

  /** Damage below 0 heals. Returns the chance that the target falls. */
  private changeHp(target: Member<Fighter>, damage: number, chance: number, strikes: number, luck: number): number {
    if (damage === 0 || strikes === 0) return 0;
    const total = Math.min(Math.abs(damage) * strikes, damage > 0 ? MOST_HP : target.fullHp);
    this.offered += total;
    this.used += Math.min(total, damage > 0 ? target.hp : target.fullHp - target.hp);
    if (damage < 0) this.restore(target, total, chance);
    else if (target === this.survey.self) this.comeBack(total, chance);
    else return this.hurt(target, total / strikes, chance, strikes, luck);
    return 0;
  }

  private hurt(target: Member<Fighter>, damage: number, chance: number, strikes: number, luck: number): number {
    target.maxHp = target.hp;
    return strikes === 1
      ? this.forecast.hitBetween(target, damage * (1 - luck), damage * (1 + luck), chance)
      : this.forecast.hit(target, damage, chance, strikes);
  }

  private restore(target: Member<Fighter>, amount: number, chance: number): void {
    const { worths, forecast } = this;
    const after = Math.min(target.hp + amount, target.fullHp);
    if (after === target.hp) return;
    target.maxHp = after + NEXT_BLOW * worths.usualBlow;
    forecast.heal(target, after - target.hp, chance);
    if (!target.isFriend || !(target.isVital || this.survey.friends.length === 1) || target.worth === 0) return;
    const danger = worths.dangerTo(target);
    if (target.hp <= danger && danger < after)
      forecast.change(target, (chance * RESCUE * worths.battle) / target.worth);
  }

  private revive(skill: Skill, target: Member<Fighter>, chance: number): void {
    const { estimates, state, self } = this.survey;
    const { revival } = estimates.mapping;
    const hp = revival
      ? checkNumber("revival", revival(self.fighter, skill, target.fighter, state))
      : USUAL_REVIVAL * target.fullHp;
    target.maxHp = target.fullHp;
    this.forecast.heal(target, Math.min(hp, target.fullHp), chance);
  }
}
