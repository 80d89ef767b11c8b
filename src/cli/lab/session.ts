/** What the lab's commands share: threads or a queue, the progress bar, Ctrl-C, saved runs and the report. */
import { existsSync, readFileSync } from "node:fs";
import progress from "cli-progress";
import type { AnyGame } from "../../decide/game.js";
import type { Ending, Journal, RunOptions } from "../../lab/run.js";
import { type RunIdentity, readCheckpoint, writeCheckpoint } from "../../node/checkpoint.js";
import { digest, fingerprint } from "../../node/fingerprint.js";
import { loadGame } from "../../node/game.js";
import { queueRunner } from "../../node/queue.js";
import { type OpenRunner, threadRunner } from "../../node/threads.js";
import { checkWritable, writeText } from "../../node/write.js";
import { INTERRUPTED, interruptible } from "../interrupt.js";
import { notice, print, printJson } from "../terminal.js";
import { describeFailure, type Findings, printFindings, REPORT_TITLE } from "./findings.js";
import type { SessionOptions } from "./options.js";

/** One command's work, once its players have been read. */
export interface Experiment<Result extends Ending> {
  /** All that the result depends on, besides the game and the seed. */
  readonly request: unknown;
  run(options: RunOptions): Promise<Result>;
  findings(result: Result): Findings;
  /** Runs last, so that the results are out even if it fails. Returns what to tell the user. */
  finish?(result: Result): string | undefined;
}

const SAVE_MILLISECONDS = 5000;

async function withProgress<Result extends Ending>(
  experiment: Experiment<Result>,
  options: RunOptions,
): Promise<Result> {
  const bar = new progress.SingleBar({
    format: "{bar} {value}/{total} battles, {eta_formatted} left",
    formatTime: (seconds, style) => progress.Format.TimeFormat(seconds, style, 1),
    barsize: 30,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    etaBuffer: 200,
    linewrap: true,
  });
  try {
    return await experiment.run({
      ...options,
      onProgress(now) {
        if (!bar.isActive) bar.start(now.total, now.battles);
        bar.setTotal(now.total);
        bar.update(now.battles);
        options.onProgress?.(now);
      },
    });
  } finally {
    bar.stop();
  }
}

/** Plays, and keeps the journal on disk: all along with `--resume`, and otherwise if the run is cut short. */
async function playSaved<Result extends Ending>(
  experiment: Experiment<Result>,
  runner: OpenRunner,
  identifying: Promise<RunIdentity>,
  { seed, resume }: SessionOptions,
): Promise<Result> {
  const saved = resume && { file: resume, identity: await identifying };
  const journal: Journal = saved ? readCheckpoint(saved.file, saved.identity) : [];
  let savedAt = performance.now();
  const onProgress = (): void => {
    if (!saved || performance.now() - savedAt < SAVE_MILLISECONDS) return;
    writeCheckpoint(saved.file, saved.identity, journal);
    savedAt = performance.now();
  };
  let result: Result | undefined;
  try {
    result = await interruptible((signal) => withProgress(experiment, { seed, runner, signal, journal, onProgress }));
    return result;
  } finally {
    const isCutShort = (result?.interrupted ?? !result) && journal.some(({ marks }) => marks);
    const file = resume ?? freeName("turnwise-run");
    try {
      if (resume || isCutShort) writeCheckpoint(file, await identifying, journal);
      if (isCutShort) notice(`Stopped early. To carry on, give the same command with: --resume ${file}`);
    } catch (error) {
      notice((error as Error).message);
    }
  }
}

function freeName(stem: string, copy = 1): string {
  const file = `${stem}${copy > 1 ? `-${copy}` : ""}.json`;
  return existsSync(file) ? freeName(stem, copy + 1) : file;
}

export async function runSession<Result extends Ending>(
  name: string,
  options: SessionOptions,
  plan: (game: AnyGame) => Experiment<Result>,
): Promise<void> {
  const { queue: url, resume, report, seed } = options;
  for (const file of [resume, report]) if (file) checkWritable(file);
  if (report && existsSync(report) && !readFileSync(report, "utf8").includes(REPORT_TITLE))
    throw new Error(`--report would write over ${report}, which is not a report. Give it another name.`);
  // The threads load the game while this one does.
  const threads = threadRunner(name, url ? { ...options, threads: 1 } : options);
  let runner = threads;
  try {
    const game = await loadGame(name, options);
    const experiment = plan(game);
    const identity = fingerprint(name, game, threads, options).then((game) => ({
      game,
      request: digest([seed, experiment.request]),
    }));
    // Most runs never need it.
    identity.catch(() => {});
    if (url) runner = await queueRunner(name, { ...options, url, onNotice: notice });
    const result = await playSaved(experiment, runner, identity, options);
    const findings = experiment.findings(result);
    if (options.json) printJson(result);
    else printFindings(findings);
    // Either file is worth having if the other cannot be written.
    try {
      const message = experiment.finish?.(result);
      if (message) print(message);
    } finally {
      if (report) {
        writeText(report, (await import("./page.js")).renderPage(findings, { game: name, seed, ...result }));
        print(`Wrote ${report}`);
      }
    }
    if (result.failure) throw new Error(describeFailure(name, result.failure));
    if (result.interrupted) process.exitCode = INTERRUPTED;
  } finally {
    await Promise.all([...new Set([runner, threads])].map((open) => open.close()));
  }
}
