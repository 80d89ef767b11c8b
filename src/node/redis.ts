/** What a command and a worker both need of Redis: a connection, the names of the keys, and who is there. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { Job, JobResult } from "../lab/job.js";
import type { QueueOptions } from "./queue-options.js";

export interface Order {
  /** The fingerprint of the game that it was made for. */
  readonly game: string;
  /** The command that waits for the answer. */
  readonly sender: string;
  readonly job: Job;
}

export interface Answer {
  readonly id: string;
  readonly result?: JobResult;
  readonly error?: string;
}

export interface WorkerEntry {
  readonly game: string;
  /** How many jobs it takes at once. */
  readonly width: number;
  readonly id: string;
}

export const BEAT_MILLISECONDS = 1000;
/** A worker that has missed this many beats has gone. */
export const LOST_BEATS = 4;
/** Every key expires this long after the last command or worker that used it. */
export const KEY_SECONDS = 60;

/** Those of a queue's keys that BullMQ gives no life of their own. */
const LASTING_KEYS = ["meta", "id", "events", "marker", "wait", "active", "stalled"];
/** Beside BullMQ's own keys, so that a user who may use those may use these. */
const WORKERS_KEY = "bull:turnwise:workers";
export const answersKey = (sender: string): string => `bull:turnwise:answers:${sender}`;

/** The address without its password. */
export function showAddress(url: string): string {
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url))
    throw new Error("A queue's address looks like redis://host:6379.");
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

/** One game's queue. A Redis that cannot be reached at the start is an error, and one that goes away later is waited for. */
export class Connection {
  readonly queue: Queue<Order>;
  private readonly closing = new AbortController();
  private lastTrouble = "";

  private constructor(
    readonly bullmq: typeof import("bullmq"),
    readonly redis: Redis,
    game: string,
    private readonly options: QueueOptions,
  ) {
    redis.on("error", this.onError).on("ready", () => {
      this.lastTrouble = "";
    });
    this.queue = new bullmq.Queue<Order>(`turnwise-${game}`, { connection: redis }).on("error", this.onError);
  }

  static async open(game: string, options: QueueOptions): Promise<Connection> {
    const { url } = options;
    showAddress(url);
    const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error) => {
      throw error.code === "ERR_MODULE_NOT_FOUND"
        ? new Error("A queue needs two more packages. Run: npm install bullmq ioredis@5")
        : error;
    });
    const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
    const errors: Error[] = [];
    const note = (error: Error): void => void errors.push(error);
    await redis
      .on("error", note)
      .connect()
      .then(() => (errors.length === 0 ? presentWorkers(redis) : []))
      .catch(note);
    if (errors.length === 0) return new Connection(bullmq, redis.off("error", note), game, options);
    redis.disconnect();
    throw new Error(describe(errors[0], url));
  }

  readonly onError = (error: Error): void => {
    const trouble = describe(error, this.options.url);
    if (trouble !== this.lastTrouble && !this.closing.signal.aborted)
      this.options.onNotice?.(`${trouble}. Trying again.`);
    this.lastTrouble = trouble;
  };

  /** Does `work` again and again until the connection is closed: once a beat, unless it does its own waiting. */
  async repeat(work: () => Promise<unknown>, isPaced = true): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      const error: Error | undefined = await work().then(
        () => undefined,
        (thrown) => thrown,
      );
      if (error) this.onError(error);
      if (error || isPaced) await sleep(BEAT_MILLISECONDS, undefined, { signal }).catch(() => {});
    }
  }

  /** BullMQ would keep its keys for ever, and each edit of a game makes a new set of them. */
  async renewKeys(jobIds: Iterable<string> = []): Promise<void> {
    const all = [...[...LASTING_KEYS, ...jobIds].map(this.queue.toKey), WORKERS_KEY];
    await this.redis.pipeline(all.map((key) => ["expire", key, KEY_SECONDS])).exec();
  }

  async announce(worker: WorkerEntry): Promise<void> {
    await this.redis.zadd(WORKERS_KEY, await now(this.redis), JSON.stringify(worker));
  }

  async withdraw(worker: WorkerEntry): Promise<void> {
    await this.redis.zrem(WORKERS_KEY, JSON.stringify(worker));
  }

  /** `tidy` is skipped or cut short while Redis is away, which would keep it waiting. */
  async close(tidy: () => Promise<unknown>): Promise<void> {
    this.closing.abort();
    if (this.redis.status === "ready") {
      const tidying = tidy().then(() => this.renewKeys());
      await Promise.race([tidying.catch(() => {}), sleep(LOST_BEATS * BEAT_MILLISECONDS, undefined, { ref: false })]);
    }
    this.redis.disconnect();
  }
}

function describe(error: Error, url: string): string {
  return `Cannot use Redis at ${showAddress(url)}: ${error.message || (error as NodeJS.ErrnoException).code}`;
}

/** By Redis's clock, since the machines' own may differ. */
async function now(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return 1000 * Number(seconds) + Number(microseconds) / 1000;
}

/** The workers of every game in this database. */
export async function presentWorkers(redis: Redis): Promise<WorkerEntry[]> {
  await redis.zremrangebyscore(WORKERS_KEY, "-inf", (await now(redis)) - LOST_BEATS * BEAT_MILLISECONDS);
  return (await redis.zrangebyscore(WORKERS_KEY, "-inf", "+inf")).map((entry) => JSON.parse(entry));
}
