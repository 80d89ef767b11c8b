/** One seeded input, and the verdict on it. */
import { createContext, Script } from "node:vm";
import { type Fault, InputError, Random } from "turnwise";
import type { Target } from "./targets.js";

/** Far beyond any honest input here, even on a busy machine. */
const HANG_MILLISECONDS = 60_000;
/** What JavaScript says of a slip in our code, should it be passed off as a fault in the input. */
const CRASH_WORDS = /Cannot (read|convert|destructure)|is not (a function|iterable)|call stack|Invalid (typed )?array/;

export type Verdict = "used" | "refused" | { readonly failure: string; readonly files: Record<string, string> };

// Only a script's timeout can stop a loop that never yields.
const call = new Script("work()");
const context = createContext({});

function isLocated({ file, line, path }: Fault): boolean {
  return file !== undefined || line !== undefined || path !== undefined;
}

export function trial(target: Target, seed: number, timeout = HANG_MILLISECONDS): Verdict {
  const files = target.write(new Random(seed));
  try {
    context.work = () => target.use(files);
    call.runInContext(context, { timeout, displayErrors: false });
    return "used";
  } catch (error) {
    const isClean = error instanceof InputError && error.faults.length > 0 && error.faults.every(isLocated);
    if (isClean && !CRASH_WORDS.test(error.message)) return "refused";
    return { failure: String((error as Error).stack), files };
  }
}
