/** Finds an earlier decision's option again, although the game may list its options afresh and in another order. */
import { isObject } from "./binding.js";
import { labelUnit } from "./explain/labels.js";
import type { Frame } from "./frame.js";
import type { GameOption } from "./game.js";

/** Whichever of an option's own fields are plain values. */
export function plainFields({ action, target, cell, ...own }: GameOption): string {
  const plain = Object.entries(own).filter(([, value]) => !isObject(value) && typeof value !== "function");
  return plain.map(([key, value]) => `${key}=${String(value)}`).join();
}

export function signatureOf(frame: Frame, option: GameOption): string {
  const { binding, table } = frame;
  const { action, target, cell } = option;
  const slot = table.findUnit(target);
  const place = cell === undefined || cell === null ? undefined : binding.cellId(cell);
  return JSON.stringify([
    binding.idOfAction(action),
    slot > 0 ? labelUnit(frame, slot) : null,
    place,
    plainFields(option),
  ]);
}

export interface Sighting {
  readonly signature: string;
  /** Where it was in the list, which tells options with one signature apart. */
  readonly index: number;
}

/** The present place of each option that is still offered. No two get the same one. */
export function findAgain(frame: Frame, sightings: readonly Sighting[]): number[] {
  const offered = new Map<string, Set<number>>();
  for (let index = 0; index < frame.table.count; index++) {
    const signature = signatureOf(frame, frame.table.optionAt(index));
    offered.set(signature, (offered.get(signature) ?? new Set<number>()).add(index));
  }
  return sightings.flatMap(({ signature, index }) => {
    const twins = offered.get(signature);
    if (!twins?.size) return [];
    const [found] = twins.has(index) ? [index] : twins;
    twins.delete(found);
    return [found];
  });
}
