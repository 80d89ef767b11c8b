import { once } from "node:events";
import { serveQueue, showAddress } from "../../node/queue.js";
import type { ThreadOptions } from "../../node/threads.js";
import { interruptible } from "../interrupt.js";
import { gameCommand, withThreadOptions } from "../lab/options.js";
import { notice } from "../terminal.js";

async function run(name: string, { queue: url, ...options }: ThreadOptions & { queue: string }): Promise<void> {
  const address = showAddress(url);
  const worker = await serveQueue(name, { ...options, url, onNotice: notice });
  await interruptible((signal) => {
    notice(`Playing ${name} (${worker.game}) for ${address}. Ctrl-C stops.`);
    return once(signal, "abort");
  });
  notice("Finishing the jobs in hand. A second Ctrl-C leaves them to other workers.");
  await worker.close();
}

export default withThreadOptions(
  gameCommand("worker")
    .description("play the battles that arena, coverage, tune and calibrate send with --queue")
    .requiredOption("--queue <url>", "the Redis that they use, such as redis://host:6379"),
).action(run);
