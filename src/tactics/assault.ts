/**
 * Several units against one, each from a cell of its own. It is what foes could do to the deciding unit, and what its
 * friends could add to its attack.
 */
import { Blows, Fight } from "../forecast/index.js";
import { NO_CELL } from "../grid/index.js";
import { expectedDamage, readBlows, readOutcomes } from "./actions.js";
import type { Battlefield } from "./battlefield.js";
import { BoundedMap, Hash } from "./hash.js";
import type { Piece, Place } from "./piece.js";
import type { ShotOutcome } from "./rules.js";
import type { StrikeZone } from "./strike-zone.js";

/** A fight to the death seldom lasts longer, and what the victim strikes back is not followed here. */
const MOST_ROUNDS = 3;
/** Once the damage can be this many amounts, further attackers count for their mean. */
const MOST_AMOUNTS = 128;
const UNHARMED = { hp: 1e9, maxHp: 1e9 };

/** What one unit could do to another with one weapon. */
export class Attack<State, Unit> {
  readonly blows = new Blows();
  readonly outcomes: readonly ShotOutcome[] | undefined;
  /** How many times over it is made. */
  readonly times: number;
  /** The HP that it should take. */
  readonly damage: number;

  constructor(
    field: Battlefield<State, Unit>,
    readonly zone: StrikeZone<State, Unit>,
    readonly from: number,
    victim: Piece<State, Unit>,
    at: number,
  ) {
    const { action, cost } = zone.weapon;
    const shot = field.imagine(action, zone.attacker, from, victim, at);
    readBlows(action, shot, this.blows);
    this.outcomes = readOutcomes(action, shot);
    this.times = cost > 0 ? Math.floor((zone.movement - zone.range.reach.costAt(from)) / cost + 1e-9) : 1;
    if (!this.outcomes) this.times *= Math.min(this.blows.rounds, MOST_ROUNDS);
    this.blows.rounds = 1;
    const once = this.outcomes?.reduce((sum, { chance, damage }) => sum + chance * damage, 0);
    this.damage = this.times * (once ?? expectedDamage(this.blows));
  }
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
    const attack = new Attack(field, zone, from, victim, at.cell);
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
    const others: number[] = [];
    for (
      let cell = attack.zone.firingCell(0, at, size);
      cell !== NO_CELL;
      cell = attack.zone.firingCell(others.length, at, size)
    ) {
      if (!cells.includes(cell) && isOpen(cell, attack)) return cell;
      others.push(cell);
    }
    for (const cell of others) {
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
    if (tried.length > 0) tried.length = 0;
    const cell = findCell(attack);
    if (cell === NO_CELL) continue;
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

const hash = new Hash();
const fight = new Fight();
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
    blows.drain = 0;
    blows.slowsTo = -1;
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
