/** Whose ground a cell is: an influence map of the two sides' worth, worked out for one cell at a time. */
import { worthAt } from "../forecast/index.js";
import type { Battlefield } from "./battlefield.js";
import type { Piece, Place } from "./piece.js";

interface Force<State, Unit> {
  readonly piece: Piece<State, Unit>;
  readonly worth: number;
  /** How far off it could strike next turn. */
  readonly reach: number;
}

export class Control<State, Unit> {
  private readonly forces: readonly Force<State, Unit>[];

  /** The pieces must have been appraised. */
  constructor(private readonly field: Battlefield<State, Unit>) {
    this.forces = field.pieces.map((piece) => ({
      piece,
      worth: worthAt(piece, piece.hp),
      reach: piece.fullMovement * piece.walker.pace + (piece.mainWeapon?.range ?? 1) || 1,
    }));
  }

  /**
   * The share of the force near a place that is the deciding unit's side's, from 0 to 1. `isThere` pictures the unit
   * itself on it. A unit counts in full on its own cell, for half at its reach, and for a ninth at twice that.
   */
  shareAt(at: Place, isThere: boolean): number {
    const { field } = this;
    let ours = 0;
    let theirs = 0;
    for (const { piece, worth, reach } of this.forces) {
      const turns = isThere && piece === field.me ? 0 : field.gap(piece.place, piece.size, at, 1) / reach;
      const influence = worth / (1 + turns * turns * turns);
      if (piece.isFriend) ours += influence;
      else theirs += influence;
    }
    return theirs > 0 ? ours / (ours + theirs) : 1;
  }
}
