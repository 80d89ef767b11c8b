/** Everything that columns read during one decision. A program has one frame, and reuses it. */

import type { Target } from "../brain/brain.js";
import type { Scalar } from "../brain/expression.js";
import type { Binding } from "./binding.js";
import { ACTION, CELL, type Column, ITEM, OPTION, TARGET } from "./columns/column.js";
import * as sets from "./columns/slots.js";
import type { GameOption, Id, OptionContext } from "./game.js";
import { BUILT_IN_MEMORY, Mind } from "./mind.js";
import type { OptionTable } from "./table.js";

const { firstSlot, lowestBit } = sets;

const LIVING = 1;
const FALLEN = 2;
const FRIENDLY = 4;
const HOSTILE = 8;
const SELF = 16;

/** What a unit must be to belong to each group. */
export const STANDINGS = {
  units: LIVING,
  allies: LIVING | FRIENDLY,
  foes: LIVING | HOSTILE,
  fallen: FALLEN | FRIENDLY,
};
const TARGET_STANDINGS = { ally: STANDINGS.allies, foe: STANDINGS.foes, fallen: STANDINGS.fallen, self: SELF };

/** What a rule's `target` asks for, as `Frame.aimedAt` takes it. */
export function standingOf(target: Target | undefined): number {
  return target ? TARGET_STANDINGS[target] : LIVING;
}

class Context implements OptionContext<unknown, unknown, GameOption> {
  state: unknown = undefined;
  self: unknown = undefined;
  index = 0;
  action: unknown = undefined;
  target: unknown = undefined;
  cell: unknown = undefined;
  readonly #frame: Frame;

  constructor(frame: Frame) {
    this.#frame = frame;
  }

  get option(): GameOption {
    return this.#frame.table.optionAt(this.index);
  }

  get params(): Record<string, number> {
    return Object.fromEntries([...this.#frame.params.keys()].map((name) => [name, this.#frame.param(name)]));
  }

  get memory(): Record<string, unknown> {
    return Object.fromEntries(this.#frame.memoryNames().map((name) => [name, this.#frame.recall(name)]));
  }
}

export class Frame {
  state: unknown = undefined;
  self: unknown = undefined;
  mind = new Mind();
  /** The unit's own count of turns, this one included. */
  turn = 0;
  /** What the game calls that turn. */
  gameTurn: Id | undefined = undefined;
  /** The blocks of options. */
  blockCount = 0;
  /** By scope, the slot that a function over a list is being worked out for. */
  readonly focus = new Int32Array(ITEM);
  readonly context = new Context(this);
  /** 0, 1, 2 and so on: the `slots` of a column that has one for each option. */
  ownSlots = new Int32Array(0);
  /** All but the constants. */
  readonly columns: Column[] = [];

  /** By scope, the slots that its columns have room for. */
  private readonly room = new Int32Array(ITEM + 1);
  private reservedColumns = 0;
  private standings = new Int32Array(0);
  /** The bits of `standings` that have been read, and those that every unit has. */
  private settled = 0;
  private shared = 0;
  private ownTeam: unknown = undefined;
  private overrides: Readonly<Record<string, number>> | undefined = undefined;

  constructor(
    readonly binding: Binding,
    readonly table: OptionTable,
    readonly params: ReadonlyMap<string, { readonly value: number }>,
    readonly startingMemory: ReadonlyMap<string, Scalar | null>,
    /** The names in memory that hold a unit or nothing. */
    readonly unitMemory: readonly string[],
  ) {}

  /** Reads the units and, unless told not to, the options. */
  begin(state: unknown, self: unknown, mind: Mind, withOptions = true): void {
    const { table, context } = this;
    table.fill(state, self, withOptions);
    this.state = context.state = state;
    this.self = context.self = table.units[table.selfSlot];
    this.mind = mind;
    this.gameTurn = this.binding.game.turn?.(state, this.self);
    this.turn = mind.turnAt(this.gameTurn);
    this.ownTeam = undefined;
    this.overrides = this.binding.game.params?.(this.self, state);
    this.blockCount = (table.count + 31) >> 5;

    const { columns, room } = this;
    const isCramped =
      table.actionSlots.length > room[OPTION] ||
      table.unitCount > room[TARGET] ||
      table.cellCount > room[CELL] ||
      table.actionCount > room[ACTION];
    if (isCramped || columns.length > this.reservedColumns) this.reserve();
    const blocks = (Math.max(table.count, table.unitCount, table.cellCount) + 31) >> 5;
    for (let index = 0; index < columns.length; index++) columns[index].forget(blocks);
    this.settled = 0;
  }

  contextFor(option: number): Context {
    const { context, table } = this;
    context.index = option;
    context.action = table.actions[table.actionSlots[option]];
    context.target = table.units[table.targetSlots[option]];
    context.cell = table.cells[table.cellSlots[option]];
    return context;
  }

  /** Each unit's standing, as bits, with at least those of `wanted` settled. Slot 0, no unit, is living and on no side. */
  standingsFor(wanted: number): Int32Array {
    if ((wanted & ~this.settled) !== 0) this.settle(wanted);
    return this.standings;
  }

  /** Those of these options whose target has this standing. */
  aimedAt(standing: number, block: number, mask: number): number {
    const standings = this.standingsFor(standing);
    if ((standing & ~this.shared) === 0) return mask;
    const { targetSlots } = this.table;
    let aimed = 0;
    for (let left = mask | 0; left !== 0; left &= left - 1) {
      // All ones if no wanted bit is missing. A branch here would be mispredicted.
      aimed |= lowestBit(left) & (((standing & ~standings[targetSlots[firstSlot(block, left)]]) - 1) >> 31);
    }
    return aimed;
  }

  param(name: string): number {
    const { overrides } = this;
    const own = overrides !== undefined && Object.hasOwn(overrides, name) ? overrides[name] : undefined;
    return own ?? (this.params.get(name) as { value: number }).value;
  }

  memoryNames(): string[] {
    return [...BUILT_IN_MEMORY, ...this.startingMemory.keys()];
  }

  recall(name: string): unknown {
    const held = this.mind.recall(name);
    if (held === undefined) return this.startingMemory.get(name);
    return typeof held === "object" && held !== null ? this.table.units[this.table.findKey(held.unit)] : held;
  }

  private settle(wanted: number): void {
    const { binding, state, self, standings } = this;
    const { units, unitCount, selfSlot } = this.table;
    if (this.settled === 0) {
      let shared = LIVING;
      for (let slot = 1; slot < unitCount; slot++) {
        standings[slot] = binding.alive(units[slot], state, self) ? LIVING : FALLEN;
        shared &= standings[slot];
      }
      standings[selfSlot] |= SELF | FRIENDLY;
      this.shared = shared;
      this.settled = LIVING | FALLEN | SELF;
    }
    if ((wanted & ~this.settled) === 0) return;
    for (let slot = 1; slot < unitCount; slot++) {
      if (slot !== selfSlot) standings[slot] |= this.isHostile(units[slot]) ? HOSTILE : FRIENDLY;
    }
    this.settled = -1;
  }

  private isHostile(unit: unknown): boolean {
    const { binding, state, self } = this;
    if (binding.game.hostile) return binding.game.hostile(self, unit, state);
    this.ownTeam ??= binding.team(self, state, self);
    if (this.ownTeam === undefined) throw new Error('telling allies from foes needs the unit fact "team"');
    return binding.team(unit, state, self) !== this.ownTeam;
  }

  /** Grows the buffers, each column only as far as its own scope needs, with some to spare so that growth is rare. */
  private reserve(): void {
    const { table, room, columns } = this;
    const roomFor = (scope: number, count: number): number =>
      count > room[scope] ? count + (count >> 1) : room[scope];
    room[OPTION] = table.actionSlots.length;
    room[TARGET] = room[ITEM] = roomFor(TARGET, table.unitCount);
    room[CELL] = roomFor(CELL, table.cellCount);
    room[ACTION] = roomFor(ACTION, table.actionCount);
    const most = Math.max(...room);
    this.ownSlots = new Int32Array(most).map((_, slot) => slot);
    const slots = { [ACTION]: table.actionSlots, [TARGET]: table.targetSlots, [CELL]: table.cellSlots };
    for (const column of columns) {
      const { scope } = column;
      column.reserve(room[scope], (most + 31) >> 5, slots[scope as keyof typeof slots] ?? this.ownSlots);
    }
    this.reservedColumns = columns.length;
    this.standings = new Int32Array(room[TARGET]);
    this.standings[0] = LIVING;
  }
}
