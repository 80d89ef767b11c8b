/** One decision's units, each in a numbered slot. Slot 0 stands for "none". */
import type { Binding } from "./binding.js";
import { agrees, isObject, isSameValue } from "./identity.js";
import { asArray } from "./listing.js";
import type { Memo } from "./memo.js";

/** Going down a list is quickest, until it has this many units and has been gone down this many times. */
const MOST_SCANS = 32;
/** In place of a slot, for an id that two units have. */
const SHARED = -1;

export class Units {
  readonly all: unknown[] = [undefined];
  count = 1;
  self = 0;
  /** The last slot of the game's own list and the deciding unit. Those after it, such as a door, are only targets. */
  listed = 0;
  /** How many units have each name, once a label has needed it. */
  nameCounts: ReadonlyMap<unknown, number> | undefined = undefined;

  /** Games list targets in order, so a search starts where the last one ended. */
  private last = 0;
  private scans = 0;
  private indexed = 1;
  private readonly slotsByUnit = new Map<unknown, number>();
  private readonly slotsByKey = new Map<unknown, number>();

  constructor(
    private readonly binding: Binding,
    private readonly memo: Memo,
  ) {}

  /** Reads the game's units. `self` is one of them, or a copy of one, and `key` is what it is known by. */
  begin(state: unknown, self: unknown, key: unknown): void {
    const { all, binding } = this;
    const units = binding.game.units ? asArray(binding.game.units(state), "units") : [];
    const { idField } = binding;
    const isNumber = typeof key === "number";
    let own = 0;
    for (let index = 0; index < units.length; index++) {
      const unit = units[index];
      const id = idField(unit);
      all[index + 1] = unit;
      // Anything but one match among ids of one type is left to `findKey`.
      if (isNumber ? typeof id !== "number" : typeof id !== "string") own = SHARED;
      else if (id === key) own = own === 0 ? index + 1 : SHARED;
    }
    this.count = units.length + 1;
    this.memo.reserve(this.count);
    this.nameCounts = undefined;
    this.last = this.scans = 0;
    if (this.indexed > 1) this.dropIndex();
    this.self = own > 0 ? own : this.findKey(key) || this.add(self);
    this.listed = this.count - 1;
  }

  /** The slot of a unit, of a copy of it, or of its id; 0 if it is none of the units. */
  find(unit: unknown): number {
    const { all, count } = this;
    if (unit === undefined || unit === null) return 0;
    let slot = this.last;
    if (this.isIndexed()) slot = this.slotsByUnit.get(unit) ?? 0;
    else for (let left = count; left > 0 && all[slot] !== unit; left--) if (++slot >= count) slot = 0;
    if (all[slot] !== unit) return this.findKey(isObject(unit) ? this.binding.keyOf(unit) : unit);
    this.last = slot;
    return slot;
  }

  /** The slot of the unit with this id, in which a number and its text are one; 0 if there is none. */
  findKey(key: unknown): number {
    if (key === undefined) return 0;
    const found = this.isIndexed() ? (this.slotsByKey.get(spelt(key)) ?? 0) : this.scanFor(key);
    if (found === SHARED) throw sharedId(key);
    return found;
  }

  /** As `find`, but a stranger is added. An object with a unit's id is a copy of it, unless its fields say otherwise. */
  slotOfTarget(target: unknown): number {
    if (target === undefined || target === null) return 0;
    const slot = this.find(target) || this.add(target);
    const unit = this.all[slot];
    if (unit === target || !isObject(target) || !isObject(unit) || agrees(target, unit)) return slot;
    throw sharedId(this.binding.keyOf(target));
  }

  private add(unit: unknown): number {
    this.all[this.count] = unit;
    this.memo.reserve(this.count + 1);
    return this.count++;
  }

  private scanFor(key: unknown): number {
    const { binding, all, count } = this;
    let found = 0;
    for (let slot = 1; slot < count; slot++) {
      if (!isSameValue(binding.keyOf(all[slot]), key)) continue;
      if (found === 0) found = slot;
      else if (all[slot] !== all[found]) return SHARED;
    }
    return found;
  }

  /** Whether to use the maps, which it then brings up to date. */
  private isIndexed(): boolean {
    return this.count > MOST_SCANS && ++this.scans > MOST_SCANS && this.updateIndex();
  }

  private updateIndex(): true {
    for (; this.indexed < this.count; this.indexed++) {
      const unit = this.all[this.indexed];
      if (this.slotsByUnit.has(unit)) continue;
      const key = spelt(this.binding.keyOf(unit));
      this.slotsByUnit.set(unit, this.indexed);
      this.slotsByKey.set(key, this.slotsByKey.has(key) ? SHARED : this.indexed);
    }
    return true;
  }

  private dropIndex(): void {
    this.indexed = 1;
    this.slotsByUnit.clear();
    this.slotsByKey.clear();
  }
}

function sharedId(key: unknown): TypeError {
  return new TypeError(
    `Two units have the id "${String(key)}". Give each unit and target its own, take targets from the game's "units", or add the unit fact "id".`,
  );
}

const spelt = (key: unknown): unknown => (typeof key === "number" ? String(key) : key);
