/** The brain runs here, so that the page keeps its frame rate while Hard looks ahead. */
import { expose } from "comlink";
import { createAgent, type Explanation, setCodeGeneration, why } from "turnwise";
import { search } from "turnwise/search";
import { type Battle, startBattle } from "./battle.js";
import { brain, game } from "./game.js";

// The content security policy forbids generated code, and would report the attempt.
setCodeGeneration("never");

export interface Advice {
  /** The choice's place among the mover's options, which both threads list alike. With none, the unit waits. */
  readonly index: number | undefined;
  readonly say: string | undefined;
  readonly reason: string;
}

/** It advises through one battle. */
export class Adviser {
  private readonly battle = startBattle();
  private readonly agent;

  constructor(seed: number) {
    this.agent = createAgent(game, brain, { seed, search, explain: true });
  }

  /** Units cross between threads without their classes, so their fields are laid over this thread's own. */
  advise({ units, turn }: Pick<Battle, "units" | "turn">, difficulty: string): Advice {
    const { battle, agent } = this;
    for (const [index, unit] of battle.units.entries()) Object.assign(unit, units[index]);
    battle.turn = turn;
    agent.configure({ difficulty });
    const { action, index, say, explanation } = agent.decide(battle, battle.mover);
    return { index: action === undefined ? undefined : index, say, reason: why(explanation as Explanation) };
  }
}

expose(Adviser);
