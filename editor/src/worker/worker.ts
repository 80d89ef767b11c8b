/** Everything that plays a game runs here, off the page's thread, however long a brain thinks. */
import { expose } from "comlink";
import { type AnyGame, type Id, setCodeGeneration } from "turnwise";
import { type Job, type JobResult, playJob, withRole } from "turnwise/lab";
import type { Moment, Played, Supposition, Turn } from "../scene/moment.js";
import { createGame, type GameSpec } from "./games.js";
import { Match, type Seating } from "./match.js";

// The content security policy forbids generated code, and would report the attempt.
setCodeGeneration("never");

let game: AnyGame;
let match: Match;

const engine = {
  async load(spec: GameSpec): Promise<void> {
    game = await createGame(spec);
  },
  start(seed: number, seating: Seating, movers?: readonly Id[]): Moment {
    match = new Match(game, seed, movers);
    return match.moment(seating);
  },
  advance(step: number, seating: Seating, option?: number): [Played, Moment] {
    return [match.advance(step, seating, option), match.moment(seating)];
  },
  suppose(step: number, seating: Seating, all: readonly Supposition[]): Turn {
    return match.suppose(step, seating, all);
  },
  playJob(job: Job, role: string | undefined): JobResult {
    return playJob(withRole(game, role), job);
  },
};

export type Engine = typeof engine;

expose(engine);
