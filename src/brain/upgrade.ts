/** What a brain of format 1 loses by replacing where format 2 merges, and how to write it in format 2. */
import { BRAIN_FORMAT, OVERLAY_KINDS, type OverlayKind, type Replaceable } from "./brain.js";
import { findParent, readBrain, type StockBrains } from "./extend.js";
import type { Path, Source } from "./fault.js";
import { neverMergedInto } from "./migrate.js";
import type { BrainModel } from "./model.js";
import { type BrainFile, readBrainFile } from "./read.js";
import { describeRule } from "./wording.js";

/** A key that takes the place of something beneath it. */
export interface Replacement {
  /** Of the overlay that has the key, or `[]` for the brain itself. */
  readonly path: readonly [] | readonly [OverlayKind, string];
  readonly key: Replaceable;
  /** What format 2 would have kept, such as `easy` or `hard.lookahead`. */
  readonly lost: readonly string[];
}

/** The names or keys inside one key of a brain or an overlay. A value that does not merge has none. */
function namesUnder(part: BrainModel, key: keyof BrainModel): string[] | undefined {
  const value = part[key];
  if (value instanceof Map) return [...value.keys()];
  if (key === "rules") return part.rules?.map((rule) => `"${rule.name ?? describeRule(rule)}"`);
  if (key !== "lookahead" || !part.lookahead) return undefined;
  const { place, steps, ...settings } = part.lookahead;
  return [...(steps ? ["steps"] : []), ...Object.keys(settings)];
}

/** A search that is switched off has no use for its settings. */
const isOff = (part: BrainModel, key: keyof BrainModel): boolean => key === "lookahead" && part.lookahead?.steps === 0;

/** What `beneath` has under `key`, and `above` does not. */
function missing(beneath: BrainModel, above: BrainModel, key: keyof BrainModel): string[] {
  const kept = new Set(namesUnder(above, key));
  return (namesUnder(beneath, key) ?? []).flatMap((name) => {
    if (!kept.has(name)) return name;
    if (key !== "difficulty" && key !== "personality") return [];
    const [old, own] = [beneath, above].map((part) => part[key]?.get(name) as BrainModel);
    return missingFromOverlay(old, own).map((lost) => `${name}.${lost}`);
  });
}

function missingFromOverlay(old: BrainModel, own: BrainModel): string[] {
  const { place, replaces, mergesRules, ...settings } = old;
  return (Object.keys(settings) as (keyof BrainModel)[]).flatMap((key) => {
    if (key in own) return isOff(own, key) ? [] : missing(old, own, key).map((lost) => `${key}.${lost}`);
    return (old[key] as Map<string, unknown>).size === 0 ? [] : key;
  });
}

/** Where a sound brain of format 1 would play otherwise if it only said `turnwise: 2`. */
export function findReplacements({ model, data }: BrainFile, stock: StockBrains): Replacement[] {
  if (data.turnwise !== 1 || !model.replaces?.some((key) => model[key])) return [];
  const { source } = model.place;
  const base = data.extends === undefined ? undefined : readBrain(findParent(source, data.extends, stock), stock, []);
  const brain = base ? readBrain(source, stock, []) : model;
  const found: Replacement[] = [];
  const add = (path: Replacement["path"], key: Replaceable, part: BrainModel, beneath: readonly BrainModel[]): void => {
    const lost = [...new Set(beneath.flatMap((other) => missing(other, part, key)))];
    // Overlays that lose nothing may still merge differently: unnamed rules would be there twice.
    if (lost.length > 0 || OVERLAY_KINDS.some((kind) => kind === key && base?.[kind]))
      found.push({ path, key, lost: isOff(part, key) ? [] : lost });
  };
  for (const key of model.replaces ?? []) if (base && model[key]) add([], key, model, [base]);
  const unmerged = neverMergedInto(data);
  for (const key of ["memory", "lookahead"] as const) {
    const beneath = [brain];
    for (const kind of OVERLAY_KINDS) {
      const overlays = [...(brain[kind] ?? [])].filter(([, overlay]) => overlay[key]);
      for (const [name, overlay] of overlays) {
        const isDueToThisFile =
          model[kind] || (unmerged.includes(key) && !base?.[kind]?.get(name)?.replaces?.includes(key));
        if (isDueToThisFile) add([kind, name], key, overlay, beneath);
      }
      beneath.push(...overlays.map(([, overlay]) => overlay));
    }
  }
  return found;
}

/** The values to write into a sound brain of format 1, so that it is of format 2 and plays the same. */
export function upgradeSteps(source: Source, stock: StockBrains): [Path, unknown][] {
  const file = readBrainFile(source, []);
  const { data } = file;
  if (data.turnwise !== 1) return [];
  const replacements = findReplacements(file, stock);
  const lists = replacements.map(({ path }): [Path, unknown] => {
    const keys = replacements.filter((other) => String(other.path) === String(path)).map(({ key }) => key);
    const [kind, name] = path;
    // Once `replace` is written, rules that it does not name are merged.
    return [[...path, "replace"], kind && data[kind]?.[name as string]?.rules ? [...keys, "rules"] : keys];
  });
  return [[["turnwise"], BRAIN_FORMAT], ...lists];
}
