/** Which scene suits a brain, and which brain a scene. */
import { checkBrain, type Source } from "turnwise";
import { readBrain } from "../brain/sources.js";
import type { BrainFile } from "../files/brain-file.js";
import { brainFiles } from "../files/library.js";
import { baseName } from "../files/names.js";
import { complain } from "../ui/toasts.js";
import { type Offer, offers } from "./catalogue.js";
import { type Scene, scene } from "./scene.js";

/** Finding a brain's scene reads this many situations at most. */
const MOST_TRIED = 12;

const countErrors = (brain: Source, { game }: Scene): number =>
  checkBrain(brain, game).filter(({ warning }) => !warning).length;

/** Scenarios that give the brain to a unit come first, then games, then situations, the nearest first. */
function candidatesFor({ file = "" }: Source, preferredId: string | undefined): Set<Offer> {
  const inGroup = (name: Offer["group"]): Offer[] => offers.value.filter(({ group }) => group === name);
  const isBeside = ({ id }: Offer): number => Number(id.startsWith(`file/${file.replace(/[^/]*$/, "")}`));
  return new Set([
    ...offers.value.filter(({ text }) => text?.includes(`brain: ${baseName(file)}\n`)),
    ...offers.value.filter(({ id }) => id === preferredId),
    ...inGroup("Games"),
    ...inGroup("Situations")
      .sort((a, b) => isBeside(b) - isBeside(a))
      .slice(0, MOST_TRIED),
  ]);
}

/** The first scene that the brain has no faults in, or else the one where it has fewest. */
export async function sceneFor(brain: Source, preferredId?: string): Promise<Scene> {
  let best: { scene: Scene; errors: number } | undefined;
  for (const offer of candidatesFor(brain, preferredId)) {
    const loading = offer.id === scene.value?.id ? Promise.resolve(scene.value) : offer.load();
    // A faulty file is passed over, but the user must hear that their own game will not load.
    const found = await loading.catch((error) => void (offer.id === "own" && complain(error)));
    if (!found) continue;
    const errors = countErrors(brain, found);
    if (!best || errors < best.errors) best = { scene: found, errors };
    if (errors === 0) break;
  }
  return (best as { scene: Scene }).scene;
}

/** The open brain stays if it suits the scene, unless it is just the last game's own. */
export function brainFor(next: Scene, open: BrainFile): BrainFile {
  const isOwnBrain = ({ path }: BrainFile, { spec }: Scene): boolean => baseName(path) === spec?.name;
  const isLeftBehind = isOwnBrain(open, scene.value) && !open.isEdited.value && next.spec && !isOwnBrain(open, next);
  const others = brainFiles.value.toSorted(
    (a, b) => +a.isStock - +b.isStock || +isOwnBrain(b, next) - +isOwnBrain(a, next),
  );
  const suits = (file: BrainFile): boolean => countErrors(readBrain(file.path, file.text.value), next) === 0;
  return (isLeftBehind ? others : [open, ...others]).find(suits) ?? open;
}
