/** Whoever chooses for a side in a battle. */
import { Random } from "../math/random.js";
import { type AgentOptions, createAgent, type GameEvent } from "./agent.js";
import { type BrainInput, loadBrain } from "./compile/load.js";
import type { Explanation } from "./explain/explanation.js";
import type { Game, GameOption } from "./game.js";
import type { Team } from "./play.js";

/** A decision, or as little of one as a player cares to give. */
export interface Choice<Option> {
  readonly option: Option | undefined;
  readonly index?: number;
  readonly rule?: string | null;
  readonly say?: string;
  readonly explanation?: Explanation;
}

/** Decides for one side in one battle. An agent is one. */
export interface Controller<State, Unit, Option> {
  decide(state: State, unit: Unit): Choice<Option>;
  observe?(event: GameEvent<Unit>): void;
}

export type Player<State, Unit, Option> = (seed: number, team: Team) => Controller<State, Unit, Option>;

/** A unit's options as objects, whichever way the game gives them. */
export function listOptions<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
  state: State,
  unit: Unit,
): readonly Option[] {
  const added: GameOption[] = [];
  const options = game.options(state, unit, {
    add: (action, target, cell) => void added.push({ action, target, cell }),
  });
  return Array.isArray(options) ? options : (added as Option[]);
}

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
