/** Catches the slips in a game's `copy` and `outcome` that would spoil a search, or the battle itself, in silence. */
import type { Binding } from "../decide/binding.js";
import { isObject, sketch } from "../decide/identity.js";
import type { Outcome } from "../decide/play.js";

export class Audit {
  /** The units that a copy shares with the battle, and how they looked. That is sound if they never change. */
  private shared: (readonly [unit: object, looks: string])[] = [];
  private hasSeenCopy = false;
  private readonly sides = new Set<string>();

  constructor(
    private readonly binding: Binding,
    private readonly root: unknown,
    private readonly self: unknown,
  ) {}

  /** Only the first copy is looked at. */
  noteShared(copy: unknown): void {
    if (this.hasSeenCopy) return;
    this.hasSeenCopy = true;
    if (copy === this.root) throw new TypeError('The game\'s "copy" must return a new state.');
    const own = new Set(this.unitsOf(this.root));
    this.shared = this.unitsOf(copy).flatMap((unit) => (isObject(unit) && own.has(unit) ? [[unit, sketch(unit)]] : []));
  }

  checkUntouched(): void {
    if (this.shared.every(([unit, looks]) => sketch(unit) === looks)) return;
    throw new TypeError('Looking ahead has changed the real battle: the game\'s "copy" must copy its units too.');
  }

  /** A winner that is no side would count as a loss for everyone. */
  checkWinner({ winner }: Outcome, state: unknown): void {
    const { binding, sides, root, self } = this;
    if (sides.has(String(winner))) return;
    for (const team of binding.game.play?.teams ?? []) sides.add(String(team));
    for (const from of [root, state])
      for (const unit of this.unitsOf(from)) sides.add(String(binding.team(unit, from, self)));
    if (winner !== undefined && (sides.has(String(winner)) || !binding.game.units)) return;
    throw new TypeError(
      `The game's "outcome" must be { winner }, with null or one of the sides (${[...sides].join(", ")}), but the winner is ${winner}. List any other side in play.teams.`,
    );
  }

  private unitsOf(state: unknown): readonly unknown[] {
    return this.binding.game.units?.(state) ?? [];
  }
}
