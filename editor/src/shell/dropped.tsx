/** Files that are dropped on the page, or chosen from the disk. */
import type { VNode } from "preact";
import { kindOfFile, MAP_LIMITS } from "turnwise/formats";
import type { BrainFile } from "../files/brain-file.js";
import type { Snapshot } from "../files/drafts.js";
import { findBrain, freePath } from "../files/library.js";
import { openedScene } from "../scene/catalogue.js";
import { addOpened } from "../scene/opened.js";
import { scene } from "../scene/scene.js";
import { Button } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { REFERENCE_GAMES } from "../worker/games.js";
import { createBrain, openBrain, openScene } from "./session.js";

const BESIDE_MAPS = /\.(tsx|tsj|tx|tj|ldtkl)$/i;

async function read(file: File): Promise<Snapshot> {
  if (file.size > MAP_LIMITS.bytes)
    throw new Error(`${file.name} is too large: the limit is ${MAP_LIMITS.bytes} bytes`);
  const bytes = await file.arrayBuffer();
  try {
    const original = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return { text: original.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"), original };
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it with the encoding UTF-8.`);
  }
}

function Namesake({ file, dropped }: { file: BrainFile; dropped: Snapshot }): VNode {
  const replace = (): void => {
    closeDialog();
    file.edit(dropped.text);
    if (file.isNew) file.markSaved(dropped);
    void openBrain(file);
  };
  const keepBoth = (): void => {
    closeDialog();
    void createBrain(file.path, dropped);
  };
  return (
    <>
      <p class="muted">If you replace it, brains that extend it get the new text, and Undo brings the old one back.</p>
      <div class="actions">
        <Button onClick={keepBoth}>Keep both, with this one as {freePath(file.path)}</Button>
        <Button look="primary" onClick={replace}>
          Replace it
        </Button>
      </div>
    </>
  );
}

async function openDroppedBrain(name: string, dropped: Snapshot): Promise<void> {
  const file = findBrain(name);
  if (!file) await createBrain(name, dropped);
  else if (file.text.value === dropped.text) await openBrain(file);
  else await openDialog(`There is a ${name} here already`, <Namesake file={file} dropped={dropped} />);
}

/** Opens a brain, situation, replay, scenario or map. A map's tilesets come along with it. */
export async function openDropped(files: readonly File[]): Promise<void> {
  const all = new Map<string, Snapshot>();
  for (const file of files.filter(({ type }) => !type.startsWith("image/"))) all.set(file.name, await read(file));
  const isTileset = ([name, { text }]: [string, Snapshot]): boolean =>
    BESIDE_MAPS.test(name) || /"type":\s*"tileset"/.test(text);
  const main = [...all].filter((entry) => !isTileset(entry));
  if (main.length === 0)
    throw new Error("Drop a brain, a situation, a replay, a scenario, or a map with its tilesets.");
  for (const [name, dropped] of main) {
    const kind = kindOfFile(dropped.text);
    if (kind === "brain") await openDroppedBrain(name, dropped);
    else {
      const parts = [...all].filter((entry) => entry[0] === name || (!kind && isTileset(entry)));
      const present = scene.value.spec?.name ?? "";
      const game = REFERENCE_GAMES.get(present)?.hasBoard ? present : undefined;
      const file = { name, texts: Object.fromEntries(parts.map(([part, { text }]) => [part, text])), game };
      const found = await openedScene(file);
      addOpened(file);
      openScene(found);
    }
  }
}
