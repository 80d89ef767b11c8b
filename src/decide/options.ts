/**
 * One decision's options. The game's list is cut into batches: options that follow one another and have one action.
 * Where the game lists by action, a batch stays empty until a rule needs it. An option's number is the order in which
 * it arrived, which is its place in the game's list only if the batches were filled in order.
 */
import type { Binding } from "./binding.js";
import { Cells } from "./cells.js";
import { type Claim, Claims, isClaimFor } from "./claims.js";
import type { GameOption, OptionBuffer } from "./game.js";
import { asArray } from "./listing.js";
import type { Clock, Memo } from "./memo.js";
import { MEMOS, type Program } from "./program.js";
import type { Units } from "./units.js";

const MOST_OPTIONS = 1_000_000;
export const UNLISTED = -1;

/** Generated code for one list of actions. */
export interface LayoutCode {
  /** Whether these are those actions. If so, it has made their batches ready to be listed. */
  takes(actions: readonly unknown[]): boolean;
  score(): boolean;
}

export class Batch {
  action: unknown = undefined;
  /** The action's slot: the number of the first batch that has this very action. */
  slot: number;
  /** Its options are those from `start` up to `end`. */
  start = 0;
  end = UNLISTED;

  constructor(
    readonly index: number,
    public claim: Claim,
  ) {
    this.slot = index;
  }
}

export class Options implements OptionBuffer<unknown, GameOption> {
  count = 0;
  /** How many options the buffers hold. */
  room = 0;
  /** For each option, its batch and the slots of its target and its cell. */
  batchNumbers = new Int32Array(0);
  targetSlots = new Int32Array(0);
  cellSlots = new Int32Array(0);
  readonly batches: Batch[] = [];
  batchCount = 0;
  readonly cells: Cells;
  /** Set once a fact has read an option's `index`, which is quick only if all are listed from the start. */
  isEager = false;
  /** Dropped whenever the list of actions changes. */
  layout: LayoutCode | undefined = undefined;
  /** For each rule, the batches that it claims: the first so many of its list. */
  readonly claimed: Batch[][];
  readonly claimedCounts: number[];

  private readonly binding: Binding;
  private claims: Claims;
  /** A unit mostly has the same actions as last time. `claimed` is then still right for this many batches. */
  private sortedCount = -1;
  /** By a claim's key, the last batch to be given a slot for it. */
  private readonly slotsByKey: number[] = [];
  /** The batch that `add` is filling. */
  private filling: Batch | undefined = undefined;
  private lastTarget = 0;
  private state: unknown = undefined;
  /** The game's own option objects, if it gave any. */
  private objects: GameOption[] | undefined = undefined;

  constructor(
    private readonly program: Program,
    private readonly units: Units,
    private readonly memos: readonly Memo[],
    private readonly clock: Clock,
  ) {
    this.binding = program.binding;
    this.claims = new Claims(program);
    this.cells = new Cells(program.binding, memos[MEMOS.cell]);
    this.claimed = program.rules.map(() => []);
    this.claimedCounts = program.rules.map(() => 0);
  }

  /** Asks the game for its actions, or else for all its options. */
  begin(state: unknown, self: unknown): void {
    const { game, byAction } = this.binding;
    if (this.cells.count > 1) {
      this.cells.clear();
      this.cellSlots.fill(0, 0, this.count);
    }
    this.count = this.batchCount = 0;
    this.filling = this.objects = undefined;
    this.state = state;
    if (byAction) this.addBatches(asArray(byAction.actionsOf(state, self), "actionsOf"));
    else {
      const options = game.options?.(state, self, this);
      if (options !== this) this.addObjects(options);
      this.endBatch();
    }
    if (this.sortedCount !== this.batchCount) this.sortByRule();
    if (this.isEager) this.listAll();
  }

  /** Makes sure that the batch has its options. */
  list(batch: Batch): void {
    if (batch.end !== UNLISTED) return;
    const { state, units } = this;
    batch.start = this.count;
    this.filling = batch;
    this.binding.byAction?.addOptions(state, units.all[units.self], batch.action, this);
    this.endBatch();
  }

  /** Called before any batch is listed, it makes each option's number its place in the game's list. */
  listAll(): void {
    for (let index = 0; index < this.batchCount; index++) this.list(this.batches[index]);
  }

  /** Forgets the options that were listed by action. */
  unlist(): void {
    if (!this.binding.byAction) return;
    for (const batch of this.batches) batch.end = UNLISTED;
    this.count = 0;
  }

  add(action: unknown, target?: unknown, cell?: unknown, whole?: GameOption): void {
    const { count, units } = this;
    let batch = this.filling;
    if (batch === undefined || batch.action !== action) batch = this.nextBatch(action);
    if (count === this.room) this.grow(count + 1);
    // Games list targets in order, and an action mostly starts with the same target as the first did.
    let slot = count > batch.start ? this.lastTarget + 1 : this.targetSlots[0];
    if (slot >= units.count || units.all[slot] !== target) slot = units.slotOfTarget(target);
    this.targetSlots[count] = this.lastTarget = slot;
    this.batchNumbers[count] = batch.index;
    this.count = count + 1;
    if (cell !== undefined || whole !== undefined) this.addDetails(count, cell, whole);
  }

  private addDetails(option: number, cell: unknown, whole: GameOption | undefined): void {
    if (cell !== undefined && cell !== null) this.cellSlots[option] = this.cells.slotOf(cell);
    if (whole === undefined) return;
    this.objects ??= [];
    this.objects[option] = whole;
  }

  batchOf(option: number): Batch {
    return this.batches[this.batchNumbers[option]];
  }

  /** The option as the game knows it. */
  at(option: number, { action } = this.batchOf(option)): GameOption {
    const whole = this.objects?.[option];
    if (whole) return whole;
    const target = this.units.all[this.targetSlots[option]];
    return { action, target, cell: this.cells.all[this.cellSlots[option]] };
  }

  /** The option's place in the game's list, if the batches before its own have been listed. */
  knownIndexOf(option: number, own = this.batchOf(option)): number | undefined {
    if (this.binding.byAction === undefined) return option;
    let index = option - own.start;
    for (let before = 0; before < own.index; before++) {
      const { start, end } = this.batches[before];
      if (end === UNLISTED) return undefined;
      index += end - start;
    }
    return index;
  }

  indexOf(option: number): number {
    return this.knownIndexOf(option) ?? this.counter(option)();
  }

  /** A function that gives the option's place, even after this decision. It counts the earlier actions' options. */
  counter(option: number): () => number {
    const { state, units, binding } = this;
    const self = units.all[units.self];
    const own = this.batchOf(option);
    let known = option - own.start;
    const unlisted: unknown[] = [];
    for (const { start, end, action } of this.batches.slice(0, own.index)) {
      if (end === UNLISTED) unlisted.push(action);
      else known += end - start;
    }
    const buffer = { add: () => void known++ };
    return () => {
      for (const action of unlisted.splice(0)) binding.byAction?.addOptions(state, self, action, buffer);
      return known;
    };
  }

  private addBatches(actions: readonly unknown[]): void {
    if (this.layout?.takes(actions) !== true)
      for (let index = 0; index < actions.length; index++) this.setBatch(index, actions[index]);
    this.batchCount = actions.length;
  }

  private addObjects(options: unknown): void {
    if (!Array.isArray(options))
      throw new TypeError('The game\'s "options" must return an array, or the buffer that it is given.');
    this.objects = options;
    for (let index = 0; index < options.length; index++) {
      const option = options[index];
      this.add(option.action, option.target, option.cell);
    }
  }

  private endBatch(): void {
    if (this.filling) this.filling.end = this.count;
  }

  private nextBatch(action: unknown): Batch {
    if (this.binding.byAction) throw new TypeError("An option was added for another action than the one being listed.");
    this.endBatch();
    const batch = this.setBatch(this.batchCount++, action);
    // A game that lists target by target comes back to each action, whose facts are still read only once.
    const earlier = this.slotsByKey[batch.claim.key];
    batch.slot = earlier < batch.index && this.batches[earlier].action === action ? earlier : batch.index;
    this.slotsByKey[batch.claim.key] = batch.slot;
    batch.start = this.count;
    this.filling = batch;
    return batch;
  }

  private setBatch(index: number, action: unknown): Batch {
    const { binding, batches } = this;
    let batch = index < batches.length ? batches[index] : undefined;
    if (batch === undefined || !isClaimFor(batch.claim, action, binding)) batch = this.claim(index, action);
    if (batch.action !== action) batch.action = action;
    batch.end = UNLISTED;
    return batch;
  }

  private claim(index: number, action: unknown): Batch {
    if (index === 0 && this.claims.isFull) {
      this.claims = new Claims(this.program);
      this.batches.length = 0;
      this.clock.growths++;
    }
    const claim = this.claims.of(action);
    if (index === this.batches.length) this.batches.push(new Batch(index, claim));
    this.batches[index].claim = claim;
    this.memos[MEMOS.action].reserve(index + 1);
    this.sortedCount = -1;
    this.layout = undefined;
    return this.batches[index];
  }

  private sortByRule(): void {
    const { claimed, claimedCounts } = this;
    for (let rule = 0; rule < claimedCounts.length; rule++) claimedCounts[rule] = 0;
    for (let index = 0; index < this.batchCount; index++) {
      const batch = this.batches[index];
      for (const rule of batch.claim.rules) claimed[rule][claimedCounts[rule]++] = batch;
    }
    this.sortedCount = this.batchCount;
    this.layout = undefined;
  }

  private grow(needed: number): void {
    if (needed > MOST_OPTIONS) throw new RangeError(`A decision may have up to ${MOST_OPTIONS} options.`);
    const room = Math.min(2 * needed + 14, MOST_OPTIONS);
    this.room = room;
    this.batchNumbers = this.clock.grow(this.batchNumbers, room);
    this.targetSlots = this.clock.grow(this.targetSlots, room);
    this.cellSlots = this.clock.grow(this.cellSlots, room);
    this.memos[MEMOS.option].reserve(room);
  }
}
