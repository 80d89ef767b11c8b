/** Writes what tuning and calibration found into a brain file's text. */
import type { Overlay } from "../brain/brain.js";
import type { Path } from "../brain/fault.js";
import { isMap } from "../brain/shape.js";
import type { AnyGame } from "../decide/game.js";
import type { Setting } from "../decide/program.js";
import { setValue, valueAt } from "../formats/edit.js";
import { parseYaml } from "../formats/yaml.js";
import { type BrainText, brainOf } from "./entrant.js";
import { overlayPath } from "./variant.js";

/** The brain's text with these keys set, in the brain itself or in one of its difficulties or personalities. */
export function writeOverlay(
  game: AnyGame,
  brain: BrainText,
  setting: Setting,
  { params = {}, ...keys }: Overlay,
): string {
  let { text } = brain;
  const read = (path: Path): unknown => valueAt(parseYaml(text).data, path);
  const path = overlayPath(setting);
  const [kind] = path;
  if (kind && !read([kind])) {
    // A file's own overlays replace all those that it inherits, so the others must come along.
    const [inherited] = brainOf(game, { name: "", brain }).model[kind]?.values() ?? [];
    if (inherited) text = setValue(text, [kind], valueAt(inherited.place.source.data, [kind]));
  }
  for (const [key, value] of Object.entries(keys)) text = setValue(text, [...path, key], value);
  for (const [name, value] of Object.entries(params)) {
    const place = [...path, "params", name];
    text = setValue(text, isMap(read(place)) ? [...place, "value"] : place, value);
  }
  return text;
}
