/**
 * Sends jobs to other machines through BullMQ. Each version of each game has a queue of its own, so any number of
 * games can share a Redis. A job is plain data: a worker never loads code or reads a file because of one.
 */
import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import type { Job, JobResult, Runner } from "../lab/job.js";
import { requirePlay } from "../play/play.js";
import { fingerprint } from "./fingerprint.js";
import { loadGame } from "./game.js";
import { type OpenRunner, type ThreadOptions, threadRunner } from "./threads.js";

export interface QueueOptions extends ThreadOptions {
  /** Such as `redis://host:6379`. */
  readonly url: string;
  /** Hears of what does not stop the work, such as a lost connection. */
  onNotice?(message: string): void;
}

export interface QueueWorker {
  /** The fingerprint of the only game that it plays. */
  readonly game: string;
  /** Finishes the jobs in hand first. */
  close(): Promise<void>;
}

interface Order {
  readonly game: string;
  readonly job: Job;
}

/** A killed worker's jobs go to another after about twice this long. */
const LOCK_MILLISECONDS = 5000;
const MOST_LOST_WORKERS = 20;
const WORKER_NAME = "turnwise";
const LEAST_WIDTH = 32;

/** The address without its password. */
export function showAddress(url: string): string {
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url))
    throw new Error("A queue's address looks like redis://host:6379.");
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

const queueName = (game: string): string => `turnwise-${game}`;

async function identify(name: string, threads: Runner, options: QueueOptions): Promise<string> {
  const game = await loadGame(name, options);
  requirePlay(game);
  return fingerprint(name, game, threads, options);
}

/** A Redis that cannot be reached at the start is an error. One that goes away later is waited for. */
async function connect(
  game: string,
  { url, onNotice }: QueueOptions,
): Promise<{ bullmq: typeof import("bullmq"); onError(error: Error): void }> {
  const address = showAddress(url);
  const bullmq = await import("bullmq").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ERR_MODULE_NOT_FOUND"
      ? new Error("A queue needs the package bullmq. Run: npm install bullmq")
      : error;
  });
  const describe = (error: Error): string =>
    `Cannot use Redis at ${address}: ${error.message || (error as NodeJS.ErrnoException).code}`;
  const errors: Error[] = [];
  const trial = new bullmq.Queue(queueName(game), {
    connection: { url, retryStrategy: () => null },
    skipMetasUpdate: true,
  });
  await trial
    .on("error", (error) => errors.push(error))
    .waitUntilReady()
    .catch((error) => errors.push(error));
  await trial.close().catch(() => {});
  if (errors.length > 0) throw new Error(describe(errors[0]));
  let last = "";
  const onError = (error: Error): void => {
    if (describe(error) !== last) onNotice?.(`${describe(error)}. Trying again.`);
    last = describe(error);
  };
  return { bullmq, onError };
}

/** How many jobs the connected workers take at once. A worker's name says. */
async function capacityOf(queue: Queue<Order>, game: string, { url, onNotice }: QueueOptions): Promise<number> {
  const clients = await (await queue.client).clientList().catch(() => "");
  const workers = [...clients.matchAll(new RegExp(`:w:${WORKER_NAME}-(\\w+)-(\\d+)`, "g"))];
  const own = workers.filter(([, theirs]) => theirs === game);
  if (own.length === 0 && workers.length > 0) {
    throw new Error(
      `The workers at ${showAddress(url)} refuse these jobs: they run a different game, or another version of this game or of Turnwise. Start a worker with this one.`,
    );
  }
  if (own.length === 0) onNotice?.("Waiting for a worker. Start one with: turnwise worker GAME --queue URL");
  return own.reduce((sum, [, , width]) => sum + Number(width), 0);
}

/** Has the workers that were started with the same game play. `name` is what `loadGame` takes. */
export async function queueRunner(name: string, options: QueueOptions): Promise<OpenRunner> {
  const { url } = options;
  const thread = threadRunner(name, { ...options, threads: 1 });
  const game = await identify(name, thread, options).finally(thread.close);
  const { bullmq, onError } = await connect(game, options);
  const queue = new bullmq.Queue<Order>(queueName(game), { connection: { url, maxRetriesPerRequest: null } }).on(
    "error",
    onError,
  );
  const capacity = await capacityOf(queue, game, options).catch((error) =>
    queue.close().then(() => Promise.reject(error)),
  );
  const waiting = new Map<string, { resolve(result: JobResult): void; reject(error: Error): void }>();
  // Reading from the start, no result can slip by before the first read.
  const events = new bullmq.QueueEvents(queue.name, { connection: { url }, lastEventId: "0-0" })
    .on("completed", ({ jobId, returnvalue }) => waiting.get(jobId)?.resolve(returnvalue as unknown as JobResult))
    .on("failed", ({ jobId, failedReason }) =>
      waiting.get(jobId)?.reject(new Error(`A worker failed: ${failedReason}`)),
    )
    .on("error", onError);
  return {
    width: Math.max(2 * capacity, LEAST_WIDTH),
    run(job) {
      const jobId = randomUUID();
      return new Promise<JobResult>((resolve, reject) => {
        waiting.set(jobId, { resolve, reject });
        queue.add("battles", { game, job }, { jobId, removeOnComplete: true, removeOnFail: true }).catch(reject);
      }).finally(() => waiting.delete(jobId));
    },
    async close() {
      if ((await queue.client).status === "ready")
        await Promise.allSettled([...waiting.keys()].map((jobId) => queue.remove(jobId)));
      await Promise.all([events.close(), queue.close()]);
    },
  };
}

/** Plays this game's jobs on threads until it is closed. */
export async function serveQueue(name: string, options: QueueOptions): Promise<QueueWorker> {
  const threads = threadRunner(name, options);
  try {
    return await serve(threads, await identify(name, threads, options), options);
  } catch (error) {
    await threads.close();
    throw error;
  }
}

async function serve(runner: OpenRunner, game: string, options: QueueOptions): Promise<QueueWorker> {
  const { url } = options;
  const { bullmq, onError } = await connect(game, options);
  const worker = new bullmq.Worker<Order, JobResult>(
    queueName(game),
    async ({ data }) => {
      if (data?.game !== game)
        throw new bullmq.UnrecoverableError("it refuses a job that was made for a different game");
      return runner.run(data.job);
    },
    {
      connection: { url },
      name: `${WORKER_NAME}-${game}-${runner.width}`,
      concurrency: runner.width,
      lockDuration: LOCK_MILLISECONDS,
      stalledInterval: LOCK_MILLISECONDS / 2,
      maxStalledCount: MOST_LOST_WORKERS,
    },
  ).on("error", onError);
  await worker.waitUntilReady();
  return { game, close: () => worker.close().finally(runner.close) };
}
