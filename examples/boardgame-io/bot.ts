/** Turnwise as a boardgame.io bot. */
import type { State } from "boardgame.io";
import { type Brain, createAgent } from "turnwise";
import { search, thinkInSlices } from "turnwise/search";
import { Bot } from "./boardgame-io.js";
import { type Board, connectFour } from "./connect-four.js";
import game from "./game.js";

export class TurnwiseBot extends Bot {
  private readonly agent;

  constructor({ seed = 0, brain = game.brain as Brain<typeof game>, difficulty = "hard" } = {}) {
    super({ enumerate: connectFour.ai?.enumerate ?? (() => []), seed });
    this.agent = createAgent(game, brain, { seed, difficulty, search });
  }

  override async play({ G, ctx }: State<Board>, playerID: string): ReturnType<InstanceType<typeof Bot>["play"]> {
    const decision = await thinkInSlices(this.agent, G, Number(playerID));
    this.agent.commit(decision);
    // Both list the open columns from left to right.
    return { action: this.enumerate(G, ctx, playerID)[decision.index] };
  }
}
