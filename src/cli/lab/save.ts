/** Writing a run's findings into the brain file that it played. */
import { readFileSync } from "node:fs";
import type { AnyGame } from "../../decide/game.js";
import { LONGEST_TEXT } from "../../formats/yaml.js";
import type { Entrant } from "../../lab/entrant.js";
import { type BrainChange, rewriteBrain } from "../../lab/rewrite.js";
import { readText } from "../../node/text.js";
import { checkWritable, writeText } from "../../node/write.js";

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
    if (readText(file, LONGEST_TEXT) !== brain.text)
      throw new Error(
        `${file} was edited during the run, so nothing was written. Copy in the values above if they still suit it.`,
      );
    const text = changes.reduce(
      (written, change) => rewriteBrain(game, { ...brain, text: written }, change),
      brain.text,
    );
    writeText(file, (readFileSync(file, "utf8").startsWith("\ufeff") ? "\ufeff" : "") + text);
    return `Wrote ${file}`;
  };
}
