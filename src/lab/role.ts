import { toSource } from "../brain/fault.js";
import { isMap } from "../brain/shape.js";
import type { AnyGame } from "../decide/game.js";
import { copyOf } from "../play/settings.js";

function brainName(brain: AnyGame["brain"]): unknown {
  const { data } = toSource(brain);
  return isMap(data) ? data.name : undefined;
}

/**
 * Where a game gives some units a brain called `role`, as it does a boss, the player's brain takes over just those
 * units, and the others play by the game's own.
 */
export function withRole(game: AnyGame, role: unknown): AnyGame {
  if (!game.brainFor || role === undefined) return game;
  const hasRole = (unit: unknown, state: unknown): boolean => brainName(game.brainFor?.(unit, state)) === role;
  return {
    ...copyOf(game),
    brainFor(unit, state) {
      if (hasRole(unit, state)) return undefined;
      const isCast = game.units?.(state).some((other) => hasRole(other, state));
      return game.brainFor?.(unit, state) ?? (isCast ? game.brain : undefined);
    },
  };
}
