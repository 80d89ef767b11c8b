/** What is open: taken up again after a reload, and changed from the menus. */
import { batch, effect } from "@preact/signals";
import { checkBrain } from "turnwise";
import { openFile, startReviewing, wantedSetting } from "../brain/current.js";
import { readBrain } from "../brain/sources.js";
import type { BrainFile } from "../files/brain-file.js";
import { addBrain, baseName, brainFiles, freePath, keyInFolder, openLibrary } from "../files/library.js";
import { saveBrain } from "../files/save.js";
import { recall, store } from "../files/storage.js";
import { openRule, tab } from "../rules/selection.js";
import { sceneFor, showScene } from "../scene/catalogue.js";
import { type Scene, scene } from "../scene/scene.js";
import { complain } from "../ui/toasts.js";

/** What a newcomer sees first, in a folder with no brains. */
const SHOWPIECE = "cover.yaml";

export async function openBrain(file: BrainFile, sceneId = scene.value?.id): Promise<void> {
  const fitting = await sceneFor(readBrain(file.path, file.text.value), sceneId);
  batch(() => {
    openFile.value = file;
    wantedSetting.value = {};
    tab.value = "Rules";
    openRule.value = undefined;
    showScene(fitting);
  });
}

export async function createBrain(path: string, text: string): Promise<void> {
  const file = addBrain(freePath(path), { text });
  file.keep();
  await openBrain(file);
}

/** Forgets the open brain, if it was never saved and the user is sure. */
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

/** The open brain stays if it suits the scene, unless it is just the last game's own. Otherwise one that suits is opened. */
export function openScene(next: Scene): void {
  const suits = (file: BrainFile): boolean =>
    checkBrain(readBrain(file.path, file.text.value), next.game).every(({ warning }) => warning);
  const isOfGame = ({ path }: BrainFile): boolean => baseName(path) === next.spec?.name;
  const isLeftBehind =
    baseName(openFile.value.path) === scene.value.spec?.name &&
    !openFile.value.isEdited.value &&
    next.spec !== undefined &&
    !isOfGame(openFile.value);
  const others = brainFiles.value.toSorted((a, b) => +a.isStock - +b.isStock || +isOfGame(b) - +isOfGame(a));
  batch(() => {
    openFile.value = [...(isLeftBehind ? [] : [openFile.value]), ...others].find(suits) ?? openFile.value;
    showScene(next);
  });
}

export async function startSession(): Promise<void> {
  await openLibrary();
  const key = keyInFolder("session");
  const last = recall<{ file: string; scene: string }>(key);
  const files = brainFiles.value;
  const first = files[0].isStock ? files.find(({ path }) => path === SHOWPIECE) : undefined;
  await openBrain(files.find((file) => file.key === last?.file) ?? first ?? files[0], last?.scene);
  effect(() => void store(key, { file: openFile.value.key, scene: scene.value.id }));
  startReviewing();
}
