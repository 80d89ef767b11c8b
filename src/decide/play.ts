/** The "play" level of a game: how it is played, what a side sees, and carrying choices out. */
import type { Random } from "../math/random.js";
import type { GameEvent } from "./agent.js";
import type { Binding } from "./binding.js";
import type { Game, GameOption, Id } from "./game.js";
import { isObject } from "./likeness.js";

export type Team = Id;

export interface Outcome {
  /** `null` for a draw. */
  readonly winner: Team | null;
  /** The battle was stopped at a turn limit. */
  readonly stalled?: boolean;
}

export interface Play<State, Unit, Option> {
  /** A game that only looks ahead, and is not played by `Battle` or the tools, needs none. */
  start?(seed: number): State;
  /** Several units when they choose at once. */
  toMove(state: State): readonly Unit[];
  /** Changes the state. `choices` lines up with `toMove`, with `undefined` for a unit that does nothing. */
  apply(
    state: State,
    choices: readonly (Option | undefined)[],
    dice: Random,
    report: (event: GameEvent<Unit>) => void,
  ): void;
  outcome(state: State): Outcome | undefined;
  /** What a side may know; by default, everything. Units keep their ids in it. */
  view?(state: State, team: Team): State;
  /** A state that shares nothing changeable with this one, with what the side cannot see drawn afresh. */
  copy?(state: State, team: Team, dice: Random): State;
  /** The sides; by default, the units' teams in the order that they first appear. */
  readonly teams?: readonly Team[];
  /** A battle is stopped as stalled after this many calls of `apply`. Default 10,000. */
  readonly mostSteps?: number;
}

/** A `Play` that can start a battle. */
type FullPlay<State, Unit, Option> = Play<State, Unit, Option> & { start(seed: number): State };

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
  choices: readonly (Option | undefined)[],
  dice: Random,
  report: (event: GameEvent<Unit>) => void,
): void {
  const play = binding.game.play as Play<State, Unit, Option>;
  const own = play.view ? choices.map((option) => aimedIn(binding, state, option)) : choices;
  const returned: unknown = play.apply(state, own, dice, report);
  if (returned === undefined || returned === state || !isObject(returned)) return;
  // A new state would be dropped, and the battle would stand still.
  const mend =
    returned instanceof Promise ? "It cannot be async." : "Keep an immutable state in a holder: { current }.";
  throw new TypeError(`The game's "apply" must change the state and return nothing. ${mend}`);
}
