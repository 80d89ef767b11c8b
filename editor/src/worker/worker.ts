/** Everything that plays a game runs here, off the page's thread, however long a brain thinks. */
import { expose } from "comlink";
import { type AnyGame, type Explanation, type Id, type Setting, setCodeGeneration } from "turnwise";
import { parseYaml } from "turnwise/formats";
import {
  type BrainText,
  type FitResult,
  fit as fitParams,
  type Job,
  type JobResult,
  parseBrain,
  playJob,
  withRole,
} from "turnwise/lab";
import type { Moment, Played, Supposition, Turn } from "../scene/moment.js";
import { createGame, type GameSpec } from "./games.js";
import { Match, type Seating } from "./match.js";

// The content security policy forbids generated code, and would report the attempt.
setCodeGeneration("never");

let game: AnyGame;
let match: Match;

const engine = {
  async load(spec: GameSpec | undefined): Promise<void> {
    if (spec) game = await createGame(spec);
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
  explain(step: number, seating: Seating, all: readonly Supposition[]): Explanation | undefined {
    return match.explain(step, seating, all);
  },
  pick(step: number, seating: Seating, unit: Id): Moment {
    match.pick(step, unit);
    return match.moment(seating);
  },
  fitLessons(brain: BrainText, lessons: readonly BrainText[], target: Setting): FitResult {
    return fitParams(
      parseBrain(brain),
      { situations: lessons.map(({ file, text }) => parseYaml(text, { file })) },
      target,
    );
  },
  playJob(job: Job, role: string | undefined): JobResult {
    return playJob(withRole(game, role), job);
  },
};

export type Engine = typeof engine;

expose(engine);
