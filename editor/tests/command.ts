import { spawn } from "node:child_process";

export interface RunningEditor {
  readonly address: string;
  stop(): void;
}

/** Runs the built `turnwise edit` on a free port, from the root of the checkout. */
export function runEditor(...words: readonly string[]): Promise<RunningEditor> {
  const child = spawn(process.execPath, ["dist/cli/main.js", "edit", "--port", "0", ...words], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  return new Promise((resolve, reject) => {
    child.once("exit", () => reject(new Error("turnwise edit did not start. Has `npm run build` been run?")));
    child.stdout.once("data", (text) => resolve({ address: String(/http:\S+/.exec(text)), stop: () => child.kill() }));
  });
}
