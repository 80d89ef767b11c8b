/** Plain names for the game's objects, as explanations, lines and situations show them. */
import type { Id } from "../game.js";
import { isObject, itemsOf, plainId } from "../identity.js";
import type { Turn } from "../turn.js";
import type { OptionLabel, PlainValue } from "./explanation.js";

export function labelUnit({ binding, units, state, self }: Turn, slot: number): Id {
  const id = binding.unitId(units.all[slot]) as Id | undefined;
  if (id !== undefined) return id;
  const nameAt = (at: number): unknown => binding.unitName(units.all[at], state, self);
  if (!units.nameCounts) {
    const counts = new Map<unknown, number>();
    for (let other = 1; other < units.count; other++) counts.set(nameAt(other), (counts.get(nameAt(other)) ?? 0) + 1);
    units.nameCounts = counts;
  }
  const name = nameAt(slot);
  return name !== undefined && units.nameCounts.get(name) === 1 ? String(name) : `${name ?? "unit"} #${slot}`;
}

export function labelCell({ binding, options: { cells } }: Turn, slot: number): Id {
  const id = binding.cellId(cells.all[slot]) as Id | undefined;
  return id === undefined || cells.sharesId(slot) ? `${id ?? "cell"} #${slot}` : id;
}

export function labelOption(turn: Turn, option: number): OptionLabel {
  const { options, binding, state, self } = turn;
  const [target, cell] = [options.targetSlots[option], options.cellSlots[option]];
  const cellName = cell > 0 ? binding.cellName?.(options.cells.all[cell], state, self) : undefined;
  const own = options.at(option).label;
  const label: { -readonly [Key in keyof OptionLabel]: OptionLabel[Key] } = {
    option: options.indexOf(option),
    action: options.batchOf(option).claim.id,
  };
  if (target > 0) label.target = labelUnit(turn, target);
  if (cell > 0) label.cell = labelCell(turn, cell);
  if (cellName !== undefined) label.cellName = String(cellName);
  if (typeof own === "string") label.label = own;
  return label;
}

/** A fact's value as data: a unit by its label, and any other object by its id or as `other` names it. */
export function plainValue(
  turn: Turn,
  value: unknown,
  other: (value: unknown) => string = () => "an object",
): PlainValue {
  if (value === undefined || value === null) return null;
  const items = itemsOf(value);
  if (items) return items.map((item) => (itemsOf(item) ? other(item) : plainValue(turn, item, other)));
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return value;
  const slot = isObject(value) ? turn.units.find(value) : 0;
  if (slot > 0) return labelUnit(turn, slot);
  const id = plainId(value);
  return typeof id === "string" || typeof id === "number" ? id : other(value);
}
