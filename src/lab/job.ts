/** A job is a stretch of a match's battles. It and its result are plain data, so it can be played anywhere. */
import type { SettingValues } from "../decide/play.js";
import { deriveSeed } from "../math/random.js";
import type { Attrition, Lineup } from "./attrition.js";
import type { Entrant } from "./entrant.js";
import type { Usage } from "./usage.js";

/** A battle's result for the first player: a win, a draw, a draw at the turn limit, or a loss. */
export type Mark = "W" | "D" | "S" | "L";

/** Who plays what. Every battle of a match has the same. */
export interface Setup {
  readonly players: readonly [Entrant, Entrant];
  readonly seed: number;
  /** The first player's team. Without it, battles 2n and 2n + 1 share a seed, and the second has the sides swapped. */
  readonly side?: string;
  /** The game's settings that are changed. */
  readonly settings?: SettingValues;
  /** Which game, of a runner that has several. Default 0. */
  readonly encounter?: number;
  /** Counts what the first player's rules do. */
  readonly watch?: boolean;
  /** Counts what the battles cost the first player's side. */
  readonly countsAttrition?: boolean;
}

export interface Job extends Setup {
  /** The number of the first battle. */
  readonly from: number;
  readonly count: number;
}

/** A battle that could not be finished, with what it takes to play it again. */
export interface Failure extends Pick<Setup, "side" | "settings"> {
  readonly seed: number;
  /** The players' names, in the order of the sides, or with the one on `side` first. */
  readonly players: readonly string[];
  readonly message: string;
}

/** What a stretch of battles came to. */
export interface Played {
  /** A mark for each battle, up to a failure. */
  readonly marks: string;
  /** Where the sides are swapped, for each battle: 0 if the first player had the team whose name sorts first, or else 1. */
  readonly seats?: string;
  /** For each of the match's first few seeds. */
  readonly lineups?: readonly (readonly Lineup[])[];
  readonly usage?: Usage;
  readonly attrition?: Attrition;
  readonly failure?: Failure;
}

export interface JobResult extends Played {
  /** Why the job makes no sense in this game, as with a side that it lacks. */
  readonly refusal?: string;
  /** In all its battles together. */
  readonly steps: number;
  readonly milliseconds: number;
}

/** Plays jobs: here, on threads or on other machines. */
export interface Runner {
  /** How many jobs it takes at once to keep it busy. */
  readonly width: number;
  run(job: Job): Promise<JobResult>;
}

/** Small enough for any game's own generator. */
export function battleSeed({ seed, side }: Pick<Setup, "seed" | "side">, battle: number): number {
  return deriveSeed(seed, side === undefined ? battle >> 1 : battle) % 0x8000_0000;
}

export function seated<Item>([first, second]: readonly Item[], { side }: Setup, battle: number): Item[] {
  return side !== undefined || battle % 2 === 0 ? [first, second] : [second, first];
}

export function failureAt(job: Job, battle: number, message: string): Failure {
  const { players, side, settings } = job;
  return {
    seed: battleSeed(job, battle),
    players: seated(players, job, battle).map(({ name }) => name),
    message,
    ...(side !== undefined && { side }),
    ...(settings && { settings }),
  };
}
