/** Opponents to measure a brain against. */
import type { BrainData } from "../../index.js";

/** Takes the best ground within a move, and fires from there or from cover no nearer the foe. It never seeks one. */
export const CAMPER: BrainData = {
  name: "camper",
  pick: "first",
  define: {
    ground: "(1 + cell.cover + cell.height) / (1 + cell.hazard * 10 + min(cell.shelterCost, 20))",
    effort: "1 / (1 + cell.moveCost / 100)",
  },
  rules: [
    {
      name: "shoot",
      do: "attack",
      when: "cell.moveCost == 0 or cell.cover > 0 and cell.progress == 0",
      score: { ground: "ground", effort: "effort", weakest: "hitChance * harm" },
    },
    { name: "dig in", do: "move", score: { ground: "ground", effort: "effort" } },
  ],
};

/** What each thing is worth to the rival, in HP. */
export type Prices = Readonly<Record<"kill" | "incoming" | "threat" | "cover" | "room" | "step", number>>;

/**
 * About as strong as Moderate, and built another way: it has no layers, but adds up the HP that an option should win
 * and lose. A search that plays out with the stock brain does not know this opponent.
 */
export function rival(prices: Prices): BrainData {
  // A score must be above 0, so each is counted up from 100.
  const gain = (won: string): Record<string, string> => ({ balance: `max(100 + standing + ${won}, 1)` });
  return {
    name: "rival",
    fallback: "move",
    params: prices,
    define: {
      danger: "params.incoming * cell.incoming + params.threat * cell.threats + 2 * cell.hazard",
      standing: "params.cover * cell.cover + params.room * min(cell.foeDistance, self.range) - danger",
    },
    rules: [
      { do: "attack", rank: 1, score: gain("hitChance * (damage + params.kill * harm)") },
      { do: "blast", rank: 1, score: gain("damage * (foesHit - 2 * alliesHit) + params.kill * harm - 2") },
      { do: "heal", rank: 1, when: "target.hp <= target.maxHp - healing", score: gain("healing") },
      { do: "move", when: "cell.progress > 0", score: gain("params.step * cell.progress") },
    ],
  };
}
