/** Workers that play the lab's battles, one for each processor. */
import type { Job, JobResult, Runner } from "turnwise/lab";
import type { GameSpec } from "./games.js";
import { Thread } from "./thread.js";

const MOST_THREADS = 8;

export class Pool implements Runner {
  readonly width = Math.min(navigator.hardwareConcurrency, MOST_THREADS);
  private readonly jobsByThread: Map<Thread, number>;

  /** `role` is the open brain's name, by which the game may give it to some units only. */
  constructor(
    spec: GameSpec,
    private readonly role: string | undefined,
  ) {
    this.jobsByThread = new Map(Array.from({ length: this.width }, () => [new Thread(spec), 0]));
  }

  /** A run that has been stopped may still have jobs under way, so the next goes to whichever has fewest. */
  async run(job: Job): Promise<JobResult> {
    const { jobsByThread, role } = this;
    const [[thread, count]] = [...jobsByThread].sort((a, b) => a[1] - b[1]);
    jobsByThread.set(thread, count + 1);
    return thread
      .call((engine) => engine.playJob(job, role))
      .finally(() => jobsByThread.set(thread, Number(jobsByThread.get(thread)) - 1));
  }

  stop(): void {
    for (const thread of this.jobsByThread.keys()) thread.stop();
  }
}
