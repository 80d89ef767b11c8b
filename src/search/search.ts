import type { Search } from "../decide/agent.js";
import { Deliberation } from "./deliberation.js";

/** Monte Carlo lookahead, for `createAgent(game, brain, { search })`. */
export const search: Search = {
  improve(agent, pipeline, verdict, manner) {
    const deliberation = new Deliberation(agent, pipeline, verdict, manner);
    deliberation.run(Infinity);
    return deliberation.best();
  },
};
