/** Adds up what one option does to every unit that it affects. Keep one, and `begin` it again for each option. */
import { Blows, Fight, type Health } from "./fight.js";
import { type Stake, worthAt } from "./worth.js";

/** Stands in for the attacker of blows that nobody answers. */
const BYSTANDER: Health = { hp: 1, maxHp: 1 };

/** What happens to the units of one side. They are taken to fall independently of each other. */
class Casualties {
  living = 0;
  /** The number expected to fall. */
  fallen = 0;
  noneFalls = 1;
  private noVitalFalls = 1;
  private atRisk = 0;
  private allAtRiskFall = 1;

  /** That the side loses a vital unit, or all of its units. */
  get defeatChance(): number {
    const wipedOut = this.atRisk > 0 && this.atRisk >= this.living ? this.allAtRiskFall : 0;
    return Math.max(1 - this.noVitalFalls, wipedOut);
  }

  begin(living: number): void {
    this.living = living;
    this.fallen = this.atRisk = 0;
    this.noneFalls = this.noVitalFalls = this.allAtRiskFall = 1;
  }

  add(chance: number, isVital: boolean): void {
    this.fallen += chance;
    this.noneFalls *= 1 - chance;
    if (isVital) this.noVitalFalls *= 1 - chance;
    this.atRisk++;
    this.allAtRiskFall *= chance;
  }
}

/** Give each unit's change of HP in one call: two calls for one unit would each start from its HP now. */
export class Forecast {
  private gained = 0;
  private lost = 0;
  private battleWorth = 0;
  private readonly friends = new Casualties();
  private readonly foes = new Casualties();
  private readonly blows = new Blows();
  private readonly ownFight = new Fight();

  /** The worth that foes are expected to lose and friends to get, with the battle's if it may be won. */
  get gain(): number {
    return this.gained + this.winChance * this.battleWorth;
  }

  /** The worth that friends are expected to lose and foes to get, with what is spent, and the battle's if it may be lost. */
  get loss(): number {
    return this.lost + this.defeatChance * this.battleWorth;
  }

  /** That at least one foe falls. */
  get killChance(): number {
    return 1 - this.foes.noneFalls;
  }

  /** That at least one friend falls, the deciding unit included. */
  get friendDeathChance(): number {
    return 1 - this.friends.noneFalls;
  }

  /** The number of foes expected to fall. */
  get kills(): number {
    return this.foes.fallen;
  }

  get winChance(): number {
    return this.foes.defeatChance;
  }

  get defeatChance(): number {
    return this.friends.defeatChance;
  }

  /** `friends` and `foes` count the living. Give `Infinity` for a side whose number is not known. */
  begin(friends: number, foes: number, battleWorth: number): this {
    this.gained = this.lost = 0;
    this.battleWorth = battleWorth;
    this.friends.begin(friends);
    this.foes.begin(foes);
    return this;
  }

  /** Blows that nobody answers. An amount below 0 heals. Returns the chance that the unit falls. */
  hit(unit: Stake, amount: number, chance = 1, strikes = 1): number {
    if (strikes === 1) {
      const after = unit.hp - amount;
      const falls = after <= 0 && unit.hp > 0 ? chance : 0;
      this.record(unit, chance * (worthAt(unit, after) - worthAt(unit, unit.hp)), falls);
      return falls;
    }
    const { blows } = this;
    blows.amount = amount;
    blows.chance = chance;
    blows.strikes = strikes;
    return this.target(unit, this.ownFight.begin(BYSTANDER, unit).exchange(blows));
  }

  /** One blow that takes anything from `least` to `most` HP, each as likely. Returns the chance that the unit falls. */
  hitBetween(unit: Stake, least: number, most: number, chance = 1): number {
    if (least >= unit.hp || most <= unit.hp) return this.hit(unit, (least + most) / 2, chance);
    const lethal = (most - unit.hp) / (most - least);
    const left = (1 - lethal) * worthAt(unit, (unit.hp - least) / 2);
    return this.record(unit, chance * (left - worthAt(unit, unit.hp)), chance * lethal);
  }

  /** An amount below 0 hurts, and may kill. On a unit with no HP, it is a revival. */
  heal(unit: Stake, amount: number, chance = 1): number {
    return this.hit(unit, -amount, chance);
  }

  /** What a fight has done to its target. Returns the chance that the unit falls. */
  target(unit: Stake, fight: Fight): number {
    let worth = 0;
    for (let row = 0; row < fight.size; row++)
      worth += fight.chanceOf(row) * (worthAt(unit, fight.targetHp(row)) - worthAt(unit, unit.hp));
    return this.record(unit, worth, unit.hp > 0 ? fight.killChance : 0);
  }

  /** What a fight has done to its attacker. Returns the chance that the unit falls. */
  attacker(unit: Stake, fight: Fight): number {
    let worth = 0;
    for (let row = 0; row < fight.size; row++)
      worth += fight.chanceOf(row) * (worthAt(unit, fight.attackerHp(row)) - worthAt(unit, unit.hp));
    return this.record(unit, worth, fight.deathChance);
  }

  /** Any other effect, such as a status, as the share of its worth that the unit gets or, below 0, loses. */
  change(unit: Stake, share: number): void {
    this.record(unit, share * unit.worth, 0);
  }

  /** MP, items and the like, at their `resourcePrice`. */
  spend(price: number): void {
    this.lost += price;
  }

  private record(unit: Stake, change: number, fallChance: number): number {
    if (change > 0 === unit.isFriend) this.gained += Math.abs(change);
    else this.lost += Math.abs(change);
    if (fallChance > 0) (unit.isFriend ? this.friends : this.foes).add(fallChance, unit.isVital);
    return fallChance;
  }
}
