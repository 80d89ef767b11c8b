/** Renaming and deleting layers, without breaking what reads them. */
import { removeValue, renameKey, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { openFile } from "./current.js";
import { coversAnother, isWrittenHere, lineage, overlay } from "./destination.js";
import { valueAt } from "./excerpt.js";
import { changeText } from "./field.js";
import { overlaysIn } from "./layers.js";
import { faultOfName } from "./naming.js";
import { namedField, namesIn } from "./parts.js";
import { readersOf, withPartsReplaced } from "./readers.js";
import { heirsOf, type Written } from "./sources.js";
import { facts } from "./vocabulary.js";

/** Where a file writes the layer: at its top level, and in its overlays. */
function definitionsOf(name: string, written: Written): Path[] {
  return [[], ...overlaysIn(written.data)]
    .map((level) => [...level, "define", name])
    .filter((path) => valueAt(written.data, path) !== undefined);
}

const uses = (name: string) => (written: Written) =>
  definitionsOf(name, written).length + readersOf(name, written).length > 0;

export function renameLayer(old: string, name: string): void {
  const [own, ...parents] = lineage.value;
  changeText((text) => {
    const [parent, heir] = [parents.find(uses(old)), heirsOf(openFile.value).find(uses(old))];
    if (parent)
      throw new Error(
        `“${old}” comes from ${parent.file}, whose rules read it by that name. It cannot be renamed here.`,
      );
    if (heir) throw new Error(`${heir.file} extends this brain and uses “${old}”, so it cannot be renamed here.`);
    const isDefined = lineage.value.some((written) => definitionsOf(name, written).length > 0);
    const fault = faultOfName("layer", name, isDefined ? [name] : namesIn("define"));
    if (fault) throw new Error(fault);
    if (facts.value.some(({ value }) => value === name))
      throw new Error(`“${name}” is a fact of the game, which the layer would hide.`);
    const followed = readersOf(old, own).reduce(
      (written, reader) => setValue(written, reader.path, withPartsReplaced(reader, name)),
      text,
    );
    return definitionsOf(old, own).reduce((written, path) => renameKey(written, path, name), followed);
  });
}

/** The rule or layer that a formula belongs to. */
function ownerOf(path: Path, { data }: Written): string {
  const at = path.findIndex((key) => key === "rules" || key === "define");
  if (at < 0) return `“${path.join(".")}”`;
  if (path[at] === "define") return `the layer “${path[at + 1]}”`;
  const name = valueAt(data, [...path.slice(0, at + 2), "name"]);
  return name === undefined ? `rule ${Number(path[at + 1]) + 1}` : `the rule “${name}”`;
}

/** Deletes what the destination has for a layer. For one from beneath, that brings it back as it is there. */
export function removeLayer(name: string): void {
  const field = namedField("define", name);
  changeText((text) => {
    if (!isWrittenHere(field)) {
      const parent = lineage.value.slice(1).find((written) => definitionsOf(name, written).length > 0);
      throw new Error(
        parent
          ? `“${name}” comes from ${parent.file}, so it can be deleted only there. To make it count for nothing, have it read 1.`
          : `“${name}” is not only for “${overlay.value?.key}”. Choose the default to delete it for all.`,
      );
    }
    const readers = [lineage.value[0], ...heirsOf(openFile.value)].flatMap((written, index) =>
      readersOf(name, written)
        .filter(({ path }) => index > 0 || !field.path.every((key, at) => key === path[at]))
        .map(({ path }) => ownerOf(path, written) + (index > 0 ? ` in ${written.file}` : "")),
    );
    if (readers.length > 0 && !coversAnother(field))
      throw new Error(
        `“${name}” is read by ${[...new Set(readers)].slice(0, 4).join(", ")}. Take it out of those first.`,
      );
    return removeValue(text, field.path);
  });
}
