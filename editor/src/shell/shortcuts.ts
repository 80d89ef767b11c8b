import { openFile } from "../brain/current.js";
import { isRunning, pause, run, seek, stepOn } from "../scene/playback.js";
import { cursor } from "../scene/timeline.js";
import { save } from "./saving.js";

/** With Ctrl, or ⌘ on a Mac. */
const SHORTCUTS: Readonly<Record<string, (event: KeyboardEvent) => unknown>> = {
  s: () => save(),
  z: ({ shiftKey }) => (shiftKey ? openFile.value.redo() : openFile.value.undo()),
  y: () => openFile.value.redo(),
  enter: () => (isRunning.value ? pause() : run()),
  ".": stepOn,
  ",": () => seek(cursor.value - 1),
};

export function onShortcut(event: KeyboardEvent): void {
  const act = (event.ctrlKey || event.metaKey) && !event.altKey && SHORTCUTS[event.key.toLowerCase()];
  if (!act || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  // Leaving a box hands in what was typed there, which a save must not miss.
  if (event.target instanceof HTMLInputElement) {
    event.target.blur();
    event.target.focus();
  }
  act(event);
}
