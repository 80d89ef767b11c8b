/** Which game a brain is tried on. The designer's choice stands: one is guessed only for a brain that has had none. */
import { faultsIn } from "../brain/current.js";
import { dataOf, lineageOf, readBrain, type Written } from "../brain/sources.js";
import type { BrainFile } from "../files/brain-file.js";
import { brainFiles, folder, keyInFolder, STARTER } from "../files/library.js";
import { baseName } from "../files/names.js";
import { recall, store } from "../files/storage.js";
import { complain } from "../ui/toasts.js";
import { dataOfBrain } from "../worker/games.js";
import { findOffer, isOwnGame, type Offer, offers } from "./catalogue.js";
import { type Scene, scene } from "./scene.js";

/** Finding a brain's scene reads this many situations at most. */
const MOST_TRIED = 12;

const countErrors = (brain: Written, staged: Scene): number =>
  faultsIn(brain, staged).filter(({ warning }) => !warning).length;

export const suits = (file: BrainFile, staged: Scene): boolean => countErrors(readBrain(file), staged) === 0;

/** Starting the editor on another game is a new choice. */
const choiceKey = ({ key }: BrainFile): string => keyInFolder(`scene/${folder.value.game ?? ""}/${key}`);

export function rememberScene(file: BrainFile, { id }: Scene): void {
  store(choiceKey(file), id);
}

/** Scenarios that give the brain to a unit, then games that it or a parent is named for, then any game or situation. */
function candidatesFor(brain: Written): Set<Offer> {
  const { file = "" } = brain;
  const all = offers.value;
  const inGroup = (name: Offer["group"]): Offer[] => all.filter(({ group }) => group === name);
  const names = lineageOf(brain).flatMap((source) => [baseName(source.file ?? ""), dataOf(source).name]);
  const named = inGroup("Games").filter(({ id }) => names.includes(id));
  const present = all.filter(({ id }) => id === scene.value?.id);
  const isPresentApt = named.length === 0 || names.includes(scene.value?.spec?.name) || isOwnGame(scene.value?.id);
  const isBeside = ({ id }: Offer): number => Number(id.startsWith(`file/${file.replace(/[^/]*$/, "")}`));
  return new Set([
    ...all.filter(({ text }) => text?.includes(`brain: ${baseName(file)}\n`)),
    ...(isPresentApt ? present : []),
    ...named,
    ...inGroup("Games"),
    ...inGroup("Situations")
      .sort((a, b) => isBeside(b) - isBeside(a))
      .slice(0, MOST_TRIED),
  ]);
}

const load = async (offer: Offer): Promise<Scene> => (offer.id === scene.value?.id ? scene.value : offer.load());

/** The first scene that the brain has no faults in, or else the one where it has fewest. */
export async function guessScene(file: BrainFile): Promise<Scene> {
  const brain = readBrain(file);
  let best: { scene: Scene; errors: number } | undefined;
  for (const offer of candidatesFor(brain)) {
    const found = await load(offer).catch(() => undefined);
    if (!found || found.error) continue;
    const errors = countErrors(brain, found);
    if (!best || errors < best.errors) best = { scene: found, errors };
    if (errors === 0) break;
  }
  return (best as { scene: Scene }).scene;
}

/** The one that it was last on. Failing that, the folder's own brains are for the game that the editor was started on. */
export async function sceneFor(file: BrainFile): Promise<Scene> {
  const isForOwnGame = !file.isStock || file.path === STARTER.path;
  const own = isOwnGame(scene.value?.id) ? scene.value.id : "own";
  const chosen = findOffer(recall(choiceKey(file))) ?? (isForOwnGame ? findOffer(own) : undefined);
  return (chosen && (await load(chosen).catch(complain))) ?? guessScene(file);
}

/** The stock brain that was made for a game, if there is one. */
export function stockFor(staged: Scene): BrainFile | undefined {
  const { name, extends: parent } = dataOfBrain(staged.game.brain);
  const names = [name, parent, ...Object.keys(staged.game.brains ?? {})];
  return names
    .flatMap((wanted) => brainFiles.value.filter(({ isStock, path }) => isStock && baseName(path) === wanted))
    .find((file) => countErrors(readBrain(file, "saved"), staged) === 0);
}
