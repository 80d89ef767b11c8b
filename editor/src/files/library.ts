/** Every file that the editor can open: the folder's, the stock brains, and brains that only this browser has. */

import { batch, signal } from "@preact/signals";
import { stringify } from "yaml";
import { complain } from "../ui/toasts.js";
import { BrainFile } from "./brain-file.js";
import { draftBefore, draftsUnder, type Snapshot, type StoredDraft } from "./drafts.js";
import { baseName, freeName } from "./names.js";
import { isServed, type Listing, listFolder } from "./server.js";

const WATCH_MILLISECONDS = 2000;
const STOCK = import.meta.glob<string>("../../../brains/*.yaml", { query: "?raw", import: "default", eager: true });

export const stockTexts = new Map(
  Object.entries(STOCK)
    .map(([path, text]) => [baseName(path), text] as const)
    .sort(([a], [b]) => a.localeCompare(b)),
);

/** A brain that fits any game, for one that no stock brain was made for. */
export const STARTER = { path: "starter.yaml", rules: [{ name: "anything else", do: "*", aim: "weighted" }] };

export const folder = signal<Listing>({ id: "site", name: "This browser", files: [] });
export const brainFiles = signal<readonly BrainFile[]>([]);

/** Where this folder's things are in the browser's storage. */
export const keyInFolder = (name: string): string => `${folder.value.id}/${name}`;

export function findBrain(path: string): BrainFile | undefined {
  return brainFiles.value.find((file) => !file.isStock && file.path === path);
}

/** Such a brain is saved as a copy. */
export const isReadOnly = ({ isStock, path }: BrainFile): boolean =>
  isStock || folder.value.files.some((file) => file.path === path && file.isReadOnly);

export function addBrain(path: string, found: Snapshot, isStock = false, draft?: StoredDraft): BrainFile {
  const file = new BrainFile(keyInFolder(`${isStock ? "stock" : "draft"}/${path}`), path, isStock, found, draft);
  brainFiles.value = [...brainFiles.value, file];
  return file;
}

/** `path`, or the same with a number if a file has it. */
export function freePath(path: string): string {
  const taken = [...folder.value.files, ...brainFiles.value.filter(({ isStock }) => !isStock)].map((file) => file.path);
  return freeName(path, taken, (count) => path.replace(/(\.[^./]*)?$/, `-${count}$1`));
}

let latest: Promise<unknown> = Promise.resolve();

/** Runs after the work before it, so that a list made before a save never arrives after it. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = latest.then(work);
  latest = result.catch(() => {});
  return result;
}

export async function refreshFolder(): Promise<void> {
  const listing = await listFolder();
  batch(() => {
    if (JSON.stringify(listing) !== JSON.stringify(folder.value)) folder.value = listing;
    for (const { path, text, version } of listing.files) {
      if (text !== undefined) (findBrain(path) ?? addBrain(path, { text, version })).noticeDisk({ text, version });
    }
    const listed = new Set(listing.files.flatMap(({ path, kind }) => (kind === "brain" ? path : [])));
    for (const file of brainFiles.value) file.isGone.value = !file.isStock && !file.isNew && !listed.has(file.path);
  });
}

export async function openLibrary(): Promise<void> {
  if (isServed) {
    await refreshFolder();
    if (folder.value.warnings?.length) complain(folder.value.warnings.join("\n"));
    const look = (): void => void (document.hidden || inTurn(refreshFolder).catch(() => {}));
    setInterval(look, WATCH_MILLISECONDS);
    addEventListener("focus", look);
  }
  // A brain that is not on disk is only its drafts, so it starts from this tab's or else from any other.
  for (const draft of draftsUnder(keyInFolder("draft/"))) {
    if (findBrain(draft.path)) continue;
    addBrain(draft.path, { text: draft.saved.text }, false, draftBefore(keyInFolder(`draft/${draft.path}`)) ?? draft);
  }
  for (const [name, text] of stockTexts) addBrain(`${name}.yaml`, { text }, true);
  if (folder.value.game)
    addBrain(STARTER.path, { text: stringify({ turnwise: 2, pick: "first", rules: STARTER.rules }) }, true);
  addEventListener("storage", () => {
    for (const file of brainFiles.value) file.noticeTabs();
  });
  addEventListener("beforeunload", (event) => brainFiles.value.some(({ isKept }) => !isKept) && event.preventDefault());
}
