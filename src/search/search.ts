import type { Search } from "../decide/agent.js";
import { Deliberation } from "./deliberation.js";

/** Monte Carlo lookahead, for `createAgent(game, brain, { search })`. */
export const search: Search = {
  improve(start) {
    const deliberation = new Deliberation(start);
    deliberation.run(Infinity);
    return deliberation.best();
  },
};
