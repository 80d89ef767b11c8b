/** Looking ahead a little at a time, so that a game keeps its frame rate. */
import type { Agent, DecideOptions, Search } from "../decide/agent.js";
import type { Decision } from "../decide/decision.js";
import type { GameOption } from "../decide/game.js";
import { Deliberation } from "./deliberation.js";

/** A decision in the making. The state must not change until it is done. */
export interface Thinking<Unit, Option extends GameOption> {
  /** Thinks for about this long, and tells whether the budget is spent. Slicing does not change the result. */
  run(milliseconds: number): boolean;
  /** The best decision so far, always a legal one. Pass it to `agent.commit` once it is carried out. */
  best(): Decision<Unit, Option>;
}

export function think<State, Unit, Option extends GameOption<Unit>>(
  agent: Agent<State, Unit, Option>,
  state: State,
  unit: Unit,
  options: Omit<DecideOptions<Unit, Option>, "accept" | "search"> = {},
): Thinking<Unit, Option> {
  let deliberation: Deliberation | undefined;
  const search: Search = {
    improve(start) {
      deliberation = new Deliberation(start);
      return start.ranking.own;
    },
  };
  const own = agent.consider(state, unit, { ...options, search });
  return {
    run: (milliseconds) => deliberation?.run(milliseconds) ?? true,
    best: () => (deliberation?.best() as Decision<Unit, Option> | undefined) ?? own,
  };
}

export interface SliceOptions<Unit, Option extends GameOption>
  extends Omit<DecideOptions<Unit, Option>, "accept" | "search"> {
  /** Milliseconds of thought between pauses. Default 8. */
  readonly slice?: number;
  /** Ends the thinking early, with the best decision so far. */
  readonly signal?: AbortSignal;
  /** Waits between slices; by default, for the event loop's next turn. */
  pause?(): Promise<unknown>;
}

/** As `agent.consider`, without blocking the thread. */
export async function thinkInSlices<State, Unit, Option extends GameOption<Unit>>(
  agent: Agent<State, Unit, Option>,
  state: State,
  unit: Unit,
  {
    slice = 8,
    signal,
    pause = () => new Promise((resume) => setTimeout(resume)),
    ...options
  }: SliceOptions<Unit, Option> = {},
): Promise<Decision<Unit, Option>> {
  const thinking = think(agent, state, unit, options);
  while (!signal?.aborted && !thinking.run(slice)) await pause();
  return thinking.best();
}
