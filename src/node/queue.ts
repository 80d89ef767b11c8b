/**
 * Sends jobs to other machines through BullMQ. Each version of each game has a queue of its own, so any number of
 * games can share a Redis. Redis is trusted to keep nothing: a job is sent again until its answer has come.
 */
import { randomUUID } from "node:crypto";
import type { Job, JobResult } from "../lab/job.js";
import type { QueueOptions } from "./queue-options.js";
import {
  type Answer,
  answersKey,
  BEAT_MILLISECONDS,
  Connection,
  LOST_BEATS,
  presentWorkers,
  showAddress,
} from "./redis.js";
import { type GameNames, type OpenRunner, threadRunner } from "./threads.js";

interface Pending {
  readonly job: Job;
  /** The beat at which it was last sent. */
  sentAt: number;
  resolve(result: JobResult): void;
  reject(error: Error): void;
}

const LEAST_WIDTH = 32;
const RESEND_BEATS = 3;

/** Has the workers that were started with the same games play. */
export async function queueRunner(names: GameNames, options: QueueOptions): Promise<OpenRunner> {
  const thread = threadRunner(names, { ...options, threads: 1 });
  return openQueue(await thread.fingerprint().finally(thread.close), options);
}

/** `game` is a fingerprint. */
export async function openQueue(game: string, options: QueueOptions): Promise<OpenRunner> {
  const connection = await Connection.open(game, options);
  const { redis, queue } = connection;
  const sender = randomUUID();
  const pending = new Map<string, Pending>();
  let [beat, beatsWithOthers, isServed, hasAnswer] = [0, 0, true, false];

  /** BullMQ passes over a job whose id it still has. */
  async function send(jobId: string, waiting: Pending): Promise<void> {
    waiting.sentAt = beat;
    const order = { game, sender, job: waiting.job };
    await queue.add("battles", order, { jobId, removeOnComplete: true, removeOnFail: true });
  }

  /** Returns how many jobs this game's workers take at once. */
  async function lookForWorkers(): Promise<number> {
    const workers = await presentWorkers(redis);
    const own = workers.filter((worker) => worker.game === game);
    if (workers.length === 0 || (hasAnswer && own.length === 0)) {
      if (isServed) options.onNotice?.("Waiting for a worker. Start one with: turnwise worker GAME --queue URL");
      isServed = false;
    } else if (own.length > 0) isServed = true;
    // Others' workers that have just been killed are listed for a while yet.
    beatsWithOthers = own.length === 0 && workers.length > 0 && !hasAnswer ? beatsWithOthers + 1 : 0;
    if (beatsWithOthers > LOST_BEATS + 1) {
      const refusal = `The workers at ${showAddress(options.url)} refuse these jobs: they run a different game, or another version of this game or of Turnwise. Start a worker with this one.`;
      for (const { reject } of pending.values()) reject(new Error(refusal));
    }
    return own.reduce((sum, { width }) => sum + width, 0);
  }

  const capacity = await lookForWorkers();
  const listener = redis.duplicate().on("error", connection.onError);
  void connection.repeat(async () => {
    const [, text] = (await listener.blpop(answersKey(sender), BEAT_MILLISECONDS / 1000)) ?? [];
    if (!text) return;
    const { id, result, error }: Answer = JSON.parse(text);
    hasAnswer = true;
    if (result) pending.get(id)?.resolve(result);
    else pending.get(id)?.reject(new Error(`A worker failed: ${error}`));
  }, false);
  void connection.repeat(async () => {
    beat++;
    await lookForWorkers();
    const overdue = [...pending].filter(([, { sentAt }]) => beat - sentAt >= RESEND_BEATS);
    await Promise.all(overdue.map(([id, waiting]) => send(id, waiting)));
    await connection.renewKeys(pending.keys());
  });

  return {
    width: Math.max(2 * capacity, LEAST_WIDTH),
    run(job) {
      const id = randomUUID();
      return new Promise<JobResult>((resolve, reject) => {
        const waiting = { job, sentAt: beat, resolve, reject };
        pending.set(id, waiting);
        send(id, waiting).catch(connection.onError);
      }).finally(() => pending.delete(id));
    },
    async close() {
      await connection.close(() => Promise.allSettled([...pending.keys()].map((id) => queue.remove(id))));
      listener.disconnect();
    },
  };
}
