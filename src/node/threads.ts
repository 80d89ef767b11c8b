/** Plays jobs on threads. A game that hangs or crashes takes only its thread with it, and the battle is named. */
import { availableParallelism } from "node:os";
import { Tinypool } from "tinypool";
import { failureAt, type Job, type JobResult, type Runner } from "../lab/job.js";
import type { GameOptions } from "./game.js";
import type { Pulse } from "./thread.js";

export interface ThreadOptions extends GameOptions {
  /** By default, one for each core. */
  readonly threads?: number;
  /** A battle has hung when one step takes this many seconds. Default 30. */
  readonly timeout?: number;
}

export interface OpenRunner extends Runner {
  close(): Promise<void>;
}

/** The watchdog counts its own checks and not the clock, so a machine that slept has not hung. */
const CHECKS = 10;

/** Each thread loads the game by `name`, as `loadGame` does. */
export function threadRunner(
  name: string,
  { threads = availableParallelism(), timeout = 30, ...options }: ThreadOptions = {},
): OpenRunner {
  const pool = new Tinypool({
    filename: new URL("thread.js", import.meta.url).href,
    // Some of the flags that Node was started with, such as --input-type, are errors in a thread.
    execArgv: [],
    minThreads: threads,
    maxThreads: threads,
    workerData: { name, options: { map: options.map } },
  });
  let isClosed = false;
  // A thread's error fails its job, and is reported there.
  pool.on("error", () => {});

  async function run(job: Job): Promise<JobResult> {
    const pulse: Pulse = new Int32Array(new SharedArrayBuffer(8));
    const hang = new AbortController();
    let [seen, quiet] = [0, 0];
    const watchdog = setInterval(
      () => {
        const steps = Atomics.load(pulse, 1);
        [seen, quiet] = [steps, steps > 0 && steps === seen ? quiet + 1 : 0];
        if (quiet >= CHECKS) hang.abort();
      },
      (1000 * timeout) / CHECKS,
    ).unref();
    try {
      return await pool.run({ job, pulse }, { signal: hang.signal });
    } catch (error) {
      if (isClosed || pulse[1] === 0) throw error;
      const message = hang.signal.aborted
        ? `the game hangs: one step took over ${timeout} s`
        : `the game's thread died: ${(error as Error).message}`;
      // The battles before it were lost with the thread.
      const before = await run({ ...job, count: pulse[0] - job.from });
      return { ...before, failure: before.failure ?? failureAt(job, pulse[0], message) };
    } finally {
      clearInterval(watchdog);
    }
  }

  return {
    // A second job waits for each thread, so that none idles while its result is read.
    width: 2 * threads,
    run,
    close() {
      isClosed = true;
      return pool.destroy();
    },
  };
}
