/** Apart from `redis.ts`, so that a project with no `bullmq` can still check its types. */
import type { ThreadOptions } from "./threads.js";

export interface QueueOptions extends ThreadOptions {
  /** Such as `redis://host:6379`. */
  readonly url: string;
  /** Hears of what does not stop the work, such as a lost connection. */
  onNotice?(message: string): void;
}
