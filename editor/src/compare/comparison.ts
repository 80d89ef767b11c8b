/** Plays the edited brain against the saved one, in workers. On one side, each plays the same opponent in turn. */

import { signal } from "@preact/signals";
import { type CoverageResult, coverage, type Score } from "turnwise/lab";
import type { GoodBrain } from "../brain/current.js";
import type { Scene } from "../scene/scene.js";
import { entrantOf, opponent } from "../scene/seats.js";
import { messageOf } from "../ui/toasts.js";
import type { GameSpec } from "../worker/games.js";
import { Pool } from "../worker/pool.js";

/** The plot gains a point each time that the battles have grown by this much. */
const PLOT_GROWTH = 1.02;

export class Comparison {
  /** The score so far, at points along the way. */
  readonly scores = signal<readonly Score[]>([]);
  readonly result = signal<CoverageResult>();
  readonly error = signal<string>();
  private readonly stopper = new AbortController();

  constructor(
    private readonly edited: GoodBrain,
    private readonly saved: GoodBrain,
    private readonly scene: Scene,
    readonly battles: number,
    readonly side: string | undefined,
  ) {}

  /** Who has the other side, when the brain keeps one: the stage's opponent, the game's own brain or the saved one. */
  get rival(): string | undefined {
    return this.side === undefined ? undefined : (opponent.peek() ?? (this.scene.game.brain && "moderate"));
  }

  async play(): Promise<void> {
    const { edited, saved, scene, battles, side, rival } = this;
    const runner = new Pool(scene.spec as GameSpec, edited.loaded.name);
    try {
      const result = await coverage(scene.game, entrantOf("edited", edited), {
        opponent: rival ?? entrantOf("saved", saved),
        baseline: side === undefined ? undefined : entrantOf("saved", saved),
        side,
        battles,
        runner,
        signal: this.stopper.signal,
        onProgress: (progress) => progress.battles <= battles && this.note(progress.score),
      });
      this.scores.value = [...this.scores.value.filter((score) => score.battles < result.battles), result];
      this.result.value = result;
      const { failure } = result;
      this.error.value = failure && `The battle with seed ${failure.seed} could not be finished: ${failure.message}`;
    } catch (error) {
      this.error.value = messageOf(error);
    } finally {
      runner.stop();
    }
  }

  stop(): void {
    this.stopper.abort();
  }

  private note(score: Score): void {
    const last = this.scores.value.at(-1)?.battles ?? 0;
    if (score.battles >= Math.max(last * PLOT_GROWTH, 2)) this.scores.value = [...this.scores.value, score];
  }
}
