/** Worth is the one currency in which blows, kills, heals and resources are weighed against each other. */
import type { Health } from "./fight.js";

/** A unit that an option may affect, as the deciding side sees it. */
export interface Stake extends Health {
  /** At full HP. */
  readonly worth: number;
  /** On the deciding side, as the deciding unit itself is. */
  readonly isFriend: boolean;
  /** Its side loses the battle if it falls. */
  readonly isVital: boolean;
}

/** A unit with 1 HP still takes its turns, so it keeps this share of its worth until it falls. */
const ALIVE_SHARE = 0.5;
/** A unit that can do nothing is worth this share of an average one: it still has to be beaten. */
const HARMLESS_SHARE = 0.1;
/** All of a unit's MP, or all of its items of one kind, are worth this share of the unit. */
const RESOURCE_SHARE = 0.25;

/** What a unit would be worth with so many HP. */
export function worthAt({ worth, maxHp }: Pick<Stake, "worth" | "maxHp">, hp: number): number {
  return hp > 0 ? worth * (ALIVE_SHARE + (1 - ALIVE_SHARE) * (hp < maxHp ? hp / maxHp : 1)) : 0;
}

/**
 * For a game that gives no worth. A unit's `power` is the HP that it can expect to take from a foe, or give to a friend,
 * in a turn. `meanPower` is the mean over the living units of both sides.
 */
export function defaultWorth(power: number, meanPower: number): number {
  return meanPower > 0 ? power + HARMLESS_SHARE * meanPower : 1;
}

/** What winning is worth, given the worth of all living units: more than anything else that one option could bring. */
export function battleWorth(totalWorth: number): number {
  return 2 * totalWorth;
}

/** The price of spending `cost` out of a `pool`, such as 8 of 40 MP or 1 of 3 potions, to a unit of this worth. */
export function resourcePrice(cost: number, pool: number, worth: number): number {
  return cost > 0 ? RESOURCE_SHARE * worth * (cost < pool ? cost / pool : 1) : 0;
}
