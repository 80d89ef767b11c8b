/** Whoever chooses for a side in a battle. */

import { type AgentOptions, createAgent } from "../decide/agent.js";
import { type BrainInput, loadBrain } from "../decide/compile/load.js";
import type { Game, GameOption } from "../decide/game.js";
import { listOptions } from "../decide/listing.js";
import type { Player } from "../decide/play.js";
import { Random } from "../math/random.js";

/** Draws fairly among the options. */
export function randomPlayer<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
): Player<State, Unit, Option> {
  return (seed) => {
    const random = new Random(seed);
    return {
      decide(state, unit) {
        const options = listOptions(game, state, unit);
        const index = options.length > 0 ? random.below(options.length) : -1;
        return { option: options[index], index };
      },
    };
  };
}

/** Loads the brain once, and makes a fresh agent for each battle. */
export function brainPlayer<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
  brain: BrainInput<NoInfer<State>, NoInfer<Unit>, NoInfer<Option>>,
  options: AgentOptions<NoInfer<State>> = {},
): Player<State, Unit, Option> {
  const loaded = loadBrain(game, brain);
  // A wrong setting is reported now, not in the first battle.
  createAgent(game, loaded, options);
  return (seed) => createAgent(game, loaded, { ...options, seed });
}
