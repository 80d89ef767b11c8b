/** The brain that is open: its text as read, its faults, and the last version of it that had none. */
import { computed, effect, signal } from "@preact/signals";
import { type AnyGame, checkBrain, type Fault, InputError, type LoadedBrain, loadBrain, type Setting } from "turnwise";
import type { BrainFile } from "../files/brain-file.js";
import { findBrain } from "../files/library.js";
import { isServed } from "../files/server.js";
import { situationOf } from "../scene/moment.js";
import { type Scene, scene } from "../scene/scene.js";
import { moment } from "../scene/timeline.js";
import { afterRest } from "../ui/rest.js";
import { idFaults } from "./readers.js";
import { lineageOf, readBrain, type Written } from "./sources.js";

export interface GoodBrain {
  readonly source: Written;
  readonly loaded: LoadedBrain;
  /** The scene's, which it was found good for. */
  readonly game: AnyGame;
}

/** Long enough that faults do not flash while a word is being typed. */
const REVIEW_MILLISECONDS = 250;

/** Set before the page is first drawn. */
export const openFile = signal(undefined as unknown as BrainFile);
export const wantedSetting = signal<Setting>({});

export const source = computed(() => readBrain(openFile.value));
export const savedSource = computed(() => readBrain(openFile.value, "saved"));

/** The brains that it extends and that run here on a text which no file has, the nearest first. */
export const unsavedParents = computed((): BrainFile[] => {
  const files = new Set(lineageOf(source.value.parent).flatMap(({ file = "" }) => findBrain(file) ?? []));
  // On a static site nothing is ever on disk, so only edits count.
  return [...files].filter(
    (file) => file !== openFile.value && (isServed ? file.isUnsaved || file.isGone.value : file.isEdited.value),
  );
});

/** As `checkBrain`, with what only the stage knows of the game. */
export function faultsIn(written: Written, { game, error, lacksIds }: Scene): Fault[] {
  return error ? checkBrain(written) : [...checkBrain(written, game), ...(lacksIds ? idFaults(written) : [])];
}

function loadOn(game: AnyGame, written: Written): LoadedBrain | undefined {
  try {
    return loadBrain(game, written);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** `standIn` is a recording of the game, which has all of its names. Loading on that spares compiling twice to explain it. */
export function tryLoading(written: Written, standIn?: AnyGame): GoodBrain | undefined {
  const { game, error, lacksIds } = scene.value;
  if (error || (lacksIds && idFaults(written).length > 0)) return undefined;
  const loaded = (standIn && loadOn(standIn, written)) ?? loadOn(game, written);
  return loaded && { source: written, loaded, game };
}

const lastGood = new WeakMap<BrainFile, GoodBrain>();

/** What runs: the text as it stands or, while that has a fault, the last that had none. */
export const brain = computed((): GoodBrain | undefined => {
  const last = lastGood.get(openFile.value);
  const isEdit = last?.game === scene.value.game;
  const inView = isEdit ? moment.peek()?.turn?.situation : undefined;
  const good =
    tryLoading(source.value, inView && situationOf(inView).game) ?? (isEdit ? last : tryLoading(savedSource.value));
  if (good) lastGood.set(openFile.value, good);
  return good;
});

export const isFaulty = computed(() => brain.value?.source !== source.value);

/** The part of a setting that a brain has overlays for. */
export function settingIn({ difficulties, personalities }: LoadedBrain, { difficulty, personality }: Setting): Setting {
  return {
    difficulty: difficulties.find((name) => name === difficulty),
    personality: personalities.find((name) => name === personality),
  };
}

export const setting = computed(() => (brain.value ? settingIn(brain.value.loaded, wantedSetting.value) : {}));
export const outline = computed(() => brain.value?.loaded.outline(setting.value));

/** Errors and warnings, found once the text has rested. */
export const review = signal<{ readonly source?: Written; readonly faults: readonly Fault[] }>({ faults: [] });

export function startReviewing(): void {
  effect(() => {
    const [written, staged] = [source.value, scene.value];
    return afterRest(REVIEW_MILLISECONDS, () => {
      review.value = { source: written, faults: faultsIn(written, staged) };
    });
  });
}
