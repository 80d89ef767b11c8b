import { Command } from "commander";
import { type EditorServer, startEditor } from "../../node/editor/server.js";
import { wholeNumber } from "../arguments.js";

interface Options {
  readonly port?: number;
  readonly game?: string;
}

/** A browser keeps unsaved work by address, so the same port is tried first each time. */
const USUAL_PORT = 4747;

async function start(folder: string, { port, game }: Options): Promise<EditorServer> {
  try {
    return await startEditor({ folder, game, port: port ?? USUAL_PORT });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    if (port !== undefined) throw new Error(`Port ${port} is in use. Choose another with --port.`);
    return startEditor({ folder, game, port: 0 });
  }
}

export default new Command("edit")
  .description("design brains in the browser, and watch them think")
  .argument("[folder]", "where your brains, situations and replays are; the stock brains are always there", ".")
  .option("--port <number>", `the port to listen on (default: ${USUAL_PORT}, or a free one)`, wholeNumber(0, 65535))
  .option("--game <module>", "a TypeScript or JavaScript module with your own game, to run live")
  .action(async (folder: string, options: Options) => {
    const { address } = await start(folder, options);
    console.log(`The editor is at ${address}\nPress Ctrl-C to stop it.`);
    // The process ends when its command does.
    await new Promise(() => {});
  });
