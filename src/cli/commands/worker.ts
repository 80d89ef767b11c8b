import { once } from "node:events";
import { Command } from "commander";
import { serveQueue } from "../../node/queue-worker.js";
import { showAddress } from "../../node/redis.js";
import type { ThreadOptions } from "../../node/threads.js";
import { interruptible } from "../interrupt.js";
import { listEncounters } from "../lab/encounters.js";
import { withThreadOptions } from "../lab/options.js";
import { notice } from "../terminal.js";

async function run(names: string[], { queue: url, ...options }: ThreadOptions & { queue: string }): Promise<void> {
  const address = showAddress(url);
  const games = (await listEncounters(names)).map(({ name }) => name);
  const worker = await serveQueue(games, { ...options, url, onNotice: notice });
  await interruptible((signal) => {
    notice(`Playing ${names.join(", ")} (${worker.game}) for ${address}. Ctrl-C stops.`);
    return once(signal, "abort");
  });
  notice("Finishing the jobs in hand. A second Ctrl-C leaves them to other workers.");
  await worker.close();
}

export default withThreadOptions(
  new Command("worker")
    .argument("<encounters...>", "the game, or all that balance is given")
    .description("play the battles that arena, coverage, tune, calibrate and balance send with --queue")
    .requiredOption("--queue <url>", "the Redis that they use, such as redis://host:6379"),
).action(run);
