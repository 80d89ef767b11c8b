/** What a side sees, and carrying choices out, for battles and for the search alike. */

import type { Binding } from "../decide/binding.js";
import type { Game, GameOption } from "../decide/game.js";
import { isObject } from "../decide/identity.js";
import type { GameEvent, Play, SettingValues, Team } from "../decide/play.js";
import type { Random } from "../math/random.js";

/** A `Play` that can start a battle. */
type FullPlay<State, Unit, Option> = Play<State, Unit, Option> & {
  start(seed: number, settings: SettingValues): State;
};

export function requirePlay<State, Unit, Option extends GameOption<Unit>>({
  play,
}: Game<State, Unit, Option>): FullPlay<State, Unit, Option> {
  if (!play?.start) throw new TypeError('To be played, a game needs "play": { start, toMove, apply, outcome }.');
  return play as FullPlay<State, Unit, Option>;
}

export function viewFor<State, Unit>(binding: Binding, state: State, unit: Unit): [state: State, unit: Unit] {
  const { game } = binding;
  const view = game.play?.view?.(state, binding.team(unit, state, unit) as Team) ?? state;
  if (view === state) return [view, unit];
  const seen = binding.findAmong(game.units?.(view) ?? [unit], unit);
  if (seen === undefined && isObject(binding.keyOf(unit)))
    throw new TypeError('A "view" that copies units needs ids for them: an "id" field, or the unit fact "id".');
  return [view, seen ?? unit];
}

/** An option that was listed on a view, with the battle's own unit as its target in place of the view's copy. */
function aimedIn<State, Option extends GameOption>(
  binding: Binding,
  state: State,
  option?: Option,
): Option | undefined {
  if (!option || !isObject(option.target)) return option;
  const target = binding.findAmong(binding.game.units?.(state) ?? [], option.target) ?? option.target;
  return target === option.target
    ? option
    : Object.create(Object.getPrototypeOf(option), {
        ...Object.getOwnPropertyDescriptors(option),
        target: { value: target, enumerable: true },
      });
}

/** Has the game carry out a choice for each unit that is to move. */
export function applyChoices<State, Unit, Option extends GameOption<Unit>>(
  binding: Binding,
  state: State,
  movers: readonly Unit[],
  choices: readonly (Option | undefined)[],
  dice: Random,
  report: (event: GameEvent<Unit>) => void,
): void {
  const play = binding.game.play as Play<State, Unit, Option>;
  const own = play.view ? choices.map((option) => aimedIn(binding, state, option)) : choices;
  const returned: unknown = play.apply(state, own, dice, report, movers);
  if (returned === undefined || returned === state || !isObject(returned)) return;
  // A new state would be dropped, and the battle would stand still.
  const mend =
    returned instanceof Promise ? "It cannot be async." : "Keep an immutable state in a holder: { current }.";
  throw new TypeError(`The game's "apply" must change the state and return nothing. ${mend}`);
}
