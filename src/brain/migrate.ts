/**
 * Reads a brain of format 1 so that it plays as it always did. Format 1 replaced `memory`, `lookahead` and overlays
 * whole, where format 2 merges them, so it is format 2 with `replace` written everywhere.
 */
import { BRAIN_FORMAT, type BrainData, type NamedOverlay, OVERLAY_KINDS, REPLACEABLE } from "./brain.js";
import type { Fault, Place } from "./fault.js";

/** The keys that an overlay of format 1 replaces. */
export function replacedBy(overlay: NamedOverlay = {}): (typeof REPLACEABLE)[number][] {
  return REPLACEABLE.filter((key) => overlay[key] !== undefined);
}

/** `data` is the reader's own copy, and is changed in place. */
export function migrate(data: BrainData, place: Place, faults: Fault[]): BrainData {
  if (data.turnwise !== 1) return data;
  const mark = (part: NamedOverlay | BrainData, at: Place, replace: readonly string[]): void => {
    for (const key of ["replace", "enabled"]) {
      if ((part as Record<string, unknown>)[key] !== undefined)
        faults.push(at.at(key).fault(`"${key}" needs turnwise: ${BRAIN_FORMAT}`, "key"));
    }
    Object.assign(part, { replace });
  };
  const inherited = ["memory", "lookahead", ...OVERLAY_KINDS];
  mark(data, place, inherited);
  for (const kind of OVERLAY_KINDS) {
    for (const [name, overlay = {}] of Object.entries(data[kind] ?? {}))
      mark(overlay, place.at(kind, name), replacedBy(overlay));
  }
  return data;
}

/** The keys of a format 1 brain that an inherited overlay must replace, even if that overlay is of format 2. */
export function neverMergedInto(data: BrainData): (typeof REPLACEABLE)[number][] {
  if (data.turnwise !== 1) return [];
  return [data as NamedOverlay, ...Object.values(data.difficulty ?? {})]
    .flatMap((part) => replacedBy(part))
    .filter((key) => key !== "rules");
}
