/** How the foes could win on their next turn, by felling a vital friend or by stopping on a goal, and what would stop them. */
import { type Attack, attacksOn, seat, spreadOf } from "./assault.js";
import type { Battlefield } from "./battlefield.js";
import { cellsFilled } from "./ground.js";
import type { Piece, Place } from "./piece.js";
import { overlapping, rangeOf, rangePast } from "./ranges.js";
import { teamOf } from "./rules.js";
import type { StrikeZone } from "./strike-zone.js";

interface Ward<State, Unit> {
  readonly piece: Piece<State, Unit>;
  readonly attacks: readonly Attack<State, Unit>[];
}

/** A foe, and the cells in its reach on which it would win. */
interface Runner<State, Unit> {
  readonly foe: Piece<State, Unit>;
  readonly cells: readonly number[];
}

/** What an option leaves behind. */
export interface Aftermath<State, Unit> {
  /** Where the deciding unit stands. */
  readonly at?: Place;
  readonly fallen?: readonly Piece<State, Unit>[];
  readonly healed?: { readonly piece: Piece<State, Unit>; readonly hp: number };
}

function findRunners<State, Unit>(field: Battlefield<State, Unit>): Runner<State, Unit>[] {
  const { rules, state, grid } = field;
  const runners: Runner<State, Unit>[] = [];
  if (!rules.goals) return runners;
  const sideOf = ({ unit }: Piece<State, Unit>): unknown => teamOf(rules, unit, state);
  for (const team of new Set(field.foes.map(sideOf))) {
    for (const { wins, kind, cell, cells = cell === undefined ? [] : [cell], who } of rules.goals(state, team)) {
      if (!wins || kind === "deny") continue;
      const goals = field.checkCells("The cell of a foe's goal", cells);
      for (const foe of field.foes) {
        if (foe.hp <= 0 || sideOf(foe) !== team || who?.(foe.unit, state) === false) continue;
        const { reach } = rangeOf(field, foe, foe.place, foe.fullMovement);
        const inReach = overlapping(grid, goals, foe.size).filter((goal) => reach.has(goal));
        if (inReach.length > 0) runners.push({ foe, cells: inReach });
      }
    }
  }
  return runners;
}

export class Defence<State, Unit> {
  /** The chance of losing, if the deciding unit were out of the way and did nothing. */
  readonly threat: number;
  private readonly wards: readonly Ward<State, Unit>[];
  private readonly runners: readonly Runner<State, Unit>[];

  constructor(
    private readonly field: Battlefield<State, Unit>,
    foesZones: readonly StrikeZone<State, Unit>[],
  ) {
    this.wards = field.allies
      .filter((ally) => ally.hp > 0 && ally.flag(field.rules.isVital, false))
      .map((piece) => ({ piece, attacks: attacksOn(field, foesZones, piece, piece.place) }));
    this.runners = findRunners(field);
    this.threat = this.defeatChance({});
  }

  get isGoalAtStake(): boolean {
    return this.runners.length > 0;
  }

  isRunner(piece: Piece<State, Unit>): boolean {
    return this.runners.some(({ foe }) => foe === piece);
  }

  /** That the foes could win on their next turn. */
  defeatChance(after: Aftermath<State, Unit>): number {
    if (this.runners.some((runner) => this.getsThrough(runner, after))) return 1;
    let safety = 1;
    for (const ward of this.wards) safety *= 1 - this.fallChance(ward, after);
    return 1 - safety;
  }

  private getsThrough({ foe, cells }: Runner<State, Unit>, { at, fallen }: Aftermath<State, Unit>): boolean {
    if (fallen?.includes(foe)) return false;
    const reach = at && rangePast(this.field, foe, at).reach;
    return !reach || cells.some((cell) => reach.has(cell));
  }

  private fallChance({ piece, attacks }: Ward<State, Unit>, { at, fallen, healed }: Aftermath<State, Unit>): number {
    if (attacks.length === 0) return 0;
    const { me, grid, rules } = this.field;
    const mine = at ? cellsFilled(grid, at.cell, me.size) : [];
    const hasZone = me.flag(rules.zoneOfControl, false);
    const isOpen = (cell: number, { zone }: Attack<State, Unit>): boolean =>
      !at ||
      (!mine.includes(cell) &&
        zone.reachesPast(cell, at, me.size, hasZone && !zone.attacker.flag(rules.ignoresZones, false)));
    const left = attacks.filter(({ zone }) => !fallen?.includes(zone.attacker));
    const hp = healed?.piece === piece ? healed.hp : piece.hp;
    return spreadOf(seat(left, piece.place, piece.size, isOpen), hp).chanceOf(hp);
  }
}
