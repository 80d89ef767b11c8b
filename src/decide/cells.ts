/** One decision's cells, each in a numbered slot. Slot 0 stands for "none". */
import type { Binding } from "./binding.js";
import { grown, type Memo } from "./memo.js";

/** Cells numbered below this find their slots in an array, and all others in a map. */
const MOST_NUMBERED = 1 << 24;

export class Cells {
  readonly all: unknown[] = [undefined];
  count = 1;
  /** Never cleared: an entry counts only if its slot holds that cell now. */
  private slotsByNumber = new Int32Array(0);
  private readonly slotsById = new Map<unknown, number[]>();

  constructor(
    private readonly binding: Binding,
    private readonly memo: Memo,
  ) {
    memo.reserve(1);
  }

  clear(): void {
    this.count = 1;
    if (this.slotsById.size > 0) this.slotsById.clear();
  }

  /** Gives the cell a slot, if it has none yet. */
  slotOf(cell: unknown): number {
    const { all, count } = this;
    if (typeof cell === "number" && (cell & (MOST_NUMBERED - 1)) === cell) {
      if (cell >= this.slotsByNumber.length) this.slotsByNumber = grown(this.slotsByNumber, 2 * cell + 64);
      const slot = this.slotsByNumber[cell];
      if (slot < count && all[slot] === cell) return slot;
      this.slotsByNumber[cell] = count;
    } else {
      if (cell === all[count - 1]) return count - 1;
      const id = this.binding.cellId(cell) ?? cell;
      const slots = this.slotsById.get(id) ?? [];
      for (const slot of slots) if (this.binding.isSameCell(all[slot], cell)) return slot;
      slots.push(count);
      this.slotsById.set(id, slots);
    }
    all[count] = cell;
    this.memo.reserve(count + 1);
    return this.count++;
  }

  /** Whether an earlier cell has this one's id, as on another floor. */
  sharesId(slot: number): boolean {
    return (this.slotsById.get(this.binding.cellId(this.all[slot]))?.[0] ?? slot) !== slot;
  }
}
