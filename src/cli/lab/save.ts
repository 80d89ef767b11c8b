/** Writing a run's findings into the brain file that it played. */
import type { AnyGame } from "../../decide/game.js";
import { LONGEST_TEXT } from "../../formats/yaml.js";
import type { BrainText, Entrant } from "../../lab/entrant.js";
import { type BrainChange, rewriteBrain } from "../../lab/rewrite.js";
import { readText } from "../../node/text.js";
import { checkWritable, rewriteText } from "../../node/write.js";

/** The files that it extends count too: what was measured on their old text may not hold now. */
function requireUnedited({ file, text, parent }: BrainText): void {
  if (file && readText(file, LONGEST_TEXT) !== text)
    throw new Error(
      `${file} was edited during the run, so nothing was written. Copy in the values above if they still suit it.`,
    );
  if (parent) requireUnedited(parent);
}

/** Checks now that the file can be written, and returns the function that writes it and says what it did. */
export function brainSaver(
  game: AnyGame,
  { name, brain }: Entrant,
  isDryRun = false,
): (changes: readonly BrainChange[]) => string {
  const file = brain?.file;
  if (!brain || !file)
    return () => `Nothing was written, since "${name}" is not a file. Give a brain file to have it changed.`;
  if (isDryRun) return () => `${file} is unchanged, since this is a dry run.`;
  checkWritable(file);
  return (changes) => {
    requireUnedited(brain);
    const text = changes.reduce(
      (written, change) => rewriteBrain(game, { ...brain, text: written }, change),
      brain.text,
    );
    rewriteText(file, text);
    return `Wrote ${file}`;
  };
}
