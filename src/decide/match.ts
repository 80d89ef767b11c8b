/**
 * Whether two options are the same. A held, refused, searched or replayed option must be found again although the game
 * lists its options afresh, perhaps in another order or on a copy of the state.
 */
import type { Binding } from "./binding.js";
import type { GameOption } from "./game.js";
import { isObject, isSameValue, sketch } from "./identity.js";

/** What an option is known by. Without `details`, it is known only by its action, target and cell. */
export interface OptionKey {
  /** Where it was in the list, which tells apart options that are otherwise the same. */
  readonly index: number;
  readonly action: string;
  readonly target?: unknown;
  readonly cell?: unknown;
  readonly id?: unknown;
  /** The other fields of the option, its cell and its action, as text; and the same with the numbers left out. */
  readonly details?: string;
  readonly outline?: string;
}

/** How well an option matches a key, from worst to best. */
export const MATCH = {
  none: 0,
  /** The same action, target and cell. */
  alike: 1,
  /** Only numbers among its fields differ, such as a distance or a serial number. */
  renumbered: 2,
  /** It has the key's `id`, or all its details. */
  same: 3,
  exact: 4,
} as const;

export interface OptionList {
  readonly count: number;
  at(index: number): GameOption;
}

function detailsOf({ action, target, cell, ...own }: GameOption, withNumbers: boolean): string {
  const text = (part: unknown): string => (isObject(part) ? sketch(part, withNumbers) : "");
  return `${text(own)};${text(cell)};${text(action)}`;
}

/** Finds options in one list. By default a unit is known by its id, and a cell by its id or else its fields. */
export class OptionFinder {
  private readonly details: string[] = [];

  constructor(
    private readonly binding: Binding,
    private readonly options: OptionList,
    private readonly nameUnit = (unit: unknown): unknown => binding.keyOf(unit),
    private readonly nameCell = (cell: unknown): unknown => binding.cellId(cell) ?? sketch(cell as object),
  ) {}

  keyOf(option: GameOption, index: number): OptionKey {
    return {
      index,
      action: this.binding.idOfAction(option.action),
      target: named(option.target, this.nameUnit),
      cell: named(option.cell, this.nameCell),
      id: option.id,
      details: detailsOf(option, true),
      outline: detailsOf(option, false),
    };
  }

  /** The place of the best match that is at least so good, or −1. It passes over the options marked as `taken`. */
  find(key: OptionKey, least: number, taken?: Uint8Array): number {
    const { count } = this.options;
    let found = -1;
    for (let step = 0, best = least - 1; step < count && best < MATCH.exact; step++) {
      const index = (key.index + step) % count;
      const match = taken?.[index] ? MATCH.none : this.match(key, index, least);
      if (match > best) [found, best] = [index, match];
    }
    return found;
  }

  private match(key: OptionKey, index: number, least: number): number {
    const option = this.options.at(index);
    const isAlike =
      this.binding.idOfAction(option.action) === key.action &&
      isSameValue(named(option.target, this.nameUnit), key.target) &&
      named(option.cell, this.nameCell) === key.cell;
    if (key.id !== undefined) return (isAlike ? MATCH.alike : MATCH.none) + (option.id === key.id ? MATCH.same : 0);
    if (!isAlike) return MATCH.none;
    if (key.details === undefined) return MATCH.exact;
    this.details[index] ??= detailsOf(option, true);
    if (this.details[index] === key.details) return MATCH.exact;
    return least <= MATCH.renumbered && detailsOf(option, false) === key.outline ? MATCH.renumbered : MATCH.alike;
  }
}

function named(part: unknown, name: (part: unknown) => unknown): unknown {
  return part === undefined || part === null ? undefined : name(part);
}
