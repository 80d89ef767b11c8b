/** What the lab's commands share: threads or a queue, the progress bar, Ctrl-C, saved runs and the report. */
import { existsSync, readFileSync } from "node:fs";
import progress from "cli-progress";
import type { AnyGame } from "../../decide/game.js";
import type { Ending, Journal, RunOptions } from "../../lab/run.js";
import { SideNeeded } from "../../lab/sides.js";
import { naming } from "../../lab/thrown.js";
import { type RunIdentity, readCheckpoint, writeCheckpoint } from "../../node/checkpoint.js";
import { loadGame } from "../../node/game.js";
import { digest } from "../../node/loaded.js";
import { openQueue } from "../../node/queue.js";
import { type GameNames, type OpenRunner, threadRunner } from "../../node/threads.js";
import { checkWritable, writeText } from "../../node/write.js";
import { changedSettings, withSettings } from "../../play/settings.js";
import { INTERRUPTED, interruptible } from "../interrupt.js";
import { notice, print, printJson, quoted } from "../terminal.js";
import { describeFailure, type Findings, printFindings } from "./findings.js";
import type { SessionOptions } from "./options.js";
import { REPORT_TITLE, renderPage } from "./page.js";

/** One command's work, once its players have been read. */
export interface Experiment<Result extends Ending> {
  /** All that the result depends on, besides the game and the options that all commands share. */
  readonly request: unknown;
  run(options: RunOptions): Promise<Result>;
  findings(result: Result): Findings;
  /** In words, what went wrong without ending the run. */
  failures?(result: Result): string[];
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
  { seed, side, resume }: SessionOptions,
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
  let isRefused = false;
  try {
    result = await interruptible((signal) =>
      withProgress(experiment, { seed, side, runner, signal, journal, onProgress }),
    );
    return result;
  } catch (error) {
    if (!(error instanceof SideNeeded)) throw error;
    isRefused = true;
    const choices = error.teams.map((team) => `--side ${quoted(team)}`).join(" or ");
    throw new Error(`${error.message}\nNothing was written. Give ${choices}, or --swap to play both all the same.`);
  } finally {
    // A run that was refused leaves no file, which would stand in the way of the mended command.
    const hasPlayed = !isRefused && journal.some(({ marks }) => marks);
    const isCutShort = hasPlayed && (result?.interrupted ?? !result);
    const file = resume ?? freeName("turnwise-run");
    try {
      if (resume ? hasPlayed || result : isCutShort) writeCheckpoint(file, await identifying, journal);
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

/** What a report says was played. */
function headerOf(title: string, { map, side, set = {}, seed }: SessionOptions, { interrupted }: Ending): string[] {
  return [
    title,
    ...(map === undefined ? [] : [`on ${map}`]),
    ...(side === undefined ? [] : [`as ${side}`]),
    ...Object.entries(set).map((setting) => setting.join(" = ")),
    `seed ${seed}`,
    ...(interrupted ? ["stopped early"] : []),
  ];
}

/** Prints the result, has the experiment write what it found, and writes the report. */
function conclude<Result extends Ending>(
  experiment: Experiment<Result>,
  result: Result,
  notices: readonly string[],
  options: SessionOptions & { readonly title: string },
): void {
  const { report, title } = options;
  const findings = experiment.findings(result);
  const stop = result.failure && `The run stopped. ${describeFailure(title, result.failure, options)}`;
  const failures = [...(stop ? [stop] : []), ...(experiment.failures?.(result) ?? [])];
  for (const line of notices) notice(line);
  if (options.json) printJson({ ...result, ...(notices.length > 0 && { notices }) });
  else printFindings(findings);
  let ending: string | undefined;
  // The brain's file is written first, and the report even if that fails.
  try {
    ending = experiment.finish?.(result);
    if (ending) print(ending);
  } catch (error) {
    ending = (error as Error).message;
    throw error;
  } finally {
    if (report) {
      const troubles = [...notices, ...failures];
      writeText(report, renderPage(findings, { header: headerOf(title, options, result), troubles, ending }));
      print(`Wrote ${report}`);
    }
  }
  if (failures.length > 0) throw new Error(failures.join("\n"));
  if (result.interrupted) process.exitCode = INTERRUPTED;
}

/** `title` stands for several games in the report. */
export async function runSession<Result extends Ending>(
  given: GameNames,
  options: SessionOptions & { readonly title?: string },
  plan: (...games: AnyGame[]) => Experiment<Result>,
): Promise<void> {
  const names = [given].flat();
  const { queue: url, resume, report, seed, side, set, title = names[0] } = options;
  for (const file of [resume, report]) if (file) checkWritable(file);
  if (report && existsSync(report) && !readFileSync(report, "utf8").includes(REPORT_TITLE))
    throw new Error(`--report would write over ${report}, which is not a report. Give it another name.`);
  // The threads load the game while this one does.
  const threads = threadRunner(names, url ? { ...options, threads: 1 } : options);
  let runner: OpenRunner = threads;
  try {
    const games: AnyGame[] = [];
    for (const name of names) {
      const game = await loadGame(name, options);
      games.push(naming(name, () => withSettings(game, set)));
    }
    const experiment = plan(...games);
    const request = digest([seed, side, games.map(changedSettings), experiment.request]);
    const identity = threads.fingerprint().then((game) => ({ game, request }));
    // Most runs never need it.
    identity.catch(() => {});
    if (url) runner = await openQueue((await identity).game, { url, onNotice: notice });
    const result = await playSaved(experiment, runner, identity, options);
    const notices = new Set(games.flatMap((game) => game.notices ?? []));
    conclude(experiment, result, [...notices], { ...options, title });
  } finally {
    await Promise.all([...new Set([runner, threads])].map((open) => open.close()));
  }
}
