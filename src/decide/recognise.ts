/** Finds an earlier decision's option again, although the game may list its options afresh and in another order. */
import { type Binding, isObject } from "./binding.js";
import { labelUnit } from "./explain/labels.js";
import type { Frame } from "./frame.js";
import type { GameOption } from "./game.js";

function plainFields(object: object): string {
  const plain = Object.entries(object).filter(([, value]) => !isObject(value) && typeof value !== "function");
  return plain.map(([key, value]) => `${key}=${String(value)}`).join();
}

/** What a cell is known by in another state: its id or, failing that, its plain fields. */
export function placeOf(binding: Binding, cell: unknown): unknown {
  return cell === undefined || cell === null ? undefined : (binding.cellId(cell) ?? plainFields(cell));
}

/** What may tell apart options with one action, target and place: the plain fields of the option and of its cell. */
export function detailsOf({ action, target, cell, ...own }: GameOption): string {
  return plainFields(own) + (isObject(cell) ? `;${plainFields(cell)}` : "");
}

export function signatureOf(frame: Frame, option: GameOption): string {
  const { binding, table } = frame;
  const { action, target, cell } = option;
  const slot = table.findUnit(target);
  const aim = slot > 0 ? labelUnit(frame, slot) : null;
  return JSON.stringify([binding.idOfAction(action), aim, placeOf(binding, cell), detailsOf(option)]);
}

export interface Sighting {
  readonly signature: string;
  /** Where it was in the list, which tells options with one signature apart. */
  readonly index: number;
  /** How long the list was. */
  readonly among?: number;
}

const withoutDetails = (signature: string): string => JSON.stringify(JSON.parse(signature).slice(0, -1));

/** The present place of each option that is still offered. No two get the same one. */
export function findAgain(frame: Frame, sightings: readonly Sighting[]): number[] {
  const { table } = frame;
  const signatures = Array.from({ length: table.count }, (_, index) => signatureOf(frame, table.optionAt(index)));
  const offered = new Map<string, Set<number>>();
  signatures.forEach((signature, index) => {
    offered.set(signature, (offered.get(signature) ?? new Set<number>()).add(index));
  });
  return sightings.flatMap(({ signature, index, among }) => {
    const twins = offered.get(signature);
    if (!twins?.size) {
      // A detail such as a distance or a serial number may change. In a list as long as before, it is then the same option.
      return among === table.count && withoutDetails(signatures[index]) === withoutDetails(signature) ? index : [];
    }
    const [found] = twins.has(index) ? [index] : twins;
    twins.delete(found);
    return found;
  });
}
