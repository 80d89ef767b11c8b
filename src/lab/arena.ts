/** Matches of seeded battles, between two players, or all against all. */
import type { AnyGame } from "../decide/game.js";
import { deriveSeed } from "../math/random.js";
import { type Entrant, toEntrant } from "./entrant.js";
import { battleSeed, type Mark, type Played } from "./job.js";
import { type Pairing, type Rating, rate } from "./ratings.js";
import { type Ending, type Match, Run, type RunOptions } from "./run.js";
import { type SequentialOptions, type SequentialResult, sequentialTest } from "./sequential.js";
import { type SideScore, sideScores } from "./sides.js";
import { type Score, Tally } from "./tally.js";

export interface ArenaOptions extends RunOptions {
  /** Default 1,000. With a sequential test it is the most that are played, by default 20,000. */
  readonly battles?: number;
  /** Stops as soon as it is known whether the second player is better than the first. */
  readonly sequential?: SequentialOptions;
}

export interface MatchResult extends Score {
  readonly players: readonly string[];
  readonly seed: number;
  /** The first player's team, if it was kept on one. */
  readonly side?: string;
  /** Otherwise, its score on each side. */
  readonly sides: readonly SideScore[];
  /** The seed of the first battle that the turn limit ended. */
  readonly stalledSeed?: number;
}

export interface ArenaResult extends MatchResult, Ending {
  readonly test?: SequentialResult;
  /** The score as it grew, at up to 50 points. */
  readonly history: readonly Pick<Score, "battles" | "score" | "interval">[];
}

export interface RoundRobinResult extends Ending {
  readonly battles: number;
  /** The strongest first. */
  readonly ratings: readonly (Rating & { readonly player: string })[];
  readonly matches: readonly MatchResult[];
}

const HISTORY_POINTS = 50;
const MOST_PLAYERS = 32;

function matchResult(run: Run, { players, seed }: Match, played: Played): MatchResult {
  const { side } = run;
  const { marks } = played;
  const stalled = marks.indexOf("S");
  return {
    ...run.score(marks),
    players: players.map(({ name }) => name),
    seed,
    ...(side !== undefined && { side }),
    sides: sideScores(played),
    ...(stalled >= 0 && { stalledSeed: battleSeed({ seed, side }, stalled) }),
  };
}

function historyOf(marks: string, isPaired: boolean): ArenaResult["history"] {
  const stride = 2 * Math.ceil(marks.length / (2 * HISTORY_POINTS));
  const tally = new Tally("", isPaired);
  const history: Score[] = [];
  for (const mark of marks) {
    tally.add(mark as Mark);
    if (tally.battles % stride === 0 || tally.battles === marks.length) history.push(tally.summary());
  }
  return history.map(({ battles, score, interval }) => ({ battles, score, interval }));
}

/** The result is from `a`'s side. */
export async function arena(
  game: AnyGame,
  a: Entrant | string,
  b: Entrant | string,
  options: ArenaOptions = {},
): Promise<ArenaResult> {
  const { sequential, battles = sequential ? 20_000 : 1000 } = options;
  const players = [toEntrant(game, a), toEntrant(game, b)] as const;
  const tally = new Tally();
  let test = sequential && sequentialTest(tally.pairs, sequential);
  const run = new Run(game, players, battles, options);
  const until =
    sequential &&
    ((mark: Mark): boolean => {
      tally.add(mark);
      if (tally.battles % 2 === 0) test = sequentialTest(tally.pairs, sequential);
      return test?.verdict !== "undecided";
    });
  const match = { players, seed: run.seed, battles, until };
  const [played] = await run.play([match]);
  const history = historyOf(played.marks, run.side === undefined);
  return { ...matchResult(run, match, played), ...(test && { test }), ...run.ending, history };
}

/** Every player meets every other for `battles` battles, each match on seeds of its own. With a `side`, the first stays on it and meets the others. */
export async function roundRobin(
  game: AnyGame,
  field: readonly (Entrant | string)[],
  options: RunOptions & Pick<ArenaOptions, "battles"> = {},
): Promise<RoundRobinResult> {
  if (field.length < 2 || field.length > MOST_PLAYERS)
    throw new RangeError(`A round robin takes 2 to ${MOST_PLAYERS} players.`);
  const entrants = field.map((player) => toEntrant(game, player));
  const twice = entrants.find(({ name }, index) => entrants.findIndex((other) => other.name === name) < index);
  if (twice) throw new Error(`"${twice.name}" is in the round robin twice.`);
  const { battles = 1000 } = options;
  const meetings = (options.side === undefined ? entrants : entrants.slice(0, 1)).flatMap((_, first) =>
    entrants.slice(first + 1).map((_, offset) => [first, first + 1 + offset] as const),
  );
  const run = new Run(game, entrants, battles * meetings.length, options);
  const planned = meetings.map(([first, second], index) => ({
    players: [entrants[first], entrants[second]] as const,
    seed: deriveSeed(run.seed, index),
    battles,
  }));
  const matches = (await run.play(planned)).map((played, index) => matchResult(run, planned[index], played));
  const pairings = matches.map((match, index): Pairing => ({ ...match, between: meetings[index] }));
  const ratings = rate(entrants.length, pairings).map((rating, index) => ({ player: entrants[index].name, ...rating }));
  return {
    battles: matches.reduce((sum, match) => sum + match.battles, 0),
    ratings: ratings.sort((a, b) => b.rating - a.rating),
    matches,
    ...run.ending,
  };
}
