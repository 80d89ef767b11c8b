/** Saving: into the folder where there is one, else as a download. */
import { keepLineEnds } from "turnwise/formats";
import { announce } from "../ui/toasts.js";
import type { BrainFile } from "./brain-file.js";
import { addBrain, findBrain, freePath, inTurn, isReadOnly, refreshFolder } from "./library.js";
import { isServed, writeFile } from "./server.js";

function download(path: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href));
  announce(`Downloaded ${path}`);
}

/** Never replaces a file. */
export async function saveNewFile(path: string, text: string): Promise<void> {
  if (!isServed) return download(path, text);
  await inTurn(() => writeFile(path, text).then(refreshFolder));
  announce(`Saved ${path}`);
}

/** A stock brain or a read-only file is saved as a copy. */
export function savedPathOf(file: BrainFile): string {
  return isServed && isReadOnly(file) ? freePath(file.path.replace(/[^/]*$/, "my-$&")) : file.path;
}

async function write(file: BrainFile, overwrite: boolean): Promise<BrainFile> {
  const [text, seen, isCopy] = [file.text.value, file.conflict.value, isReadOnly(file)];
  const { original = "" } = file.saved.value;
  if (!isServed) {
    download(file.path, keepLineEnds(original, text));
    return file;
  }
  await refreshFolder();
  if (!isCopy && file.conflict.value && !(overwrite && file.conflict.value === seen))
    throw new Error(`${file.path} has changed on disk, so it was not saved. Choose which version to keep.`);
  const path = savedPathOf(file);
  const { version } = isCopy ? {} : (file.conflict.value ?? file.saved.value);
  // The listing may just have brought a newer text, which an unedited file follows.
  const written = await writeFile(path, keepLineEnds(original, isCopy ? text : file.text.value), version);
  const kept = findBrain(path) ?? addBrain(path, written);
  kept.markSaved(written);
  kept.isGone.value = false;
  if (isCopy) {
    kept.edit(file.text.value);
    kept.history.past.value = file.history.past.value;
    file.edit(file.saved.value.text);
  }
  announce(`Saved ${path}`);
  return kept;
}

const underWay = new Map<BrainFile, Promise<BrainFile>>();

/** Returns the file that now holds the text. Asking again while a copy is being made does not make another. */
export function saveBrain(file: BrainFile, { overwrite = false } = {}): Promise<BrainFile> {
  const saving = (isReadOnly(file) && underWay.get(file)) || inTurn(() => write(file, overwrite));
  underWay.set(file, saving);
  return saving.finally(() => underWay.delete(file));
}
