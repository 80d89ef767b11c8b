/** Questions about the open brain's other versions: on disk, in other tabs, and those of the brains that it extends. */
import type { ComponentChildren, VNode } from "preact";
import { openFile, unsavedParents } from "../brain/current.js";
import { isReadOnly } from "../files/library.js";
import { isServed } from "../files/server.js";
import { Button } from "../ui/button.js";
import { Banner } from "../ui/surfaces.js";
import { save, saveWithParents } from "./saving.js";

const Path = (): VNode => <strong>{openFile.value.path}</strong>;

function OnDisk(): VNode | null {
  const file = openFile.value;
  const banner = (text: ComponentChildren, buttons?: VNode): VNode => (
    <Banner label="Changed on disk" buttons={buttons}>
      <Path /> {text}
    </Banner>
  );
  if (file.isGone.value)
    return banner("is gone from the folder, or is no longer a brain. Its last text is still here to save.");
  if (!file.conflict.value) return null;
  return banner(
    "has changed on disk, and you have unsaved edits. If you load that version, Undo brings your edits back.",
    <>
      {file.merged.value !== undefined && <Button onClick={() => file.acceptDisk(true)}>Keep both changes</Button>}
      <Button onClick={() => file.acceptDisk(false)}>Load the version on disk</Button>
      <Button onClick={() => save({ overwrite: true })}>
        {isReadOnly(file) ? "Save mine as a copy" : "Overwrite it with mine"}
      </Button>
    </>,
  );
}

function InOtherTabs(): VNode | null {
  const file = openFile.value;
  const [draft] = file.elsewhere.value;
  if (!draft) return null;
  return (
    <Banner
      label="Edited in another tab"
      buttons={
        <>
          <Button onClick={() => file.takeDraft(draft)}>Use those edits here</Button>
          <Button onClick={() => file.dismissDraft(draft)}>Leave them out</Button>
        </>
      }
    >
      <Path /> has unsaved edits from another tab, or an earlier visit. If that tab is closed, leaving them out discards
      them.
    </Banner>
  );
}

function InParents(): VNode | null {
  const paths = unsavedParents.value.map(({ path }) => path);
  if (paths.length === 0) return null;
  const all = paths.length > 1 ? "all" : "both";
  return (
    <Banner
      label="Unsaved parent"
      buttons={<Button onClick={saveWithParents}>{isServed ? `Save ${all}` : `Download ${all}`}</Button>}
    >
      <Path /> runs here on the unsaved text of <strong>{paths.join(" and ")}</strong>, which it extends. Your game and
      the command line do not have that text.
    </Banner>
  );
}

export function FileNotices(): VNode {
  return (
    <>
      <OnDisk />
      <InOtherTabs />
      <InParents />
    </>
  );
}
