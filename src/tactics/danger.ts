/** What foes could do on their next turn to the deciding unit, on any cell that it may go to. */
import { NO_CELL } from "../grid/index.js";
import { type Attack, attacksOn, type DamageSpread, seat, spreadOf } from "./assault.js";
import type { Battlefield } from "./battlefield.js";
import { type CoverLevel, FULL_COVER, NO_COVER } from "./cover.js";
import { isGrid } from "./ground.js";
import type { CellCache } from "./hash.js";
import { cellsOf, type Piece } from "./piece.js";
import type { Exposure, Peril, Spot } from "./spot.js";
import { StrikeZone } from "./strike-zone.js";
import type { Appraisal } from "./worth.js";

/** A unit with a longer reach has so many cells to strike from that its victim cannot bar the way to them all. */
const CLOSE_QUARTERS = 2;

export class Danger<State, Unit> {
  /** Those of one foe are together. */
  readonly zones: StrikeZone<State, Unit>[] = [];
  /** Those that may cover a cell within the unit's move. */
  private readonly nearZones: readonly StrikeZone<State, Unit>[];
  /** The cells of foes that cannot move, and so cannot make room for each other. */
  private readonly fixed: readonly number[];
  private readonly otherTargets = new Map<Piece<State, Unit>, number>();

  constructor(
    private readonly field: Battlefield<State, Unit>,
    cache: CellCache | undefined,
  ) {
    for (const foe of field.foes) {
      if (foe.hp <= 0) continue;
      for (const weapon of foe.weapons) this.zones.push(new StrikeZone(field, cache, foe, weapon, foe.fullMovement));
    }
    const { me } = field;
    const stride = me.movement * me.walker.pace;
    this.nearZones = this.zones.filter(
      ({ attacker, bound }) => field.gap(attacker.place, attacker.size, me.place, me.size) <= bound + stride,
    );
    this.fixed = cellsOf(field.foes.filter((foe) => foe.fullMovement === 0 && foe.hp > 0));
  }

  exposureOf(spot: Spot<State, Unit>): Exposure {
    if (spot.exposure !== undefined) return spot.exposure;
    const { field, zones } = this;
    const { grid, cover } = field;
    const { size } = field.me;
    const { cell } = spot;
    const hasCover = cover.bestAt(cell) !== NO_COVER;
    let threats = 0;
    let seenBy = 0;
    let nearestFoe = NO_CELL;
    let next = 0;
    let foeDistance = isGrid(grid) ? grid.width + grid.height : Infinity;
    let worst: CoverLevel = FULL_COVER;
    let flanked = false;
    for (const foe of field.foes) {
      const from = foe.place.cell;
      const gap = field.gap(foe.place, foe.size, spot, size);
      if (gap < foeDistance) {
        foeDistance = gap;
        nearestFoe = from;
      }
      let isThreat = false;
      let isInRange = false;
      for (; next < zones.length && zones[next].attacker === foe; next++) {
        const zone = zones[next];
        if (gap > zone.bound) continue;
        isInRange ||= gap <= zone.weapon.range && gap >= zone.weapon.minRange;
        isThreat ||= zone.covers(spot, size);
      }
      if (!isThreat) continue;
      threats++;
      if (!field.hasLine(from, foe.size, cell, size)) continue;
      seenBy++;
      const level = hasCover ? cover.against(cell, from) : NO_COVER;
      if (isInRange && hasCover && level === NO_COVER) flanked = true;
      if (level < worst) worst = level;
    }
    if (seenBy === 0)
      worst = nearestFoe === NO_CELL || !hasCover ? cover.bestAt(cell) : cover.against(cell, nearestFoe);
    spot.exposure = { threats, seenBy, cover: worst, flanked, foeDistance, nearestFoe };
    return spot.exposure;
  }

  perilOf(spot: Spot<State, Unit>): Peril<State, Unit> {
    if (spot.peril !== undefined) return spot.peril;
    const possible = attacksOn(this.field, spot.moveCost < Infinity ? this.nearZones : this.zones, this.field.me, spot);
    const attacks = this.chosenFrom(possible, spot);
    let incoming = 0;
    for (const { damage } of attacks) incoming += damage;
    spot.peril = { possible, attacks, incoming, spread: undefined, without: undefined };
    return spot.peril;
  }

  /** The damage on a spot, were the `fallen` to fall first. */
  spreadOn(spot: Spot<State, Unit>, fallen: readonly Piece<State, Unit>[] = []): DamageSpread {
    const peril = this.perilOf(spot);
    const { hp, maxHp } = this.field.me;
    const mostHp = Math.max(hp, maxHp);
    const isGone = ({ zone }: Attack<State, Unit>): boolean => fallen.includes(zone.attacker);
    if (fallen.length === 0 || !peril.attacks.some(isGone)) {
      peril.spread ??= spreadOf(peril.attacks, mostHp);
      return peril.spread;
    }
    peril.without ??= new Map();
    const known = fallen.length === 1 ? peril.without.get(fallen[0]) : undefined;
    const left = known ? [] : peril.possible.filter((attack) => !isGone(attack));
    const spread = known ?? spreadOf(this.chosenFrom(left, spot), mostHp);
    if (fallen.length === 1) peril.without.set(fallen[0], spread);
    return spread;
  }

  /** The worth that the unit's own counters should take from those that attack it on a spot. */
  retaliationOn(spot: Spot<State, Unit>, appraisal: Appraisal<State, Unit>): number {
    const { field } = this;
    if (!field.rules.counter) return 0;
    let worth = 0;
    let hp = field.me.hp;
    for (const { zone, damage, counterDamage } of this.perilOf(spot).attacks) {
      const { attacker } = zone;
      hp -= damage;
      if (hp <= 0) break;
      // A foe would not walk into certain death, so no counter is counted as a kill.
      worth += appraisal.lossOf(attacker, attacker.hp, Math.min(counterDamage, 0.99 * attacker.hp));
    }
    return worth;
  }

  /** The share of the damage on a spot that would come the unit's way if each foe chose evenly among its targets. */
  attentionOn(spot: Spot<State, Unit>): number {
    const { attacks, incoming } = this.perilOf(spot);
    let share = 0;
    for (const { zone, damage } of attacks) share += damage / (1 + this.countOtherTargets(zone));
    return incoming > 0 && incoming < Infinity ? share / incoming : 1;
  }

  private countOtherTargets({ attacker }: StrikeZone<State, Unit>): number {
    let count = this.otherTargets.get(attacker);
    if (count !== undefined) return count;
    const { field } = this;
    const zones = this.zones.filter((zone) => zone.attacker === attacker);
    count = 0;
    for (const { place, size } of field.allies) {
      const gap = field.gap(attacker.place, attacker.size, place, size);
      if (zones.some((zone) => gap <= zone.bound && zone.covers(place, size))) count++;
    }
    this.otherTargets.set(attacker, count);
    return count;
  }

  /** A foe whose blows a counter would cut short may do better with another weapon, or give up its cell. */
  private chosenFrom(possible: Attack<State, Unit>[], spot: Spot<State, Unit>): readonly Attack<State, Unit>[] {
    const attacks = this.seatRound(spot, possible);
    if (!this.field.rules.counter) return attacks;
    let isCutShort = false;
    for (const attack of attacks) if (attack.meetCounter()) isCutShort = true;
    if (!isCutShort) return attacks;
    possible.sort((a, b) => b.damage - a.damage);
    return this.chosenFrom(possible, spot);
  }

  private seatRound(spot: Spot<State, Unit>, attacks: readonly Attack<State, Unit>[]): readonly Attack<State, Unit>[] {
    const { field, fixed } = this;
    if (attacks.length === 0 || (attacks.length === 1 && fixed.length === 0)) return attacks;
    const { me, rules } = field;
    const hasZone = me.flag(rules.zoneOfControl, false);
    return seat(attacks, spot, me.size, (cell, { zone }) => {
      const { attacker } = zone;
      if (cell === attacker.place.cell) return true;
      if (fixed.includes(cell)) return false;
      if (zone.weapon.range > CLOSE_QUARTERS) return true;
      return zone.reachesPast(cell, spot, me.size, hasZone && !attacker.flag(rules.ignoresZones, false));
    });
  }
}
