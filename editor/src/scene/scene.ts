/** What the open brain is tried on: a game to play, a recorded situation, or a replay. */
import { signal } from "@preact/signals";
import type { AnyGame, Id, SituationData } from "turnwise";
import type { GameSpec } from "../worker/games.js";

export interface Scene {
  readonly id: string;
  readonly title: string;
  /** What the brain is checked against. */
  readonly game: AnyGame;
  /** Missing for a recorded situation, which cannot be played on. */
  readonly spec?: GameSpec;
  readonly situation?: SituationData;
  readonly replay?: { readonly seed: number; readonly units: readonly Id[]; readonly options: readonly number[] };
}

/** Set before the page is first drawn. */
export const scene = signal(undefined as unknown as Scene);
