/** How hard each encounter is for the players, across a setting or the difficulties. */

import type { AnyGame } from "../decide/game.js";
import { teamName } from "../play/battle.js";
import { findSetting, withSettings } from "../play/settings.js";
import { brainOf, createPlayer, defaultPlayer, type Entrant, toEntrant, withOverlays } from "./entrant.js";
import type { Failure } from "./job.js";
import { type Flag, flagsOf, type Measurement, measurementOf } from "./measurement.js";
import { startBattle } from "./play-job.js";
import { type Ending, type Match, Run, type RunOptions } from "./run.js";
import { settingScale } from "./setting-scale.js";
import { naming } from "./thrown.js";

export interface Encounter {
  readonly name: string;
  readonly game: AnyGame;
}

export interface BalanceOptions extends RunOptions {
  /** Who plays the players' side, which is `side` or else each game's first. Default: the game's player `typical`. */
  readonly player?: Entrant | string;
  /** Who plays the enemies. Default `moderate`. */
  readonly opponent?: Entrant | string;
  /** A setting, or `difficulty` for the opponent's. */
  readonly across?: string;
  /** What to try of it. By default every difficulty, or five values spread over `range`. */
  readonly values?: readonly (number | string)[];
  /** By default, the setting's own. */
  readonly range?: readonly [number, number];
  /** A win rate from 0 to 1, to find the value at which each encounter just gives it. */
  readonly target?: number;
  /** For each encounter at each value. Default 100. */
  readonly battles?: number;
}

export interface EncounterBalance {
  readonly name: string;
  /** The players' team. */
  readonly side: string;
  readonly players: readonly string[];
  /** One for each of the result's `values`, or just one with nothing to go across. */
  readonly results: readonly (Measurement & { readonly flags: readonly Flag[] })[];
  /** With a `target`: where the players just win that often, or `null` if the win rate never crosses it. */
  readonly target?: Measurement | null;
  /** The first battle that could not be finished. The other encounters are measured all the same. */
  readonly failure?: Failure;
}

export interface BalanceResult extends Ending {
  readonly across?: string;
  readonly values: readonly (number | string)[];
  readonly target?: number;
  readonly encounters: readonly EncounterBalance[];
  readonly battles: number;
}

type Value = Measurement["value"];

const DIFFICULTY = "difficulty";
const DEFAULT_VALUES = 5;
/** A setting with no range is shown from half its value to twice that. */
const SHOWN_REACH = 2;
const MOST_HALVINGS = 8;

/** One encounter, with all that has been measured of it. */
class Study {
  readonly measured: Measurement[] = [];
  readonly players: readonly [Entrant, Entrant];
  readonly side: string;
  /** The full name of the setting that is turned. */
  readonly setting: string | undefined;
  failure: Failure | undefined;

  constructor(
    readonly encounter: Encounter,
    private readonly index: number,
    { player, opponent, side, across, seed = 1 }: BalanceOptions,
  ) {
    const { game } = encounter;
    const typical = ["typical", "engine"].find((name) => game.players?.[name]);
    this.players = [
      toEntrant(game, player ?? typical ?? defaultPlayer(game)),
      toEntrant(game, opponent ?? defaultPlayer(game)),
    ];
    const players = this.players.map((entrant) => createPlayer(game, entrant));
    const { teams } = startBattle(game, players, seed, side?.toString());
    this.side = teamName(side ?? teams[0]);
    const isDifficulty = across === DIFFICULTY && !game.settings?.[DIFFICULTY];
    this.setting = across === undefined || isDifficulty ? undefined : findSetting(game, across);
  }

  valuesToTry({ across, values, range }: BalanceOptions): Value[] {
    const { game } = this.encounter;
    if (across === undefined) return [undefined];
    if (values) return [...values];
    if (this.setting === undefined) {
      const { difficulties } = brainOf(game, this.players[1]);
      if (difficulties.length === 0) throw new Error(`${this.players[1].name} has no difficulties to go across.`);
      return [...difficulties];
    }
    const { valueAt } = settingScale(game, this.setting, { ends: range, reach: SHOWN_REACH });
    return [...new Set(Array.from({ length: DEFAULT_VALUES }, (_, index) => valueAt(index / (DEFAULT_VALUES - 1))))];
  }

  /** Every value meets the same seeds, so that a difference between two is not the dice's. */
  matchAt(value: Value, seed: number, battles: number): Match {
    const { encounter, players, setting, side } = this;
    const match = { players, seed, battles, side, encounter: this.index, countsAttrition: true, mayFail: true };
    if (value === undefined) return match;
    if (setting === undefined) {
      const opponent = { ...players[1], difficulty: undefined, name: nameAt(players[1], `${value}`) };
      return { ...match, players: [players[0], withOverlays(encounter.game, opponent, `${value}`)] };
    }
    const settings = { [setting]: value as number };
    // A value that the game refuses is reported now, with its place, and not by a thread.
    withSettings(encounter.game, settings);
    return { ...match, settings };
  }

  /** The two neighbouring values between which the win rate crosses the target: the one that meets it, then the other. */
  bracket(target: number): [Measurement, Measurement] | undefined {
    const sorted = [...this.measured];
    if (this.setting !== undefined) sorted.sort((a, b) => (a.value as number) - (b.value as number));
    const meets = ({ winRate }: Measurement): boolean => winRate >= target;
    const past = sorted.findIndex((it) => meets(it) !== meets(sorted[0]));
    if (past < 0) return undefined;
    return meets(sorted[past]) ? [sorted[past], sorted[past - 1]] : [sorted[past - 1], sorted[past]];
  }

  /** What to play next in search of the target: the middle of the bracket or, without one, the setting's ends. */
  probes(target: number): Value[] {
    if (this.setting === undefined || this.failure) return [];
    const ends = this.bracket(target)?.map(({ value }) => value as number);
    const range = ends && ([Math.min(...ends), Math.max(...ends)] as const);
    const { min, max, valueAt } = settingScale(this.encounter.game, this.setting, { ends: range });
    return (ends ? [valueAt(0.5)] : [min, max]).filter((next) => !this.measured.some(({ value }) => value === next));
  }
}

/** A player's name as the command line would take it, at a difficulty. */
function nameAt({ brain, personality }: Entrant, difficulty: string): string {
  const overlays = personality === undefined ? difficulty : `${difficulty}+${personality}`;
  return brain?.file ? `${brain.file}:${overlays}` : overlays;
}

/** A `runner` must have been given the same games, in the same order. */
export async function balance(
  games: AnyGame | readonly Encounter[],
  options: BalanceOptions = {},
): Promise<BalanceResult> {
  const { across, target, battles = 100 } = options;
  const encounters: readonly Encounter[] = Array.isArray(games)
    ? games
    : [{ name: (games as AnyGame).name ?? "the game", game: games }];
  if (encounters.length === 0) throw new Error("There is no encounter to balance.");
  if (target !== undefined && !(target > 0 && target <= 1))
    throw new RangeError(`The target must be a win rate above 0 and up to 1, not ${target}.`);
  if (across === undefined && (target ?? options.values ?? options.range) !== undefined)
    throw new Error('A target or values need something to go across: a setting, or "difficulty".');
  const studies = encounters.map((encounter, index) =>
    naming(encounter.name, () => new Study(encounter, index, options)),
  );
  const values = naming(encounters[0].name, () => studies[0].valuesToTry(options));
  const run = new Run(
    encounters.map(({ game }) => game),
    [],
    battles * values.length * studies.length,
    options,
  );

  async function measure(valuesOf: (study: Study) => readonly Value[]): Promise<void> {
    const cells = studies.flatMap((study) =>
      naming(study.encounter.name, () =>
        valuesOf(study).map((value) => ({ study, value, match: study.matchAt(value, run.seed, battles) })),
      ),
    );
    run.total = run.battles + battles * cells.length;
    for (const [index, played] of (await run.play(cells.map(({ match }) => match))).entries()) {
      const { study, value } = cells[index];
      study.failure ??= played.failure;
      if (played.marks.length === battles) study.measured.push(measurementOf(played, { ...cells[index].match, value }));
    }
  }

  await measure(() => values);
  const table = studies.map(({ measured }) => [...measured]);
  for (let round = 0; target !== undefined && round <= MOST_HALVINGS && !run.isStopped; round++)
    await measure((study) => study.probes(target));

  const results = studies.map((study, index): EncounterBalance => {
    const { encounter, side, players, failure } = study;
    const neighbours = [...(table[index - 1] ?? []), ...(table[index + 1] ?? [])];
    const isSearched = target !== undefined && !failure && !run.isStopped;
    return {
      name: encounter.name,
      side,
      players: players.map(({ name }) => name),
      results: table[index].map((it) => ({
        ...it,
        flags: flagsOf(
          it,
          neighbours.filter(({ value }) => value === it.value),
        ),
      })),
      ...(isSearched && { target: study.bracket(target)?.[0] ?? null }),
      ...(failure && { failure }),
    };
  });
  const shown = values.filter((value) => value !== undefined);
  return { across, values: shown, target, encounters: results, battles: run.battles, ...run.ending };
}
