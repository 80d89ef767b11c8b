/** Whose ground a cell is: an influence map of the two sides' worth, worked out for one cell at a time. */
import { worthAt } from "../forecast/index.js";
import type { Battlefield } from "./battlefield.js";
import type { Piece, Place } from "./piece.js";

/** A unit counts in full on its own cell, for half as far off as it could strike next turn, and for a ninth at twice that. */
function influence<State, Unit>(field: Battlefield<State, Unit>, piece: Piece<State, Unit>, at: Place): number {
  const reach = piece.fullMovement * piece.walker.pace + (piece.mainWeapon?.range ?? 1);
  const turns = field.gap(piece.place, piece.size, at, 1) / (reach || 1);
  return worthAt(piece, piece.hp) / (1 + turns * turns * turns);
}

/**
 * The share of the force near a place that is the deciding unit's side's, from 0 to 1. `isThere` pictures the unit
 * itself on it. The pieces must have been appraised.
 */
export function controlOf<State, Unit>(field: Battlefield<State, Unit>, at: Place, isThere: boolean): number {
  const { me } = field;
  let ours = isThere ? worthAt(me, me.hp) : influence(field, me, at);
  let theirs = 0;
  for (const ally of field.allies) ours += influence(field, ally, at);
  for (const foe of field.foes) theirs += influence(field, foe, at);
  return theirs > 0 ? ours / (ours + theirs) : 1;
}
