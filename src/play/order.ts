/**
 * Which of a side's units acts next, where the game leaves that to the side: the one whose best option scores highest.
 * Asking every unit again before each move would be quadratic, so each keeps its last score, and only a unit that
 * seems to be ahead is asked again.
 */
import type { Binding } from "../decide/binding.js";
import type { Priority } from "../decide/play.js";

/**
 * When a unit turns out to have fallen behind, the next is asked. Each move earns part of such a further check, and a few
 * can be saved up, so that a large side in the thick of a fight costs no more for each unit than a small one.
 */
const [CHECKS_EARNED, MOST_CHECKS_SAVED] = [0.4, 3];

/** The order comes from the brain alone: a search for every unit would cost too much. */
export const BRAIN_ALONE = { search: false } as const;

function highest<Entry extends { readonly priority: Priority }>(entries: readonly Entry[]): Entry {
  const lead = (a: Priority, b: Priority): number => (a.rank ?? 0) - (b.rank ?? 0) || a.score - b.score;
  return entries.reduce((best, entry) => (lead(entry.priority, best.priority) > 0 ? entry : best));
}

export class TurnOrder {
  /** By unit, for those that were passed over at the last move. */
  private waiting = new Map<unknown, Priority>();
  private spareChecks = MOST_CHECKS_SAVED;

  constructor(private readonly binding: Binding) {}

  /** One of `units`, which must not be empty, and what `consider` has just said of it. A tie goes to the first. */
  next<Unit, Said extends Priority>(units: readonly Unit[], consider: (unit: Unit) => Said): [Unit, Said?] {
    const { binding, waiting } = this;
    this.waiting = new Map();
    if (units.length === 1) return [units[0]];
    const entries = units.map((unit) => {
      const old = waiting.get(binding.keyOf(unit));
      return { unit, priority: old ?? consider(unit), isOld: old !== undefined };
    });
    this.spareChecks =
      waiting.size > 0 ? Math.min(this.spareChecks + CHECKS_EARNED, MOST_CHECKS_SAVED) : MOST_CHECKS_SAVED;
    let best = highest(entries);
    while (best.isOld) {
      best.priority = consider(best.unit);
      best.isOld = false;
      best = highest(this.spareChecks >= 1 ? entries : entries.filter(({ isOld }) => !isOld));
      if (best.isOld) this.spareChecks--;
    }
    for (const { unit, priority } of entries) if (unit !== best.unit) this.waiting.set(binding.keyOf(unit), priority);
    return [best.unit, best.priority as Said];
  }
}

/** For playouts, which must be cheap and alike: each unit is asked once, when it is first met, and keeps its place. */
export function fixedOrder(
  binding: Binding,
  consider: (unit: unknown) => Priority,
): (units: readonly unknown[]) => unknown {
  const known = new Map<unknown, Priority>();
  const entryOf = (unit: unknown): { unit: unknown; priority: Priority } => {
    const priority = known.get(binding.keyOf(unit)) ?? consider(unit);
    known.set(binding.keyOf(unit), priority);
    return { unit, priority };
  };
  return (units) => highest(units.map(entryOf)).unit;
}
