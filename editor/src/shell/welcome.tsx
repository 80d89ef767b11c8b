import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { openFile } from "../brain/current.js";
import { brainFiles, STARTER } from "../files/library.js";
import { scene } from "../scene/scene.js";
import { isPersonPlaying } from "../scene/seats.js";
import { Button, IconButton } from "../ui/button.js";
import { Banner } from "../ui/surfaces.js";
import { startNewBrain } from "./new-brain.js";

const isDismissed = signal(false);

/** What is on the screen, and the way on, for as long as the designer has no brain of their own. */
export function Welcome(): VNode | null {
  const hasWork = brainFiles.value.some((file) => !file.isStock || file.isEdited.value);
  if (hasWork || isDismissed.value || isPersonPlaying.value || scene.value.error) return null;
  const { path } = openFile.value;
  const buttons = (
    <>
      <Button look="primary" onClick={startNewBrain}>
        Start a brain of your own
      </Button>
      <IconButton icon={X} label="Put this away" onClick={() => (isDismissed.value = true)} />
    </>
  );
  return (
    <Banner label="Welcome" tone="accent" buttons={buttons}>
      This is <strong>{scene.value.title}</strong>, played by{" "}
      {path === STARTER.path ? "a brain that does anything" : `the stock ${path}`}. Its rules are on the left, and its
      reasons on the right. Press ▶ to watch it.
    </Banner>
  );
}
