/** Finds an earlier decision's option again, although the game may list its options afresh and in another order. */
import type { Binding } from "./binding.js";
import { labelUnit } from "./explain/labels.js";
import type { Frame } from "./frame.js";
import type { GameOption } from "./game.js";
import { isObject, sketch, withoutNumbers } from "./likeness.js";

const MOST_LOSSES = 3;

/** What a cell is known by in another state: its id or, failing that, its fields. */
export function placeOf(binding: Binding, cell: unknown): unknown {
  return cell === undefined || cell === null ? undefined : (binding.cellId(cell) ?? sketch(cell));
}

/** What may tell apart options with one action id, target and place: the fields of the option, its cell and its action. */
export function detailsOf({ action, target, cell, ...own }: GameOption): string {
  return [own, cell, action].map((part) => (isObject(part) ? sketch(part) : "")).join(";");
}

export function signatureOf(frame: Frame, option: GameOption): string {
  const { binding, table } = frame;
  const { action, target, cell } = option;
  const slot = table.findUnit(target);
  const aim = slot > 0 ? labelUnit(frame, slot) : null;
  return JSON.stringify([binding.idOfAction(action), aim, placeOf(binding, cell), detailsOf(option)]);
}

/** Those of the options now on offer. */
export function signaturesOf(frame: Frame): string[] {
  const { table } = frame;
  return Array.from({ length: table.count }, (_, index) => signatureOf(frame, table.optionAt(index)));
}

export interface Sighting {
  readonly signature: string;
  /** Where it was in the list, which tells options with one signature apart. */
  readonly index: number;
}

/** A signature without the numbers among its details. */
export function roughly(signature: string): string {
  const parts = JSON.parse(signature);
  return JSON.stringify([...parts.slice(0, -1), withoutNumbers(parts.at(-1))]);
}

/** The options now on offer, by their signatures. Each can be taken once. */
export class Offers {
  private readonly bySignature = new Map<string, Set<number>>();

  constructor(
    signatures: readonly string[],
    private readonly blur = (signature: string): string => signature,
  ) {
    for (let index = 0; index < signatures.length; index++) {
      const signature = blur(signatures[index]);
      this.bySignature.set(signature, (this.bySignature.get(signature) ?? new Set<number>()).add(index));
    }
  }

  /** The option's present place, if it is still offered. */
  take({ signature, index }: Sighting): number | undefined {
    const twins = this.bySignature.get(this.blur(signature)) ?? new Set<number>();
    const [found] = twins.has(index) ? [index] : twins;
    twins.delete(found);
    return found;
  }
}

/** A signature with no details. */
function barely(signature: string): string {
  return JSON.stringify(JSON.parse(signature).slice(0, -1));
}

/**
 * The present places of refused options. One that is not found has gone, and the like in its place may be another card.
 * If that keeps happening, it is one option with a field that changes, such as a serial number.
 */
export function findRefused(frame: Frame, sightings: readonly Sighting[]): number[] {
  const signatures = signaturesOf(frame);
  const offers = new Offers(signatures);
  const losses = new Map<string, number>();
  let alike: Offers | undefined;
  return sightings.flatMap((sighting) => {
    const found = offers.take(sighting);
    if (found !== undefined) return found;
    const place = `${sighting.index} ${barely(sighting.signature)}`;
    losses.set(place, (losses.get(place) ?? 0) + 1);
    if (losses.get(place) !== MOST_LOSSES) return [];
    alike ??= new Offers(signatures, barely);
    return alike.take(sighting) ?? [];
  });
}
