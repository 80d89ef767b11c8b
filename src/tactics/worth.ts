/** What each unit on a battlefield is worth, and so what its HP and its life are. */
import { Blows, battleWorth, defaultWorth, worthAt } from "../forecast/index.js";
import { refuse } from "../grid/checks.js";
import { expectedDamage, readBlows, readOutcomes } from "./actions.js";
import type { Battlefield } from "./battlefield.js";
import type { Ability, Piece } from "./piece.js";

/** A unit's power is tried on at most this many of the other side, so that its cost does not grow with the armies. */
const SAMPLE = 3;

const blows = new Blows();

/** The HP that one use of an ability should take from a target in the open or, for a heal, give. */
export function effectInTheOpen<State, Unit>(
  field: Battlefield<State, Unit>,
  user: Piece<State, Unit>,
  { action }: Ability<State, Unit>,
  target: Piece<State, Unit>,
  distance: number,
): number {
  const shot = field.shot
    .between(action.id, user.unit, target.unit)
    .inTheOpen(user.place.cell, target.place.cell, distance);
  const outcomes = readOutcomes(action, shot);
  const damage = outcomes
    ? outcomes.reduce((sum, outcome) => sum + outcome.chance * outcome.damage, 0)
    : expectedDamage(readBlows(action, shot, blows));
  return action.kind === "heal" ? -damage : damage;
}

function sampleOf<Item>(items: readonly Item[]): readonly Item[] {
  if (items.length <= SAMPLE) return items;
  const sample: Item[] = [];
  for (let index = 0; index < SAMPLE; index++) sample.push(items[Math.floor((index * items.length) / SAMPLE)]);
  return sample;
}

/** The HP that a unit can expect to take from one of `foes`, or to give to a friend like itself, in a turn. */
function powerOf<State, Unit>(
  field: Battlefield<State, Unit>,
  piece: Piece<State, Unit>,
  foes: readonly Piece<State, Unit>[],
): number {
  let power = 0;
  for (const ability of piece.abilities) {
    const targets = ability.action.kind === "heal" ? [piece] : foes;
    const uses = ability.cost > 0 ? Math.floor(piece.fullMovement / ability.cost) : 1;
    let sum = 0;
    for (const target of targets)
      sum += Math.min(uses * effectInTheOpen(field, piece, ability, target, ability.idealRange), target.maxHp);
    if (sum > 0) power = Math.max(power, sum / targets.length);
  }
  return power;
}

/** Making one sets the `worth`, `isVital` and `isDecisive` of every piece. */
export class Appraisal<State, Unit> {
  readonly meanWorth: number;
  readonly battleWorth: number;
  /** The living on each side. Under fog there may be more foes than are seen. */
  readonly friends: number;
  readonly foes: number;

  constructor(field: Battlefield<State, Unit>) {
    const { rules, pieces, foes } = field;
    this.friends = pieces.length - foes.length;
    this.foes = rules.fog ? Infinity : foes.filter(({ hp }) => hp > 0).length;
    if (rules.worth === undefined) {
      const [friendSample, foeSample] = [sampleOf(pieces.slice(0, this.friends)), sampleOf(foes)];
      const powers = pieces.map((piece) => powerOf(field, piece, piece.isFriend ? foeSample : friendSample));
      const meanPower = powers.reduce((sum, power) => sum + power) / pieces.length;
      for (let index = 0; index < pieces.length; index++) pieces[index].worth = defaultWorth(powers[index], meanPower);
    }
    let total = 0;
    for (const piece of pieces) {
      if (rules.worth !== undefined) piece.worth = piece.amountOf("worth", rules.worth);
      if (piece.worth === Infinity) refuse(`The worth of the unit ${piece.id}`, 'finite (see "isVital")', Infinity);
      piece.isVital = piece.flag(rules.isVital, false);
      piece.isDecisive = piece.isVital || (piece.isFriend ? this.friends : this.foes) === 1;
      total += piece.worth;
    }
    this.meanWorth = total / pieces.length || 1;
    this.battleWorth = battleWorth(total || 1);
  }

  /** What a piece with `hp` loses by taking `damage`: the battle too, if it falls and the battle hangs on it. */
  lossOf(piece: Piece<State, Unit>, hp: number, damage: number): number {
    if (hp <= 0) return 0;
    const lost = worthAt(piece, hp) - worthAt(piece, hp - damage);
    return damage >= hp && piece.isDecisive ? lost + this.battleWorth : lost;
  }
}
