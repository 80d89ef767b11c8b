/** Each side's share of a match that swapped them, and whether swapping them makes sense at all. */

import type { Lineup } from "./attrition.js";
import { type Entrant, RANDOM } from "./entrant.js";
import type { Played } from "./job.js";
import { LINEUP_SEEDS } from "./play-job.js";
import type { Run } from "./run.js";
import { type Score, scoreOf } from "./tally.js";

/** The first player's battles on one side. */
export interface SideScore extends Score {
  /** With more than two sides, it has several at once, as in "red and green". */
  readonly team: string;
}

/** The first player's score on each side. Nothing, if the sides were not swapped. */
export function sideScores({ marks, seats, lineups }: Played): SideScore[] {
  if (!seats || !lineups?.length) return [];
  return [0, 1].flatMap((parity) => {
    const own = [...marks].filter((_, battle) => (seats[battle] === seats[0]) === (parity === 0));
    const teams = lineups[0].filter((_, side) => side % 2 === parity).map(({ team }) => team);
    return own.length === 0 ? [] : { team: teams.join(" and "), ...scoreOf(own.join(""), false) };
  });
}

/** A side that scores over this against an equal player has more of an edge than moving first would give. */
const MOST_FAIR_SCORE = 0.65;

/** In words, how one side starts with more than another on every seed, if one does. */
function unequalLineups(lineups: readonly (readonly Lineup[])[]): string | undefined {
  for (const [key, noun] of [
    ["units", "units"],
    ["hp", "HP"],
  ] as const) {
    const ranked = lineups.map((sides) => [...sides].sort((a, b) => b[key] - a[key]));
    const [most, least] = [ranked[0][0], ranked[0].at(-1) as Lineup];
    const amountOf = (sides: readonly Lineup[], { team }: Lineup): number =>
      sides.find((side) => side.team === team)?.[key] ?? Number.NaN;
    if (lineups.every((sides) => amountOf(sides, most) > amountOf(sides, least)))
      return `${most.team} starts with ${most[key]} ${noun}, and ${least.team} with ${least[key]}`;
  }
  return undefined;
}

/**
 * In words, how the sides are unequal, going by players' matches against themselves. One lopsided match is not enough:
 * between two copies of a player that never varies, the smallest head start decides every battle.
 */
function inequalityIn(mirrors: readonly Played[]): string | undefined {
  const { lineups = [] } = mirrors[0];
  const favoured = mirrors.flatMap((mirror) =>
    sideScores(mirror).filter(({ interval }) => interval[0] > MOST_FAIR_SCORE),
  );
  if (favoured.length > 1 && lineups[0]?.length === 2) {
    const [{ team, wins, battles }] = favoured;
    return `with the same player on both, ${team} wins ${wins} of ${battles} battles`;
  }
  return lineups.length === LINEUP_SEEDS ? unequalLineups(lineups) : undefined;
}

export class SideNeeded extends Error {
  override readonly name = "SideNeeded";

  constructor(
    reason: string,
    readonly teams: readonly string[],
  ) {
    super(`${reason} Which side does the brain play: ${teams.join(" or ")}?`);
  }
}

export interface SwapOptions {
  /** Plays both sides in turn even if they are unequal. */
  readonly swap?: boolean;
}

const CHECK_SHARE = 0.02;
const [LEAST_CHECK_SEEDS, MOST_CHECK_SEEDS] = [32, 100];

/**
 * Throws a `SideNeeded` if the sides are unequal. Swapped, they would have a boss's brain play the heroes half the
 * time, and the score would say little about the boss.
 */
export async function requireEqualSides(run: Run, brain: Entrant, opponent: Entrant): Promise<void> {
  const distinct = new Map(
    [brain, opponent, RANDOM].map((player) => [JSON.stringify({ ...player, name: "" }), player]),
  );
  const battles = 2 * Math.min(Math.max(Math.round(CHECK_SHARE * run.total), LEAST_CHECK_SEEDS), MOST_CHECK_SEEDS);
  run.total += battles * distinct.size;
  const mirrors = await run.play(
    [...distinct.values()].map((player) => ({ players: [player, player], seed: run.seed, battles, mayFail: true })),
  );
  const inequality = run.isStopped ? undefined : inequalityIn(mirrors);
  if (inequality) throw new SideNeeded(`The sides are unequal: ${inequality}.`, teamsOf(mirrors[0]));
}

/** In the order of the first battle. */
export function teamsOf({ lineups }: Played): string[] {
  return lineups?.[0]?.map(({ team }) => team) ?? [];
}
