/** What is open: taken up again after a reload, and changed from the menus. */

import { batch, effect } from "@preact/signals";
import { openFile, startReviewing, wantedSetting } from "../brain/current.js";
import { readBrain } from "../brain/sources.js";
import type { BrainFile } from "../files/brain-file.js";
import { addBrain, brainFiles, folder, freePath, keyInFolder, openLibrary } from "../files/library.js";
import { saveBrain } from "../files/save.js";
import { recall, store } from "../files/storage.js";
import { openLayer, openRule, tab } from "../rules/selection.js";
import { offers } from "../scene/catalogue.js";
import { restart } from "../scene/playback.js";
import { type Scene, scene } from "../scene/scene.js";
import { isPersonPlaying, opponent } from "../scene/seats.js";
import { brainFor, sceneFor } from "../scene/suiting.js";
import { complain } from "../ui/toasts.js";

/** What a newcomer sees first, in a folder with no brains. */
const SHOWPIECE = "cover.yaml";

function showScene(next: Scene): void {
  scene.value = next;
  isPersonPlaying.value = false;
  opponent.value = undefined;
  void restart();
}

export async function openBrain(file: BrainFile, sceneId = scene.value?.id): Promise<void> {
  const fitting = await sceneFor(readBrain(file.path, file.text.value), sceneId);
  batch(() => {
    openFile.value = file;
    wantedSetting.value = {};
    tab.value = "Rules";
    openRule.value = undefined;
    openLayer.value = undefined;
    showScene(fitting);
  });
}

export async function createBrain(path: string, text: string): Promise<void> {
  const file = addBrain(freePath(path), { text });
  file.keep();
  await openBrain(file);
}

/** Forgets the open brain, which is not on disk, if the user is sure. */
export async function discardBrain(): Promise<void> {
  const file = openFile.value;
  if (!confirm(`Discard ${file.path}? It is kept nowhere but in this browser.`)) return;
  await openBrain(brainFiles.value.find((other) => other !== file) ?? file);
  brainFiles.value = brainFiles.value.filter((other) => other !== file);
  store(file.key, undefined);
}

export function save(options?: { overwrite: boolean }): void {
  const file = openFile.value;
  saveBrain(file, options).then((kept) => {
    if (openFile.value === file) openFile.value = kept;
  }, complain);
}

export function openScene(next: Scene): void {
  batch(() => {
    openFile.value = brainFor(next, openFile.value);
    showScene(next);
  });
}

export function openOffer(id: string): void {
  offers.value
    .find((offer) => offer.id === id)
    ?.load()
    .then(openScene)
    .catch(complain);
}

/** Forgets deleted brains that hold no work, and loads the situation or replay on the stage again when it changes. */
function followFolder(): void {
  effect(() => {
    const kept = brainFiles.value.filter(
      (file) => !file.isGone.value || file.isEdited.value || file === openFile.value,
    );
    if (kept.length < brainFiles.value.length) brainFiles.value = kept;
  });
  let shown: { id: string; version?: string } | undefined;
  effect(() => {
    const { id } = scene.value;
    const version = folder.value.files.find(({ path }) => id === `file/${path}`)?.version;
    if (id === shown?.id && version && version !== shown.version) openOffer(id);
    shown = { id, version };
  });
}

export async function startSession(): Promise<void> {
  await openLibrary();
  const key = keyInFolder("session");
  const last = recall<{ file: string; scene: string }>(key);
  const files = brainFiles.value;
  const showpiece = folder.value.encounters ? "rpg.yaml" : SHOWPIECE;
  const first = files[0].isStock ? files.find(({ path }) => path === showpiece) : undefined;
  await openBrain(files.find((file) => file.key === last?.file) ?? first ?? files[0], last?.scene);
  effect(() => void store(key, { file: openFile.value.key, scene: scene.value.id }));
  followFolder();
  startReviewing();
}
