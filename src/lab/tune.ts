/** Moves a brain's params to where it wins more, then checks the gain on seeds that the search never saw. */
import type { Param } from "../brain/brain.js";
import type { AnyGame } from "../decide/game.js";
import { deriveSeed, Random } from "../math/random.js";
import { defaultPlayer, type Entrant, toEntrant } from "./entrant.js";
import { along, rangesOf } from "./ranges.js";
import { type Ending, type Match, Run, type RunOptions } from "./run.js";
import { requireEqualSides, type SwapOptions } from "./sides.js";
import { type Probe, Spsa } from "./spsa.js";
import { type Difference, difference, type Score, scoreOf } from "./tally.js";

export interface TuneOptions extends RunOptions, SwapOptions {
  /** With none, the brain is tuned against itself: with a `side`, against its old values on the other side. */
  readonly opponents?: readonly (Entrant | string)[];
  /** For the search. Default 40,000. */
  readonly battles?: number;
  /** For the check, with the old values and again with the new. Default: a fifth of `battles`, up to 4,000. */
  readonly confirm?: number;
  /** The params to move. By default, all that have a range. */
  readonly params?: readonly string[];
}

export interface TunedParam extends Required<Omit<Param, "value">> {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  /** Its value after each round. */
  readonly history: readonly number[];
}

export interface TuneResult extends Ending {
  /** The whole interval of the gain lies above 0. Otherwise the old values should stay. */
  readonly improved: boolean;
  readonly params: readonly TunedParam[];
  /** On fresh seeds. With no opponents `after` is against the old values, and there is no `before`. */
  readonly before?: Score;
  readonly after?: Score;
  readonly gain?: Difference;
  /** All that were played. */
  readonly battles: number;
}

const PROBES = 8;
const MOST_ROUNDS = 120;
/**
 * Probes that play each other are told apart in a quarter of the battles, but learn nothing about the opponents. So
 * they spar only after a round that they lost: by any margin early on, and later only if nearly every battle was lost.
 */
const SPAR_BELOW = { early: 0.5, late: 0.15 };
const EARLY_SHARE = 0.75;
const SPARRING_ROUNDS = 3;

const even = (count: number): number => 2 * Math.max(Math.round(count / 2), 1);

export async function tune(game: AnyGame, player: Entrant | string, options: TuneOptions = {}): Promise<TuneResult> {
  const { battles = 40_000, confirm = Math.min(battles / 5, 4000) } = options;
  const entrant = toEntrant(game, player);
  const opponents = (options.opponents ?? []).map((opponent) => toEntrant(game, opponent));
  if (opponents.length === 0 && options.side !== undefined) opponents.push(entrant);
  const ranges = rangesOf(game, entrant, options.params);
  const at = (point: readonly number[]): Entrant => {
    const values = ranges.map((range, axis) => [range.name, along(range, point[axis])] as const);
    const name = `${entrant.name} with ${values.map((value) => value.join(" ")).join(", ")}`;
    return { ...entrant, name, overlay: { params: Object.fromEntries(values) } };
  };

  const each = 2 * Math.ceil(battles / (4 * PROBES * MOST_ROUNDS));
  const rounds = Math.max(Math.floor(battles / (2 * each * PROBES)), 1);
  const checked = even(confirm / Math.max(opponents.length, 1));
  const run = new Run(
    game,
    [entrant, ...opponents],
    rounds * PROBES * 2 * each + checked * (2 * opponents.length || 1),
    options,
  );
  if (run.side === undefined && !options.swap)
    await requireEqualSides(run, entrant, opponents[0] ?? toEntrant(game, defaultPlayer(game)));
  const [directions, searchSeeds, freshSeeds] = [0, 1, 2].map((stream) => deriveSeed(run.seed, stream));
  const search = new Spsa(
    ranges.map(({ value, min, max }) => (value - min) / (max - min)),
    rounds,
    battles,
    new Random(directions),
  );
  const trail: (readonly number[])[] = [];

  for (let round = 0, sparring = 0; round < rounds; round++) {
    const isSparring = opponents.length === 0 || sparring-- > 0;
    const probes = Array.from({ length: PROBES }, () => search.probe());
    const matchesFor = ({ up, down }: Probe, index: number): Match[] => {
      const number = round * PROBES + index;
      const seed = deriveSeed(searchSeeds, number);
      if (isSparring) return [{ players: [at(up), at(down)], seed, battles: 2 * each }];
      return [up, down].map((point) => ({
        players: [at(point), opponents[number % opponents.length]],
        seed,
        battles: each,
      }));
    };
    const scores = (await run.play(probes.flatMap(matchesFor))).map(({ marks }) => scoreOf(marks).score);
    if (run.isStopped) break;
    search.step(
      probes,
      probes.map((_, index) => (isSparring ? 2 * scores[index] - 1 : scores[2 * index] - scores[2 * index + 1])),
    );
    trail.push(search.point);
    const bar = round < EARLY_SHARE * rounds ? SPAR_BELOW.early : SPAR_BELOW.late;
    // Sparring plays two nudges against each other, which a brain that is kept on one side cannot do.
    if (!isSparring && run.side === undefined && scores.reduce((a, b) => a + b) < bar * scores.length)
      sparring = SPARRING_ROUNDS;
  }

  const { best } = search;
  const params = ranges.map((range, axis): TunedParam => {
    const { name, value: from, min, max } = range;
    return {
      name,
      from,
      to: along(range, best[axis]),
      min,
      max,
      history: trail.map((point) => along(range, point[axis])),
    };
  });
  const check = run.isStopped ? undefined : await compare(run, at(best), entrant, opponents, freshSeeds, checked);
  const improved = !run.isStopped && (check?.gain?.interval[0] ?? 0) > 0;
  return { improved, params, ...check, battles: run.battles, ...run.ending };
}

async function compare(
  run: Run,
  tuned: Entrant,
  original: Entrant,
  opponents: readonly Entrant[],
  seed: number,
  battles: number,
): Promise<Pick<TuneResult, "before" | "after" | "gain">> {
  if (opponents.length === 0) {
    const [{ marks }] = await run.play([{ players: [tuned, original], seed, battles }]);
    const after = scoreOf(marks);
    return { after, gain: { change: after.score - 0.5, interval: [after.interval[0] - 0.5, after.interval[1] - 0.5] } };
  }
  const played = await run.play(
    opponents.flatMap((opponent, index) =>
      [original, tuned].map(
        (entrant): Match => ({ players: [entrant, opponent], seed: deriveSeed(seed, index), battles }),
      ),
    ),
  );
  const [before, after] = [0, 1].map((side) =>
    played.flatMap(({ marks }, index) => (index % 2 === side ? marks : [])).join(""),
  );
  return { before: run.score(before), after: run.score(after), gain: difference(after, before) };
}
