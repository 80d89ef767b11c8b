/** Listing a game's options one action at a time, so that a decision asks only about the actions that its rules reach. */
import type { Game, GameOption, OptionBuffer } from "./game.js";

export interface ByAction<State, Unit, Option extends GameOption<Unit>> {
  /** Called once as a decision starts. An action may turn out to have no options. */
  actionsOf(state: State, self: Unit): readonly Option["action"][];
  /** Adds the options of one of those actions. Called at most once for each, in any order. */
  addOptions(state: State, self: Unit, action: Option["action"], buffer: OptionBuffer<Unit, Option>): void;
}

/**
 * Makes a game's `options`, which lists everything when it is called, but which the engine reads by action.
 * A user who wraps that function to filter it therefore gets the filtered list.
 */
export function listByAction<State, Unit, Option extends GameOption<Unit>>(
  byAction: ByAction<State, Unit, Option>,
): Game<State, Unit, Option>["options"] {
  const options = (state: State, self: Unit, buffer: OptionBuffer<Unit, Option>): OptionBuffer<Unit, Option> => {
    for (const action of byAction.actionsOf(state, self)) byAction.addOptions(state, self, action, buffer);
    return buffer;
  };
  return Object.assign(options, { byAction });
}
