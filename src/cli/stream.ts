/** `turnwise decide` as a service for other languages: a situation on each line in, an answer on each line out. */

import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import type { Source } from "../brain/fault.js";
import { Decider, type DeciderOptions } from "../lab/decider.js";
import { requireFile } from "../node/text.js";
import { printJson } from "./terminal.js";

/** Answers every line in order. A bad line gets `{ error }`, changes nothing, and makes the exit code 1. */
export async function answerLines(brain: Source, file: string | undefined, options: DeciderOptions): Promise<void> {
  const decider = new Decider(brain, options);
  if (file !== undefined) requireFile(file);
  const input = file === undefined ? process.stdin : createReadStream(file);
  const lines = createInterface({ input, crlfDelay: Infinity });
  let isHeard = true;
  process.stdout.once("error", () => {
    isHeard = false;
    lines.close();
  });
  let line = 0;
  for await (const written of lines) {
    if (!isHeard) return;
    line++;
    if (written.trim() === "") continue;
    const answer = decider.answer(written, file ?? "stdin", line);
    if (answer.error !== undefined) process.exitCode = 1;
    printJson(answer);
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain").catch(() => {});
  }
}
