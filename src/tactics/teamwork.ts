/** What the friends who have yet to act could add to an attack, and which cells they need for their own. */
import { NO_CELL } from "../grid/index.js";
import { type Attack, attacksOn, type DamageSpread, seat, spreadOf } from "./assault.js";
import type { Battlefield } from "./battlefield.js";
import { cellsFilled } from "./ground.js";
import type { CellCache } from "./hash.js";
import { cellsOf, type Piece } from "./piece.js";
import { StrikeZone } from "./strike-zone.js";
import { type Appraisal, effectInTheOpen } from "./worth.js";

export class Teamwork<State, Unit> {
  private readonly zones: StrikeZone<State, Unit>[] = [];
  private readonly zonesByAlly = new Map<Piece<State, Unit>, StrikeZone<State, Unit>[]>();
  private readonly taken: readonly number[];
  private readonly attacks = new Map<Piece<State, Unit>, Attack<State, Unit>[]>();
  private readonly damages = new Map<Piece<State, Unit>, number>();
  /** By cell, the worth of the attacks that can be made from nowhere else. */
  private claims: Map<number, number> | undefined = undefined;

  constructor(
    private readonly field: Battlefield<State, Unit>,
    cache: CellCache | undefined,
  ) {
    for (const ally of field.allies) {
      if (!ally.canAct) continue;
      const zones = ally.weapons.map((weapon) => new StrikeZone(field, cache, ally, weapon, ally.movement));
      this.zonesByAlly.set(ally, zones);
      this.zones.push(...zones);
    }
    this.taken = cellsOf(field.allies);
  }

  /** What friends could do to a foe once the deciding unit stands on `cell`. */
  spreadOn(foe: Piece<State, Unit>, cell: number): DamageSpread {
    const mine = cellsFilled(this.field.grid, cell, this.field.me.size);
    const isOpen = (other: number, { zone }: Attack<State, Unit>): boolean =>
      !mine.includes(other) && this.isFree(other, zone.attacker);
    return spreadOf(seat(this.attacksOn(foe), foe.place, foe.size, isOpen), foe.hp);
  }

  /** The HP that friends should take from a foe, wherever the deciding unit stands. */
  damageTo(foe: Piece<State, Unit>): number {
    let damage = this.damages.get(foe);
    if (damage === undefined) {
      const attacks = seat(this.attacksOn(foe), foe.place, foe.size, (cell, { zone }) =>
        this.isFree(cell, zone.attacker),
      );
      damage = attacks.reduce((sum, attack) => sum + attack.damage, 0);
      this.damages.set(foe, damage);
    }
    return damage;
  }

  /** The worth of the attacks that friends could no longer make if the deciding unit stood on `cell`. */
  blockedBy(cell: number, appraisal: Appraisal<State, Unit>): number {
    this.claims ??= this.findClaims(appraisal);
    if (this.claims.size === 0) return 0;
    let worth = 0;
    for (const part of cellsFilled(this.field.grid, cell, this.field.me.size)) worth += this.claims.get(part) ?? 0;
    return worth;
  }

  private attacksOn(foe: Piece<State, Unit>): readonly Attack<State, Unit>[] {
    let attacks = this.attacks.get(foe);
    if (!attacks) {
      attacks = attacksOn(this.field, this.zones, foe, foe.place);
      this.attacks.set(foe, attacks);
    }
    return attacks;
  }

  private isFree(cell: number, ally: Piece<State, Unit>): boolean {
    if (cell === ally.place.cell) return true;
    const { rules, state } = this.field;
    return !this.taken.includes(cell) && (rules.canStop?.(cell, ally.unit, state) ?? true);
  }

  private findClaims(appraisal: Appraisal<State, Unit>): Map<number, number> {
    const { field } = this;
    const { me } = field;
    const claims = new Map<number, number>();
    for (const [ally, zones] of this.zonesByAlly) {
      const apart = field.gap(me.place, me.size, ally.place, ally.size);
      const isNear = (zone: StrikeZone<State, Unit>): boolean =>
        zone.budget > 0 && apart <= me.movement * me.walker.pace + zone.budget * ally.walker.pace;
      const only = zones.some(isNear) ? this.onlyCellOf(ally, zones) : undefined;
      if (!only) continue;
      const { cell, foes } = only;
      const worthOn = (foe: Piece<State, Unit>): number => {
        const damage = this.attacksOn(foe).find(({ zone }) => zone.attacker === ally)?.damage ?? 0;
        // After the deciding unit's own blow, the friend's may be the one that kills.
        const own = Math.max(
          0,
          ...me.weapons.map((weapon) => effectInTheOpen(field, me, weapon, foe, weapon.idealRange)),
        );
        return Math.max(appraisal.lossOf(foe, foe.hp, damage), appraisal.lossOf(foe, foe.hp - own, damage));
      };
      claims.set(cell, Math.max(claims.get(cell) ?? 0, ...foes.map(worthOn)));
    }
    return claims;
  }

  /** The one free cell from which a friend could strike anybody, if there is just one, and whom. */
  private onlyCellOf(
    ally: Piece<State, Unit>,
    zones: readonly StrikeZone<State, Unit>[],
  ): { cell: number; foes: Piece<State, Unit>[] } | undefined {
    const { field } = this;
    let only: { cell: number; foes: Piece<State, Unit>[] } | undefined;
    for (const zone of zones) {
      for (const foe of field.foes) {
        if (foe.hp <= 0 || field.gap(ally.place, ally.size, foe.place, foe.size) > zone.bound) continue;
        for (let number = 0; ; number++) {
          const cell = zone.firingCell(number, foe.place, foe.size);
          if (cell === NO_CELL) break;
          if (!this.isFree(cell, ally)) continue;
          only ??= { cell, foes: [] };
          if (only.cell !== cell) return undefined;
          only.foes.push(foe);
        }
      }
    }
    return only;
  }
}
