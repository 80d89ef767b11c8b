/**
 * One decision's options as columns of slots. Each distinct action, unit and cell gets a slot, so that whatever depends
 * on it alone is worked out once. Slot 0 of the cells stands for "none". All buffers are reused.
 */
import type { Binding } from "./binding.js";
import type { GameOption, OptionBuffer } from "./game.js";
import { Roster } from "./roster.js";

const MOST_OPTIONS = 1_000_000;
/** Cells numbered below this find their slots in an array, and all others in a map. */
const MOST_NUMBERED_CELLS = 1 << 24;
const MOST_REMEMBERED_ACTIONS = 20_000;

/** What a brain makes of an action's id and tags. */
export interface Claim {
  readonly rules: readonly number[];
  readonly strategy: number;
  readonly isFallback: boolean;
}

export interface ActionKind extends Claim {
  readonly id: string;
  readonly tags: readonly string[];
  /** The first slot that had this id, in the last decision that listed it; −1 once other tags have replaced it. */
  slot: number;
}

export function grown<Values extends Int32Array | Float64Array>(values: Values, length: number): Values {
  const larger = new (values.constructor as new (length: number) => Values)(length);
  larger.set(values);
  return larger;
}

function sameTags(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export class OptionTable extends Roster implements OptionBuffer<unknown, GameOption> {
  count = 0;
  actionSlots = new Int32Array(32);
  targetSlots = new Int32Array(32);
  cellSlots = new Int32Array(32);

  /** Where each run of options with one action starts, then `count`. No run crosses into another block. */
  runStarts = new Int32Array(33);
  runCount = 0;

  readonly actions: unknown[] = [];
  readonly kinds: ActionKind[] = [];
  /** For each action slot, the first slot with the same id: such slots are one action in the draw. */
  readonly firstSlots: number[] = [];
  actionCount = 0;
  readonly cells: unknown[] = [undefined];
  cellCount = 1;
  /** The game's own option objects, unless it used the buffer. */
  listed: readonly GameOption[] | undefined = undefined;

  private lastAction: unknown = undefined;
  private lastActionSlot = 0;
  private slotsOfNumberedCells = new Int32Array(0);
  private readonly slotsOfCells = new Map<unknown, number[]>();
  private readonly kindsById = new Map<string, ActionKind>();

  constructor(
    binding: Binding,
    private readonly claim: (id: string, tags: readonly string[]) => Claim,
  ) {
    super(binding);
  }

  fill(state: unknown, self: unknown, withOptions: boolean): void {
    const { game } = this.binding;
    if (this.cellCount > 1) this.cellSlots.fill(0, 0, this.count);
    this.count = 0;
    this.runCount = 0;
    this.actionCount = 0;
    this.cellCount = 1;
    if (this.slotsOfCells.size > 0) this.slotsOfCells.clear();
    if (this.kindsById.size > MOST_REMEMBERED_ACTIONS) {
      this.kindsById.clear();
      this.kinds.length = 0;
    }

    this.fillUnits(state, self);
    const options = withOptions ? game.options(state, this.units[this.selfSlot], this) : this;
    if (options === this) this.listed = undefined;
    else this.addAll(options as readonly GameOption[]);
    this.runStarts[this.runCount] = this.count;
  }

  private addAll(options: readonly GameOption[]): void {
    if (!Array.isArray(options))
      throw new TypeError('The game\'s "options" must return an array, or the buffer that it is given.');
    this.listed = options;
    for (let index = 0; index < options.length; index++) {
      const option = options[index];
      this.add(option.action, option.target, option.cell);
    }
  }

  add(action: unknown, target?: unknown, cell?: unknown): void {
    const row = this.count;
    if ((row & 31) === 0 || action !== this.lastAction) this.startRun(action, row);
    this.count = row + 1;
    this.actionSlots[row] = this.lastActionSlot;
    // Games list targets in order.
    const next = this.lastUnitSlot + 1;
    if (next < this.unitCount && this.units[next] === target) this.targetSlots[row] = this.lastUnitSlot = next;
    else this.targetSlots[row] = target === undefined || target === null ? 0 : this.slotForTarget(target);
    if (cell !== undefined && cell !== null) this.cellSlots[row] = this.slotForCell(cell);
  }

  private startRun(action: unknown, row: number): void {
    if (row === this.actionSlots.length) this.grow();
    // An action mostly has the same targets as the one before.
    if (row > 0) this.lastUnitSlot = Math.max(this.targetSlots[this.runStarts[this.runCount - 1]] - 1, 0);
    this.runStarts[this.runCount++] = row;
    if (row > 0 && action === this.lastAction) return;
    this.lastAction = action;
    this.lastActionSlot = this.slotForAction(action);
  }

  optionAt(row: number): GameOption {
    if (this.listed) return this.listed[row];
    const action = this.actions[this.actionSlots[row]];
    return { action, target: this.units[this.targetSlots[row]], cell: this.cells[this.cellSlots[row]] };
  }

  /** Whether two options have one action id, target and cell. */
  areAlike(a: number, b: number): boolean {
    const { firstSlots, actionSlots, targetSlots, cellSlots } = this;
    const isSameAction = firstSlots[actionSlots[a]] === firstSlots[actionSlots[b]];
    return isSameAction && targetSlots[a] === targetSlots[b] && cellSlots[a] === cellSlots[b];
  }

  /** Whether an earlier cell has this one's id, as on another floor. */
  hasNamesake(slot: number): boolean {
    return (this.slotsOfCells.get(this.binding.cellId(this.cells[slot]))?.[0] ?? slot) !== slot;
  }

  private slotForAction(action: unknown): number {
    const { actions, kinds, actionCount: slot } = this;
    const id = this.binding.idOfAction(action);
    // A unit mostly has the same actions as last time, in the same order.
    let kind = slot < kinds.length && kinds[slot].id === id ? kinds[slot] : undefined;
    if (kind === undefined || kind.slot < 0) kind = this.kindsById.get(id);
    const isListed = kind !== undefined && kind.slot < slot && kinds[kind.slot].id === id;
    if (isListed && actions[(kind as ActionKind).slot] === action) return (kind as ActionKind).slot;
    const first = isListed ? (kind as ActionKind).slot : slot;
    const tags = this.binding.tagsOf(action);
    if (kind === undefined || !sameTags(kind.tags, tags)) {
      if (kind) kind.slot = -1;
      const { rules, strategy, isFallback } = this.claim(id, tags);
      kind = { id, tags: [...tags], rules, strategy, isFallback, slot: first };
      this.kindsById.set(id, kind);
    }
    kind.slot = first;
    actions[slot] = action;
    kinds[slot] = kind;
    this.firstSlots[slot] = first;
    return this.actionCount++;
  }

  private slotForCell(cell: unknown): number {
    const { cells, cellCount } = this;
    if (typeof cell === "number" && (cell & (MOST_NUMBERED_CELLS - 1)) === cell) {
      if (cell >= this.slotsOfNumberedCells.length)
        this.slotsOfNumberedCells = grown(this.slotsOfNumberedCells, 2 * cell + 64);
      // The array is never cleared: an entry counts only if its slot holds this cell now.
      const slot = this.slotsOfNumberedCells[cell];
      if (slot < cellCount && cells[slot] === cell) return slot;
      this.slotsOfNumberedCells[cell] = cellCount;
    } else {
      if (cell === cells[cellCount - 1]) return cellCount - 1;
      const key = this.binding.cellId(cell) ?? cell;
      const namesakes = this.slotsOfCells.get(key) ?? [];
      for (const slot of namesakes) if (this.binding.isSameCell(cells[slot], cell)) return slot;
      namesakes.push(cellCount);
      this.slotsOfCells.set(key, namesakes);
    }
    cells[cellCount] = cell;
    return this.cellCount++;
  }

  private grow(): void {
    const { length } = this.actionSlots;
    if (length >= MOST_OPTIONS) throw new RangeError(`A decision may have up to ${MOST_OPTIONS} options.`);
    const larger = Math.min(2 * length, MOST_OPTIONS);
    this.runStarts = grown(this.runStarts, larger + 1);
    this.actionSlots = grown(this.actionSlots, larger);
    this.targetSlots = grown(this.targetSlots, larger);
    this.cellSlots = grown(this.cellSlots, larger);
  }
}
