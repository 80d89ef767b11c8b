import { once } from "node:events";
import { requirePlay } from "../../lab/run.js";
import { fingerprint } from "../../node/fingerprint.js";
import { loadGame } from "../../node/game.js";
import { serveQueue, showAddress } from "../../node/queue.js";
import { type ThreadOptions, threadRunner } from "../../node/threads.js";
import { gameCommand, withThreadOptions } from "../lab/options.js";
import { interruptible, notice } from "../lab/session.js";

async function run(name: string, options: ThreadOptions & { queue: string }): Promise<void> {
  const address = showAddress(options.queue);
  const loaded = await loadGame(name, options);
  requirePlay(loaded);
  const threads = threadRunner(name, options);
  try {
    const game = await fingerprint(name, loaded, threads, options);
    const worker = await serveQueue(threads, { url: options.queue, game, onNotice: notice });
    await interruptible((signal) => {
      notice(`Playing ${name} (${game}) for ${address}. Ctrl-C stops.`);
      return once(signal, "abort");
    });
    notice("Finishing the jobs in hand. A second Ctrl-C leaves them to other workers.");
    await worker.close();
  } finally {
    await threads.close();
  }
}

export default withThreadOptions(
  gameCommand("worker")
    .description("play the battles that arena, coverage, tune and calibrate send with --queue")
    .requiredOption("--queue <url>", "the Redis that they use, such as redis://host:6379"),
).action(run);
