/** One decision's units, each in a slot. Slot 0 stands for "none". */
import type { Binding } from "./binding.js";
import { agrees, isObject, isSameValue } from "./likeness.js";

/** Going down a list is quickest, until it has this many units and has been gone down this many times. */
const MOST_SCANS = 32;
const SHARED = -1;

export class Roster {
  readonly units: unknown[] = [undefined];
  unitCount = 1;
  selfSlot = 0;
  /** The last slot of the game's own list and the deciding unit. Those after it, such as a door, are only targets. */
  listedUnits = 0;
  /** How many units have each name, once a label has needed it. */
  namesakes: ReadonlyMap<unknown, number> | undefined = undefined;
  /** Games list targets in order, so a search starts where the last one ended. */
  protected lastUnitSlot = 0;

  private scans = 0;
  private indexed = 1;
  private readonly slotsByUnit = new Map<unknown, number>();
  private readonly slotsByKey = new Map<unknown, number>();

  constructor(protected readonly binding: Binding) {}

  /** The slot of a unit, of a copy of it, or of its id; 0 if it is none of the units. */
  findUnit(unit: unknown): number {
    const { units, unitCount } = this;
    if (units[this.lastUnitSlot] === unit) return this.lastUnitSlot;
    if (unit === undefined || unit === null) return 0;
    let slot = this.lastUnitSlot;
    if (this.isIndexed()) slot = this.slotsByUnit.get(unit) ?? 0;
    else for (let left = unitCount; left > 0 && units[slot] !== unit; left--) if (++slot >= unitCount) slot = 0;
    if (units[slot] !== unit) return this.findKey(typeof unit === "object" ? this.binding.keyOf(unit) : unit);
    this.lastUnitSlot = slot;
    return slot;
  }

  /** The slot of the unit with this id, in which a number and its text are one; 0 if there is none. */
  findKey(key: unknown): number {
    if (key === undefined) return 0;
    const found = this.isIndexed() ? (this.slotsByKey.get(spelt(key)) ?? 0) : this.scanFor(key);
    if (found !== SHARED) return found;
    throw sharedId(key);
  }

  protected fillUnits(state: unknown, self: unknown): void {
    const { game } = this.binding;
    const units = game.units ? game.units(state) : [];
    if (!Array.isArray(units)) throw new TypeError('The game\'s "units" must return an array.');
    for (let index = 0; index < units.length; index++) this.units[index + 1] = units[index];
    this.unitCount = units.length + 1;
    this.lastUnitSlot = 0;
    this.namesakes = undefined;
    this.scans = 0;
    if (this.indexed > 1) {
      this.indexed = 1;
      this.slotsByUnit.clear();
      this.slotsByKey.clear();
    }
    this.selfSlot = this.slotForUnit(self);
    this.listedUnits = this.unitCount - 1;
  }

  /** An object with another's id is taken for a copy of it, unless its own fields say otherwise. */
  protected slotForTarget(target: unknown): number {
    const slot = this.slotForUnit(target);
    const unit = this.units[slot];
    if (unit === target || !isObject(target) || !isObject(unit) || agrees(target, unit)) return slot;
    throw sharedId(this.binding.keyOf(target));
  }

  private slotForUnit(unit: unknown): number {
    const slot = this.findUnit(unit);
    if (slot > 0) return slot;
    this.units[this.unitCount] = unit;
    return this.unitCount++;
  }

  private scanFor(key: unknown): number {
    const { binding, units, unitCount } = this;
    let found = 0;
    for (let slot = 1; slot < unitCount; slot++) {
      if (!isSameValue(binding.keyOf(units[slot]), key)) continue;
      if (found === 0) found = slot;
      else if (units[slot] !== units[found]) return SHARED;
    }
    return found;
  }

  /** Whether to use the maps, which it then brings up to date. */
  private isIndexed(): boolean {
    if (this.unitCount <= MOST_SCANS || ++this.scans <= MOST_SCANS) return false;
    for (; this.indexed < this.unitCount; this.indexed++) {
      const unit = this.units[this.indexed];
      if (this.slotsByUnit.has(unit)) continue;
      const key = spelt(this.binding.keyOf(unit));
      this.slotsByUnit.set(unit, this.indexed);
      this.slotsByKey.set(key, this.slotsByKey.has(key) ? SHARED : this.indexed);
    }
    return true;
  }
}

function sharedId(key: unknown): TypeError {
  return new TypeError(
    `Two units have the id "${key}". Give each unit and target its own, take targets from the game's "units", or add the unit fact "id".`,
  );
}

const spelt = (key: unknown): unknown => (typeof key === "number" ? String(key) : key);
