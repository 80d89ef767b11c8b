/**
 * Cuts matches into jobs and puts their results back in order. A battle's result depends only on its number, and is
 * read only after all those before it, so nothing depends on the size of the jobs, or on where and when they ran.
 */
import type { AnyGame } from "../decide/game.js";
import type { Team } from "../decide/play.js";
import { requirePlay } from "../play/play.js";
import { changedSettings } from "../play/settings.js";
import { type Attrition, addAttrition, emptyAttrition, type Lineup } from "./attrition.js";
import { createPlayer, type Entrant } from "./entrant.js";
import type { Failure, Mark, Played, Runner, Setup } from "./job.js";
import { localRunner } from "./play-job.js";
import { type Score, scoreOf } from "./tally.js";
import { addUsage, emptyUsage, type Usage } from "./usage.js";

export interface Progress {
  readonly battles: number;
  /** What the run expects to play. It may change on the way. */
  readonly total: number;
  /** So far, in the match that has just advanced. It is worked out when it is read. */
  readonly score: Score;
}

/** What a run has played, match by match, as plain data. */
export type Journal = Omit<Played, "failure">[];

export interface RunOptions {
  /** Default 1. */
  readonly seed?: number;
  /** Keeps the first player on this team, with the second on the others. By default, they swap sides. */
  readonly side?: Team;
  /** By default, battles are played on the calling thread. */
  readonly runner?: Runner;
  /** Ends the run early, with the results so far. */
  readonly signal?: AbortSignal;
  /** Filled as the run goes. The same call with the same journal carries on from where that run stopped. */
  readonly journal?: Journal;
  onProgress?(progress: Progress): void;
}

/** How a run ended, if not at its end. */
export interface Ending {
  readonly interrupted?: true;
  readonly failure?: Failure;
}

/** Its `side` is the run's by default, and its `settings` go on top of those that the game was given. */
export interface Match extends Setup {
  readonly battles: number;
  /** A battle that fails ends this match alone, and not the run. */
  readonly mayFail?: boolean;
  /** Hears each battle's result in order, and returns true when it has heard enough. */
  until?(mark: Mark): boolean;
}

/** Long enough to hide the cost of sending a job, and short enough to stop soon when asked. */
const JOB_MILLISECONDS = 100;

class MatchInPlay implements Played {
  marks = "";
  seats = "";
  readonly lineups: (readonly Lineup[])[] = [];
  attrition: Attrition | undefined = undefined;
  failure: Failure | undefined = undefined;
  usage: Usage | undefined = undefined;
  sent = 0;
  isOver = false;
  /** A job has failed, though the jobs before it may not be back yet. */
  hasFailed = false;
  private readonly early = new Map<number, Played>();

  constructor(
    readonly match: Match,
    readonly number: number,
    earlier: Played | undefined,
  ) {
    if (earlier) this.receive(0, { ...earlier, marks: earlier.marks.slice(0, match.battles) });
    this.sent = this.marks.length;
  }

  get unsent(): number {
    return this.isOver || this.hasFailed ? 0 : this.match.battles - this.sent;
  }

  receive(from: number, result: Played): void {
    if (this.isOver) return;
    this.early.set(from, result);
    this.hasFailed ||= result.failure !== undefined;
    for (let next = this.take(); next; next = this.take()) {
      const last = [...next.marks].findIndex((mark) => this.match.until?.(mark as Mark));
      this.marks += last < 0 ? next.marks : next.marks.slice(0, last + 1);
      this.seats += next.seats ?? "";
      this.lineups.push(...(next.lineups ?? []));
      if (next.attrition) this.attrition = addAttrition(this.attrition ?? emptyAttrition(), next.attrition);
      if (next.usage) this.usage = addUsage(this.usage ?? emptyUsage(), next.usage);
      if (last < 0) this.failure = next.failure;
      else this.hasFailed = false;
      this.isOver = last >= 0 || next.failure !== undefined || this.marks.length === this.match.battles;
    }
  }

  private take(): Played | undefined {
    const result = this.isOver ? undefined : this.early.get(this.marks.length);
    this.early.delete(this.marks.length);
    return result;
  }
}

/** Nothing after a failure is played, but all before it is, in case an earlier battle fails too. */
function firstUnsent(inPlay: readonly MatchInPlay[]): MatchInPlay | undefined {
  const next = inPlay.find(({ unsent, hasFailed, match }) => (hasFailed && !match.mayFail) || unsent > 0);
  return next?.hasFailed ? undefined : next;
}

export class Run {
  readonly seed: number;
  readonly side: string | undefined;
  /** Played so far. */
  battles = 0;
  private readonly games: readonly AnyGame[];
  private readonly runner: Runner;
  private matches = 0;
  private jobSize = 1;
  private failure: Failure | undefined = undefined;

  /** Faults in the entrants' brains are thrown here, before any battle. */
  constructor(
    game: AnyGame | readonly AnyGame[],
    entrants: readonly Entrant[],
    public total: number,
    private readonly options: RunOptions,
  ) {
    this.games = [game].flat();
    for (const each of this.games) requirePlay(each);
    if (!Number.isSafeInteger(total) || total < 1)
      throw new RangeError("The number of battles must be a whole number from 1 up.");
    for (const entrant of entrants) createPlayer(this.games[0], entrant);
    this.seed = options.seed ?? 1;
    this.side = options.side?.toString();
    this.runner = options.runner ?? localRunner(this.games);
  }

  score(marks: string): Score {
    return scoreOf(marks, this.side === undefined);
  }

  get ending(): Ending {
    return this.failure ? { failure: this.failure } : this.options.signal?.aborted ? { interrupted: true } : {};
  }

  get isStopped(): boolean {
    return this.failure !== undefined || this.options.signal?.aborted === true;
  }

  /** Plays the matches. The first battle that fails stops the run, and the matches after its own stay empty. */
  async play(matches: readonly Match[]): Promise<Played[]> {
    const { signal, journal } = this.options;
    const inPlay = matches.map((match) => new MatchInPlay(match, this.matches, journal?.[this.matches++]));
    for (const match of inPlay) this.note(match, 0);
    await new Promise<unknown>((resolve, reject) => {
      const lane = async (): Promise<void> => {
        for (let next = firstUnsent(inPlay); next && !this.isStopped; next = firstUnsent(inPlay))
          await this.send(next, inPlay);
      };
      signal?.addEventListener("abort", resolve);
      Promise.all(Array.from({ length: this.runner.width }, lane))
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", resolve));
    }).finally(() => {
      for (const match of inPlay) match.isOver = true;
    });
    const failed = inPlay.findIndex(({ failure, match }) => failure && !match.mayFail);
    this.failure ??= inPlay[failed]?.failure;
    return inPlay.map((played, index) => (failed >= 0 && index > failed ? { marks: "" } : played));
  }

  private async send(next: MatchInPlay, inPlay: readonly MatchInPlay[]): Promise<void> {
    const { players, seed, side = this.side, encounter, watch, countsAttrition } = next.match;
    const given = changedSettings(this.games[encounter ?? 0]);
    const settings = next.match.settings ? { ...given, ...next.match.settings } : given;
    const unsent = inPlay.reduce((sum, match) => sum + match.unsent, 0);
    const count = Math.min(this.jobSize, next.unsent, Math.ceil(unsent / this.runner.width));
    const from = next.sent;
    next.sent += count;
    const result = await this.runner.run({
      players,
      seed,
      side,
      settings,
      encounter,
      watch,
      countsAttrition,
      from,
      count,
    });
    if (result.refusal) throw new Error(result.refusal);
    const fitting = Math.floor((JOB_MILLISECONDS * count) / (result.milliseconds + 0.01));
    this.jobSize = Math.max(Math.min(fitting, 4 * this.jobSize), 1);
    const before = next.marks.length;
    next.receive(from, result);
    if (next.marks.length > before) this.note(next, before);
  }

  private note({ number, match, marks, seats, lineups, usage, attrition }: MatchInPlay, before: number): void {
    const { journal, onProgress } = this.options;
    if (journal) journal[number] = { marks, seats, lineups, usage, attrition };
    const isPaired = (match.side ?? this.side) === undefined;
    this.battles += marks.length - before;
    if (marks.length > before)
      onProgress?.({
        battles: this.battles,
        total: Math.max(this.total, this.battles),
        get score() {
          return scoreOf(marks, isPaired);
        },
      });
  }
}
