/** Runs the built command in a folder of its own, which holds the race game and its brain. */
import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { RACE_BRAIN } from "../../lab/games.fixture.js";

export const MAIN = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
const RACE = fileURLToPath(new URL("../../lab/games.fixture.ts", import.meta.url));

export interface Running {
  readonly child: ChildProcess;
  readonly output: { stdout: string; stderr: string };
  readonly done: Promise<{ status: number | null; stdout: string; stderr: string }>;
  /** Resolves once this has been written to standard error. */
  said(text: string): Promise<void>;
}

/** The race, with `code` run before each step. */
export function raceWith(code: string): string {
  return `import race from ${JSON.stringify(RACE)};
let steps = 0;
export default { ...race, play: { ...race.play, apply(state, ...rest) { steps++; ${code}; race.play.apply(state, ...rest); } } };`;
}

export function makeFolder(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "turnwise-lab-"));
  for (const [name, text] of Object.entries({ "race.ts": raceWith(""), "race.yaml": RACE_BRAIN, ...files }))
    writeFileSync(join(folder, name), text);
  return folder;
}

export function start(cwd: string, line: string, env: NodeJS.ProcessEnv = {}): Running {
  const child = spawn(process.execPath, [MAIN, ...line.split(" ")], {
    cwd,
    env: { ...process.env, NO_COLOR: "1", ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].on("data", (data) => {
      output[stream] += data;
    });
  }
  const done: Running["done"] = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  const said = (text: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const check = (): unknown => output.stderr.includes(text) && resolve();
      child.stderr.on("data", check);
      check();
      done.then(() => reject(new Error(`It ended without saying "${text}": ${output.stderr}`)));
    });
  return { child, output, done, said };
}
