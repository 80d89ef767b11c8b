/**
 * Several units against one, each from a cell of its own. It is what foes could do to the deciding unit, and what its
 * friends could add to its attack.
 */
import { Blows, Fight } from "../forecast/index.js";
import { NO_CELL } from "../grid/index.js";
import { expectedDamage, hitChanceOf, readBlows, readHits, readOutcomes } from "./actions.js";
import { pushIn } from "./areas.js";
import type { Battlefield } from "./battlefield.js";
import { BoundedMap, Hash } from "./hash.js";
import type { Piece, Place } from "./piece.js";
import type { ShotOutcome } from "./rules.js";
import type { StrikeZone } from "./strike-zone.js";

/** A fight to the death seldom lasts longer. */
const MOST_ROUNDS = 3;
/** Once the damage can be this many amounts, further attackers count for their mean. */
const MOST_AMOUNTS = 128;
/** The most cells that a push is tried from. */
const MOST_SIDES = 24;
const UNHARMED = { hp: 1e9, maxHp: 1e9 };

const hash = new Hash();
const fight = new Fight();

function meanDamage(outcomes: readonly ShotOutcome[]): number {
  return outcomes.reduce((sum, { chance, damage }) => sum + chance * damage, 0);
}

/** The HP that the target of `fight` has lost, of the `hp` that it began with. */
function outcomesOfFight(hp: number): ShotOutcome[] {
  const chances = new Map<number, number>();
  for (let row = 0; row < fight.size; row++) {
    const damage = hp - fight.targetHp(row);
    chances.set(damage, (chances.get(damage) ?? 0) + fight.chanceOf(row));
  }
  return [...chances].map(([damage, chance]) => ({ chance, damage }));
}

/** What one unit could do to another with one weapon. */
export class Attack<State, Unit> {
  readonly blows = new Blows();
  /** In place of the blows, where there is more to it than they say. */
  outcomes: readonly ShotOutcome[] | undefined;
  /** How many times over it is made. */
  times: number;
  /** The HP that it should take. */
  damage: number;
  /** The HP that the victim's counter should take. Below 0 until `meetCounter` has been called. */
  counterDamage = -1;

  constructor(
    private readonly field: Battlefield<State, Unit>,
    readonly zone: StrikeZone<State, Unit>,
    readonly from: number,
    private readonly victim: Piece<State, Unit>,
    private readonly at: number,
  ) {
    const { action, cost } = zone.weapon;
    const shot = field.imagine(action, zone.attacker, from, victim, at);
    readHits(action, shot, this.blows);
    this.outcomes = readOutcomes(action, shot);
    this.times = cost > 0 ? Math.floor((zone.movement - zone.range.reach.costAt(from)) / cost + 1e-9) : 1;
    if (!this.outcomes) this.times *= Math.min(this.blows.rounds, MOST_ROUNDS);
    this.blows.rounds = 1;
    this.damage = this.times * (this.outcomes ? meanDamage(this.outcomes) : expectedDamage(this.blows));
    if (action.push !== undefined) this.addPush();
  }

  /** Lets the victim strike back, and returns whether that may kill the attacker before all of its blows are struck. */
  meetCounter(): boolean {
    if (this.counterDamage >= 0) return false;
    const { field, victim, blows } = this;
    const { attacker, weapon } = this.zone;
    const shot = field.imagine(weapon.action, attacker, this.from, victim, this.at);
    const counter = field.counterTo(weapon.action)?.blows;
    this.counterDamage = counter ? Math.max(expectedDamage(counter), 0) : 0;
    if (!counter || this.outcomes) return false;
    const answers = Math.min(counter.strikes, (blows.strikes - (counter.firstStrike ? 0 : 1)) * counter.inARow);
    const blowsInTime = this.times > 1 ? this.times * counter.strikes : answers;
    if (blowsInTime * Math.max(counter.amount, counter.criticalAmount) < attacker.hp) return false;
    readBlows(weapon.action, shot, blows).rounds = counter.rounds = 1;
    const hp = Math.max(victim.hp, victim.maxHp);
    fight.begin(attacker, { hp, maxHp: hp });
    for (let time = 0; time < this.times; time++) fight.exchange(blows, counter);
    this.replaceWith(outcomesOfFight(hp));
    return true;
  }

  /** Adds what the victim would be pushed into. */
  private addPush(): void {
    const { field, victim, blows, outcomes, from, at } = this;
    const { attacker, weapon } = this.zone;
    const cellOf = (piece: Piece<State, Unit>): number =>
      piece === attacker ? from : piece === victim ? at : piece.place.cell;
    const harm = pushIn(field, weapon.action, victim, from, cellOf)?.harm ?? 0;
    if (harm <= 0) return;
    const hp = Math.max(victim.hp, victim.maxHp);
    fight.begin(UNHARMED, { hp, maxHp: hp });
    for (let time = 0; time < this.times; time++) outcomes ? fight.apply(outcomes) : fight.exchange(blows);
    fight.followHits(harm, blows.amount === 0 ? hitChanceOf(blows) : 0);
    this.replaceWith(outcomesOfFight(hp));
  }

  private replaceWith(outcomes: readonly ShotOutcome[]): void {
    this.outcomes = outcomes;
    this.times = 1;
    this.damage = meanDamage(outcomes);
  }
}

/** A push does most from the side that has a pit or a wall opposite, so every side is tried. */
function worstPush<State, Unit>(
  field: Battlefield<State, Unit>,
  first: Attack<State, Unit>,
  victim: Piece<State, Unit>,
  at: Place,
): Attack<State, Unit> {
  const { zone } = first;
  let worst = first;
  for (let number = 0; number < MOST_SIDES; number++) {
    const from = zone.firingCell(number, at, victim.size);
    if (from === NO_CELL) break;
    const attack = new Attack(field, zone, from, victim, at.cell);
    if (attack.damage > worst.damage) worst = attack;
  }
  return worst;
}

/** The attacks that could hurt `victim` at a place, the most harmful first. A unit has one for each of its weapons. */
export function attacksOn<State, Unit>(
  field: Battlefield<State, Unit>,
  zones: readonly StrikeZone<State, Unit>[],
  victim: Piece<State, Unit>,
  at: Place,
): Attack<State, Unit>[] {
  const attacks: Attack<State, Unit>[] = [];
  for (const zone of zones) {
    const { attacker } = zone;
    if (field.gap(attacker.place, attacker.size, at, victim.size) > zone.bound) continue;
    const from = zone.bestFiringCell(at, victim.size);
    if (from === NO_CELL) continue;
    let attack = new Attack(field, zone, from, victim, at.cell);
    if (zone.weapon.action.push !== undefined) attack = worstPush(field, attack, victim, at);
    if (!(attack.damage > 0)) continue;
    let index = attacks.length;
    for (; index > 0 && attacks[index - 1].damage < attack.damage; index--) attacks[index] = attacks[index - 1];
    attacks[index] = attack;
  }
  return attacks;
}

/**
 * Those of `attacks` that can all be made: one for each attacker, each from its own cell. The more harmful are seated
 * first, and one gives up its cell only if it can be seated again, as in any bipartite matching.
 */
export function seat<State, Unit>(
  attacks: readonly Attack<State, Unit>[],
  at: Place,
  size: number,
  isOpen: (cell: number, attack: Attack<State, Unit>) => boolean,
): Attack<State, Unit>[] {
  const seated: Attack<State, Unit>[] = [];
  const cells: number[] = [];
  const tried: number[] = [];
  const findCell = (attack: Attack<State, Unit>): number => {
    if (!cells.includes(attack.from) && isOpen(attack.from, attack)) return attack.from;
    const { zone } = attack;
    let count = 0;
    for (let cell = zone.firingCell(0, at, size); cell !== NO_CELL; cell = zone.firingCell(++count, at, size))
      if (!cells.includes(cell) && isOpen(cell, attack)) return cell;
    for (let number = 0; number < count; number++) {
      const cell = zone.firingCell(number, at, size);
      const holder = cells.indexOf(cell);
      if (holder < 0 || tried.includes(holder) || !isOpen(cell, attack)) continue;
      tried.push(holder);
      const other = findCell(seated[holder]);
      if (other === NO_CELL) continue;
      cells[holder] = other;
      return cell;
    }
    return NO_CELL;
  };
  for (const attack of attacks) {
    if (seated.some(({ zone }) => zone.attacker === attack.zone.attacker)) continue;
    const cell = findCell(attack);
    // Those that could not make room for this one cannot for the next either, so they stay tried.
    if (cell === NO_CELL) continue;
    if (tried.length > 0) tried.length = 0;
    seated.push(attack);
    cells.push(cell);
  }
  return seated;
}

/** The distribution of the HP that some attacks take together. */
export class DamageSpread {
  readonly amounts: number[] = [];
  readonly chances: number[] = [];

  /** That they take at least so many HP. */
  chanceOf(hp: number): number {
    let chance = 0;
    for (let index = 0; index < this.amounts.length; index++)
      if (this.amounts[index] >= hp) chance += this.chances[index];
    return Math.min(chance, 1);
  }
}

/** Many cells, and many decisions, meet the same blows. */
const spreads = new BoundedMap<number, DamageSpread>(512);

/** Damage beyond `mostHp` counts as that much. */
export function spreadOf<State, Unit>(attacks: readonly Attack<State, Unit>[], mostHp: number): DamageSpread {
  hash.begin().add(mostHp);
  for (const { blows, outcomes, times } of attacks) {
    hash.add(blows.amount).add(blows.chance).addWhole(blows.strikes).addWhole(times);
    if (blows.criticalChance > 0) hash.add(blows.criticalChance).add(blows.criticalAmount);
    if (outcomes) for (const { chance, damage } of outcomes) hash.add(chance).add(damage);
  }
  const { key } = hash;
  const known = spreads.get(key);
  if (known) return known;
  fight.begin(UNHARMED, { hp: mostHp, maxHp: mostHp });
  for (const { blows, outcomes, times, damage } of attacks) {
    if (fight.size > MOST_AMOUNTS) {
      fight.apply([{ chance: 1, damage }]);
      continue;
    }
    for (let time = 0; time < times; time++)
      (outcomes ? fight.apply(outcomes) : fight.exchange(blows)).nextAttacker(UNHARMED);
  }
  const spread = new DamageSpread();
  for (let row = 0; row < fight.size; row++) {
    // The margin keeps a blow that takes exactly what is left from falling short by rounding.
    spread.amounts.push((mostHp - fight.targetHp(row)) * (1 + 1e-12));
    spread.chances.push(fight.chanceOf(row));
  }
  return spreads.keep(key, spread);
}
