/** Saving the open brain, with the brains that it depends on. */
import { openFile, unsavedParents } from "../brain/current.js";
import type { BrainFile } from "../files/brain-file.js";
import { saveBrain } from "../files/save.js";
import { announce, complain } from "../ui/toasts.js";

/** If that makes a copy, the copy is then what is open. */
async function saveOpenBrain(options?: { overwrite: boolean }): Promise<BrainFile> {
  const file = openFile.value;
  const kept = await saveBrain(file, options);
  if (openFile.value === file) openFile.value = kept;
  return kept;
}

export function save(options?: { overwrite: boolean }): void {
  saveOpenBrain(options).then(({ path }) => {
    const [parent] = unsavedParents.value;
    if (parent) announce(`Saved ${path}, but not ${parent.path}, which it extends. Save that too.`, "warn");
  }, complain);
}

export async function saveLineage(): Promise<BrainFile> {
  for (const parent of unsavedParents.value.toReversed()) await saveBrain(parent);
  return saveOpenBrain();
}

export const saveWithParents = (): void => void saveLineage().catch(complain);
