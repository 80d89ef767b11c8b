import type { VNode } from "preact";
import { openFile } from "../brain/current.js";
import { isReadOnly } from "../files/library.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/surfaces.js";
import { save } from "./session.js";

export function DiskNotice(): VNode | null {
  const file = openFile.value;
  const onDisk = file.conflict.value;
  if (!onDisk && !file.isGone.value) return null;
  return (
    <section class="disk-notice" aria-label="Changed on disk" aria-live="polite">
      <Notice tone="warn">
        {onDisk && !file.isGone.value ? (
          <div class="row wrap">
            <span class="grow">
              <strong>{file.path}</strong> has changed on disk, and you have unsaved edits. If you load that version,
              Undo brings yours back.
            </span>
            <Button onClick={() => file.revertTo(onDisk)}>Load the version on disk</Button>
            <Button onClick={() => save({ overwrite: true })}>
              {isReadOnly(file) ? "Save mine as a copy" : "Overwrite it with mine"}
            </Button>
          </div>
        ) : (
          <>
            <strong>{file.path}</strong> is gone from the folder, or is no longer a brain. Its last text is still here
            to save.
          </>
        )}
      </Notice>
    </section>
  );
}
