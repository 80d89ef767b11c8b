/**
 * One decision's options. The game's list is cut into batches: options that follow one another and have one action.
 * Where the game lists by action, a batch stays empty until a rule needs it. An option's number is the order in which
 * it arrived, which is its place in the game's list only if the batches were filled in order.
 */
import type { Binding } from "./binding.js";
import { Cells } from "./cells.js";
import { type Claim, Claims, hasTags } from "./claims.js";
import type { GameOption, OptionBuffer } from "./game.js";
import type { Clock, Memo } from "./memo.js";
import { MEMOS, type Program } from "./program.js";
import type { Units } from "./units.js";

const MOST_OPTIONS = 1_000_000;
const UNLISTED = -1;

export class Batch {
  action: unknown = undefined;
  /** The action's slot: the number of the first batch that has this very action. */
  slot: number;
  /** Its options are those from `start` up to `end`. */
  start = UNLISTED;
  end = 0;

  constructor(
    readonly index: number,
    public claim: Claim,
  ) {
    this.slot = index;
  }
}

export class Options implements OptionBuffer<unknown, GameOption> {
  count = 0;
  /** For each option, its batch and the slots of its target and its cell. */
  batchNumbers = new Int32Array(0);
  targetSlots = new Int32Array(0);
  cellSlots = new Int32Array(0);
  readonly batches: Batch[] = [];
  batchCount = 0;
  readonly cells: Cells;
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
  private readonly isByAction: boolean;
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
    this.isByAction = !program.binding.game.options || program.binding.byAction !== undefined;
    this.claims = new Claims(program);
    this.cells = new Cells(program.binding, memos[MEMOS.cell]);
    this.claimed = program.rules.map(() => []);
    this.claimedCounts = program.rules.map(() => 0);
  }

  /** Asks the game for its actions, or else for all its options. */
  begin(state: unknown, self: unknown): void {
    const { game, byAction } = this.binding;
    this.count = this.batchCount = 0;
    this.filling = this.objects = undefined;
    this.state = state;
    if (this.cells.count > 1) this.cells.clear();
    if (this.isByAction) {
      const actions = asArray((byAction ?? game).actionsOf?.(state, self), "actionsOf");
      for (let index = 0; index < actions.length; index++) this.addBatch(actions[index]);
    } else {
      const options = game.options?.(state, self, this);
      if (options !== this) this.addObjects(options as GameOption[]);
    }
    if (this.sortedCount !== this.batchCount) this.sortByRule();
  }

  /** Makes sure that the batch has its options. */
  list(batch: Batch): void {
    if (batch.start !== UNLISTED) return;
    const { state, units } = this;
    const { game, byAction } = this.binding;
    const start = this.count;
    if (byAction) {
      this.filling = batch;
      byAction.addOptions(state, units.all[units.self], batch.action, this);
    } else this.addTargets(batch, asArray(game.targetsOf?.(state, units.all[units.self], batch.action), "targetsOf"));
    batch.start = start;
    batch.end = this.count;
  }

  /** Called before any batch is listed, it makes each option's number its place in the game's list. */
  listAll(): void {
    for (let index = 0; index < this.batchCount; index++) this.list(this.batches[index]);
  }

  add(action: unknown, target?: unknown, cell?: unknown, whole?: GameOption): void {
    const { count, units } = this;
    let batch = this.filling;
    if (batch === undefined || batch.action !== action) batch = this.nextBatch(action);
    if (count === this.targetSlots.length) this.grow(count + 1);
    // Games list targets in order.
    const next = count > 0 ? this.targetSlots[count - 1] + 1 : 1;
    this.targetSlots[count] = next < units.count && units.all[next] === target ? next : units.slotOfTarget(target);
    this.cellSlots[count] = cell === undefined || cell === null ? 0 : this.cells.slotOf(cell);
    this.batchNumbers[count] = batch.index;
    batch.end = this.count = count + 1;
    if (whole === undefined) return;
    this.objects ??= [];
    this.objects[count] = whole;
  }

  batchOf(option: number): Batch {
    return this.batches[this.batchNumbers[option]];
  }

  /** The option as the game knows it. */
  at(option: number): GameOption {
    const whole = this.objects?.[option];
    if (whole) return whole;
    const target = this.units.all[this.targetSlots[option]];
    return { action: this.batchOf(option).action, target, cell: this.cells.all[this.cellSlots[option]] };
  }

  /** The option's place in the game's list. Unless it `mayList` the actions before its own, that may be unknown. */
  indexOf(option: number, mayList: true): number;
  indexOf(option: number, mayList: boolean): number | undefined;
  indexOf(option: number, mayList: boolean): number | undefined {
    if (!this.isByAction) return option;
    const own = this.batchOf(option);
    let index = option - own.start;
    for (let before = 0; before < own.index; before++) {
      const batch = this.batches[before];
      if (batch.start === UNLISTED && !mayList) return undefined;
      this.list(batch);
      index += batch.end - batch.start;
    }
    return index;
  }

  /** Works out the option's place in the game's list when it is first asked for, from the `targetsOf` each earlier action. */
  counter(option: number): () => number {
    const { state, units, binding } = this;
    const self = units.all[units.self];
    const own = this.batchOf(option);
    const place = option - own.start;
    const earlier = this.batches.slice(0, own.index).map(({ action }) => action);
    let index: number | undefined;
    return () => {
      index ??= earlier.reduce<number>(
        (sum, it) => sum + (binding.game.targetsOf?.(state, self, it).length ?? 0),
        place,
      );
      return index;
    };
  }

  private addObjects(options: GameOption[]): void {
    if (!Array.isArray(options))
      throw new TypeError('The game\'s "options" must return an array, or the buffer that it is given.');
    this.objects = options;
    for (let index = 0; index < options.length; index++) {
      const option = options[index];
      this.add(option.action, option.target, option.cell);
    }
  }

  /** As `add` for each, in one tight loop. Such a game has no cells, so their slots stay 0. */
  private addTargets({ index: batch }: Batch, targets: readonly unknown[]): void {
    const { units, count } = this;
    if (count + targets.length > this.targetSlots.length) this.grow(count + targets.length);
    const { targetSlots, batchNumbers } = this;
    const { all } = units;
    // An action mostly has the same targets as the one before.
    let slot = count > 0 ? targetSlots[0] : 1;
    for (let index = 0; index < targets.length; index++, slot++) {
      if (slot >= units.count || all[slot] !== targets[index]) slot = units.slotOfTarget(targets[index]);
      targetSlots[count + index] = slot;
      batchNumbers[count + index] = batch;
    }
    this.count = count + targets.length;
  }

  private nextBatch(action: unknown): Batch {
    if (this.isByAction) throw new TypeError("An option was added for another action than the one being listed.");
    const batch = this.addBatch(action);
    // A game that lists target by target comes back to each action, whose facts are still read only once.
    const earlier = this.slotsByKey[batch.claim.key];
    batch.slot = earlier < batch.index && this.batches[earlier].action === action ? earlier : batch.index;
    this.slotsByKey[batch.claim.key] = batch.slot;
    batch.start = this.count;
    this.filling = batch;
    return batch;
  }

  private addBatch(action: unknown): Batch {
    const id = this.binding.idOfAction(action);
    const tags = this.binding.tagsOf(action);
    const index = this.batchCount++;
    let batch = index < this.batches.length ? this.batches[index] : undefined;
    if (batch === undefined || batch.claim.id !== id || !hasTags(batch.claim, tags))
      batch = this.claim(index, id, tags);
    if (batch.action !== action) batch.action = action;
    batch.start = UNLISTED;
    return batch;
  }

  private claim(index: number, id: string, tags: readonly string[]): Batch {
    if (index === 0 && this.claims.isFull) {
      this.claims = new Claims(this.program);
      this.batches.length = 0;
    }
    const claim = this.claims.of(id, tags);
    if (index === this.batches.length) this.batches.push(new Batch(index, claim));
    this.batches[index].claim = claim;
    this.memos[MEMOS.action].reserve(index + 1);
    this.sortedCount = -1;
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
  }

  private grow(needed: number): void {
    if (needed > MOST_OPTIONS) throw new RangeError(`A decision may have up to ${MOST_OPTIONS} options.`);
    const room = Math.min(2 * needed + 14, MOST_OPTIONS);
    this.batchNumbers = this.clock.grow(this.batchNumbers, room);
    this.targetSlots = this.clock.grow(this.targetSlots, room);
    this.cellSlots = this.clock.grow(this.cellSlots, room);
    this.memos[MEMOS.option].reserve(room);
  }
}

function asArray(value: unknown, name: string): readonly unknown[] {
  if (Array.isArray(value)) return value;
  throw new TypeError(`The game's "${name}" must return an array.`);
}
