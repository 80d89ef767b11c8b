/** Writes what tuning and calibration found into a brain file's text. */
import type { Overlay } from "../brain/brain.js";
import type { Path } from "../brain/fault.js";
import { isMap } from "../brain/shape.js";
import type { Setting } from "../decide/compile/program.js";
import type { AnyGame } from "../decide/game.js";
import { valueAt } from "../formats/data.js";
import { renameKey, setValue, unshare } from "../formats/edit.js";
import { parseYaml } from "../formats/yaml.js";
import { type BrainText, brainOf } from "./entrant.js";
import { overlayPath } from "./variant.js";

/** Keys for the brain itself, or for one of its difficulties or personalities. A `Calibration` is one. */
export interface BrainChange extends Setting {
  readonly overlay: Overlay;
  /** The overlay starts afresh, and what it held is kept under its name with `-old` added. */
  readonly replaces?: boolean;
}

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
  if (kind && !read([kind])) {
    // A file's own overlays replace all those that it inherits, so the others must come along.
    const [inherited] = brainOf(game, { name: "", brain }).model[kind]?.values() ?? [];
    if (inherited) write([kind], valueAt(inherited.place.source.data, [kind]));
  }
  if (kind && change.replaces) {
    let spare = `${name}-old`;
    while (read([kind, spare]) !== undefined) spare += "-old";
    text = renameKey(unshare(text, path), path, spare);
  }
  if (kind && !read(path)) write(path, change.overlay);
  const { params = {}, ...keys } = change.overlay;
  for (const [key, value] of Object.entries(keys)) write([...path, key], value);
  for (const [param, value] of Object.entries(params)) {
    const place = [...path, "params", param];
    write(isMap(read(place)) ? [...place, "value"] : place, value);
  }
  return text;
}
