/** Weighs each of a fighter's options against the others: what it gains, what it loses and what it costs. */
import { resourcePrice } from "../forecast/index.js";
import { Effects } from "./effects.js";
import type { Member, Move } from "./member.js";
import type { Survey } from "./survey.js";
import { Worths } from "./worth.js";

/** Of the best ordinary move: what a `special` that nothing describes is worth, and how much more near death. */
const [SPECIAL, SPECIAL_IN_NEED] = [0.95, 0.05];
/** The share of its gain that a paid move is charged if nearly all of its damage or healing is wasted. */
const WASTE = 0.3;

export class Appraisal<Fighter, Skill> {
  skill!: Skill;
  target!: Fighter;
  isAttack = false;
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
  private readonly effects: Effects<State, Fighter, Skill>;
  private readonly rows: Appraisal<Fighter, Skill>[] = [];
  private count = 0;
  private last = 0;
  private decision = -1;

  constructor(private readonly survey: Survey<State, Fighter, Skill>) {
    this.worths = new Worths(survey);
    this.effects = new Effects(survey, this.worths);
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
    return this.settleGuess(this.appraise(survey.moveOf(skill), member), this.stakes);
  }

  /**
   * An option's net gain, where the best on offer is 1. Where every move costs more than it brings, a fighter must still
   * fight, so attacks that kill none of its own then rank by how nearly they pay.
   */
  meritOf(row: Appraisal<Fighter, Skill>): number {
    if (this.stakes > 0) return netGain(row) / this.stakes;
    return row.isAttack && row.gain > 0 && row.friendDeathChance === 0 ? row.gain / (row.loss || row.gain) : 0;
  }

  private appraiseAll(): void {
    const { survey, rows } = this;
    this.worths.weigh();
    this.count = this.last = 0;
    for (let index = 0; index < survey.skills.length; index++) {
      const move = survey.moveAt(index);
      const { targets, aim } = move;
      if (!move.isArea) for (let at = 0; at < targets.length; at++) this.appraise(move, targets[at]);
      else if (aim) this.appraise(move, aim);
    }
    let ordinary = 0;
    // A kill is no ordinary move, so it counts for half.
    for (let at = 0; at < this.count; at++)
      ordinary = Math.max(ordinary, (netGain(rows[at]) - rows[at].victory) * (1 - rows[at].killChance / 2));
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

  private appraise(move: Move<Fighter, Skill>, target: Member<Fighter>): Appraisal<Fighter, Skill> {
    const { survey, effects, rows, worths } = this;
    const { forecast } = effects;
    if (this.count === rows.length) rows.push(new Appraisal());
    const row = rows[this.count++];
    row.skill = move.skill;
    row.target = target.fighter;
    row.isAttack = move.kind === "attack";
    effects.forecastFor(move, target);
    const helpers = survey.estimates.mapping.summons && this.summon(move.skill);
    const isGuess = move.kind === "special" && helpers === undefined && !move.changesStatuses;
    row.guess = isGuess ? this.guess(move, target) : 0;

    const victory = forecast.winChance * worths.battle;
    const gain = forecast.gain - victory + (helpers ?? 0);
    // To fell the last foe and one's own side together is no victory.
    row.victory = victory > 0 ? victory * (1 - forecast.defeatChance) : 0;
    row.gain = gain + row.victory;
    row.loss = forecast.loss;
    row.price = (move.cost > 0 || move.isItem) && gain > row.loss ? this.priceOf(move, gain - row.loss) : 0;
    row.killChance = forecast.killChance;
    row.friendDeathChance = forecast.friendDeathChance;
    return row;
  }

  /** MP and items cost a share of what they bring: more as they run out, and more the more of their effect is wasted. */
  private priceOf({ skill, cost, isItem }: Move<Fighter, Skill>, brings: number): number {
    const { survey, effects } = this;
    const waste = effects.offered > 0 ? 1 - effects.used / effects.offered : 0;
    const stock = isItem && survey.estimates.mapping.stock ? resourcePrice(1, survey.stockOf(skill), brings) : 0;
    return resourcePrice(cost, survey.mp, brings) + stock + WASTE * waste * brings;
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
