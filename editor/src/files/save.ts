/** Saving: into the folder where there is one, else as a download. */
import { announce } from "../ui/toasts.js";
import type { BrainFile } from "./brain-file.js";
import { addBrain, findBrain, freePath, inTurn, refreshFolder } from "./library.js";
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

/** Returns the file that now holds the text: for a stock brain, which is never changed, a copy in the folder. */
export async function saveBrain(file: BrainFile, { overwrite = false } = {}): Promise<BrainFile> {
  const text = file.text.value;
  if (!isServed) {
    download(file.path, text);
    return file;
  }
  return inTurn(async () => {
    const seen = file.conflict.value;
    await refreshFolder();
    if (file.conflict.value && !(overwrite && file.conflict.value === seen))
      throw new Error(`${file.path} has changed on disk, so it was not saved. Choose which version to keep.`);
    const path = file.isStock ? freePath(`my-${file.path}`) : file.path;
    const written = await writeFile(path, text, (file.conflict.value ?? file.saved.value).version);
    const kept = findBrain(path) ?? addBrain(path, written);
    kept.markSaved(written);
    if (file.isStock) {
      kept.edit(file.text.value);
      file.revertTo(file.saved.value);
    }
    announce(`Saved ${path}`);
    return kept;
  });
}
