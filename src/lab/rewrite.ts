/** Writes what tuning and calibration found into a brain file's text. */
import type { Overlay } from "../brain/brain.js";
import type { Path } from "../brain/fault.js";
import { isMap } from "../brain/shape.js";
import type { Setting } from "../decide/compile/load.js";
import type { AnyGame } from "../decide/game.js";
import { canonical, valueAt } from "../formats/data.js";
import { removeValue, renameKey, setValue, unshare } from "../formats/edit.js";
import { upgradeBrain } from "../formats/upgrade.js";
import { parseYaml } from "../formats/yaml.js";
import { type BrainText, brainOf, parseBrain } from "./entrant.js";
import { overlayPath } from "./variant.js";

/** Keys for the brain itself, or for one of its difficulties or personalities. A `Calibration` is one. */
export interface BrainChange extends Setting {
  readonly overlay: Overlay;
  /** The overlay starts afresh, and what the file had for it is kept under its name with `-old` added. */
  readonly replaces?: boolean;
}

const settingsOf = (lookahead: unknown): object => (isMap(lookahead) ? lookahead : { steps: lookahead });

/** The brain's text with the change made, and its comments and layout kept. */
export function rewriteBrain(game: AnyGame, brain: BrainText, change: BrainChange): string {
  let { text } = brain;
  const read = (path: Path): unknown => valueAt(parseYaml(text).data, path);
  // What was measured is this change alone, so whatever shared the old value through an anchor keeps it.
  const write = (path: Path, value: unknown): void => {
    text = setValue(unshare(text, path), path, value);
  };
  const path = overlayPath(change);
  const [kind, name] = path;
  const { params = {}, memory = {}, lookahead, ...keys } = change.overlay;
  // Format 1 would replace the inherited overlay, memory or lookahead, but the change was measured merged with it.
  if (lookahead !== undefined || change.overlay.memory || (kind && read(["extends"]) && !read([kind])))
    text = upgradeBrain(text, { brains: game.brains, resolve: parseBrain(brain).resolve });
  if (kind && (change.replaces || read([...path, "enabled"]) === false)) {
    const others = { ...brain, text: removeValue(unshare(text, path), path) };
    const isInherited =
      read(["turnwise"]) !== 1 && brainOf(game, { name: "", brain: others }).model[kind]?.has(name as string);
    if (canonical(read(path)) === canonical({ enabled: false })) text = others.text;
    else if (read(path)) {
      let spare = `${name}-old`;
      while (read([kind, spare]) !== undefined) spare += "-old";
      text = renameKey(unshare(text, path), path, spare);
      // It held only changes to the inherited overlay, so it cannot be played on its own.
      if (isInherited && read([kind, spare, "replace"]) !== true) write([kind, spare, "enabled"], false);
    }
    if (isInherited) write(path, { replace: true, ...change.overlay });
  }
  if (kind && !read(path)) write(path, change.overlay);
  for (const [key, value] of Object.entries(keys)) write([...path, key], value);
  for (const [variable, value] of Object.entries(memory)) write([...path, "memory", variable], value);
  if (lookahead !== undefined) {
    const place = [...path, "lookahead"];
    const old = read(place);
    const areNumbers = !isMap(old) && !isMap(lookahead);
    write(place, areNumbers ? lookahead : { ...settingsOf(old), ...settingsOf(lookahead) });
  }
  for (const [param, value] of Object.entries(params)) {
    const place = [...path, "params", param];
    write(isMap(read(place)) ? [...place, "value"] : place, value);
  }
  return text;
}
