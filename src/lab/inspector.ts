/** What can be seen of a battle through its binding, as plain data, so that two runs of it can be compared. */
import type { Scalar } from "../brain/expression.js";
import { Binding, type Reader } from "../decide/binding.js";
import type { OptionLabel } from "../decide/explain/explanation.js";
import type { AnyGame, GameOption, Id } from "../decide/game.js";
import { isObject } from "../decide/identity.js";
import { listOptions, PlainOptions } from "../decide/listing.js";
import { MATCH, OptionFinder } from "../decide/match.js";
import type { Choice } from "../decide/play.js";

/** Each unit's facts and the world's, by names such as `knight.hp` and `world.turn`. */
export type Snapshot = Readonly<Record<string, Scalar | null>>;

export class Inspector {
  readonly binding: Binding;

  constructor(private readonly game: AnyGame) {
    this.binding = new Binding(game);
  }

  nameOf(unit: unknown, state: unknown): Id {
    const id = this.binding.unitId(unit) as Id | undefined;
    if (id !== undefined) return id;
    const place = (this.game.units?.(state).indexOf(unit) ?? 0) + 1;
    return `${this.binding.unitName(unit, state, unit) ?? "unit"} #${place}`;
  }

  label({ action, target, cell }: GameOption, option: number, state: unknown, self: unknown): OptionLabel {
    const cellName = cell === undefined || cell === null ? undefined : this.binding.cellName?.(cell, state, self);
    return {
      option,
      action: this.binding.idOfAction(action),
      target: target === undefined || target === null ? undefined : this.nameOf(target, state),
      cell: (this.binding.cellId(cell, state) as Id | null | undefined) ?? undefined,
      cellName: cellName === undefined ? undefined : String(cellName),
    };
  }

  labels(state: unknown, unit: unknown): OptionLabel[] {
    return listOptions(this.game, state, unit).map((option, index) => this.label(option, index, state, unit));
  }

  /** A player of the game's own need not say where its option stands in the list. */
  placeOf({ option, index }: Choice<GameOption>, state: unknown, unit: unknown): number {
    if (index !== undefined) return index;
    const finder = this.finder(state, unit);
    return option ? finder.find(finder.keyOf(option, 0), MATCH.alike) : -1;
  }

  /** Finds options among a unit's, with units and cells known by their labels. */
  finder(state: unknown, unit: unknown): OptionFinder {
    const { binding, game } = this;
    const options = new PlainOptions().fill(game, state, unit);
    const nameCell = (cell: unknown): unknown => binding.cellId(cell, state) ?? undefined;
    return new OptionFinder(binding, options, (it) => this.nameOf(it, state), nameCell);
  }

  snapshot(state: unknown): Snapshot {
    const units = this.game.units?.(state) ?? [];
    const { estimates } = this.game;
    const facts: Record<string, Scalar | null> = {};
    const note = (name: string, read: () => unknown): void => {
      try {
        facts[name] = this.plain(read(), units, state);
      } catch {
        // A fact may make sense only during a decision.
        facts[name] = null;
      }
    };
    for (const unit of units) {
      const name = this.nameOf(unit, state);
      for (const [fact, read] of this.binding.facts.unit) {
        if (fact !== "id" && !estimates?.unit.includes(fact))
          note(`${name}.${fact}`, () => (read as Reader)(unit, state, unit));
      }
    }
    for (const [fact, read] of this.binding.facts.world) {
      if (!estimates?.world.includes(fact)) note(`world.${fact}`, () => (read as Reader)(state, units[0]));
    }
    return facts;
  }

  private plain(value: unknown, units: readonly unknown[], state: unknown): Scalar | null {
    const item = (it: unknown): Scalar | null => {
      if (isObject(it)) return units.includes(it) ? this.nameOf(it, state) : "an object";
      if (typeof it === "boolean" || Number.isFinite(it)) return it as Scalar;
      return it === undefined || it === null ? null : String(it);
    };
    return Array.isArray(value) || value instanceof Set ? `[${[...value].map(item).join(", ")}]` : item(value);
  }
}

/** The first few facts that are not as they were, in words. Facts that only one side has are passed over. */
export function compareSnapshots(before: Snapshot, now: Snapshot): string | undefined {
  const changed = Object.keys(before).filter((name) => Object.hasOwn(now, name) && now[name] !== before[name]);
  const words = changed
    .slice(0, 3)
    .map((name) => `${name} is ${now[name] ?? "absent"}, not ${before[name] ?? "absent"}`);
  return words.join("; ") || undefined;
}
