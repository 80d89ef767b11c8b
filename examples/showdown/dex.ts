/** The game's printed data: species, moves and the type chart. */
import { Dex } from "@pkmn/sim";

export const FORMAT = "gen9randombattle";
export const dex = Dex.forGen(9);

export type Move = ReturnType<typeof dex.moves.get>;
export type Species = ReturnType<typeof dex.species.get>;

/** The multiplier of an attack of one type against a Pokémon of the given types. */
export function effectiveness(attack: string, types: readonly string[]): number {
  let multiplier = 1;
  for (const type of types) {
    multiplier *= dex.getImmunity(attack, type) ? 2 ** dex.getEffectiveness(attack, type) : 0;
  }
  return multiplier;
}

/** The listed chance that a move hits, from 0 to 1. */
export function listedAccuracy(move: Move): number {
  return move.accuracy === true ? 1 : move.accuracy / 100;
}
