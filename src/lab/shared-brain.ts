/**
 * One brain for many situations, taken one at a time. Compiling costs far more than deciding, so situations that use
 * the same names share one compiled brain, on a game that reads from whichever of them came last.
 */
import type { Source } from "../brain/fault.js";
import { type LoadedBrain, loadBrain } from "../decide/compile/load.js";
import { FACT_KINDS, type Id } from "../decide/game.js";
import type { Situation } from "../situation/situation.js";

type SituationGame = Situation["game"];
type Reader = (subject: unknown) => unknown;

const MOST_COMPILED = 64;

export class SharedBrain {
  private current!: SituationGame;
  /** The current game's facts, kind by kind and in the order of their names. */
  private readers: readonly Reader[] = [];
  private readonly readersByGame = new WeakMap<SituationGame, readonly Reader[]>();
  private readonly compiled = new Map<string, LoadedBrain>();

  constructor(readonly source: Source) {}

  /** Returns the situation on the shared game, with the brain loaded against it. Both hold until the next call. */
  load(situation: Situation): [Situation, LoadedBrain] {
    const { game } = situation;
    const names = FACT_KINDS.map((kind) => Object.keys(game.facts?.[kind] ?? {}).sort());
    const readers = FACT_KINDS.flatMap((kind, at) => names[at].map((name) => game.facts?.[kind]?.[name] as Reader));
    this.readersByGame.set(game, readers);
    this.select(game);
    const actions = new Set([
      ...(game.actions ?? []).flatMap(({ id, tags = [] }) => [id, ...tags]),
      ...(game.tags ?? []),
    ]);
    const key = JSON.stringify([names, [...actions].sort(), Object.keys(game.memory ?? {}), Boolean(game.hostile)]);
    const brain = this.compiled.get(key) ?? loadBrain(this.forwarding(game, names), this.source);
    if (this.compiled.size >= MOST_COMPILED) this.compiled.clear();
    this.compiled.set(key, brain);
    return [{ ...situation, game: brain.game as SituationGame }, brain];
  }

  /** Goes back to a situation's game that was loaded before. */
  select(game: SituationGame): void {
    this.current = game;
    this.readers = this.readersByGame.get(game) as readonly Reader[];
  }

  private forwarding(game: SituationGame, names: readonly string[][]): SituationGame {
    let count = 0;
    const forward = (name: string): [string, Reader] => {
      const place = count++;
      return [name, (subject) => this.readers[place](subject)];
    };
    return {
      ...game,
      facts: Object.fromEntries(FACT_KINDS.map((kind, at) => [kind, Object.fromEntries(names[at].map(forward))])),
      units: (state) => this.current.units?.(state) ?? [],
      options: (...values) => this.current.options?.(...values) ?? [],
      params: (...values) => this.current.params?.(...values),
      hostile: game.hostile && ((...values) => this.current.hostile?.(...values) ?? false),
      // Only a line of a stream can name its turn.
      turn: (state) => (state as { turn?: Id }).turn as Id,
    };
  }
}
