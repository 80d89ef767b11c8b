/** What runs on each thread: the game is loaded once, and then plays any job. */

import { Console } from "node:console";
import { Tinypool } from "tinypool";
import { type Job, type JobResult, playJob } from "../lab/job.js";
import { takeExit } from "./exit.js";
import { type GameOptions, loadGame } from "./game.js";
import { thrownAt } from "./trace.js";

/** Shared with the thread's watchdog: the number of the battle being played, and a count of steps. */
export type Pulse = Int32Array;

// Standard output is for the results, whatever the game logs.
globalThis.console = new Console(process.stderr);
takeExit();

const { name, options } = Tinypool.workerData as { name: string; options: GameOptions };
const loading = loadGame(name, options);
// A fault in the game is reported with the first job.
loading.catch(() => {});

export default async function play({ job, pulse }: { job: Job; pulse: Pulse }): Promise<JobResult> {
  const beat = (battle: number): void => {
    pulse[0] = battle;
    pulse[1]++;
  };
  return playJob(await loading, job, beat, thrownAt);
}
