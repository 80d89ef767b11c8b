/** Stopping work early: at Ctrl-C, and when a user's game never returns. */
import { createContext, type RunningScriptOptions, Script } from "node:vm";

/** The exit code after Ctrl-C. */
export const INTERRUPTED = 130;

/** Ctrl-C ends `work` early. A second one ends the process. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  process.once("SIGINT", abort).once("SIGTERM", abort);
  try {
    return await work(stop.signal);
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}

/** Thrown out of a game's code by Ctrl-C or by a time limit. */
export class Broken extends Error {}

const call = new Script("work()");
const context = createContext();

/** Runs a game's code. No listener or timer gets a turn during an endless loop, but a script can be broken into. */
export function breakable<Result>(work: () => Result, limits: RunningScriptOptions): Result {
  context.work = work;
  try {
    return call.runInContext(context, { ...limits, displayErrors: false });
  } catch (error) {
    const isBroken = String((error as NodeJS.ErrnoException | undefined)?.code).startsWith("ERR_SCRIPT_EXECUTION_");
    throw isBroken ? new Broken() : error;
  }
}
