/** What is open: taken up again after a reload, and changed from the menus. */

import { batch, effect, signal } from "@preact/signals";
import { openFile, startReviewing, wantedSetting } from "../brain/current.js";
import type { BrainFile } from "../files/brain-file.js";
import type { Snapshot } from "../files/drafts.js";
import { addBrain, brainFiles, folder, freePath, keyInFolder, openLibrary, STARTER } from "../files/library.js";
import { recall, store } from "../files/storage.js";
import { openLayer, openRule, tab } from "../rules/selection.js";
import { findOffer } from "../scene/catalogue.js";
import { forgetOpened, recallOpened } from "../scene/opened.js";
import { restart } from "../scene/playback.js";
import { type Scene, scene } from "../scene/scene.js";
import { challenge, opponent } from "../scene/seats.js";
import { guessScene, rememberScene, sceneFor, stockFor, suits } from "../scene/suiting.js";
import { brainOfTest, startCheckingLessons } from "../teach/lessons.js";
import { complain } from "../ui/toasts.js";
import { startAskingTheGame } from "../why/account.js";

/** What a newcomer sees first, in a folder with no brains and no game. */
const SHOWPIECE = "cover.yaml";

const findStock = (path: string): BrainFile | undefined =>
  brainFiles.value.find((file) => file.isStock && file.path === path);

/** Counts what is asked for, so that a scene which is slow to load does not take the place of a later one. */
let request = 0;

/** The game that was on the stage before a situation took its place. */
export const lastGame = signal<Scene>();

function show(file: BrainFile, next: Scene): void {
  request++;
  batch(() => {
    if (file !== openFile.value) {
      openFile.value = file;
      lastGame.value = undefined;
      wantedSetting.value = {};
      tab.value = "Rules";
      openRule.value = undefined;
      openLayer.value = undefined;
    }
    if (next.spec !== scene.value?.spec) opponent.value = undefined;
    if (next.spec) lastGame.value = next;
    scene.value = next;
    challenge.value = undefined;
    void restart();
  });
}

async function onceLoaded(loading: Promise<Scene>, use: (next: Scene) => void): Promise<void> {
  const mine = ++request;
  const next = await loading;
  if (mine === request) use(next);
}

export function openBrain(file: BrainFile, staged?: Scene): Promise<void> {
  return onceLoaded(staged ? Promise.resolve(staged) : sceneFor(file), (next) => show(file, next));
}

export function findAnotherScene(): Promise<void> {
  return onceLoaded(guessScene(openFile.value), (next) => show(openFile.value, next));
}

export async function createBrain(path: string, found: Snapshot, staged?: Scene): Promise<void> {
  const file = addBrain(freePath(path), found);
  file.keep();
  await openBrain(file, staged);
}

/** Forgets the open brain, which is not on disk, if the user is sure. */
export async function discardBrain(): Promise<void> {
  const file = openFile.value;
  if (!confirm(`Discard ${file.path}? It is kept nowhere but in this browser.`)) return;
  const others = brainFiles.value.filter((other) => other !== file);
  const stock = stockFor(scene.value) ?? findStock(STARTER.path);
  await (stock ? openBrain(stock, scene.value) : openBrain(others[0]));
  brainFiles.value = others;
  file.forget();
}

/** The designer's brain stays open, whatever the scene. A stock one that is only being looked at goes with its game. */
function brainOn(next: Scene): BrainFile {
  const open = openFile.value;
  if (!open.isStock || open.isEdited.value || next.error) return open;
  if (next.spec?.name === scene.value.spec?.name && suits(open, next)) return open;
  return stockFor(next) ?? (suits(open, next) ? open : (findStock(STARTER.path) ?? open));
}

/** A test brings its own brain, difficulty and personality. */
export function openScene(next: Scene): void {
  const { difficulty, personality } = next.situation ?? {};
  batch(() => {
    show((next.test && brainOfTest(next.test)) ?? brainOn(next), next);
    if (next.test) wantedSetting.value = { difficulty, personality };
  });
}

export function openOffer(id: string): void {
  const offer = findOffer(id);
  if (offer) onceLoaded(offer.load(), openScene).catch(complain);
}

/** For when what is on the stage is gone. */
export function leaveScene(): void {
  if (lastGame.value && findOffer(lastGame.value.id)) openScene(lastGame.value);
  else void findAnotherScene();
}

/** Forgets the dropped file that is on the stage. */
export function closeScene(): void {
  forgetOpened(scene.value.id.replace("opened/", ""));
  leaveScene();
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

async function openFirst(): Promise<void> {
  const own = brainFiles.value.filter(({ isStock }) => !isStock);
  const game = await findOffer("own")?.load();
  if (!game) return openBrain(own[0] ?? findStock(SHOWPIECE));
  const file = own.find((one) => suits(one, game)) ?? own[0] ?? stockFor(game) ?? findStock(STARTER.path);
  return openBrain(file, game);
}

export async function startSession(): Promise<void> {
  await openLibrary();
  recallOpened();
  const key = keyInFolder(`open/${folder.value.game ?? ""}`);
  // Each tab comes back to its own brain, and a new tab to the last that was open in any.
  const wanted = [history.state?.file, recall(key)];
  const [last] = wanted.flatMap((name) => brainFiles.value.filter((file) => file.key === name));
  await (last ? openBrain(last) : openFirst());
  effect(() => {
    store(key, openFile.value.key);
    history.replaceState({ file: openFile.value.key }, "");
    rememberScene(openFile.value, scene.value);
  });
  followFolder();
  startReviewing();
  startAskingTheGame();
  startCheckingLessons();
}
