/** A match between two players: seeded battles, each played from both sides. */
import type { AnyGame } from "../decide/game.js";
import type { Entrant } from "./entrant.js";
import { type Ending, Run, type RunOptions } from "./run.js";
import { type Score, Tally } from "./tally.js";

export interface ArenaOptions extends RunOptions {
  /** Default 1,000. */
  readonly battles?: number;
}

export interface ArenaResult extends Score, Ending {
  readonly players: readonly string[];
  readonly seed: number;
}

export async function arena(game: AnyGame, a: Entrant, b: Entrant, options: ArenaOptions = {}): Promise<ArenaResult> {
  const { battles = 1000 } = options;
  const run = new Run(game, [a, b], battles, options);
  const [{ marks }] = await run.play([{ players: [a, b], seed: run.seed, battles }]);
  return { ...new Tally(marks).summary(), players: [a.name, b.name], seed: run.seed, ...run.ending };
}
