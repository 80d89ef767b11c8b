/** The brain runs here, so that the page keeps its frame rate while Hard looks ahead. */
import { expose } from "comlink";
import { createAgent, type Explanation, setCodeGeneration, why } from "turnwise";
import { parseYaml } from "turnwise/formats";
import { search } from "turnwise/search";
import { type Battle, loadBattle } from "./battle.js";
import { game } from "./game.js";

// The content security policy forbids generated code, and would report the attempt.
setCodeGeneration("never");

export interface Advice {
  /** The choice's place among the mover's options, which both threads list alike. */
  readonly index: number;
  readonly say: string | undefined;
  readonly reason: string;
}

export class Adviser {
  private readonly ready;

  constructor(mapUrl: string, brainUrl: string, seed: number) {
    const agent = fetch(brainUrl)
      .then((response) => response.text())
      .then((text) => createAgent(game, parseYaml(text, { file: brainUrl }), { seed, search, explain: true }));
    this.ready = Promise.all([loadBattle(mapUrl), agent]);
  }

  /** Units cross between threads without their classes, so their fields are laid over this thread's own. */
  async advise({ units, turn }: Pick<Battle, "units" | "turn">, difficulty: string): Promise<Advice> {
    const [battle, agent] = await this.ready;
    for (const [index, unit] of battle.units.entries()) Object.assign(unit, units[index]);
    battle.turn = turn;
    agent.configure({ difficulty });
    const { index, say, explanation } = agent.decide(battle, battle.mover);
    return { index, say, reason: why(explanation as Explanation) };
  }
}

expose(Adviser);
