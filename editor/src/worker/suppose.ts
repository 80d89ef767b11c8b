import type { AnyGame } from "turnwise";
import type { Supposition } from "../scene/moment.js";

/**
 * Runs `work` with each supposed fact written into the state, where the fact is simply a field of the same name on
 * the unit, or on the state. `work` is told which those were. The fields are put back after, since a game may share objects between its battles.
 */
export function whileSupposing<Result>(
  game: AnyGame,
  state: unknown,
  all: readonly Supposition[],
  work: (reworked: readonly Supposition[]) => Result,
): Result {
  const { unit: unitFacts = {}, world = {} } = game.facts ?? {};
  const units = game.units?.(state) ?? [];
  const undoings: (() => void)[] = [];
  const reworked: Supposition[] = [];
  try {
    for (const supposed of all) {
      const { unit: id, fact, value } = supposed;
      const unit = units.find((one) => unitFacts.id?.(one, state, one) === id);
      const holder = Object(id === undefined ? state : unit);
      const real = id === undefined ? world[fact]?.(state, units[0]) : unitFacts[fact]?.(unit, state, unit);
      if (real !== holder[fact] || typeof real !== typeof value) continue;
      if (!Reflect.set(holder, fact, value)) continue;
      undoings.unshift(() => Reflect.set(holder, fact, real));
      reworked.push(supposed);
    }
    return work(reworked);
  } finally {
    for (const undo of undoings) undo();
  }
}
