/** What runs on each thread: each game is loaded once, and then plays any job. */

import { Console } from "node:console";
import { Tinypool } from "tinypool";
import { toSource } from "../brain/fault.js";
import type { AnyGame } from "../decide/game.js";
import type { Job, JobResult } from "../lab/job.js";
import { playJob } from "../lab/play-job.js";
import { requirePlay } from "../play/play.js";
import { takeExit } from "./exit.js";
import { type GameOptions, loadGame } from "./game.js";
import { digest, type Loaded, watchReads } from "./loaded.js";
import { splitName } from "./rpg-maker/folder.js";
import { thrownAt } from "./trace.js";

/** Shared with the thread's watchdog: the number of the battle being played, and a count of steps. */
export type Heartbeat = Int32Array;

export interface Reply {
  readonly result: JobResult;
  /** What the thread has loaded since its last reply. */
  readonly loaded: Loaded;
}

// Standard output is for the results, whatever the game logs.
globalThis.console = new Console(process.stderr);
takeExit();

const { names, options } = Tinypool.workerData as { names: readonly string[]; options: GameOptions };
const games: Promise<AnyGame>[] = [];
const unreported: Loaded = new Map();

async function load(name: string): Promise<AnyGame> {
  const game = await watchReads(unreported, () => loadGame(name, options));
  requirePlay(game);
  // What no file shows: which stock game it is, and which of a project's troops.
  unreported.set(
    `the game ${name}`,
    digest([game.name, `${splitName(name)[1]}`, toSource(game.brain).data, game.brains]),
  );
  return game;
}

games[0] = load(names[0]);
// A fault in the game is reported with the first job.
const started = games[0].catch(() => {});

export default async function play({ job, heartbeat }: { job: Job; heartbeat: Heartbeat }): Promise<Reply> {
  const { encounter = 0 } = job;
  if (!Object.hasOwn(names, encounter)) throw new RangeError(`The runner was given no game number ${encounter}.`);
  await started;
  games[encounter] ??= load(names[encounter]);
  const beat = (battle: number): void => {
    heartbeat[0] = battle;
    heartbeat[1]++;
  };
  const result = playJob(await games[encounter], job, beat, thrownAt);
  const loaded = new Map(unreported);
  unreported.clear();
  return { result, loaded };
}
