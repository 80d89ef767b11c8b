/** Plays a queue's jobs. A job is plain data: a worker never loads code or reads a file because of one. */
import { randomUUID } from "node:crypto";
import { messageOf } from "../lab/thrown.js";
import type { QueueOptions } from "./queue-options.js";
import { type Answer, answersKey, Connection, KEY_SECONDS, type Order } from "./redis.js";
import { type GameNames, type OpenRunner, threadRunner } from "./threads.js";

export interface QueueWorker {
  /** The fingerprint of the only games that it plays. */
  readonly game: string;
  /** Finishes the jobs in hand first. */
  close(): Promise<void>;
}

/** A killed worker's jobs go to another after about twice this long. */
const LOCK_MILLISECONDS = 5000;
const MOST_LOST_WORKERS = 20;

/** Plays these games' jobs on threads until it is closed. */
export async function serveQueue(names: GameNames, options: QueueOptions): Promise<QueueWorker> {
  const threads = threadRunner(names, options);
  try {
    return await serve(threads, await threads.fingerprint(), options);
  } catch (error) {
    await threads.close();
    throw error;
  }
}

async function serve(runner: OpenRunner, game: string, options: QueueOptions): Promise<QueueWorker> {
  const connection = await Connection.open(game, options);
  const { bullmq, redis, queue } = connection;

  async function play({ id = "", data }: { id?: string; data: Order }): Promise<void> {
    const outcome =
      data.game === game
        ? await runner.run(data.job).then(
            (result) => ({ result }),
            (error) => ({ error: messageOf(error) }),
          )
        : { error: "it refuses a job that was made for a different game" };
    const key = answersKey(data.sender);
    await redis
      .pipeline()
      .rpush(key, JSON.stringify({ id, ...outcome } satisfies Answer))
      .expire(key, KEY_SECONDS)
      .exec();
  }

  const worker = new bullmq.Worker<Order>(queue.name, play, {
    connection: redis,
    concurrency: runner.width,
    lockDuration: LOCK_MILLISECONDS,
    stalledInterval: LOCK_MILLISECONDS / 2,
    maxStalledCount: MOST_LOST_WORKERS,
  }).on("error", connection.onError);
  await worker.waitUntilReady();
  const entry = { game, width: runner.width, id: randomUUID() };
  await connection.announce(entry);
  void connection.repeat(() => connection.announce(entry).then(() => connection.renewKeys()));
  return {
    game,
    async close() {
      // While Redis is away, the jobs in hand cannot be finished.
      if (redis.status === "ready") await worker.close();
      else void worker.close(true).catch(() => {});
      await Promise.all([connection.close(() => connection.withdraw(entry)), runner.close()]);
    },
  };
}
