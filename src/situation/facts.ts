/** Every fact that a game declares, read one at a time with no brain involved, for recordings and checks. */
import type { Reader } from "../decide/binding.js";
import type { CellValues, FactKind } from "../decide/game.js";
import type { Turn } from "../decide/turn.js";

/** A function that reads each fact of one subject: a unit's, action's or cell's slot, or an option's number. */
export function readersOf(turn: Turn, kind: FactKind, slot = 0): [name: string, read: () => unknown][] {
  const { state, self, units, options } = turn;
  const ask = (read: Reader | CellValues<unknown, unknown>): unknown => {
    if (typeof read !== "function") return read.values(state, self)[options.cells.all[slot] as number];
    if (kind === "world") return read(state, self);
    if (kind === "option") return read(turn.contextFor(slot));
    const subject =
      kind === "action" ? options.batches[slot].action : (kind === "unit" ? units : options.cells).all[slot];
    return read(subject, state, self);
  };
  return [...turn.binding.facts[kind]].map(([name, read]) => [name, () => ask(read as Reader)]);
}
