/** What the open brain is tried on: a game to play, a recorded situation, or a replay. */
import { signal } from "@preact/signals";
import type { AnyGame, Id, SituationData } from "turnwise";
import type { GameSpec } from "../worker/games.js";
import type { BoardPicture } from "../worker/picture.js";

/** A situation that expects something, and the brain that it names. */
export interface TestFile {
  readonly path: string;
  readonly brain?: string;
}

export interface Scene {
  readonly id: string;
  readonly title: string;
  /** What the brain is checked against. */
  readonly game: AnyGame;
  /** Missing for a recorded situation, which cannot be played on. */
  readonly spec?: GameSpec;
  readonly situation?: SituationData;
  readonly board?: BoardPicture;
  readonly test?: TestFile;
  /** Why the user's own game does not load. It stays on the stage all the same. */
  readonly error?: string;
  /** The game's units have no ids. */
  readonly lacksIds?: boolean;
  readonly replay?: { readonly seed: number; readonly units: readonly Id[]; readonly options: readonly number[] };
}

/** Set before the page is first drawn. */
export const scene = signal(undefined as unknown as Scene);
