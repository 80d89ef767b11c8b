/** Puts each of a fighter's options through the forecast: what it does to everyone, and what that is worth. */
import type { Id } from "../decide/game.js";
import { Forecast, resourcePrice } from "../forecast/index.js";
import { checkNumber, checkShare, NO_IDS } from "./estimates.js";
import type { Member, Move } from "./member.js";
import { DOOMED, MOST_HP, type Survey } from "./survey.js";
import { endChance, Worths } from "./worth.js";

/** Of the best ordinary move: what a `special` that nothing describes is worth, and how much more near death. */
const [SPECIAL, SPECIAL_IN_NEED] = [0.8, 0.05];
const USUAL_REVIVAL = 0.25;
/** The share of its gain that a paid move is charged if nearly all of its damage or healing is wasted. */
const WASTE = 0.3;
/** A few HP are little help to one who is about to be hit, so a heal is weighed against this share of a blow too. */
const NEXT_BLOW = 0.25;
/** To get a vital or a last fighter through the next round is worth this share of the battle. */
const RESCUE = 0.25;

export class Appraisal<Fighter, Skill> {
  skill!: Skill;
  target!: Fighter;
  gain = 0;
  loss = 0;
  price = 0;
  killChance = 0;
  friendDeathChance = 0;
  /** The part of `gain` that is for winning the battle. */
  victory = 0;
  /** For a special that nothing describes, its gain as a share of the best ordinary move's. */
  guess = 0;
}

export class Appraiser<State, Fighter, Skill> {
  /** The most that any option gains, less its loss and price; 0 if none does. */
  stakes = 0;

  private readonly worths: Worths<State, Fighter, Skill>;
  private readonly forecast = new Forecast();
  private readonly rows: Appraisal<Fighter, Skill>[] = [];
  private count = 0;
  private last = 0;
  private decision = -1;

  // Of the option in hand: its skill's statuses, the HP that it offers and puts to use, and what comes back at its user.
  private gives = NO_IDS;
  private cures = NO_IDS;
  private offered = 0;
  private used = 0;
  private backlash = 0;
  private expectedBacklash = 0;
  private drained = 0;

  constructor(private readonly survey: Survey<State, Fighter, Skill>) {
    this.worths = new Worths(survey);
  }

  /** The survey must be current. */
  of(skill: Skill, target: Fighter): Appraisal<Fighter, Skill> {
    const { survey, rows } = this;
    if (this.decision !== survey.decision) this.appraiseAll();
    // Options are mostly asked about in order.
    for (let tried = 0, at = this.last; tried < this.count; tried++, at = at + 1 < this.count ? at + 1 : 0) {
      if (rows[at].target !== target || rows[at].skill !== skill) continue;
      this.last = at;
      return rows[at];
    }
    // The game has added an option of its own.
    const member = survey.memberOf(target);
    if (member.worth === 0) this.worths.weighNewcomer(member);
    return this.settleGuess(this.appraise(this.take(survey.moveOf(skill)), member), this.stakes);
  }

  private appraiseAll(): void {
    const { survey, rows } = this;
    this.worths.weigh();
    this.count = this.last = 0;
    for (let index = 0; index < survey.skills.length; index++) {
      const move = survey.moveAt(index);
      const { targets, aim } = move;
      if (targets.length === 0) continue;
      this.take(move);
      if (!move.isArea) for (let at = 0; at < targets.length; at++) this.appraise(move, targets[at]);
      else if (aim) this.appraise(move, aim);
    }
    let ordinary = 0;
    for (let at = 0; at < this.count; at++) ordinary = Math.max(ordinary, netGain(rows[at]) - rows[at].victory);
    this.stakes = 0;
    for (let at = 0; at < this.count; at++) {
      if (rows[at].guess > 0) this.settleGuess(rows[at], ordinary);
      this.stakes = Math.max(this.stakes, netGain(rows[at]));
    }
    this.decision = survey.decision;
  }

  private settleGuess(row: Appraisal<Fighter, Skill>, ordinary: number): Appraisal<Fighter, Skill> {
    row.gain += row.guess * (ordinary || 1);
    return row;
  }

  private take(move: Move<Fighter, Skill>): Move<Fighter, Skill> {
    const { estimates } = this.survey;
    this.gives = estimates.gives(move.skill);
    this.cures = estimates.action.cures?.(move.skill) ?? NO_IDS;
    return move;
  }

  private appraise(move: Move<Fighter, Skill>, target: Member<Fighter>): Appraisal<Fighter, Skill> {
    const { survey, forecast, rows, worths } = this;
    const { self } = survey;
    if (this.count === rows.length) rows.push(new Appraisal());
    const row = rows[this.count++];
    row.skill = move.skill;
    row.target = target.fighter;
    this.offered = this.used = this.backlash = this.expectedBacklash = this.drained = 0;
    forecast.begin(survey.friends.length, this.foesToFell(move, target), worths.battle);
    if (move.isArea) for (const other of move.targets) this.affect(move, other);
    else this.affect(move, target);
    if (this.drained > 0) this.restore(self, this.drained, 1);
    if (this.backlash > 0) this.hurt(self, this.backlash, this.expectedBacklash / this.backlash, 1, 0);
    const helpers = this.summon(move.skill);
    const isGuess = move.kind === "special" && helpers === undefined && this.gives.length + this.cures.length === 0;
    row.guess = isGuess ? this.guess(move, target) : 0;

    const victory = forecast.winChance * worths.battle;
    const gain = forecast.gain - victory + (helpers ?? 0);
    // To fell the last foe and one's own side together is no victory.
    row.victory = victory * (1 - forecast.defeatChance);
    row.gain = gain + row.victory;
    row.loss = forecast.loss;
    row.price = this.priceOf(move, Math.max(gain - row.loss, 0));
    row.killChance = forecast.killChance;
    row.friendDeathChance = forecast.friendDeathChance;
    return row;
  }

  /** Those that must fall for the battle to be won, leaving out the others that orders will see to. */
  private foesToFell(move: Move<Fighter, Skill>, target: Member<Fighter>): number {
    const { foes, hasOrders } = this.survey;
    if (!hasOrders) return foes.length;
    const isAffected = (foe: Member<Fighter>): boolean => (move.isArea ? move.targets.includes(foe) : foe === target);
    return foes.filter((foe) => foe.unclaimed >= DOOMED || isAffected(foe)).length;
  }

  /** MP and items cost a share of what they bring: more as they run out, and more the more of their effect is wasted. */
  private priceOf({ skill, cost }: Move<Fighter, Skill>, brings: number): number {
    const { survey } = this;
    const { action, mapping } = survey.estimates;
    const isItem = action.isItem?.(skill);
    if (!(cost > 0 || isItem)) return 0;
    const waste = this.offered > 0 ? 1 - this.used / this.offered : 0;
    const stock = isItem && mapping.stock ? resourcePrice(1, survey.stockOf(skill), brings) : 0;
    return resourcePrice(cost, survey.mp, brings) + stock + WASTE * waste * brings;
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
    const isBareEffect = kind === "buff" || kind === "debuff" || kind === "inflict";
    if (chance <= falls || (this.gives.length + this.cures.length === 0 && !isBareEffect && kind !== "guard")) return;
    // What the game does not describe is taken to serve the user or, where it strays, to do as its kind says.
    const isKind = isStray ? kind !== "attack" && kind !== "debuff" && kind !== "inflict" : target.isFriend;
    const usual = (isKind ? 1 : -1) * this.worths.usualShare(target);
    if (this.gives.length === 0 && (isBareEffect || (kind === "guard" && estimates.action.isItem?.(skill))))
      this.give(skill, target, undefined, chance - falls, usual);
    for (const status of this.gives)
      if (!target.statuses.includes(status)) this.give(skill, target, status, chance - falls, usual);
    for (const status of this.cures) {
      if (!target.statuses.includes(status)) continue;
      const effect = this.worths.effectOf(status, target);
      this.forecast.change(target, (chance - falls) * (effect ? -this.worths.shareOf(effect, target) : usual));
    }
  }

  private give(skill: Skill, target: Member<Fighter>, status: Id | undefined, chance: number, usual: number): void {
    const { estimates, state, self } = this.survey;
    const takes = chance * estimates.potency(self.fighter, skill, target.fighter, state, status);
    if (takes === 0) return;
    const effect = status === undefined ? undefined : this.worths.effectOf(status, target);
    this.forecast.change(target, takes * (effect ? this.worths.shareOf(effect, target) : usual));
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

  /** What a skill's helpers are worth, if it brings any. */
  private summon(skill: Skill): number | undefined {
    const { estimates, state, self } = this.survey;
    const helpers = estimates.mapping.summons?.(self.fighter, skill, state) ?? undefined;
    if (helpers === undefined) return undefined;
    let worth = 0;
    for (const helper of helpers) worth += this.worths.ofHelper(this.survey.helperOf(helper));
    return worth;
  }

  private guess({ skill }: Move<Fighter, Skill>, { fighter }: Member<Fighter>): number {
    const { estimates, state, self } = this.survey;
    const works =
      estimates.potency(self.fighter, skill, fighter, state, undefined) *
      estimates.hitChance(self.fighter, skill, fighter, state);
    return works * (SPECIAL + SPECIAL_IN_NEED * (1 - self.hp / self.fullHp));
  }
}

function netGain<Fighter, Skill>({ gain, loss, price }: Appraisal<Fighter, Skill>): number {
  return gain - loss - price;
}
