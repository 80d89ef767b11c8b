/** Saving: into the folder where there is one, else as a download. */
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

/** Returns the file that now holds the text: for a stock brain or a read-only file, a copy in the folder. */
export async function saveBrain(file: BrainFile, { overwrite = false } = {}): Promise<BrainFile> {
  const text = file.text.value;
  if (!isServed) {
    download(file.path, text);
    return file;
  }
  return inTurn(async () => {
    const isCopy = isReadOnly(file);
    const seen = file.conflict.value;
    await refreshFolder();
    if (!isCopy && file.conflict.value && !(overwrite && file.conflict.value === seen))
      throw new Error(`${file.path} has changed on disk, so it was not saved. Choose which version to keep.`);
    const path = isCopy ? freePath(file.path.replace(/[^/]*$/, "my-$&")) : file.path;
    const written = await writeFile(path, text, isCopy ? undefined : (file.conflict.value ?? file.saved.value).version);
    const kept = findBrain(path) ?? addBrain(path, written);
    kept.markSaved(written);
    kept.isGone.value = false;
    if (isCopy) {
      kept.edit(file.text.value);
      file.revertTo(file.saved.value);
    }
    announce(`Saved ${path}`);
    return kept;
  });
}
