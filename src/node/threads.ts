/** Plays jobs on threads. A game that hangs or crashes takes only its thread with it, and the battle is named. */
import { availableParallelism } from "node:os";
import { Tinypool } from "tinypool";
import { RANDOM } from "../lab/entrant.js";
import { failureAt, type Job, type JobResult, type Runner } from "../lab/job.js";
import type { GameOptions } from "./game.js";
import { digest, type Loaded } from "./loaded.js";
import type { Heartbeat, Reply } from "./thread.js";
import { VERSION } from "./version.js";

export interface ThreadOptions extends GameOptions {
  /** By default, one for each core. */
  readonly threads?: number;
  /** A battle has hung when one step takes this many seconds. Default 30. */
  readonly timeout?: number;
}

export interface OpenRunner extends Runner {
  close(): Promise<void>;
}

export interface ThreadRunner extends OpenRunner {
  /** Tells these games, or these versions of them, from others, wherever their files lie. */
  fingerprint(): Promise<string>;
}

/** A game as `loadGame` takes it, or one for each of `balance`'s encounters. */
export type GameNames = string | readonly string[];

/** The watchdog counts its own checks and not the clock, so a machine that slept has not hung. */
const CHECKS = 10;
const GAMES_PER_THREAD = 4;
/** Jobs come game by game, so it takes this many at once to reach the next thread's. */
const SPLIT_JOBS_PER_THREAD = 40;

/** Each thread loads the games for itself. */
export function threadRunner(
  games: GameNames,
  { threads = availableParallelism(), timeout = 30, ...options }: ThreadOptions = {},
): ThreadRunner {
  const names = [games].flat();
  // A game is slow on a thread until its code is compiled there. Among many, each therefore keeps to one thread.
  const isSplit = names.length >= GAMES_PER_THREAD * threads;
  const pools = Array.from({ length: isSplit ? threads : 1 }, () =>
    new Tinypool({
      filename: new URL("thread.js", import.meta.url).href,
      // Some of the flags that Node was started with, such as --input-type, are errors in a thread.
      execArgv: [],
      // A thread that waits on an atomic may never wake under Deno.
      useAtomics: false,
      minThreads: isSplit ? 1 : threads,
      maxThreads: isSplit ? 1 : threads,
      workerData: { names, options: { map: options.map } },
    })
      // A thread's error fails its job, and is reported there.
      .on("error", () => {}),
  );
  let isClosed = false;

  const known: Loaded = new Map();
  let changed: string | undefined;

  /** A thread that starts late, or loads an encounter late, must not play another version than the rest. */
  async function run(job: Job): Promise<JobResult> {
    const { result, loaded } = await runWatched(job);
    for (const [file, content] of loaded) {
      if ((known.get(file) ?? content) !== content) changed = file;
      else known.set(file, content);
    }
    if (changed) throw new Error(`${changed} has changed since it was first loaded. Start again.`);
    return result;
  }

  async function runWatched(job: Job): Promise<Reply> {
    const heartbeat: Heartbeat = new Int32Array(new SharedArrayBuffer(8));
    const hang = new AbortController();
    let [seen, quiet] = [0, 0];
    const watchdog = setInterval(
      () => {
        const steps = Atomics.load(heartbeat, 1);
        [seen, quiet] = [steps, steps > 0 && steps === seen ? quiet + 1 : 0];
        if (quiet >= CHECKS) hang.abort();
      },
      (1000 * timeout) / CHECKS,
    ).unref();
    try {
      return await pools[(job.encounter ?? 0) % pools.length].run({ job, heartbeat }, { signal: hang.signal });
    } catch (error) {
      if (isClosed || heartbeat[1] === 0) throw error;
      const message = hang.signal.aborted
        ? `the game hangs: one step took over ${timeout} s`
        : `the game's thread died: ${(error as Error).message}`;
      // The battles before it were lost with the thread.
      const before = await run({ ...job, count: heartbeat[0] - job.from });
      return {
        result: { ...before, failure: before.failure ?? failureAt(job, heartbeat[0], message) },
        loaded: new Map(),
      };
    } finally {
      clearInterval(watchdog);
    }
  }

  return {
    // A second job waits for each thread, so that none idles while its result is read.
    width: (isSplit ? SPLIT_JOBS_PER_THREAD : 2) * threads,
    run,
    async fingerprint() {
      // Two random battles load each game, and show what it reads only once it is played.
      const trials = await Promise.all(
        names.map((_, encounter) => run({ players: [RANDOM, RANDOM], seed: 1, encounter, from: 0, count: 2 })),
      );
      return digest([VERSION, [...known.values()].sort(), trials.map(({ marks, steps }) => [marks, steps])]);
    },
    async close() {
      isClosed = true;
      await Promise.all(pools.map((pool) => pool.destroy()));
    },
  };
}
