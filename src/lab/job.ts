/** A job is a stretch of a match's battles. It and its result are plain data, so it can be played anywhere. */
import { formatFault } from "../brain/fault.js";
import type { AnyGame } from "../decide/game.js";
import { deriveSeed } from "../math/random.js";
import { Battle } from "../play/battle.js";
import { type AnyPlayer, createPlayer, type Entrant } from "./entrant.js";
import { type Locator, messageOf } from "./thrown.js";
import { emptyUsage, type Usage, watched } from "./usage.js";

/** A battle's result for the first player: a win, a draw, a draw at the turn limit, or a loss. */
export type Mark = "W" | "D" | "S" | "L";

export interface Job {
  readonly players: readonly [Entrant, Entrant];
  readonly seed: number;
  /** The number of the first battle. Battles 2n and 2n + 1 share a seed, and the second has the sides swapped. */
  readonly from: number;
  readonly count: number;
  /** Counts what the first player's rules do. */
  readonly watch?: boolean;
}

/** A battle that could not be finished, with what it takes to play it again. */
export interface Failure {
  readonly seed: number;
  /** The players' names, in the order of the sides. */
  readonly players: readonly string[];
  readonly message: string;
}

export interface JobResult {
  /** A mark for each battle, up to a failure. */
  readonly marks: string;
  readonly failure?: Failure;
  readonly usage?: Usage;
  /** In all its battles together. */
  readonly steps: number;
  readonly milliseconds: number;
}

/** Plays jobs: here, on threads or on other machines. */
export interface Runner {
  /** How many jobs it takes at once to keep it busy. */
  readonly width: number;
  run(job: Job): Promise<JobResult>;
}

/** Small enough for any game's own generator. */
export function battleSeed(seed: number, battle: number): number {
  return deriveSeed(seed, battle >> 1) % 0x8000_0000;
}

function seated<Item>([first, second]: readonly Item[], battle: number): Item[] {
  return battle % 2 === 0 ? [first, second] : [second, first];
}

export function failureAt({ seed, players }: Job, battle: number, message: string): Failure {
  return { seed: battleSeed(seed, battle), players: seated(players, battle).map(({ name }) => name), message };
}

function playBattle(
  game: AnyGame,
  players: AnyPlayer[],
  job: Job,
  index: number,
  onStep: (battle: number) => void,
): Mark {
  onStep(index);
  const battle = new Battle(game, seated(players, index), battleSeed(job.seed, index));
  if (battle.teams.length < 2) throw new Error(`a match needs two sides, but the battle has ${battle.teams.length}`);
  let { outcome } = battle;
  for (; !outcome; { outcome } = battle) {
    battle.step();
    onStep(index);
  }
  if (outcome.winner === null) {
    const hasLimit = game.play?.mostSteps !== undefined || game.play?.outcome(battle.state);
    if (!hasLimit)
      throw new Error(
        `the battle had not ended after ${battle.steps} steps. To count that as a draw, set play.mostSteps`,
      );
    return outcome.stalled ? "S" : "D";
  }
  const side = battle.teams.indexOf(outcome.winner);
  if (side < 0)
    throw new Error(`the winner is ${JSON.stringify(outcome.winner)}, but the sides are: ${battle.teams.join(", ")}`);
  return side % 2 === index % 2 ? "W" : "L";
}

/** Plays a job to its end, or to the first battle that throws. `onStep` is a sign of life for a watchdog. */
export function playJob(game: AnyGame, job: Job, onStep?: (battle: number) => void, locate?: Locator): JobResult {
  const players = job.players.map((entrant) => createPlayer(game, entrant, { speak: false }));
  const usage = job.watch ? emptyUsage() : undefined;
  if (usage) players[0] = watched(players[0], usage);
  let steps = 0;
  const step = (battle: number): void => {
    steps++;
    onStep?.(battle);
  };
  const start = performance.now();
  const marks: Mark[] = [];
  let failure: Failure | undefined;
  try {
    while (marks.length < job.count) marks.push(playBattle(game, players, job, job.from + marks.length, step));
  } catch (error) {
    failure = failureAt(job, job.from + marks.length, formatFault({ ...locate?.(error), message: messageOf(error) }));
  }
  return { marks: marks.join(""), failure, usage, steps, milliseconds: performance.now() - start };
}

/** Plays on the calling thread, and gives way between jobs so that messages and timers get through. */
export function localRunner(game: AnyGame): Runner {
  return {
    width: 1,
    run: (job) => new Promise((resolve) => setTimeout(resolve)).then(() => playJob(game, job)),
  };
}
