/** Win rates at the values of one setting that the designer has dragged to. Each is played when it is come to. */
import { signal } from "@preact/signals";
import { type AnyGame, withSettings } from "turnwise";
import { arena, type Entrant, type Runner, type Score } from "turnwise/lab";
import { messageOf } from "../ui/toasts.js";

export interface Question {
  readonly game: AnyGame;
  readonly side: string;
  readonly players: readonly [Entrant, Entrant];
  /** Missing in a game that has none. */
  readonly setting?: string;
  readonly battles: number;
}

export class Survey {
  /** By the setting's value. One that was left early keeps its wider interval. */
  readonly scores = signal<ReadonlyMap<number, Score>>(new Map());
  readonly error = signal<string>();

  constructor(
    readonly question: Question,
    private readonly runner: Runner,
  ) {}

  /** Every value is played on the same seeds, so that the differences between them are the setting's own. */
  async measure(value: number, stop: AbortSignal): Promise<void> {
    const { game, side, players, setting, battles } = this.question;
    const note = (score: Score): void => {
      if (score.battles > (this.scores.value.get(value)?.battles ?? 0))
        this.scores.value = new Map(this.scores.value).set(value, score);
    };
    this.error.value = undefined;
    if (this.scores.value.get(value)?.battles === battles) return;
    try {
      const changed = withSettings(game, setting === undefined ? {} : { [setting]: value });
      const options = { side, battles, runner: this.runner, signal: stop };
      const result = await arena(changed, ...players, { ...options, onProgress: ({ score }) => note(score) });
      note(result);
      if (result.failure)
        throw new Error(`The battle with seed ${result.failure.seed} could not be finished: ${result.failure.message}`);
    } catch (error) {
      if (!stop.aborted) this.error.value = messageOf(error);
    }
  }
}
