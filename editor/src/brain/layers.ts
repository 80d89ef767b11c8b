/** Which files, and which overlays in them, have a say in a value. docs/brains.md gives the rules of merging. */
import type { NamedOverlay, Rule } from "turnwise";
import type { Path } from "turnwise/inspect";
import { valueAt } from "./excerpt.js";
import { dataOf, isMap, type Written } from "./sources.js";

/** One file's value for a key, at its top level or in an overlay. */
export interface Layer {
  readonly written: Written;
  readonly path: Path;
  readonly value: unknown;
}

const OVERLAY_KINDS = ["difficulty", "personality"];
const isOverlayKind = (key: unknown): boolean => OVERLAY_KINDS.includes(String(key));

/** The overlay that a path leads into, or `[]` for the brain's top level. */
export const levelOf = (path: Path): Path => path.slice(0, isOverlayKind(path[0]) ? 2 : 0);

/** The paths of a file's overlays. */
export function overlaysIn(data: unknown): Path[] {
  return OVERLAY_KINDS.flatMap((kind) => {
    const all = valueAt(data, [kind]);
    return Object.keys(isMap(all) ? all : {}).map((name) => [kind, name]);
  });
}

const partAt = (written: Written, level: Path): NamedOverlay | undefined =>
  valueAt(written.data, level) as NamedOverlay | undefined;

/** Whether a file's `key` takes the place of what is beneath it, where it could have been merged. */
function replaces(written: Written, level: Path, key: Path[number]): boolean {
  if (valueAt(written.data, [...level, key]) === undefined) return false;
  if (dataOf(written).turnwise !== 1) return [partAt(written, level)?.replace].flat().some((named) => named === key);
  return key === "memory" || key === "lookahead" || (level.length > 0 ? key === "rules" : isOverlayKind(key));
}

/** The files whose value at `path` counts, the nearest first. */
export function holdersOf(lineage: readonly Written[], path: Path): Written[] {
  const level = levelOf(path);
  const hidesParents = (written: Written): boolean => {
    const { replace, enabled } = (level.length > 1 && partAt(written, level)) || {};
    const isFresh = replace === true || enabled === false;
    return isFresh || replaces(written, [], path[0]) || replaces(written, level, path[level.length]);
  };
  const last = lineage.findIndex(hidesParents);
  return lineage.slice(0, last < 0 ? undefined : last + 1).filter(({ data }) => valueAt(data, path) !== undefined);
}

/** A new overlay's rules stand alone if they are all whole, and its `replace` does not say otherwise. */
function hasOwnRules(lineage: readonly Written[], level: Path): boolean {
  const first = holdersOf(lineage, level).at(-1);
  const { rules, replace = true } = (first && partAt(first, level)) || {};
  return (
    replace === true && Array.isArray(rules) && rules.every((rule: Rule) => (rule?.do ?? rule?.each) !== undefined)
  );
}

/** All that is merged to make `key`, the strongest first. `levels` are the overlays in force, and then `[]`. */
export function layersOf(lineage: readonly Written[], levels: readonly Path[], key: string): Layer[] {
  const layers: Layer[] = [];
  for (const level of levels) {
    const path = [...level, key];
    const holders = holdersOf(lineage, path);
    layers.push(...holders.map((written) => ({ written, path, value: valueAt(written.data, path) })));
    if (holders.some((written) => replaces(written, level, key))) break;
    if (key === "rules" && hasOwnRules(lineage, level)) break;
    // Nothing is merged into a brain of format 1, even by an overlay that it inherits.
    const heirs = holders.length > 0 ? lineage.slice(0, lineage.indexOf(holders[0])) : [];
    if (heirs.some((written) => dataOf(written).turnwise === 1 && replaces(written, [], key))) break;
  }
  return layers;
}
